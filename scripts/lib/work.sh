# shellcheck shell=sh
# Gives check.sh its folder `work` and runs programs for it, so that a signal leaves neither behind.

# start_run COMMAND...: the script reads its output on descriptor 3, and writes its input on 4.
start_run() {
  is_running=yes
  "$@" >"$work/ready" <"$work/done" &
  exec 3<"$work/ready" 4>"$work/done"
}

finish_run() {
  exec 3<&- 4>&-
  wait $!
  set -- $?
  is_running=no
  return "$1"
}

# await COMMAND...: it runs in the background, because a shell heeds signals only while it waits.
await() {
  is_running=yes
  "$@" &
  finish_run
}

clean_up() {
  trap '' HUP INT QUIT TERM
  set +u
  if [ "$is_running" = yes ]; then
    # It heeds no signal while it waits at a pipe, or before it has quite started. So whichever pipe it
    # is opening gets another end, and then there is none.
    exec 3<>"$work/ready" 4<>"$work/done"
    rm -f -- "$work/ready" "$work/done"
    exec 3<&- 4>&-
    kill $! 2>/dev/null
    wait
  fi
  [ -z "$work" ] || rm -rf -- "$work"
}

work='' is_running=no
trap clean_up EXIT
work=$(mktemp -d "${TMPDIR:-/tmp}/judge.XXXXXX") && mkfifo "$work/ready" "$work/done" || exit 2
