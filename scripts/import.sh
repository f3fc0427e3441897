#!/bin/sh
# Usage: scripts/import.sh [--port N] [--once]
#
# Listens on localhost for the Competitive Companion browser extension. A click on its button, on a
# problem or a contest page, creates each problem with its examples, limits and link. Importing a
# problem again only adds the examples that are missing. Stop it with Ctrl-C.
#
#   --port N   one of the ports that the extension sends to (default 10043); 0 takes any free one
#   --once     stop after one problem or one whole contest
#
# Exits with 2 for a wrong call or a busy port.

lib=$(dirname -- "$0")/lib
sh "$lib/help.sh" "$0" "$@" && exit
judge=$(sh "$lib/build-judge.sh") || exit
exec "$judge" import "$0" "$@"
