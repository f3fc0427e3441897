# shellcheck shell=sh disable=SC2034,SC2154 # Its variables are shared with the other libraries.
# Giving one case its verdict. check.sh and stress.sh both judge with this.

# Builds the checker and the interactor of $problem, if it has them.
build_judges() {
  if [ -n "$checker" ]; then
    build_helper checker "$checker" || return 1
    checker_program=$program
  fi
  if [ -n "$interactor" ]; then
    build_helper interactor "$interactor" || return 1
    interactor_program=$program
  fi
}

# judge_case INPUT ANSWER [ANSWER_BYTES], with absolute paths. Sets $verdict, $reason, $used_us and
# $used_kib. Fails if there is no verdict because a helper broke down: $culprit then names it.
judge_case() {
  case_input=$1 case_answer=$2
  verdict=AC reason='' culprit='' output=$work/solution.out
  if [ -n "$interactor" ]; then
    converse
  else
    run solution "$case_input" "$solution"
    take_solution_report
  fi
  [ -z "$culprit" ] || return 1
  [ "$verdict" = AC ] || return 0
  if [ -n "$checker" ]; then
    run checker /dev/null "$checker_program" "$case_input" "$output" "$case_answer"
    take_ruling checker
  elif [ -z "$interactor" ]; then
    outputs_match "$case_answer" "$output" "$stdout_bytes" "${3:-}" || verdict=WA
  fi
  [ -z "$culprit" ]
}

take_solution_report() {
  used_us=$cpu_us used_kib=$peak_kib
  [ -z "$fault" ] || verdict=$fault reason="The solution $fault_text."
}

# take_ruling ROLE: reads the last report by testlib's convention.
take_ruling() {
  [ -n "$fault" ] || return 0
  case "$fault $ending $code" in
    'RE exit 1') verdict=WA reason="The $1 says: $(last_words "$1")" ;;
    'RE exit 2') verdict=WA reason="The $1 finds the format wrong: $(last_words "$1")" ;;
    *) culprit=$1 ;;
  esac
}

converse() {
  output=$work/interactor.result
  : >"$output"
  say talk >&3
  send_job solution "$solution"
  send_job interactor "$interactor_program" "$case_input" "$output" "$case_answer"
  receive_report solution
  take_solution_report
  solution_ending=$ending
  receive_report interactor
  if [ "$solution_ending $ending" = 'waiting waiting' ]; then
    reason='Deadlock: the solution and the interactor each waited for the other.'
    reason="$reason${NEWLINE}Call out.flush() after writing a line, before reading the reply."
  elif [ "$verdict" = AC ] || [ "$solution_ending" = waiting ]; then
    take_ruling interactor
  elif [ "$outlived" -eq 0 ] && [ "$ending" != waiting ] && [ "$ending" != deadline ]; then
    # The interactor left first, so whatever befell the solution may be only a consequence.
    take_ruling interactor
  fi
}
