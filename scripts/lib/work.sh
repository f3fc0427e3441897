# shellcheck shell=sh
# Gives check.sh its folder `work`, with the two pipes to its `runner`, and leaves neither behind.

clean_up() {
  trap '' HUP INT QUIT TERM
  # The runner may be waiting on a pipe, where it would not heed the signal.
  exec 3<&- 4>&-
  [ -z "$runner" ] || kill "$runner" 2>/dev/null
  wait
  [ -z "$work" ] || rm -rf -- "$work"
}

work='' runner=''
trap clean_up EXIT
work=$(mktemp -d "${TMPDIR:-/tmp}/judge.XXXXXX") && mkfifo "$work/ready" "$work/done" || exit 2
