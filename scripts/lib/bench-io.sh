# shellcheck shell=sh disable=SC2034,SC2154 # Its variables are shared with the other libraries.
# The part of bench.sh that measures fastio against plain std.

MAIN_WORKLOADS='w1 w2 w3 w4 w5'
OTHER_WORKLOADS='read-vec crlf small-pairs one-digit words read-str grid read-floats write-floats'

bench_io() {
  time_ms=60000 memory_mb=2048 output_mb=1024
  build_bench with-std && with_std=$program
  build_bench with-fastio && with_fastio=$program
  build_bench calls-only && calls_only=$program
  mkfifo "$work/pipe" || exit "$BROKEN"
  for workload in $MAIN_WORKLOADS $OTHER_WORKLOADS; do
    "$inputs_program" "$workload" >"$work/$workload.in" || exit "$BROKEN"
  done
  each_round io io_round
  for workload in $MAIN_WORKLOADS; do
    progress "io: $workload at ten times the size"
    rm "$work/$workload.in"
    "$inputs_program" "$workload" 10 >"$work/large.in" || exit "$BROKEN"
    compare_libraries large "$work/large.in"
  done
  end_progress
  rm "$work"/*.in "$work"/*.out
  print_table io
}

io_round() {
  for workload in $MAIN_WORKLOADS $OTHER_WORKLOADS; do
    for way in file pipe; do
      compare_libraries "$way" "$work/$workload.in"
      measure calls "$way" "$work/$workload.in" "$calls_only" "$stdout_bytes"
    done
  done
}

# compare_libraries WAY INPUT
compare_libraries() {
  measure std "$1" "$2" "$with_std" "$workload"
  measure fastio "$1" "$2" "$with_fastio" "$workload"
  cmp -s "$work/std.out" "$work/fastio.out" || die "fastio and std disagree on $workload"
}

# measure NAME WAY INPUT PROGRAM ARGUMENT
measure() {
  fed=$3
  if [ "$2" = pipe ]; then
    fed=$work/pipe
    cat "$3" >"$fed" &
  fi
  run "$1" "$fed" "$4" "$5" || die "$1 $fault_text on $workload"
  [ "$2" != pipe ] || wait $!
  sample "$workload" "$1-$2" "$cpu_us" "$peak_kib"
}
