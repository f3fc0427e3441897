#!/bin/sh
# Usage: scripts/check.sh [OPTION...] [PROBLEM...]
#
# Judges the named problems, or all of them: bundles each into one file, compiles that file alone
# with rustc -O, and runs it on every fixture in io-fixtures/PROBLEM. If all pass, the file to paste
# is target/submit/PROBLEM.rs.
#
#   --case NAME    judge only io-fixtures/PROBLEM/NAME.in
#   --debug        turn on overflow checks and debug assertions
#   --edition E    compile under this edition instead of the crate's own
#   --rustc PATH   compile with this compiler
#   --no-prune     keep the library code that the solution does not use
#
# Exits with 0 if all pass, 1 if a solution is at fault, 2 for a wrong call or a broken workspace.

scripts=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd) || exit 2
. "$scripts/lib/common.sh"
. "$scripts/lib/problem.sh"
. "$scripts/lib/build.sh"
. "$scripts/lib/run.sh"
. "$scripts/lib/compare.sh"
. "$scripts/lib/judge.sh"
. "$scripts/lib/report.sh"

# Failures of one problem that are explained in full; the rest get a line each.
EXPLAINED=3

only_case='' named='' passed=0 failed=0 status=0

choose_rustc() {
  case $1 in
    /*) chosen_rustc=$1 ;;
    */*) chosen_rustc=$called_from/$1 ;;
    *) chosen_rustc=$(command -v "$1") ;;
  esac
  "$chosen_rustc" -vV >/dev/null 2>&1 || die "--rustc $1 is not a compiler that runs"
}

rerun_command() {
  command_line check.sh "$problem" --case "$1" ${debug_flags:+--debug} \
    ${chosen_edition:+--edition "$chosen_edition"} ${chosen_rustc:+--rustc "$chosen_rustc"} \
    ${prune_option:+"$prune_option"}
}

# Judges io-fixtures/$problem/$1.in. Fails if a helper broke down.
check_case() {
  stem=$root/io-fixtures/$problem/$1
  answer=$stem.out
  [ -e "$answer" ] || answer=/dev/null
  if ! judge_case "$stem.in" "$answer"; then
    blame "$culprit" "on io-fixtures/$problem/$1.in"
    return 1
  fi
  [ "$used_us" -le "$most_us" ] || most_us=$used_us
  [ "$used_kib" -le "$most_kib" ] || most_kib=$used_kib
  if [ "$verdict" = AC ]; then
    passed=$((passed + 1))
    [ -n "$named" ] || return 0
    verdict_line AC "$problem/$1" "$used_us" "$used_kib"
    # Such as fastio's warning that a token was not read.
    [ ! -s "$work/solution.err" ] || [ $((noted += 1)) -gt "$EXPLAINED" ] || show_stderr solution | indent
    return 0
  fi
  failed=$((failed + 1))
  verdict_line "$verdict" "$problem/$1" "$used_us" "$used_kib"
  [ $((failed - failed_before)) -le "$EXPLAINED" ] || return 0
  {
    explain_failure
    if is_short "$stem.in"; then show_file input "$stem.in"; else say "input: $(shown "$stem.in")"; fi
    say "rerun: $(rerun_command "$1")"
  } | indent
}

check_cases() {
  if [ -n "$only_case" ]; then
    check_case "$only_case"
    return
  fi
  for fixture in "io-fixtures/$problem"/*.in; do
    fixture=${fixture##*/}
    check_case "${fixture%.in}" || return 1
  done
}

# Judges $problem, and counts what passes and fails. Fails only if the workspace is at fault.
judge_problem() {
  read_settings && verify_fixtures && build_judges || return 1
  build_solution
  case $? in
    0) start_runner && check_cases ;;
    "$AT_FAULT") report_compile_error && failed=$((failed + 1)) ;;
    *) return 1 ;;
  esac
}

check_problem() {
  passed_before=$passed failed_before=$failed most_us=0 most_kib=0 noted=0
  if ! judge_problem; then
    status=$BROKEN
    withdraw
    return
  elif [ "$failed" -gt "$failed_before" ]; then
    withdraw
    return
  fi
  if [ -n "$only_case" ]; then
    cmp -s "$work/solution.rs" "$target/submit/$problem.rs" || withdraw
    return
  fi
  publish
  paste="paste $(shown "$submitted")"
  if [ -n "$named" ]; then
    say "$paste (edition $solution_edition, $source_bytes bytes)"
  else
    verdict_line AC "$problem ($((passed - passed_before)) cases)" "$most_us" "$most_kib" "$paste"
  fi
}

check_all() {
  for folder in crates/*/; do
    problem=${folder#crates/}
    problem=${problem%/}
    if is_problem "$problem"; then
      check_problem
    elif [ -d "$folder" ] && [ ! -f "${folder}Cargo.toml" ]; then
      complain "$folder has no Cargo.toml, which breaks every cargo command; remove it"
      status=$BROKEN
    fi
  done
  for folder in io-fixtures/*/; do
    [ ! -d "$folder" ] || is_problem "${folder#io-fixtures/}" || {
      complain "$folder has no problem in crates/${folder#io-fixtures/}"
      status=$BROKEN
    }
  done
  [ $((passed + failed + status)) -gt 0 ] || die 'crates/ holds no problem; make one with new.sh'
}

# Options are taken out, and the problems go round to the end of the arguments.
left=$#
while [ "$left" -gt 0 ]; do
  case $1 in
    --case | --edition | --rustc)
      [ "$left" -gt 1 ] || need_value "$1"
      need_value "$@"
      left=$((left - 1))
      ;;
  esac
  case $1 in
    -h | --help) show_help ;;
    --debug) debug_flags=$DEBUG_FLAGS ;;
    --no-prune) prune_option=--no-prune ;;
    --case) only_case=${2##*/} && shift ;;
    --edition) chosen_edition=$2 && shift ;;
    --rustc) choose_rustc "$2" && shift ;;
    -*) wrong_call "there is no option $1" ;;
    *) named=yes && set -- "$@" "$1" ;;
  esac
  shift
  left=$((left - 1))
done
case $chosen_edition in
  '' | 2018 | 2021 | 2024) ;;
  *) wrong_call "--edition must be 2018, 2021 or 2024, not $chosen_edition" ;;
esac

begin_work
for argument; do choose_problem "$argument"; done
if [ -n "$only_case" ]; then
  [ $# -eq 1 ] || wrong_call '--case needs exactly one problem'
  [ -f "io-fixtures/$problem/$only_case.in" ] || only_case=${only_case%.in}
  [ -f "io-fixtures/$problem/$only_case.in" ] || die "io-fixtures/$problem/$only_case.in does not exist"
fi
[ -n "$named" ] || check_all
for argument; do
  choose_problem "$argument"
  check_problem
done

say "$passed passed, $failed failed"
[ "$status" -ne 0 ] || [ "$failed" -eq 0 ] || status=$AT_FAULT
exit "$status"
