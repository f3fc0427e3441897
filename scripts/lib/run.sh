# shellcheck shell=sh disable=SC2034,SC2154 # Its variables are shared with the other libraries.
# Running a program under limits, through the runner on descriptors 3 and 4, and naming its faults.

# A generator, brute force, checker or interactor gets the problem's limits, but at least these.
HELPER_MS=5000
HELPER_MB=1024
HELPER_OUTPUT_MB=256

start_runner() {
  [ -z "$runner" ] || return 0
  build_tool runner
  runner=$program
  mkfifo "$work/requests" "$work/reports" || die "cannot make a pipe in $work"
  # A judge does not set this, and it would give threads more stack than they will have there.
  unset RUST_MIN_STACK
  # A backtrace would push the panic's own message out of sight.
  RUST_BACKTRACE=0 "$runner" <"$work/requests" >"$work/reports" &
  helpers="$helpers $!"
  exec 3>"$work/requests" 4<"$work/reports"
}

# Sets the limits that the next job gets and is held to: those of the `solution`, or a helper's.
use_limits() {
  limit_ms=$time_ms limit_mb=$memory_mb limit_output_mb=$output_mb
  [ "$1" != solution ] || return 0
  [ "$limit_ms" -ge "$HELPER_MS" ] || limit_ms=$HELPER_MS
  [ "$limit_mb" -ge "$HELPER_MB" ] || limit_mb=$HELPER_MB
  [ "$limit_output_mb" -ge "$HELPER_OUTPUT_MB" ] || limit_output_mb=$HELPER_OUTPUT_MB
}

# send_job ROLE PROGRAM [ARGUMENT...]: its output goes to $work/ROLE.out and $work/ROLE.err.
send_job() {
  use_limits "$1"
  outputs=$work/$1
  shift
  printf '%s\n' "$limit_ms" "$limit_mb" "$limit_output_mb" "$outputs.out" "$outputs.err" "$@" '' >&3
}

# receive_report ROLE: sets $ending, $code, $cpu_us, $peak_kib and $outlived, and if the program
# broke a limit or crashed, $fault to its verdict and $fault_text to a sentence without a subject.
receive_report() {
  read -r ending code cpu_us peak_kib stdout_bytes stderr_bytes outlived <&4 ||
    die 'the runner has stopped'
  use_limits "$1"
  name_fault "$work/$1.err"
}

# run ROLE INPUT PROGRAM [ARGUMENT...]: succeeds if the program does.
run() {
  role=$1
  printf 'run\n%s\n' "$2" >&3
  shift 2
  send_job "$role" "$@"
  receive_report "$role"
  [ -z "$fault" ]
}

# The order matters: running into one limit often breaks another on the way.
name_fault() {
  fault='' fault_text=''
  if [ "$stdout_bytes" -gt $((limit_output_mb * 1048576)) ]; then
    fault=OLE fault_text="wrote more than $limit_output_mb MiB"
  elif [ "$stderr_bytes" -gt $((limit_output_mb * 1048576)) ]; then
    fault=OLE fault_text="wrote more than $limit_output_mb MiB to stderr"
  elif [ "$ending" = processes ]; then
    fault=RE fault_text='kept starting processes, and was stopped'
  elif died_saying 'has overflowed its stack' "$1"; then
    fault=RE
    fault_text="had a stack overflow: recursion without end, or too deep for $limit_mb MiB"
    died_saying "^thread 'main'.* has overflowed" "$1" ||
      fault_text='had a stack overflow in a thread; unless asked, as run_with_stack does, a thread gets 2 MiB'
  elif [ "$ending" = memory ] || [ "$peak_kib" -gt $((limit_mb * 1024)) ]; then
    fault=MLE fault_text="used more than $limit_mb MiB of memory"
  elif died_saying 'memory allocation of [0-9]* bytes failed' "$1"; then
    fault=MLE fault_text='asked for more memory than the system would give'
  elif [ "$ending" = cpu ] || [ "$cpu_us" -gt $((limit_ms * 1000)) ]; then
    fault=TLE fault_text="used more than $limit_ms ms of CPU time"
  elif [ "$ending" = deadline ] || [ "$ending" = waiting ]; then
    fault=TLE fault_text='hung: it was asleep or waiting when the wall-clock deadline passed'
  elif [ "$ending" != exit ]; then
    fault=RE fault_text="was killed by $(signal_in_words "$code")"
  elif [ "$code" -eq 101 ]; then
    fault=RE fault_text='panicked (exit status 101)'
  elif [ "$code" -ne 0 ]; then
    fault=RE fault_text="ended with exit status $code"
  fi
}

died_saying() { [ "$ending" = signal ] && tail -c 1000 "$2" | grep -q "$1"; }

# Numbers differ between systems; names do not.
signal_in_words() {
  signal=$(kill -l "$1" 2>/dev/null)
  case ${signal#SIG} in
    SEGV) say 'SIGSEGV, a segmentation fault: it touched memory that is not its own' ;;
    BUS) say 'SIGBUS, a bus error: it touched memory that is not its own' ;;
    ABRT) say 'SIGABRT: it aborted' ;;
    ILL | TRAP) say "SIG${signal#SIG}, an illegal instruction" ;;
    FPE) say 'SIGFPE, an arithmetic error' ;;
    KILL) say 'SIGKILL, from outside: the machine may be out of memory' ;;
    XFSZ) say 'SIGXFSZ: it wrote a file larger than the output limit' ;;
    PIPE) say 'SIGPIPE: it wrote to a closed pipe' ;;
    *) say "signal $1 (SIG${signal#SIG})" ;;
  esac
}
