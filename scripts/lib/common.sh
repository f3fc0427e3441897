# shellcheck shell=sh disable=SC2034,SC2154 # Its variables are shared with the other libraries.
# What every command starts with: its folders, its messages, its options and its cleaning up.
# The caller has set $scripts. POSIX sh has no local variables, so each function keeps to names of
# its own, and says which it sets for its caller.

set -u
# Bytes, not characters: the same sorting, ranges and decimal point everywhere.
export LC_ALL=C

AT_FAULT=1
BROKEN=2
NEWLINE='
'

script=$scripts/${0##*/}
called_from=$PWD
root=${scripts%/*}
# The scripts as the user can type them again, from where they are.
case $0 in
  */*) typed_scripts=${0%/*} ;;
  *) typed_scripts=. ;;
esac
target=${CARGO_TARGET_DIR:-$root/target}
case $target in
  /*) ;;
  *) target=$called_from/$target ;;
esac

red='' green='' plain=''
if [ -t 1 ] && [ -z "${NO_COLOR:-}" ] && [ "${TERM:-}" != dumb ]; then
  red=$(printf '\033[1;31m') green=$(printf '\033[1;32m') plain=$(printf '\033[0m')
fi

say() { printf '%s\n' "$*"; }
complain() { printf 'error: %s\n' "$*" >&2; }

die() {
  complain "$@"
  exit "$BROKEN"
}

wrong_call() { die "$*; see $0 --help"; }

# A command's help is the comment at its top.
show_help() {
  awk 'NR > 1 { if (!sub(/^# ?/, "")) exit; print }' "$script"
  exit 0
}

# need_value OPTION [VALUE...]
need_value() { [ -n "${2:-}" ] || wrong_call "$1 needs a value"; }

# is_number TEXT DIGITS: a whole number of at most that many digits. A leading zero would make
# shell arithmetic read it as octal.
is_number() {
  case $1 in
    '' | *[!0-9]* | 0?*) return 1 ;;
  esac
  [ "${#1}" -le "$2" ]
}

# quoted WORD: prints it so that a shell reads it back as one word.
quoted() {
  case $1 in
    '' | *[!A-Za-z0-9_./:=+-]*) printf "'%s'" "$(say "$1" | sed "s/'/'\\\\''/g")" ;;
    *) printf '%s' "$1" ;;
  esac
}

# command_line SCRIPT WORD...: prints a command that the user can paste.
command_line() (
  quoted "$typed_scripts/$1"
  shift
  for word; do
    printf ' '
    quoted "$word"
  done
)

# shown PATH: prints an absolute path relative to where the user is, if it lies below.
shown() { say "${1#"$called_from"/}"; }

# A passing note on stderr: on a terminal, the next one replaces it.
progress() {
  if [ -t 2 ]; then printf '\r%-70s\r' "$*" >&2; else say "$*" >&2; fi
}

end_progress() { [ ! -t 2 ] || progress ''; }

# Makes $work, a folder for this run alone, and goes to the root. However the command ends, the
# processes in $helpers are stopped, and $work and $staging are removed.
begin_work() {
  helpers='' staging='' work=''
  trap clean_up EXIT
  catch_signals
  work=$(mktemp -d "${TMPDIR:-/tmp}/judge.XXXXXX") || die "cannot make a folder in ${TMPDIR:-/tmp}"
  case $work in
    /*) ;;
    *) work=$called_from/$work ;;
  esac
  cd "$root" || exit "$BROKEN"
}

catch_signals() {
  trap 'exit 129' HUP
  trap 'exit 130' INT
  trap 'exit 131' QUIT
  trap 'exit 141' PIPE
  trap 'exit 143' TERM
}

clean_up() {
  trap '' HUP INT QUIT PIPE TERM
  exec 3>&- 4<&- 5>&- 6<&-
  for helper in $helpers; do
    kill "$helper" 2>/dev/null
    wait "$helper" 2>/dev/null
  done
  rm -rf ${work:+"$work"} ${staging:+"$staging"}
}
