# shellcheck shell=sh disable=SC2034,SC2154 # Its variables are shared with the other libraries.
# Comparing an output with the expected one, as $compare and $tolerance say.

CHUNK=4096
DIFFERENT=3

# outputs_match EXPECTED FOUND: if they do not, $work/difference says where.
outputs_match() {
  cmp -s "$1" "$2" || compare_by "$(comparison)" exact "$1" "$2" >"$work/difference"
}

comparison() { if [ -n "$tolerance" ]; then say tokens; else say "$compare"; fi; }

# Says so if two outputs that do not match differ only in white space or letter case.
name_near_miss() {
  near_miss_mode=$(comparison)
  if ! compare_by tokens any-case "$1" "$2" >/dev/null; then
    return 0
  elif [ "$near_miss_mode" = lines ] && compare_by tokens exact "$1" "$2" >/dev/null; then
    say 'The difference is only in white space. If the judge ignores that, set compare = "tokens".'
  elif compare_by "$near_miss_mode" any-case "$1" "$2" >/dev/null; then
    say 'The difference is only in letter case.'
  else
    say 'The difference is only in white space and letter case.'
  fi
}

# compare_by lines|tokens exact|any-case EXPECTED FOUND
compare_by() {
  in_chunks "$3" | {
    in_chunks "$4" | awk -v CHUNK="$CHUNK" -v DIFFERENT="$DIFFERENT" -v letters="$2" \
      -v tolerance="$tolerance" -f "$scripts/lib/compare.awk" -f "$scripts/lib/compare-$1.awk"
  } 7<&0
  case $? in
    0) return 0 ;;
    "$DIFFERENT") return 1 ;;
    *) die "awk could not compare $3 with the output" ;;
  esac
}

# awk holds a whole line in memory, and some awks end it at a NUL. So a file reaches it in records
# of CHUNK bytes, recoded as compare.awk describes.
in_chunks() {
  { tr '\n\000\001\003' '\001\002\002\002' <"$1" && printf '\003'; } | fold -b -w "$CHUNK"
}
