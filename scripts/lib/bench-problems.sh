# shellcheck shell=sh disable=SC2034,SC2154 # Its variables are shared with the other libraries.
# The part of bench.sh that measures each problem's worst case against an empty program.

# Problems whose worst input is too large to be a fixture.
GENERATED='acm-craft meeting-rooms many-a-plus-b many-a-plus-b-128'

bench_problems() {
  build_bench empty && empty_program=$program
  for problem in $GENERATED; do
    { "$inputs_program" "$problem" >"$work/$problem.in" &&
      "$inputs_program" "$problem" --answer >"$work/$problem.out"; } || exit "$BROKEN"
  done
  for folder in crates/*/; do
    problem=${folder#crates/}
    problem=${problem%/}
    is_problem "$problem" || continue
    { read_settings && verify_fixtures && build_judges && build_solution; } ||
      die "$problem cannot be built; check.sh says why"
    each_round "$problem" problem_round
    sample "$problem" limit $((time_ms * 1000))
  done
  print_table problems
}

# Every case is run, and the table takes the slowest: the largest input need not be the worst.
problem_round() {
  for fixture in "$root/io-fixtures/$problem"/*.in "$work/$problem.in"; do
    [ -f "$fixture" ] || continue
    { judge_case "$fixture" "${fixture%.in}.out" && [ "$verdict" = AC ]; } ||
      die "$problem fails on $fixture"
    sample "$problem" "case-$(say "${fixture##*/}" | tr ' ' _)" "$used_us" "$used_kib"
    run solution /dev/null "$empty_program" || die "the empty program $fault_text"
    sample "$problem" empty "$cpu_us" "$peak_kib"
  done
}
