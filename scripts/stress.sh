#!/bin/sh
# Usage: scripts/stress.sh [--cases N] [--seed S] PROBLEM
#
# Looks for an input on which the solution is wrong. crates/PROBLEM/examples/PROBLEM-gen.rs makes
# the inputs and PROBLEM-brute.rs the answers; the pasted file, with overflow checks on, is judged
# as check.sh would. A failing input is shrunk, shown, and saved as io-fixtures/PROBLEM/stress-N.in
# and .out. `scripts/new.sh --add --stress PROBLEM` creates the two files to fill in.
#
#   --cases N   how many inputs to try (default 1000); they reach their full size by the 200th
#   --seed S    a whole number that decides the inputs (default: a new one each time)
#
# Exits with 0 if all pass, 1 if the solution is at fault, 2 for a wrong call, a broken workspace,
# or a generator, brute force, checker or interactor that is missing or fails.

lib=$(dirname -- "$0")/lib
sh "$lib/help.sh" "$0" "$@" && exit
judge=$(sh "$lib/build-judge.sh") || exit
exec "$judge" stress "$0" "$@"
