#!/bin/sh
# Usage: scripts/test.sh
#
# Tests the project: fastio, the tools, the shipped problems, and the scripts in temporary
# workspaces. Your own problems play no part. Besides Rust and a shell, the tests use git, ps and,
# on Linux, script. The slow ones are left to .ci/run.
#
# Exits with 0 if all pass, 1 if any fails, 2 for a wrong call.

scripts=$(dirname -- "$0")
sh "$scripts/lib/help.sh" "$0" "$@" && exit
if [ $# -gt 0 ]; then
  echo "error: it takes no arguments; see $0 --help" >&2
  exit 2
fi

if cargo test --manifest-path "$scripts/../Cargo.toml" --offline --no-fail-fast --quiet \
  -p fastio -p draw -p workspace-manifest -p bundler -p workspace-compare -p workspace-judge -p script-tests; then
  echo 'all tests passed'
else
  echo 'some tests failed'
  exit 1
fi
