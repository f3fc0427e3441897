# shellcheck shell=sh disable=SC2034,SC2154 # Its variables are shared with the other libraries.
# Shrinking the case that stress.sh has just seen fail. The shrinker, on descriptors 5 and 6,
# proposes simpler draws; the generator turns them into inputs, and the judge has the last word.

# Leaves the simplest failure in $work/best.in, .out and .report, and sets $best_verdict, and
# $shrinking to a few words on how it went.
shrink() {
  keep_failure
  first_bytes=$(($(wc -c <"$work/best.in")))
  if ! run generator /dev/null "$generator" "$seed" "$case_number" "$work/record" ||
    ! cmp -s "$input" "$work/best.in" || [ ! -f "$work/record" ]; then
    shrinking='not shrunk: the generator must take all its randomness from draw::run'
    return
  fi
  start_shrinker
  progress "shrinking case $case_number"
  shrinking=shrunk tries=0 skipped='' is_simpler=''
  while read -r order <&6; do
    case $order in
      try) try_candidate ;;
      keep) is_simpler=yes && keep_failure ;;
      tired) shrinking='shrunk until time ran out' ;;
    esac
  done
  end_progress
  [ -z "$skipped" ] || say "warning: the $skipped failed on a smaller input, which was skipped" >&2
  last_bytes=$(($(wc -c <"$work/best.in")))
  [ "$last_bytes" -ge "$first_bytes" ] || shrinking="$shrinking from $first_bytes to $last_bytes bytes"
  [ -n "$is_simpler" ] || shrinking='for which no simpler input was found'
}

start_shrinker() {
  build_tool shrinker
  mkfifo "$work/findings" "$work/orders" || die "cannot make a pipe in $work"
  "$program" "$work/record" "$work/candidate" <"$work/findings" >"$work/orders" 3>&- 4<&- &
  helpers="$helpers $!"
  exec 5>"$work/findings" 6<"$work/orders"
}

try_candidate() {
  tries=$((tries + 1))
  [ $((tries % PROGRESS_EVERY)) -ne 0 ] || progress "shrinking case $case_number: $tries inputs tried"
  if ! try_input --replay "$work/candidate" "$work/record"; then
    skipped=$culprit verdict=AC
  fi
  if [ "$verdict" = AC ]; then say passes >&5; else say fails >&5; fi
}

# The report is written now, because a failure that depends on timing may not happen again.
keep_failure() {
  best_verdict=$verdict
  cp "$input" "$work/best.in" && cat "$answer" >"$work/best.out" || exit "$BROKEN"
  {
    show_file input "$input"
    [ -z "$brute" ] || show_file 'brute force' "$answer"
    [ -n "$interactor" ] || show_file solution "$output"
    explain_failure
  } >"$work/best.report"
}
