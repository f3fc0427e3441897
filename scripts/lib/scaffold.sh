# shellcheck shell=sh disable=SC2034,SC2154 # Its variables are shared with the other libraries.
# Creating a problem. It is put together in a hidden folder and then moved into place, so that an
# interrupted run leaves either all of it or nothing.

# What the next problem is made of. A title and a link are single lines without control characters.
title='' url='' new_time_ms=2000 new_memory_mb=256 examples=''

toml_text() { printf '"%s"' "$(say "$1" | sed 's/[\\"]/\\&/g')"; }

print_manifest() {
  printf '[package]\nname = "%s"\nversion = "0.1.0"\nedition = "2021"\n\n' "$problem"
  printf '[dependencies]\nfastio = { path = "../fastio" }\n\n'
  printf '[dev-dependencies]\ndraw.workspace = true\n\n'
  # By these an imported problem is known again, whatever its folder is called by then.
  if [ -n "$title$url" ]; then
    printf '[package.metadata.origin]\ntitle = %s\nurl = %s\n\n' "$(toml_text "$title")" "$(toml_text "$url")"
  fi
  # Last, so that a key added at the end of the file lands in it.
  printf '[package.metadata.judge]\ntime-limit-ms = %s\nmemory-limit-mb = %s\n' "$new_time_ms" "$new_memory_mb"
  for example in $examples; do
    case $example in
      checker | interactor) say "$example = \"$problem-$example\"" ;;
    esac
  done
}

print_solution() {
  printf '//! # %s\n//!\n' "${title:-$problem}"
  [ -z "$url" ] || printf '//! <%s>\n//!\n' "$url"
  case $examples in
    *interactor*) cat "$scripts/lib/templates/interactive.rs" ;;
    *) cat "$scripts/lib/templates/main.rs" ;;
  esac
}

# Stages the crate of $problem, and an empty folder for its fixtures.
stage_problem() {
  # In the workspace, so that moving it into place is a rename.
  staging=$(mktemp -d "$root/.staging-XXXXXX") || die "cannot write in $root"
  draft=$staging/crates/$problem
  mkdir -p "$draft/src" "$staging/io-fixtures/$problem" crates io-fixtures &&
    print_manifest >"$draft/Cargo.toml" && print_solution >"$draft/src/main.rs" || exit "$BROKEN"
  for example in $examples; do
    mkdir -p "$draft/examples" &&
      cat "$scripts/lib/templates/$example.rs" >"$draft/examples/$problem-$example.rs" || exit "$BROKEN"
  done
}

# A folder cannot be renamed over one that holds anything, so nothing is ever replaced.
install_problem() {
  trap '' HUP INT QUIT TERM
  mv "$draft" crates/ || die "crates/$problem has appeared meanwhile, and is left as it is"
  mv "$staging/io-fixtures/$problem" io-fixtures/ || exit "$BROKEN"
  rm -rf "$staging"
  staging=''
  catch_signals
}

# add_file SOURCE DESTINATION: fails, and changes nothing, if the destination exists.
add_file() {
  if [ -e "$2" ] || [ -L "$2" ]; then return 1; fi
  mkdir -p "${2%/*}" && (set -C && cat "$1" >"$2") || exit "$BROKEN"
}
