# shellcheck shell=sh disable=SC2034,SC2154 # Its variables are shared with the other libraries.
# Which names a new problem can have.

MAX_NAME=60
# Rust's keywords and own crates, and the folders that cargo keeps beside its programs.
RESERVED=' abstract alloc as async await become box break build const continue core crate deps do
  dyn else enum examples extern false final fn for gen if impl in incremental let loop macro match
  mod move mut override priv proc-macro pub ref return self static std struct super test trait true
  try type typeof unsafe unsized use virtual where while yield '

# Fails with $objection if $1 cannot be the name of a new problem.
is_free_name() {
  case $1 in
    *[!a-z0-9_-]* | [!a-z]* | '')
      objection='must begin with a letter, and have only a-z, 0-9, - and _'
      return 1
      ;;
  esac
  objection="is longer than $MAX_NAME characters"
  [ "${#1}" -le "$MAX_NAME" ] || return 1
  # To rustc, - and _ in a crate's name are the same.
  dashed=$(say "$1" | tr _ -)
  objection='is reserved by Rust or cargo'
  case $RESERVED in
    *" $dashed "* | *" $dashed$NEWLINE"*) return 1 ;;
  esac
  for folder in crates io-fixtures scripts/tools; do
    # shellcheck disable=SC2046 # A pattern made of checked characters.
    for holder in "$folder"/$(say "$dashed" | sed 's/-/[-_]/g'); do
      objection="is taken by $holder"
      if [ -e "$holder" ] || [ -L "$holder" ]; then return 1; fi
    done
  done
  objection='is taken by a package in another folder'
  ! grep -qsE "^name *= *[\"']$1[\"']" crates/*/Cargo.toml
}

# free_name TITLE [URL]: prints a free name that resembles the title, or else the link.
free_name() {
  stem=$(TITLE=$1 URL=${2:-} awk -v most=$((MAX_NAME - 10)) -f "$scripts/lib/slug.awk")
  candidate=$stem suffix=1
  until is_free_name "$candidate"; do
    suffix=$((suffix + 1))
    candidate=$stem-$suffix
  done
  say "$candidate"
}
