#!/bin/sh
# Usage: scripts/new.sh [--stress] [--checker] [--interactor] [--add] NAME
#
# Creates the problem crates/NAME and the folder io-fixtures/NAME. It never overwrites anything.
#
#   --stress       also a generator and a brute force to fill in, for stress.sh
#   --checker      also a checker to fill in, for a problem with many right answers
#   --interactor   also an interactor to fill in, for an interactive problem
#   --add          add those files to the problem NAME, which exists already
#
# Exits with 2 for a wrong call, or a name that is bad or taken.

scripts=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd) || exit 2
. "$scripts/lib/common.sh"
. "$scripts/lib/problem.sh"
. "$scripts/lib/names.sh"
. "$scripts/lib/scaffold.sh"

place() { shown "$root/$1"; }

create() {
  if ! is_free_name "$wanted"; then
    complain "the name '$wanted' $objection; '$(free_name "$wanted")' would work"
    [ -z "$examples" ] || ! is_problem "$wanted" || say 'To add to that problem, pass --add.' >&2
    exit "$BROKEN"
  fi
  problem=$wanted
  stage_problem
  install_problem
  say "created $(place "crates/$problem"). Next:"
  say "  write the solution in $(place "crates/$problem/src/main.rs")"
  sample=$(place "io-fixtures/$problem/sample-1.in")
  if [ -n "$interactor" ]; then
    say "  put a case for the interactor in $sample"
  else
    say "  put an example in $sample and sample-1.out"
  fi
  for example in $examples; do
    say "  fill in $(place "crates/$problem/examples/$problem-$example.rs")"
  done
  say "  run $(command_line check.sh "$problem")"
}

# The manifest is the user's, so this says what it lacks and does not edit it.
require_line() {
  grep -q "^ *${2%%[ .]*}[ .=]" "crates/$problem/Cargo.toml" ||
    say "  add to $1 in $(place "crates/$problem/Cargo.toml"): $2"
}

add() {
  [ -n "$examples" ] || wrong_call '--add needs --stress, --checker or --interactor'
  choose_problem "$wanted"
  say 'Next:'
  for example in $examples; do
    file=crates/$problem/examples/$problem-$example.rs
    if add_file "$scripts/lib/templates/$example.rs" "$file"; then
      say "  fill in $(place "$file")"
    else
      say "  nothing for $(place "$file"), which exists and is left as it is"
    fi
    case $example in
      gen) require_line '[dev-dependencies]' 'draw.workspace = true' ;;
      brute) require_line '[dev-dependencies]' 'fastio.workspace = true' ;;
      *) require_line '[package.metadata.judge]' "$example = \"$problem-$example\"" ;;
    esac
  done
}

wanted='' is_named='' action=create stress='' checker='' interactor=''
for argument; do
  case $argument in
    -h | --help) show_help ;;
    --stress) stress='gen brute' ;;
    --checker) checker=checker ;;
    --interactor) interactor=interactor ;;
    --add) action=add ;;
    -*) wrong_call "there is no option $argument" ;;
    *)
      [ -z "$is_named" ] || wrong_call 'give one name only, with - between its words'
      wanted=$argument is_named=yes
      ;;
  esac
done
[ -n "$is_named" ] || wrong_call 'give the new problem a name, such as two-sum'

begin_work
# An interactor judges by itself.
[ -z "$interactor" ] || stress=${stress% brute}
examples=$stress${checker:+ $checker}${interactor:+ $interactor}
if [ "$action" = add ]; then add; else create; fi
[ -z "$stress" ] || say "  run $(command_line stress.sh "$problem")"
