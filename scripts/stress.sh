#!/bin/sh
# Usage: scripts/stress.sh [--full | --cases N] [--seed S] [--site S] PROBLEM
#
# Looks for an input on which the solution is wrong. crates/PROBLEM/examples/PROBLEM-gen.rs makes
# the inputs and PROBLEM-brute.rs the answers; the pasted file, with overflow checks on, is judged
# as check.sh would. A failing input is shrunk, shown, and saved as io-fixtures/PROBLEM/stress-N.in
# and .out. `scripts/new.sh --add --stress PROBLEM` creates the two files to fill in.
#
#   --full      needs no brute force: tries the time, the memory and overflows on six shapes of input
#               at the statement's bounds, and saves a failure as io-fixtures/PROBLEM/full-N.gen
#   --site S    judge as that entry of scripts/sites.toml would
#   --cases N   how many inputs to try (default 1000); they stop growing at the 200th
#   --seed S    a whole number that decides the inputs (default: a new one each time; 1 with --full)
#
# Exits with 0 if all pass, 1 if the solution is at fault, 2 for a wrong call, a broken workspace,
# or a generator, brute force, checker or interactor that is missing or fails.

scripts=$(dirname -- "$(readlink -f -- "$0")")
. "$scripts/lib/start.sh"
find_tool stress
exec "$tool" "$0" "$@"
