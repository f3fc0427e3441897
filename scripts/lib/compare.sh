# shellcheck shell=sh disable=SC2034,SC2154 # Its variables are shared with the other libraries.
# Comparing an output with the expected one, as $compare and $tolerance say.

CHUNK=4096
DIFFERENT=3
UNSURE=4

# outputs_match EXPECTED FOUND FOUND_BYTES [EXPECTED_BYTES]: if not, $work/difference says where.
outputs_match() {
  if [ "$3" -eq "${4:-$3}" ] && cmp -s "$1" "$2"; then return; fi
  sizes="${4:-$(wc -c <"$1")} $3"
  compare_by "$compare" exact "$1" "$2" >"$work/difference"
}

# Says so if the two outputs that have just failed to match differ only in white space or letter case.
name_near_miss() {
  if ! compare_by tokens any-case "$1" "$2" >/dev/null; then
    return 0
  elif [ "$compare" = lines ] && compare_by tokens exact "$1" "$2" >/dev/null; then
    say 'The difference is only in white space. If the judge ignores that, set compare = "tokens".'
  elif compare_by "$compare" any-case "$1" "$2" >/dev/null; then
    say 'The difference is only in letter case.'
  else
    say 'The difference is only in white space and letter case.'
  fi
}

# compare_by lines|tokens exact|any-case EXPECTED FOUND
# Short files go to awk as they are, which saves four processes; compare.awk says when that is safe.
compare_by() {
  unit=$1 letters=$2
  run_comparison "$sizes" 7<"$3" <"$4"
  compared=$?
  if [ "$compared" -eq "$UNSURE" ]; then
    in_chunks "$3" | { in_chunks "$4" | run_comparison ''; } 7<&0
    compared=$?
  fi
  [ "$compared" -eq 0 ] || [ "$compared" -eq "$DIFFERENT" ] || die "awk could not compare $3 with the output"
  [ "$compared" -eq 0 ]
}

run_comparison() {
  awk -v CHUNK="$CHUNK" -v DIFFERENT="$DIFFERENT" -v UNSURE="$UNSURE" -v sizes="$1" -v letters="$letters" \
    -v tolerance="$tolerance" -f "$scripts/lib/compare.awk" -f "$scripts/lib/compare-$unit.awk"
}

# awk holds a whole line in memory, and some awks end it at a NUL. So any other file reaches it in
# records of CHUNK bytes, recoded as compare.awk describes.
in_chunks() {
  { tr '\n\000\001\003' '\001\002\002\002' <"$1" && printf '\003'; } | fold -b -w "$CHUNK"
}
