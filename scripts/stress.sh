#!/bin/sh
# Usage: scripts/stress.sh [--cases N] [--seed S] PROBLEM
#
# Looks for an input on which the solution is wrong. crates/PROBLEM/examples/PROBLEM-gen.rs makes
# the inputs and PROBLEM-brute.rs the answers; the pasted file, with overflow checks on, is judged
# as check.sh would. A failing input is shrunk, shown, and saved as io-fixtures/PROBLEM/stress-N.in
# and .out. `scripts/new.sh --add --stress PROBLEM` creates the two files to fill in.
#
#   --cases N   how many inputs to try (default 1000); they reach their full size by the 200th
#   --seed S    a whole number that decides the inputs (default: a new one each time)
#
# Exits with 0 if all pass, 1 if the solution is at fault, 2 for a wrong call, a broken workspace,
# or a generator, brute force, checker or interactor that is missing or fails.

scripts=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd) || exit 2
. "$scripts/lib/common.sh"
. "$scripts/lib/problem.sh"
. "$scripts/lib/build.sh"
. "$scripts/lib/run.sh"
. "$scripts/lib/compare.sh"
. "$scripts/lib/judge.sh"
. "$scripts/lib/report.sh"
. "$scripts/lib/shrink.sh"

PROGRESS_EVERY=200

has_example() {
  [ -f "crates/$problem/examples/$1.rs" ] || [ -f "crates/$problem/examples/$1/main.rs" ] ||
    grep -q "[\"']$1[\"']" "crates/$problem/Cargo.toml"
}

# require_example ROLE SUFFIX: sets $program.
require_example() {
  has_example "$problem-$2" || die "$problem has no $1, crates/$problem/examples/$problem-$2.rs;" \
    "create it with: $(command_line new.sh --add --stress "$problem")"
  build_helper "$1" "$problem-$2" || exit "$BROKEN"
}

build_everything() {
  read_settings && build_judges || exit "$BROKEN"
  require_example generator gen
  generator=$program brute='' answer=/dev/null
  # An interactor needs no answer.
  if [ -z "$interactor" ] || has_example "$problem-brute"; then
    require_example 'brute force' brute
    brute=$program answer="$work/brute force.out"
  fi
  build_solution
  case $? in
    0) start_runner ;;
    "$AT_FAULT") report_compile_error && finish 0 1 ;;
    *) exit "$BROKEN" ;;
  esac
}

# Judges the input that the generator makes with these arguments. Fails if a helper broke down.
try_input() {
  culprit=generator
  run generator /dev/null "$generator" "$@" || return 1
  culprit='brute force'
  [ -z "$brute" ] || run 'brute force' "$input" "$brute" || return 1
  judge_case "$input" "$answer" "$stdout_bytes"
}

# Sets $saved to the fixture that holds the failure, and $outcome to how it got there.
save_fixture() {
  mkdir -p "io-fixtures/$problem" || exit "$BROKEN"
  for saved in "io-fixtures/$problem"/*.in; do
    saved=${saved%.in} outcome='it is already'
    cmp -s "$work/best.in" "$saved.in" || continue
    if [ -z "$brute" ] || cmp -s "$work/best.out" "$saved.out"; then return; fi
  done
  number=1 outcome='saved as'
  # Half a fixture would stop check.sh.
  trap '' HUP INT QUIT TERM
  until saved=io-fixtures/$problem/stress-$number && write_fixture; do number=$((number + 1)); done
  catch_signals
}

# Fails if the name is taken. With -C a file is never replaced, not even one that another run has
# made a moment ago.
write_fixture() {
  for taken in "$saved.in" "$saved.out"; do
    if [ -e "$taken" ] || [ -L "$taken" ]; then return 1; fi
  done
  if ! (set -C && : >"$saved.in") 2>/dev/null; then
    [ -e "$saved.in" ] || die "cannot write $saved.in"
    return 1
  fi
  cat "$work/best.in" >>"$saved.in" || exit "$BROKEN"
  [ -z "$brute" ] || (set -C && cat "$work/best.out" >"$saved.out") || exit "$BROKEN"
}

# finish PASSED FAILED
finish() {
  say "$1 passed, $2 failed"
  exit "$2"
}

wanted='' cases=1000 seed=''
while [ $# -gt 0 ]; do
  case $1 in
    -h | --help) show_help ;;
    --cases) need_value "$@" && cases=$2 && shift ;;
    --seed) need_value "$@" && seed=$2 && shift ;;
    -*) wrong_call "there is no option $1" ;;
    *)
      [ -z "$wanted" ] || wrong_call 'name one problem only'
      wanted=$1
      ;;
  esac
  shift
done
[ -n "$wanted" ] || wrong_call 'name a problem'
{ is_number "$cases" 9 && [ "$cases" -gt 0 ]; } || wrong_call "--cases must be a number from 1 to 999999999, not $cases"
[ -n "$seed" ] || seed=$(($(say "$(date) $$" | cksum | sed 's/[^0-9].*//') % 1000000))
is_number "$seed" 19 || wrong_call "--seed must be a whole number of at most 19 digits, not $seed"

begin_work
choose_problem "$wanted"
debug_flags=$DEBUG_FLAGS input=$work/generator.out
build_everything

case_number=0 verdict=AC
while [ "$verdict" = AC ] && [ "$case_number" -lt "$cases" ]; do
  [ $((case_number % PROGRESS_EVERY)) -ne 0 ] || progress "seed $seed: $case_number of $cases cases"
  case_number=$((case_number + 1))
  try_input "$seed" "$case_number" && continue
  end_progress
  blame "$culprit" "in case $case_number of seed $seed"
  [ "$culprit" = generator ] || show_file input "$input" | indent >&2
  exit "$BROKEN"
done
end_progress
if [ "$verdict" = AC ]; then
  say "${green}AC$plain  $problem: no difference in $cases cases of seed $seed"
  finish "$cases" 0
fi

shrink
save_fixture
say "$red$best_verdict$plain  $problem: case $case_number of seed $seed, $shrinking"
{
  cat "$work/best.report"
  say "$outcome $(shown "$root/$saved.in")"
  say "rerun: $(command_line check.sh "$problem" --case "${saved##*/}" --debug)"
} | indent
finish $((case_number - 1)) 1
