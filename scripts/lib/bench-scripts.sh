# shellcheck shell=sh disable=SC2034,SC2153,SC2154 # Its variables are shared with the other libraries.
# The part of bench.sh that measures check.sh and stress.sh against bare shell loops.

TRIVIAL_CASES=200
STRESS_CASES=500
CROWD=500
SUBJECT=number-magic-easy

# shellcheck disable=SC2016 # These are run by another shell.
CHECK_LOOP='for input in "$1"/*.in; do "$2" <"$input" >"$3" && cmp -s "$3" "${input%.in}.out" || exit; done'
# shellcheck disable=SC2016 # Likewise.
STRESS_LOOP='i=0; while [ $((i += 1)) -le "$1" ]; do
  "$2" 1 "$i" >"$5.in" && "$3" <"$5.in" >"$5.out" && "$4" <"$5.in" >"$5" && cmp -s "$5" "$5.out" || exit
done'

bench_scripts() {
  build_bench stopwatch && stopwatch=$program
  problem=$SUBJECT
  { read_settings && build_solution; } || exit "$BROKEN"
  optimised=$solution debug_flags=$DEBUG_FLAGS
  build_solution && build_helper generator "$problem-gen" || exit "$BROKEN"
  generator=$program debug_flags=''
  build_helper brute "$problem-brute" || exit "$BROKEN"
  brute=$program
  make_workspace "$work/alone" 1
  make_workspace "$work/crowded" "$CROWD"
  export CARGO_TARGET_DIR="$work/target" TMPDIR
  mkdir "$work/target" && ln -s "$cache" "$work/target/judge" || exit "$BROKEN"
  each_round scripts scripts_round
  print_table scripts
}

# make_workspace FOLDER PROBLEMS
make_workspace() {
  fixtures=$1/io-fixtures/$SUBJECT
  mkdir -p "$1/crates" "$fixtures" && cp -R Cargo.toml scripts "$1/" &&
    cp -R crates/fastio "crates/$SUBJECT" "$1/crates/" || exit "$BROKEN"
  count=0
  while [ "$((count += 1))" -le "$TRIVIAL_CASES" ]; do
    say YNYY >"$fixtures/$count.in" && say 5 >"$fixtures/$count.out"
  done
  count=1
  while [ "$((count += 1))" -le "$2" ]; do
    cp -R "crates/$SUBJECT" "$1/crates/other-$count" && mkdir "$1/io-fixtures/other-$count"
  done
}

scripts_round() {
  clock check script "$work/alone/scripts/check.sh" "$SUBJECT"
  clock check bare sh -c "$CHECK_LOOP" sh "$work/alone/io-fixtures/$SUBJECT" "$optimised" "$work/loop"
  clock crowd script "$work/crowded/scripts/check.sh" "$SUBJECT"
  clock crowd bare "$work/alone/scripts/check.sh" "$SUBJECT"
  clock stress script "$work/alone/scripts/stress.sh" --seed 1 --cases "$STRESS_CASES" "$SUBJECT"
  clock stress bare sh -c "$STRESS_LOOP" sh "$STRESS_CASES" "$generator" "$brute" "$solution" "$work/loop"
}

# clock ROW COLUMN COMMAND...
clock() {
  row=$1 column=$2
  shift 2
  took=$("$stopwatch" "$@") || exit "$BROKEN"
  sample "$row" "$column" "$took"
}
