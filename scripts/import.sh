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

scripts=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd) || exit 2
. "$scripts/lib/common.sh"
. "$scripts/lib/build.sh"
. "$scripts/lib/names.sh"
. "$scripts/lib/scaffold.sh"

# Sets $problem to the crate whose manifest has this title and link, if there is one.
find_imported() {
  imported=$(grep -lsFx -e "url = $(toml_text "$url")" crates/*/Cargo.toml | while IFS= read -r manifest; do
    ! grep -qFx -e "title = $(toml_text "$title")" "$manifest" || say "$manifest"
  done)
  problem=${imported%%/Cargo.toml*}
  problem=${problem#crates/}
  [ -n "$problem" ]
}

# The examples of an interactive problem are conversations, not cases, and are kept as text.
add_examples() {
  added=0
  for received in "$parcel"/*.in; do
    [ -f "$received" ] || continue
    sample=${received##*/}
    sample=$1/${sample%.in}
    if [ "$is_interactive" = true ]; then
      { say 'The judge says:' && cat "$received" && say 'The solution says:' &&
        cat "${received%.in}.out"; } >"$work/conversation"
      add_file "$work/conversation" "$sample.txt" || continue
    elif [ -e "$sample.in" ] || [ -e "$sample.out" ]; then
      { cmp -s "$received" "$sample.in" && cmp -s "${received%.in}.out" "$sample.out"; } ||
        say "  $sample differs from the page's, and is left as it is"
      continue
    else
      add_file "$received" "$sample.in" && add_file "${received%.in}.out" "$sample.out"
    fi
    added=$((added + 1))
  done
}

import_problem() {
  parcel=$work/received/$1
  {
    IFS= read -r title && IFS= read -r url &&
      read -r new_time_ms new_memory_mb is_interactive wants_files
  } <"$parcel/about" || exit "$BROKEN"
  if find_imported; then
    say "$problem was imported before; its code is left as it is"
    add_examples "io-fixtures/$problem"
    [ "$added" -eq 0 ] || say "  examples added: $added"
  else
    problem=$(free_name "$title" "$url") examples=''
    [ "$is_interactive" = false ] || examples=interactor
    stage_problem
    add_examples "$staging/io-fixtures/$problem"
    install_problem
    say "created $problem: $title (examples: $added, $new_time_ms ms, $new_memory_mb MB)"
    say "  solve it in $(shown "$root/crates/$problem/src/main.rs"), then run $(command_line check.sh "$problem")"
    [ -z "$examples" ] ||
      say "  it is interactive: fill in examples/$problem-interactor.rs, and give it cases as .in files"
  fi
  [ "$wants_files" = false ] ||
    say '  warning: its judge wants file input or output, but check.sh tests stdin and stdout only'
  rm -rf "$parcel"
}

port=10043 once=''
while [ $# -gt 0 ]; do
  case $1 in
    -h | --help) show_help ;;
    --port) need_value "$@" && port=$2 && shift ;;
    --once) once=--once ;;
    *) wrong_call "there is no option $1" ;;
  esac
  shift
done
{ is_number "$port" 5 && [ "$port" -le 65535 ]; } || wrong_call "--port must be from 0 to 65535, not $port"

begin_work
build_tool companion
mkfifo "$work/news" || die "cannot make a pipe in $work"
"$program" "$port" "$work/received" ${once:+"$once"} >"$work/news" &
helpers=$!
exec 6<"$work/news"
while read -r news detail <&6; do
  case $news in
    listening) say "listening on localhost port $detail; click Competitive Companion's button (Ctrl-C stops)" ;;
    problem) import_problem "$detail" ;;
  esac
done
wait "$helpers"
listened=$?
helpers=''
[ "$listened" -eq 0 ] || exit "$BROKEN"
