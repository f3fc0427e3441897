# Turns bench.sh's samples, lines of ROW COLUMN MICROSECONDS [KIB], into the table named `table`.

{
  if (!($1 in is_row)) rows[++row_count] = $1
  is_row[$1] = 1
  if (!(($1, $2) in count)) columns[$1] = columns[$1] " " $2
  # Each goes in at its sorted place.
  for (at = ++count[$1, $2]; at > 1 && times[$1, $2, at - 1] > $3 + 0; at--) {
    times[$1, $2, at] = times[$1, $2, at - 1]
  }
  times[$1, $2, at] = $3 + 0
  if ($4 / 1024 > peak[$1, $2]) peak[$1, $2] = $4 / 1024
}

function median(row, column) {
  return times[row, column, int((count[row, column] + 1) / 2)]
}

function larger(a, b) {
  return a > b ? a : b
}

function print_io(    ways, i, way, row, mine, calls, main, memory, large) {
  split("file pipe", ways, " ")
  print "\nCPU time over plain std's (in brackets: the read and write calls alone)"
  printf "%-14s %8s %14s %14s\n", "workload", "std", "from a file", "from a pipe"
  for (i = 1; i <= row_count; i++) {
    row = rows[i]
    printf "%-14s %5.0f ms", row, median(row, "std-file") / 1000
    for (way = 1; way <= 2; way++) {
      mine = median(row, "fastio-" ways[way]) / median(row, "std-" ways[way])
      calls = median(row, "calls-" ways[way]) / median(row, "std-" ways[way])
      printf "    %.2f (%.2f)", mine, calls
      if (row !~ /^w[0-9]/) continue
      mine_logs[way] += log(mine)
      calls_logs[way] += log(calls)
      memory = larger(memory, peak[row, "fastio-" ways[way]])
    }
    print ""
    main += row ~ /^w[0-9]/
    large = larger(large, peak[row, "fastio-large"])
  }
  printf "%-23s", "w1-w5, geometric mean"
  for (way = 1; way <= 2; way++) printf "    %.2f (%.2f)", exp(mine_logs[way] / main), exp(calls_logs[way] / main)
  printf "\npeak memory on w1-w5: %.1f MiB; at ten times the input: %.1f MiB\n", memory, large
}

function print_problems(    i, row, names, at, worst, memory) {
  printf "\n%-20s %10s %12s %10s %10s\n", "worst case of", "CPU", "over empty", "of limit", "memory"
  for (i = 1; i <= row_count; i++) {
    row = rows[i]
    worst = memory = 0
    for (at = split(columns[row], names, " "); at > 0; at--) {
      if (names[at] !~ /^case-/) continue
      worst = larger(worst, median(row, names[at]))
      memory = larger(memory, peak[row, names[at]])
    }
    printf "%-20s %7.1f ms %12.1f %9.1f%% %6.1f MiB\n", row, worst / 1000,
      worst / median(row, "empty"), 100 * worst / median(row, "limit"), memory
  }
}

function print_ratio(row, label) {
  printf "%-66s %.2f (%.0f ms)\n", label, median(row, "script") / median(row, "bare"), median(row, "script") / 1000
}

END {
  if (table == "io") print_io()
  if (table == "problems") print_problems()
  if (table == "scripts") {
    print "\nWall-clock time"
    print_ratio("check", "check.sh on 200 trivial cases, over a loop of the program and cmp")
    print_ratio("crowd", "the same among 500 problems, over the problem alone")
    print_ratio("stress", "stress.sh on 500 cases, over a loop of the three programs and cmp")
  }
}
