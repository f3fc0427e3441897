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
#   --stress       after a pass, run stress.sh in each way that the problem's helpers allow; only if
#                  that passes too is there a file to paste. --seconds N says how long each may take
#   --contest      judge the contest that was imported last
#   --course       show the course in order, which practice solutions pass, and the next step;
#                  with --sign, store what the planted mistakes do, for the hints
#   --case NAME    judge only that case of io-fixtures/PROBLEM
#   --debug        turn on overflow checks and debug assertions
#   --jobs N       run N cases at once (default: one for each core, up to 8)
#   --site S       judge as that entry of scripts/sites.toml would
#   --edition E    compile under this edition instead of the crate's own
#   --rustc PATH   compile with this compiler
#   --no-prune     keep the library code that the solution does not use
#
# Exits with 0 if all pass, 1 if a solution is at fault, 2 for a wrong call or a broken workspace.

scripts=$(dirname -- "$(readlink -f -- "$0")")
. "$scripts/lib/start.sh"
. "$scripts/lib/course.sh"
! has --course "$@" || course course "$@"
find_tool judge
! has --watch "$@" || exec "$tool" "$0" watch "$@"
. "$scripts/lib/work.sh"
judge() { "$tool" "$0" "$@"; }

# count_failure STATUS: 1 is the solution's fault, and any other is not.
count_failure() {
  has_passed=no
  if [ "$1" -eq 1 ]; then failed=$((failed + 1)); else is_broken=yes; fi
}

# Reads the folder of each case that has been run, up to an empty line, and counts its verdict.
compare_cases() {
  while IFS= read -r folder <&3 && [ -n "$folder" ]; do
    # Equal bytes pass. If they differ, the case's rules may allow that; if not, they say why.
    if { [ -f "$folder/rules" ] && LC_ALL=C cmp -s "$folder/output" "$folder/expected"; } ||
      judge compare "$folder"; then
      passed=$((passed + 1))
      while IFS= read -r line; do printf '%s\n' "$line" 2>/dev/null; done <"$folder/pass"
    else
      count_failure $?
    fi
    echo 'done with it' >&4
  done
}

passed=0 failed=0 is_broken=no
problems=$(judge list "$@") || exit
while IFS= read -r problem; do
  has_passed=yes
  start_run "$tool" "$0" run "$work" "$problem" "$@"
  compare_cases
  # After a pass under --debug the cases come again, compiled as a judge would. They count once.
  counted=$((passed + failed))
  compare_cases
  passed=$((counted - failed))
  finish_run || count_failure 2
  if [ "$has_passed" = yes ] && has --stress "$@"; then
    await sh "$scripts/stress.sh" --for-check "$problem" "$@" || count_failure $?
  fi
  [ "$has_passed" = no ] || judge publish "$work" "$problem" "$@" || is_broken=yes
done <<END
$problems
END

echo "$passed passed, $failed failed" 2>/dev/null
follow_up "$problems"
[ "$is_broken" = no ] || exit 2
[ "$failed" -eq 0 ]
