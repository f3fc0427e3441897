# shellcheck shell=sh
# Every command begins with this file, once it has set `scripts` to its own real folder.
# It answers --help, and finds the command's tool in the cache.

set -u
: "${scripts:?}"
tools=$scripts/tools
target=${CARGO_TARGET_DIR:-${scripts%/*}/target}
case $target in /*) ;; *) target=$PWD/$target ;; esac
cache=$target/judge/tools
CORE='manifest bundler compare judge'

# has OPTION [ARGUMENT...]: whether it is among them.
has() {
  option=$1
  shift
  for argument; do [ "$argument" != "$option" ] || return 0; done
  return 1
}

if has --help "$@" || has -h "$@"; then
  exec sed -n '2,/^$/s/^# \{0,1\}//p' "$0"
fi

# A tool cannot always see this for itself, since its own output may go to the script.
export JUDGE_ON_TERMINAL=no
[ ! -t 1 ] || JUDGE_ON_TERMINAL=yes

trap 'exit 129' HUP
trap 'exit 130' INT
trap 'exit 131' QUIT
trap 'exit 141' PIPE
trap 'exit 143' TERM

die() {
  printf 'error: %s\n' "$*" >&2
  exit 2
}

# key_of CRATE...: a number that changes with any of their sources.
key_of() {
  sum=$(cd "$tools" && find ../lib "$@" -type f \( -name '*.sh' -o -path '*/src/*.rs' \) \
    -exec cksum {} + | LC_ALL=C sort | cksum)
  key=${sum%% *}
}

seal_of() { cat "$1"/* 2>/dev/null | cksum; }

# find_slot NAME: sets `slot` to a folder of the cache that is as it was when it was sealed.
# Each build has a folder of its own, so none ever replaces a program that is running.
find_slot() {
  for slot in "$cache/$1".*; do
    [ -x "$slot/program" ] || [ ! -e "$slot/program" ] || continue
    [ -f "$slot/.seal" ] && read -r seal <"$slot/.seal" && [ "$seal" = "$(seal_of "$slot")" ] && return
  done
  return 1
}

# find_tool CRATE [LIBRARY...]: sets `tool` to the program of that crate, which is compiled first if
# need be. Name the libraries that it uses besides the core.
find_tool() {
  # shellcheck disable=SC2086 # CORE is a list.
  key_of $CORE "$@"
  if ! find_slot "$1-$key"; then
    . "$scripts/lib/build.sh"
    build_tool "$1-$key" "$@"
  fi
  # shellcheck disable=SC2034 # The command runs it.
  tool=$slot/program
}
