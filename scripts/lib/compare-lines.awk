# Compares line by line and exactly, but for a BOM, a CR before a line break, trailing spaces and
# trailing blank lines. Each side is cleaned of those a chunk at a time, and the texts must be equal.

function repeated(text) {
  while (length(text) < CHUNK) text = text text
  return text
}

# Cleans the next chunk into queued[side]. Spaces and a CR at its end may or may not turn out to be
# trailing, so they are held back; spaces as a count, since there can be any number of them.
function clean_chunk(side,    chunk) {
  chunk = held_cr[side] read_chunk(side)
  if (chunk ~ /^ *\r?\001/) held_spaces[side] = 0
  held_cr[side] = substr(chunk, length(chunk)) == "\r" ? "\r" : ""
  chunk = substr(chunk, 1, length(chunk) - length(held_cr[side]))
  if (chunk !~ /[^ ]/) {
    held_spaces[side] += length(chunk)
    return
  }
  owed_spaces[side] = held_spaces[side]
  held_spaces[side] = 0
  if (substr(chunk, length(chunk)) == " " && match(chunk, /[^ ] +$/)) {
    held_spaces[side] = RLENGTH - 1
    chunk = substr(chunk, 1, RSTART)
  }
  if (index(chunk, " \001") || index(chunk, "\r\001")) gsub(/ *\r?\001/, BREAK, chunk)
  queued[side] = chunk
}

# The next clean text of one side. After its end, it has blank lines for ever.
function next_piece(side,    piece) {
  while (queued[side] == "" && !ended[side]) clean_chunk(side)
  if (owed_spaces[side] > 0) {
    piece = substr(SPACES, 1, owed_spaces[side] < CHUNK ? owed_spaces[side] : CHUNK)
    owed_spaces[side] -= length(piece)
    return piece
  }
  piece = queued[side]
  queued[side] = ""
  if (piece == "") spent[side] = 1
  return piece == "" ? BREAKS : piece
}

# Moves both sides past `count` equal bytes, keeping track of the line and the token.
function pass(count,    parts, lines, last, words) {
  lines = split(substr(text[FOUND], 1, count), parts, BREAK)
  text[EXPECTED] = substr(text[EXPECTED], count + 1)
  text[FOUND] = substr(text[FOUND], count + 1)
  if (lines > 1) {
    line += lines - 1
    line_before = lines > 2 ? parts[lines - 1] : so_far parts[1]
    so_far = ""
    tokens = 0
  }
  last = parts[lines]
  tokens += split(last, words, " ") - (so_far ~ /[^ \t]$/ && last ~ /^[^ \t]/)
  so_far = tail(so_far last, CONTEXT)
}

function rest_of_line(side,    rest) {
  rest = text[side]
  while (!index(rest, BREAK) && length(rest) <= CONTEXT) rest = rest next_piece(side)
  return index(rest, BREAK) ? substr(rest, 1, index(rest, BREAK) - 1) : rest
}

function token_at(side, begun_part, rest,    token) {
  if (begun_part rest == "") {
    token = ended[side] && (text[side] queued[side]) !~ /[^\001]/ ? "output" : "line"
    return "the end of the " token
  }
  match(rest, begun_part == "" ? "^[ \t]*[^ \t]*" : "^[^ \t]*")
  return in_quotes(begun_part substr(rest, 1, RLENGTH))
}

function report_difference(    count, want, got, begun_part) {
  while (byte(EXPECTED, count + 1) == byte(FOUND, count + 1) && byte(FOUND, count + 1) != UNFIT) count++
  if (count) pass(count)
  want = rest_of_line(EXPECTED)
  got = rest_of_line(FOUND)
  # The difference is inside a token only if that token goes on, on one side or the other.
  if ((want ~ /^[^ \t]/ || got ~ /^[^ \t]/) && match(so_far, /[^ \t]+$/)) {
    begun_part = substr(so_far, RSTART)
  }
  report(line, tokens + (begun_part == ""), token_at(EXPECTED, begun_part, want), token_at(FOUND, begun_part, got))
  if (line > 1) show("line " (line - 1) ":", tail(line_before, 2 * CONTEXT))
  show("expected:", so_far head(want, CONTEXT))
  show("found:", so_far head(got, CONTEXT))
  exit DIFFERENT
}

function byte(side, at) {
  return substr(text[side], at, 1)
}

BEGIN {
  SPACES = repeated(" ")
  BREAKS = repeated(BREAK)
  line = 1
  while (!spent[EXPECTED] || !spent[FOUND]) {
    if (text[EXPECTED] == "") text[EXPECTED] = next_piece(EXPECTED)
    if (text[FOUND] == "") text[FOUND] = next_piece(FOUND)
    common = length(text[EXPECTED]) < length(text[FOUND]) ? length(text[EXPECTED]) : length(text[FOUND])
    piece = substr(text[FOUND], 1, common)
    if (piece != substr(text[EXPECTED], 1, common) || index(piece, UNFIT)) report_difference()
    pass(common)
  }
  exit 0
}
