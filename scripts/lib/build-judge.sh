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
sum=$(cat -- "$0" "$tools"/bundler/src/*.rs "$tools"/compare/src/*.rs "$tools"/judge/src/*.rs \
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

# compile CRATE FILE [FLAG...]
compile() {
  crate=$1 file=$2
  shift 2
  TMPDIR=$draft rustc --edition 2021 -A warnings -C lto=off --crate-name "$crate" --out-dir "$draft" \
    -L "$draft" "$@" "$tools/$crate/src/$file" 2>>"$draft/said"
}

# Each part is optimised only as far as its work needs, since the user is waiting.
mkdir -p -- "$draft" 2>/dev/null || fail
echo 'compiling the judge, 1 of 2 (first run only)' >&2
compile compare lib.rs --crate-type lib -C opt-level=3 &
compile bundler lib.rs --crate-type lib -C opt-level=1 || fail
wait $! || fail
echo 'compiling the judge, 2 of 2' >&2
# The judge is started for every case, and starts sooner if it needs no shared library.
case $(cc -print-file-name=libc.a 2>/dev/null) in
  /*) set -- -C target-feature=+crt-static -C relocation-model=static ;;
  *) set -- ;;
esac
compile judge main.rs --extern bundler --extern compare -C strip=symbols "$@" || fail
find "$shelf/" -name 'judge-*' -mtime "+$UNUSED_DAYS" -exec rm -f {} +
mv -f -- "$draft/judge" "$judge" || fail
printf '%s\n' "$judge"
