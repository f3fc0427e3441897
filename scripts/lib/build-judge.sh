#!/bin/sh
# Prints the path of the judge program, which it compiles first unless that has been done for these
# sources. Cargo takes no part, so that no broken crate of the user's can stop it.

set -u
OLDEST_MINOR=82
UNUSED_DAYS=3

die() {
  printf 'error: %s\n' "$*" >&2
  exit 2
}

tools=$(CDPATH='' cd -- "$(dirname -- "$0")/../tools" && pwd) || exit 2
shelf=${CARGO_TARGET_DIR:-${tools%/scripts/tools}/target}/judge/tools
sum=$(cat -- "$0" "$tools"/manifest/src/*.rs "$tools"/manifest/src/*/*.rs "$tools"/bundler/src/*.rs "$tools"/bundler/src/*/*.rs \
  "$tools"/compare/src/*.rs "$tools"/judge/src/*.rs \
  "$tools"/judge/src/*/*.rs | cksum)
judge=$shelf/judge-${sum%% *}
if [ -x "$judge" ]; then
  printf '%s\n' "$judge"
  exit 0
fi

version=$(rustc -V) || die 'rustc is needed, and does not run; install Rust first'
minor=${version#*1.}
[ "${minor%%.*}" -ge "$OLDEST_MINOR" ] ||
  die "the tools need Rust 1.$OLDEST_MINOR or newer, and this is $version; try: rustup update"

draft=$shelf/draft-$$
trap 'wait; rm -rf -- "$draft"' EXIT
trap 'exit 129' HUP
trap 'exit 130' INT
trap 'exit 143' TERM

fail() {
  wait
  cat -- "$draft/said" >&2 2>/dev/null
  # Linking takes some megabytes, which a failed rustc gives back.
  dd if=/dev/zero of="$draft/probe" bs=1048576 count=64 2>/dev/null ||
    die "cannot write in $shelf; the disk that holds it may be full"
  die "the judge in $tools does not compile"
}

# compile NAME SOURCE [FLAG...]: a failure removes the file `sound`, which works on a full disk too.
compile() {
  name=$1 source=$2
  shift 2
  # Each of the -C flags shortens the wait.
  TMPDIR=$draft rustc --edition 2021 -A warnings -C lto=off -C embed-bitcode=no -C panic=abort \
    -C debug-assertions=off -C codegen-units=4 --crate-name "$name" --out-dir "$draft" -L "$draft" \
    "$@" "$tools/$source" 2>>"$draft/said" || rm -f "$draft/sound"
}

# library NAME LEVEL [FLAG...]: its metadata comes first, and is all that a library above it needs.
library() {
  name=$1 level=$2
  shift 2
  compile "$name" "$name/src/lib.rs" --crate-type lib --emit metadata,link -C "opt-level=$level" "$@"
}

# The user is waiting, so all three are compiled side by side, and optimised only as their work needs.
{ mkdir -p -- "$draft" && echo >"$draft/sound"; } 2>/dev/null || fail
echo 'compiling the judge, 1 of 3 (first run only)' >&2
library compare 3 &
library manifest s &
until [ -s "$draft/libmanifest.rmeta" ]; do
  [ -e "$draft/sound" ] || fail
  sleep 0.1 2>/dev/null || sleep 1
done
library bundler s --extern "manifest=$draft/libmanifest.rmeta" &
until [ -s "$draft/libcompare.rmeta" ] && [ -s "$draft/libbundler.rmeta" ]; do
  [ -e "$draft/sound" ] || fail
  sleep 0.1 2>/dev/null || sleep 1
done
echo 'compiling the judge, 2 of 3' >&2
library judge 0 --extern "compare=$draft/libcompare.rmeta" --extern "bundler=$draft/libbundler.rmeta" \
  --extern "manifest=$draft/libmanifest.rmeta"
wait
[ -e "$draft/sound" ] || fail
echo 'compiling the judge, 3 of 3' >&2
# The judge is started for every case, and starts sooner if it needs no shared library.
case $(cc -print-file-name=libc.a 2>/dev/null) in
  /*) set -- -C target-feature=+crt-static -C relocation-model=static ;;
  *) set -- ;;
esac
compile program judge/src/main.rs --extern judge -C strip=symbols "$@"
find "$shelf/" -name 'judge-*' -mtime "+$UNUSED_DAYS" -exec rm -f {} +
{ [ -e "$draft/sound" ] && mv -f -- "$draft/program" "$judge"; } || fail
printf '%s\n' "$judge"
