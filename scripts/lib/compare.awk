# What the two comparisons share: reading both outputs in chunks, and reporting a difference.
# The expected output is on descriptor 7 and the found one on standard input. Exits with 0 if they
# match, DIFFERENT if they do not, UNSURE if they must come in chunks, and 2 if they are unreadable.

BEGIN {
  EXPECTED = "/dev/fd/7"
  FOUND = "/dev/stdin"
  # A line break; a byte from 0 to 3, which matches nothing, not even itself; the end of a file.
  BREAK = "\001"
  UNFIT = "\002"
  LAST = "\003"
  BOM = "\357\273\277"
  # Bytes shown on each side of a difference.
  CONTEXT = 40
  # Two quoted integers longer than this together may be near the end of 32 bits.
  LONG_INTEGERS = 14
  if (split(sizes, size_of, " ")) {
    read_whole(EXPECTED, size_of[1] + 0)
    read_whole(FOUND, size_of[2] + 0)
  }
}

# Given the `sizes` of both files, it reads them as they are and recodes them itself. That is safe
# if each is shorter than a chunk and arrives whole as one record, which a NUL may prevent.
function read_whole(side, bytes,    text) {
  if (bytes >= CHUNK) exit UNSURE
  RS = LAST
  if ((getline text < side) < 0 || length(text) != bytes) exit UNSURE
  if (text ~ /[\001\002]/) exit UNSURE
  gsub(/\n/, BREAK, text)
  whole[side] = text LAST
}

# The next chunk of one side. The last one ends in a line break, and sets ended[side].
function read_chunk(side,    chunk) {
  if (side in whole) chunk = whole[side]
  else if ((getline chunk < side) <= 0) exit 2
  if (!begun[side]++ && index(chunk, BOM) == 1) chunk = substr(chunk, length(BOM) + 1)
  if (substr(chunk, length(chunk)) == LAST) {
    ended[side] = 1
    chunk = substr(chunk, 1, length(chunk) - 1) BREAK
  }
  # Appending "" makes it a string: awk would compare what looks like a number as a number.
  return (letters == "any-case" ? tolower(chunk) : chunk) ""
}

function visible(text) {
  gsub(/\t/, "<tab>", text)
  gsub(/\r/, "<CR>", text)
  gsub(LAST, "...", text)
  gsub(/[\002-\037\177]/, "<?>", text)
  return text
}

function head(text, most) {
  return length(text) > most ? substr(text, 1, most) "..." : text
}

function tail(text, most) {
  return length(text) > most ? "..." substr(text, length(text) - most + 1) : text
}

function in_quotes(token) {
  return "\"" visible(head(token, 2 * CONTEXT)) "\""
}

function report(line, token, expected, found) {
  printf "line %d, token %d: expected %s, found %s\n", line, token, expected, found
  if (tolerance == "" && expected ~ /^"-?[0-9]+[.][0-9]+"$/ && found ~ /^"-?[0-9]+([.][0-9]+)?"$/) {
    print "If the judge allows an error, set a tolerance; if not, round with fastio::Fixed."
  } else if (expected ~ /^"-?[0-9]+"$/ && found ~ /^"-?[0-9]+"$/ && length(expected found) > LONG_INTEGERS) {
    print "If an integer overflowed, --debug will say where."
  }
}

function show(label, text) {
  printf "  %-9s %s\n", label, visible(text)
}
