#!/bin/sh
# Usage: scripts/test.sh
#
# Runs every test of the project: check.sh on every problem, and then cargo's tests, which cover
# fastio, the tools, and the scripts in temporary workspaces, with a short seeded stress of each
# shipped problem. Besides Rust and a shell, the tests use git, ps and, on Linux, script.
#
# Exits with 0 if all pass, 1 if any fails, 2 for a wrong call.

scripts=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd) || exit 2
. "$scripts/lib/common.sh"

case ${1:-} in
  '') ;;
  -h | --help) show_help ;;
  *) wrong_call 'it takes no arguments' ;;
esac

export CARGO_TARGET_DIR="$target"
cd "$root" || exit "$BROKEN"
status=0
scripts/check.sh || status=$AT_FAULT
cargo test --workspace --offline --no-fail-fast --quiet || status=$AT_FAULT
if [ "$status" -eq 0 ]; then say 'all tests passed'; else say 'some tests failed'; fi
exit "$status"
