#!/bin/sh
# Usage: scripts/check.sh [OPTION...] [PROBLEM...]
#
# Judges the named problems, or all of them: bundles each into one file, compiles that file alone
# with rustc -O, and runs it on every fixture in io-fixtures/PROBLEM. If all pass, the file to paste
# is target/submit/PROBLEM.rs. A PROBLEM is a name, the start of one, a path inside the problem, or a
# letter of the contest that was imported last.
#
#   --watch        judge again at every save: the named problems, or whichever was saved
#   --copy         put the file on the clipboard when it passes
#   --contest      judge the contest that was imported last
#   --case NAME    judge only that case of io-fixtures/PROBLEM
#   --debug        turn on overflow checks and debug assertions
#   --jobs N       run N cases at once (default: one for each core, up to 8)
#   --site S       judge as that entry of scripts/sites.toml would
#   --edition E    compile under this edition instead of the crate's own
#   --rustc PATH   compile with this compiler
#   --no-prune     keep the library code that the solution does not use
#
# Exits with 0 if all pass, 1 if a solution is at fault, 2 for a wrong call or a broken workspace.

set -u
lib=$(dirname -- "$0")/lib
sh "$lib/help.sh" "$0" "$@" && exit
judge=$(sh "$lib/build-judge.sh") || exit

# Compares each output of a problem with its expected file, and notes the counts.
compare_cases() {
  passed=0 failed=0 broken=0
  while IFS= read -r output && IFS= read -r expected && IFS= read -r accepted; do
    if [ -n "$expected" ] && cmp -s "$output" "$expected"; then
      [ -z "$accepted" ] || printf '%s\n' "$accepted" 2>/dev/null
    else
      # The bytes differ, which may not matter, or the run has failed already.
      "$judge" check rule "$work" "$problem" "$output" "$failed"
    fi
    case $? in
      0) passed=$((passed + 1)) ;;
      1) failed=$((failed + 1)) ;;
    esac
    # Large outputs must not pile up.
    : >"$output"
  done
  "$judge" check finish "$work" "$problem" "$passed" "$failed"
  case $? in
    0) ;;
    1) failed=$((failed + 1)) ;;
    2) broken=1 ;;
    *) return 141 ;;
  esac
  echo "$passed $failed $broken" >>"$work/counts" || return 2
}

check_problems() {
  "$judge" check begin "$work" $$ "$0" "$@" || return
  while IFS= read -r problem && [ ! -e "$work/stop" ]; do
    "$judge" check run "$work" "$problem" | compare_cases || return
  done <"$work/problems"
  [ ! -e "$work/stop" ] || return 2
  all_passed=0 all_failed=0 all_broken=0
  while read -r passed failed broken; do
    all_passed=$((all_passed + passed)) all_failed=$((all_failed + failed)) all_broken=$((all_broken + broken))
  done <"$work/counts"
  echo "$all_passed passed, $all_failed failed" 2>/dev/null
  [ "$all_broken" -eq 0 ] || return 2
  [ "$all_failed" -eq 0 ]
}

clean_up() {
  trap '' HUP INT QUIT TERM
  [ -n "$work" ] || return
  true 2>/dev/null >"$work/stop"
  wait
  rm -rf "$work"
}

work=''
trap clean_up EXIT
trap 'exit 129' HUP
trap 'exit 130' INT
trap 'exit 131' QUIT
trap 'exit 143' TERM
work=$(mktemp -d "${TMPDIR:-/tmp}/judge.XXXXXX") || exit 2
# In the background, because a shell heeds signals only while it waits.
check_problems "$@" &
wait $!
