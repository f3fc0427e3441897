# shellcheck shell=sh disable=SC2034,SC2154 # Its variables are shared with the other libraries.
# Bundling and compiling, through a cache. Cargo takes no part: it reads every manifest in the
# workspace, so it slows down as problems are added, and one broken crate would stop all others.

# A compiled file that no run has used for this long is removed.
CACHE_DAYS=3
DEBUG_FLAGS='-C overflow-checks=on -C debug-assertions=on'

cache=$target/judge
bundler='' runner='' rustc_version=''
# How a solution is bundled and compiled. Its tools and helpers always use the defaults.
chosen_rustc='' chosen_edition='' debug_flags='' prune_option=''

need_rustc() {
  [ -z "$rustc_version" ] || return 0
  rustc_version=$(rustc -vV) || die "rustc is needed, and does not run; install Rust first"
}

need_bundler() { [ -n "$bundler" ] || { build_tool bundler && bundler=$program; }; }

# cached SHELF LABEL COMMAND...: sets $program to what COMMAND makes of $work/recipe, which holds
# everything that the result depends on. The checksum only finds the slot; the whole recipe is
# compared. A slot appears by one rename, so runs at the same time never see half of one.
cached() {
  shelf=$cache/$1 label=$2
  shift 2
  checksum=$(cksum <"$work/recipe") || die 'cksum does not run'
  slot=$shelf/${checksum%% *}
  until cmp -s "$work/recipe" "$slot/recipe" && [ -x "$slot/program" ]; do
    if [ ! -d "$slot" ]; then
      fill_slot "$@" || return 1
    elif ! cmp -s "$work/recipe" "$slot/recipe" || [ ! -x "$slot/program" ]; then
      slot=$slot+
    fi
  done
  printf x >"$slot/used"
  program=$slot/program
}

fill_slot() {
  progress "compiling $label"
  if ! mkdir -p "$shelf" || ! staging=$(mktemp -d "$shelf/.staging.XXXXXX"); then
    die "cannot write in $shelf"
  fi
  fresh=$staging/${slot##*/}
  mkdir "$fresh" && cp "$work/recipe" "$fresh/recipe" && printf x >"$fresh/used" ||
    exit "$BROKEN"
  "$@" -o "$fresh/program" </dev/null >"$work/compiler-said" 2>&1 && [ -x "$fresh/program" ]
  compiled=$?
  # If another run got there first, the move fails and its slot serves as well.
  [ "$compiled" -ne 0 ] || mv "$fresh" "$shelf/" 2>/dev/null || [ -d "$slot" ] ||
    die "cannot write $slot"
  rm -rf "$staging"
  staging=''
  find "$shelf/" -name used -mtime "+$CACHE_DAYS" 2>/dev/null | while IFS= read -r unused; do
    rm -rf "${unused%/used}"
  done
  end_progress
  return "$compiled"
}

# Sets $program to a tool in scripts/tools.
build_tool() {
  need_rustc
  { say "$rustc_version" && cat "scripts/tools/$1/src"/*.rs; } >"$work/recipe" ||
    die "scripts/tools/$1 is missing"
  cached tools "the $1 (first run only)" \
    rustc --edition 2021 -C opt-level=1 "scripts/tools/$1/src/main.rs" && return
  cat "$work/compiler-said" >&2
  die "the $1 does not compile; the tools need a current Rust, and this is ${rustc_version%%"$NEWLINE"*}"
}

# bundle NAME CRATE [OPTION...]: writes $work/NAME.rs and its line map, and sets $edition.
bundle() {
  need_bundler
  bundled=$work/$1.rs crate=$2
  shift 2
  edition=$("$bundler" paste "$crate" "$bundled" "$@")
}

# compile NAME LABEL RUSTC EDITION [FLAG...]: sets $program to $work/NAME.rs, compiled alone.
compile() {
  source=$work/$1.rs label=$2 compiler=$3
  shift 3
  set -- -O -A warnings --color never --edition "$@"
  {
    identify_compiler
    say "$*"
    # The one way in which a pasted file can depend on more than its text.
    ! grep -q option_env "$source" || env | sort | cksum
    # A program holds the name of its source, so every source is compiled under the same one.
    tee "$work/main.rs" <"$source"
  } >"$work/recipe" || exit "$BROKEN"
  cached programs "$label" "$compiler" "$@" --remap-path-prefix "$work=pasted" "$work/main.rs"
}

identify_compiler() {
  if [ "$compiler" = rustc ]; then
    say "$rustc_version"
  else
    # It may be a script that adds flags of its own.
    say "$compiler" && "$compiler" -vV && cksum <"$compiler"
  fi
}

# Sets $solution, or returns AT_FAULT with the reason in $work/why, or returns BROKEN.
build_solution() {
  need_bundler
  bundle solution "crates/$problem" ${prune_option:+"$prune_option"} 2>"$work/why"
  case $? in
    0) cat "$work/why" >&2 ;;
    "$AT_FAULT") return "$AT_FAULT" ;;
    *) cat "$work/why" >&2 && return "$BROKEN" ;;
  esac
  source_bytes=$(($(wc -c <"$work/solution.rs")))
  if [ "$source_bytes" -gt $((source_kb * 1024)) ]; then
    say "the pasted file has $source_bytes bytes; source-limit-kb allows $source_kb KiB" >"$work/why"
    return "$AT_FAULT"
  fi
  solution_edition=${chosen_edition:-$edition}
  # shellcheck disable=SC2086 # The flags are words.
  if compile solution "$problem" "${chosen_rustc:-rustc}" "$solution_edition" $debug_flags; then
    solution=$program
  else
    explain_compile_error >"$work/why"
    return "$AT_FAULT"
  fi
}

explain_compile_error() {
  with_source_lines solution <"$work/compiler-said"
  if [ -n "$chosen_rustc$chosen_edition" ] && compile solution "$problem" rustc "$edition"; then
    say "It compiles with the default rustc under edition $edition, but not with the one you chose."
    return
  fi
  progress "asking cargo about $problem"
  if CARGO_TARGET_DIR=$target cargo check --quiet --offline --bins \
    --manifest-path "crates/$problem/Cargo.toml" </dev/null >/dev/null 2>&1; then
    say "cargo builds this crate and the pasted file does not compile, so the bundler is at fault."
    say "Try --no-prune, and see what it made with: $(command_line bundle.sh "$problem")"
  fi
  end_progress
}

# Sets $program to an example of $problem, or complains. ROLE is what messages call it.
# build_helper ROLE EXAMPLE
build_helper() {
  # shellcheck disable=SC2086 # The flags are words.
  if bundle "$1" "crates/$problem" --example "$2"; then
    compile "$1" "$2" rustc "$edition" $DEBUG_FLAGS && return
    with_source_lines "$1" <"$work/compiler-said" >&2
  fi
  complain "the $1 of $problem cannot be built"
  return 1
}

# Filters text, turning places in $work/NAME.rs into the files and lines that they came from.
with_source_lines() {
  PASTED=pasted/main.rs MAP=$work/$1.rs.map awk -f "$scripts/lib/source-lines.awk"
}

# target/submit holds only files that passed, and none that is older than its solution.
withdraw() { rm -f "$target/submit/$problem.rs"; }

# Makes $submitted the file that has just passed, by one rename.
publish() {
  submitted=$target/submit/$problem.rs
  cmp -s "$work/solution.rs" "$submitted" ||
    { mkdir -p "$target/submit" && cp "$work/solution.rs" "$submitted.$$" &&
      mv -f "$submitted.$$" "$submitted"; } || die "cannot write $submitted"
}
