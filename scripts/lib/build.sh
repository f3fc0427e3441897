# shellcheck shell=sh
# Compiles a tool for start.sh. Cargo takes no part, so that no broken crate of the user's can stop it.

: "${tools:?}" "${cache:?}" "${key:?}" "${CORE:?}"
OLDEST_MINOR=82
KEPT_DAYS=3
compilers='' draft=''

abandon_draft() {
  trap '' HUP INT QUIT TERM
  # shellcheck disable=SC2086 # It is a list.
  [ -z "$compilers" ] || kill $compilers 2>/dev/null
  wait
  [ -z "$draft" ] || rm -rf -- "$draft"
}

cannot_write() { die "cannot write in $cache; CARGO_TARGET_DIR can name another folder"; }

begin_slot() {
  # Builds of other sources go once they are old, since a command may still be running a recent one.
  find "$cache/." -name "${1%%-*}-*" -prune -mtime "+$KEPT_DAYS" -exec rm -rf {} +
  draft=$(mktemp -d "$cache/$1.XXXXXX") || cannot_write
  chmod a+rx "$draft"
}

seal_slot() {
  await_compilers
  seal_of "$draft" >"$draft/.seal" || cannot_write
  slot=$draft draft=''
}

# compile SOURCE [FLAG...]: in the background. Each -C flag shortens the wait.
compile() {
  source=$tools/$1
  shift
  # The paths to write are relative, because a linker takes a % in one for a pattern.
  (cd "$draft" && TMPDIR=. exec rustc --edition 2021 -A warnings -C lto=off -C embed-bitcode=no \
    -C panic=abort -C debug-assertions=off -C codegen-units=4 -L . "$@" "$source" >&2) &
  compilers="$compilers $!"
}

await_compilers() {
  for compiler in $compilers; do
    wait "$compiler" || die "the tools could not be compiled in $cache"
  done
  compilers=''
}

# library CRATE LEVEL [FLAG...]: it returns once the metadata is there, which is all that a library
# above it needs. So they are compiled side by side.
library() {
  crate=$1 level=$2
  shift 2
  compile "$crate/src/lib.rs" --crate-name "$crate" --crate-type lib --emit metadata,link \
    -C "opt-level=$level" "$@"
  while [ ! -s "$draft/lib$crate.rmeta" ] && kill -0 $! 2>/dev/null; do sleep 0.05; done
  [ -s "$draft/lib$crate.rmeta" ] || await_compilers
}

# Each crate is optimised only as far as its work needs.
build_core() {
  begin_slot "$1"
  library manifest 0
  library bundler s --extern manifest=libmanifest.rmeta
  library compare 3
  library judge 0 --extern manifest=libmanifest.rmeta --extern bundler=libbundler.rmeta \
    --extern compare=libcompare.rmeta
  seal_slot
}

# build_tool SLOT CRATE [LIBRARY...]
build_tool() {
  name=$1 program=$2
  shift 2
  libraries=$*
  trap abandon_draft EXIT
  mkdir -p -- "$cache" || cannot_write
  version=$(cd "$cache" && rustc -V) || die 'rustc is needed, and does not run; install Rust first'
  minor=${version#*1.}
  [ "${minor%%.*}" -ge "$OLDEST_MINOR" ] ||
    die "the tools need Rust 1.$OLDEST_MINOR or newer, and this is $version; try: rustup update"
  echo "building the tool '$program' (first run only)" >&2

  # A library serves only the compiler that made it.
  # shellcheck disable=SC2086 # CORE is a list.
  key_of $CORE
  core=core-$key-$(echo "$version" | cksum | tr ' ' -)
  find_slot "$core" || build_core "$core"
  set -- -L "$slot"
  for crate in $CORE; do set -- "$@" --extern "$crate"; done

  begin_slot "$name"
  for crate in $libraries; do
    library "$crate" 0 "$@"
    await_compilers
    set -- "$@" --extern "$crate"
  done
  # A tool starts itself for every case, and starts sooner if it needs no shared library.
  case $(cc -print-file-name=libc.a 2>/dev/null) in
    /*) set -- "$@" -C target-feature=+crt-static -C relocation-model=static ;;
  esac
  compile "$program/src/main.rs" -o program -C strip=symbols "$@"
  await_compilers
  rm -f -- "$draft"/lib*
  seal_slot
  trap - EXIT
}
