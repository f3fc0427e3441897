#!/bin/sh
# Usage: scripts/bundle.sh [--copy] [--no-prune] PROBLEM
#
# Prints the solution and the library code that it uses as one file. It judges nothing: check.sh
# does, and leaves the same file in target/submit.
#
#   --copy       send the file to the clipboard instead
#   --no-prune   keep the library code that the solution does not use
#
# Exits with 1 if the crate cannot be pasted, 2 for a wrong call or a broken workspace.

scripts=$(dirname -- "$(readlink -f -- "$0")")
. "$scripts/lib/start.sh"
find_tool judge
exec "$tool" "$0" bundle "$@"
