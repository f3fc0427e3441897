# shellcheck shell=sh disable=SC2034,SC2154 # Its variables are shared with the other libraries.
# Finding problems, and reading their settings and fixtures.

# Every binary crate in crates/ is a problem.
is_problem() {
  [ -f "crates/$1/Cargo.toml" ] || return 1
  [ -f "crates/$1/src/main.rs" ] || [ -d "crates/$1/src/bin" ] ||
    grep -q '^\[\[bin\]\]' "crates/$1/Cargo.toml"
}

# Sets $problem from an argument, which may be the path that tab completion gives, or dies.
choose_problem() {
  problem=${1%/src/main.rs}
  problem=${problem%/}
  [ "$problem" != . ] || problem=$called_from
  problem=${problem##*/}
  is_problem "$problem" && return
  [ ! -f "crates/$problem/src/lib.rs" ] || die "$problem is a library, not a problem"
  [ ! -d "crates/$problem" ] || die "crates/$problem needs a Cargo.toml and a src/main.rs"
  die "no problem is called '$problem'; $(some_problems "$problem")"
}

# Lists the problems that begin like $1, or else the first of all.
some_problems() {
  for main in crates/*/src/main.rs; do
    [ ! -f "$main" ] || say "$main"
  done | WANTED=$1 awk -F / -v most=20 '
    substr($2, 1, 3) == substr(ENVIRON["WANTED"], 1, 3) && ++alike <= most { near = near " " $2 }
    NR <= most { first = first " " $2 }
    END {
      printf "%s", alike ? "these begin alike:" near : "there are:" first
      if ((alike ? alike : NR) > most) printf " ..."
    }'
}

# Sets the limits and the way of judging from the manifest of $problem.
read_settings() {
  time_ms=2000 memory_mb=256 output_mb=64 source_kb=64
  compare=lines tolerance='' checker='' interactor=''
  need_bundler
  "$bundler" settings "crates/$problem" >"$work/settings" || return 1
  while read -r key kind value; do
    apply_setting || {
      complain "crates/$problem/Cargo.toml: [package.metadata.judge] $objection"
      return 1
    }
  done <"$work/settings"
  [ -z "$tolerance" ] || compare=tokens
  [ -n "$checker" ] || warn_if_unused checker
  [ -n "$interactor" ] || warn_if_unused interactor
}

warn_if_unused() {
  [ ! -f "crates/$problem/examples/$problem-$1.rs" ] ||
    say "warning: $problem-$1 is not used; to use it, add $1 = \"$problem-$1\" to [package.metadata.judge]" >&2
}

# Takes in $key, or sets $objection.
apply_setting() {
  if [ "$kind" = elsewhere ]; then
    objection="is where $key belongs, not [$value]"
    case $key in
      *-limit-[mk][sb] | compare | tolerance | checker | interactor) return 1 ;;
      *) return 0 ;;
    esac
  fi
  case $key in
    time-limit-ms) is_limit && time_ms=$value ;;
    memory-limit-mb) is_limit && memory_mb=$value ;;
    output-limit-mb) is_limit && output_mb=$value ;;
    source-limit-kb) is_limit && source_kb=$value ;;
    compare) is_comparison && compare=$value ;;
    tolerance) is_tolerance && tolerance=$value ;;
    checker) is_example_name && checker=$value ;;
    interactor) is_example_name && interactor=$value ;;
    *)
      objection="has no key '$key'; its keys are time-limit-ms, memory-limit-mb, output-limit-mb,"
      objection="$objection source-limit-kb, compare, tolerance, checker and interactor"
      return 1
      ;;
  esac
}

object_unless() {
  objection="$key must be $1, not $value"
  [ "$kind" != text ] || objection="$key must be $1, not \"$value\""
}

is_limit() {
  object_unless 'a whole number from 1 to 9999999'
  [ "$kind" = number ] && is_number "$value" 7 && [ "$value" -gt 0 ]
}

is_comparison() {
  object_unless '"lines" or "tokens"'
  [ "$kind $value" = 'text lines' ] || [ "$kind $value" = 'text tokens' ]
}

is_tolerance() {
  object_unless 'a number such as 1e-6'
  [ "$kind" = number ] && say "$value" | grep -Eq '^\+?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]{1,2})?$'
}

is_example_name() {
  object_unless "the name of an example, such as \"$problem-$key\""
  case $value in
    '' | *[!A-Za-z0-9_-]*) return 1 ;;
  esac
  [ "$kind" = text ]
}

# Complains of each fixture of $problem that could not be judged, or that there is none. An
# interactor decides alone, so its cases need no expected output.
verify_fixtures() {
  inputs=0 flaws=0
  for file in "io-fixtures/$problem"/*; do
    flaw=''
    case $file in
      *"$NEWLINE"*) flaw='has a line break in its name' ;;
      *.in)
        inputs=$((inputs + 1))
        [ -e "${file%.in}.out" ] || [ -n "$interactor" ] || flaw='has no .out beside it'
        [ -f "$file" ] && [ -r "$file" ] || flaw='is not a readable file'
        ;;
      *.out)
        [ -e "${file%.out}.in" ] || flaw='has no .in beside it'
        [ -f "$file" ] && [ -r "$file" ] || flaw='is not a readable file'
        ;;
      *.md | */sample-[0-9].txt | */sample-[0-9][0-9].txt) ;;
      *)
        [ ! -d "$file" ] || flaw='is a folder; move its cases up, or they would go unjudged'
        [ ! -f "$file" ] || say "warning: $file is not judged; a case is NAME.in and NAME.out" >&2
        ;;
    esac
    [ -z "$flaw" ] || complain "$file $flaw"
    [ -z "$flaw" ] || flaws=$((flaws + 1))
  done
  [ "$((inputs + flaws))" -gt 0 ] ||
    complain "$problem has no fixtures; add io-fixtures/$problem/sample-1.in and sample-1.out"
  [ "$inputs" -gt 0 ] && [ "$flaws" -eq 0 ]
}
