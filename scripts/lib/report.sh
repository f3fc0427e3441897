# shellcheck shell=sh disable=SC2034,SC2154 # Its variables are shared with the other libraries.
# Telling the user what became of a case.

# A file is short, and shown whole, up to these.
SHORT_BYTES=800
SHORT_LINES=20
STDERR_LINES=8

indent() { sed 's/^/    /'; }

# What a program wrote must not steer the terminal.
printable() { tr -d '\r' | tr '\000-\010\013-\037\177' '[?*]'; }

# verdict_line VERDICT LABEL MICROSECONDS KIB [NOTE]
verdict_line() {
  colour=$red
  [ "$1" != AC ] || colour=$green
  printf '%s%-3s%s %-34s %5d ms %4d.%d MiB%s\n' "$colour" "$1" "$plain" "$2" \
    $((($3 + 500) / 1000)) $(($4 / 1024)) $(($4 % 1024 * 10 / 1024)) "${5:+  $5}"
}

report_compile_error() {
  printf '%sCE%s  %s\n' "$red" "$plain" "$problem"
  indent <"$work/why"
}

is_short() { [ "$(($(wc -c <"$1")))" -le "$SHORT_BYTES" ] && [ "$(($(wc -l <"$1")))" -le "$SHORT_LINES" ]; }

# show_file TITLE FILE: all of it if it is short, else its start.
show_file() {
  if [ ! -s "$2" ]; then say "$1: (nothing)"; else say "$1:"; fi
  head -c "$SHORT_BYTES" "$2" | printable | awk -v most="$SHORT_LINES" 'NR <= most { print "  " $0 }'
  is_short "$2" || say "  ... ($(($(wc -c <"$2"))) bytes in all)"
}

# last_words ROLE: the end of a program's stderr.
last_words() {
  tail -c "$SHORT_BYTES" "$work/$1.err" | printable | awk NF | tail -n "$STDERR_LINES" |
    with_source_lines "$1" | awk '!/^note: run with `RUST_BACKTRACE/'
}

show_stderr() {
  [ -s "$work/$1.err" ] || return 0
  say 'stderr ends with:'
  last_words "$1" | sed 's/^/  /'
}

# Why the last case failed.
explain_failure() {
  if [ -n "$reason" ]; then
    say "$reason"
  else
    cat "$work/difference"
    name_near_miss "$case_answer" "$output"
  fi
  if [ -n "$interactor" ] && [ -s "$work/solution.out" ]; then
    say 'the conversation ends with:'
    printable <"$work/solution.out" | sed 's/^/  /'
  fi
  # Such a complaint is only the effect of ending the conversation.
  if [ -n "$interactor" ] && [ "$verdict" != RE ]; then
    sed '/found the end of the input$/d' "$work/solution.err" >"$work/solution.kept"
    mv "$work/solution.kept" "$work/solution.err"
  fi
  show_stderr solution
}

# blame ROLE WHERE: reports that a helper, not the solution, broke down in the last run.
blame() {
  complain "the $1 of $problem $fault_text, $2"
  show_stderr "$1" | indent >&2
}
