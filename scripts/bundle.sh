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

scripts=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd) || exit 2
. "$scripts/lib/common.sh"
. "$scripts/lib/problem.sh"
. "$scripts/lib/build.sh"

send_to() {
  case $1 in
    # These two would take UTF-8 for another encoding.
    pbcopy) LC_ALL=en_US.UTF-8 pbcopy ;;
    clip.exe) iconv -f UTF-8 -t UTF-16LE >"$work/utf-16" && clip.exe <"$work/utf-16" ;;
    wl-copy) wl-copy ;;
    xclip) xclip -selection clipboard ;;
    xsel) xsel --clipboard --input ;;
  esac
}

# A program may be installed without a display to serve, so each one there gets its turn.
copy() {
  tried=''
  for clipboard in pbcopy wl-copy xclip xsel clip.exe; do
    command -v "$clipboard" >/dev/null || continue
    # Some stay behind to serve the text, and must not hold the caller's pipes open.
    if send_to "$clipboard" <"$1" >>"$work/clipboard-said" 2>&1; then
      say "copied $problem to the clipboard with $clipboard" >&2
      return
    fi
    tried="$tried $clipboard"
  done
  [ -n "$tried" ] || die 'no clipboard program is here; install wl-clipboard (Wayland) or xclip (X11)'
  cat "$work/clipboard-said" >&2
  die "could not copy with:$tried"
}

wanted='' copies=''
for argument; do
  case $argument in
    -h | --help) show_help ;;
    --copy) copies=yes ;;
    --no-prune) prune_option=--no-prune ;;
    -*) wrong_call "there is no option $argument" ;;
    *)
      [ -z "$wanted" ] || wrong_call 'name one problem only'
      wanted=$argument
      ;;
  esac
done
[ -n "$wanted" ] || wrong_call 'name a problem'

begin_work
choose_problem "$wanted"
bundle solution "crates/$problem" ${prune_option:+"$prune_option"} || exit
if [ -n "$copies" ]; then
  copy "$work/solution.rs"
else
  cat "$work/solution.rs" || exit "$BROKEN"
fi
