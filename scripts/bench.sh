#!/bin/sh
# Usage: scripts/bench.sh [--rounds N] [io] [problems] [scripts]
#
# Measures the figures that the manual quotes, or only the named parts. Each is a ratio of medians
# from runs that take turns, and every output is verified. It needs about 2 GB of memory.
#
#   io           fastio against plain std, in CPU time, and its peak memory
#   problems     each problem's worst case against an empty program and against its time limit
#   scripts      check.sh and stress.sh against bare shell loops, in wall-clock time
#   --rounds N   how often each run is repeated (default 15)

scripts=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd) || exit 2
. "$scripts/lib/common.sh"
. "$scripts/lib/problem.sh"
. "$scripts/lib/build.sh"
. "$scripts/lib/run.sh"
. "$scripts/lib/compare.sh"
. "$scripts/lib/judge.sh"
. "$scripts/lib/report.sh"
. "$scripts/lib/bench-io.sh"
. "$scripts/lib/bench-problems.sh"
. "$scripts/lib/bench-scripts.sh"

# Sets $program to the bench crate's own program, or with NAME to that example, built as a paste.
build_bench() {
  bundle bench scripts/tools/bench ${1:+--example "$1"} &&
    compile bench "${1:-the input generator}" rustc "$edition" && return
  cat "$work/compiler-said" >&2
  die 'the benchmark cannot be built'
}

# sample ROW COLUMN MICROSECONDS [KIB]
sample() { say "$*" >>"$work/samples"; }

# each_round LABEL COMMAND
each_round() {
  round=0
  while [ "$((round += 1))" -le "$rounds" ]; do
    progress "$1: round $round of $rounds"
    "$2"
  done
  end_progress
}

print_table() {
  awk -f "$scripts/lib/bench-table.awk" -v table="$1" "$work/samples" || exit "$BROKEN"
  rm "$work/samples"
}

rounds=15 parts=''
while [ $# -gt 0 ]; do
  case $1 in
    -h | --help) show_help ;;
    --rounds) need_value "$@" && rounds=$2 && shift ;;
    io | problems | scripts) parts="$parts $1" ;;
    *) wrong_call "there is no part or option $1" ;;
  esac
  shift
done
{ is_number "$rounds" 4 && [ "$rounds" -gt 0 ]; } || wrong_call "--rounds must be from 1 to 9999, not $rounds"

# Files in memory keep the disk out of the figures.
[ ! -w /dev/shm ] || TMPDIR=/dev/shm
begin_work
start_runner
build_bench
inputs_program=$program
say "${rustc_version%%"$NEWLINE"*}, $(uname -sm), medians of $rounds rounds"
for part in ${parts:-io problems scripts}; do
  case $part in
    io) bench_io ;;
    problems) bench_problems ;;
    scripts) bench_scripts ;;
  esac
done
