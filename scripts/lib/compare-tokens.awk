# Compares token by token, whatever white space lies between. With a tolerance, two decimal numbers
# that are not both integers may differ by it, absolutely or relative to the expected one.

# Splits the next stretch of one side into `list`, line breaks as tokens of their own.
function refill(side, list,    stretch, count) {
  while (length(unsplit[side]) <= CHUNK && !ended[side]) unsplit[side] = unsplit[side] read_chunk(side)
  stretch = substr(unsplit[side], 1, CHUNK + 1)
  unsplit[side] = substr(unsplit[side], CHUNK + 2)
  gsub(/[\t\r\013\014]/, " ", stretch)
  gsub(/\001/, " \001 ", stretch)
  count = split(stretch, list, " ")
  if (stretch != "" && !index(stretch, " ")) {
    # An endless token goes in pieces, cut at the same places on both sides.
    unsplit[side] = LAST unsplit[side]
  } else if (substr(stretch, length(stretch)) != " " && count) {
    # The last token may go on in the next stretch.
    unsplit[side] = list[count--] unsplit[side]
  }
  size[side] = count
  at[side] = 0
}

# The next token of one side, or "" at its end.
function next_token(side, list,    token) {
  while (1) {
    if (at[side] < size[side]) {
      token = list[++at[side]] ""
      if (token != BREAK) return token
      breaks[side]++
    } else if (ended[side] && unsplit[side] == "") {
      return ""
    } else {
      refill(side, list)
    }
  }
}

# A number too large for a float is infinity to some awks and 0 to others, so its text must decide.
function is_too_large(token,    exponent) {
  if (match(token, /[eE]/)) exponent = substr(token, RSTART + 1)
  match(token, /^[-+]?[0-9]*/)
  return length(exponent) > MAX_EXPONENT_LENGTH || RLENGTH + value(exponent) > MAX_DIGITS
}

# BusyBox would take a leading zero for octal.
function value(token,    sign) {
  sign = token ~ /^-/ ? -1 : 1
  sub(/^[-+]?0*/, "", token)
  return sign * token
}

function is_close(want, got,    scale, gap) {
  if (want !~ DECIMAL || got !~ DECIMAL || (want ~ INTEGER && got ~ INTEGER)) return 0
  # Some judges refuse an exponent, so it passes only where the expected output has one too.
  if (got ~ /[eE]/ && want !~ /[eE]/) return 0
  if (is_too_large(want) || is_too_large(got)) return 0
  scale = value(want) < 0 ? -value(want) : value(want)
  gap = value(want) - value(got)
  return (gap < 0 ? -gap : gap) <= tolerance * (scale > 1 ? scale : 1) * ROUNDING
}

function described(token) {
  return token == "" ? "the end of the output" : in_quotes(token)
}

# The tokens around the current one, on its line.
function context(side, list, token,    text, i) {
  if (token == "") return ""
  text = head(token, 2 * CONTEXT)
  for (i = at[side] - 1; i >= 1 && list[i] != BREAK && length(text) < CONTEXT; i--) {
    text = tail(list[i], CONTEXT) " " text
  }
  for (i = at[side] + 1; i <= size[side] && list[i] != BREAK && length(text) < 2 * CONTEXT; i++) {
    text = text " " head(list[i], CONTEXT)
  }
  return text
}

BEGIN {
  INTEGER = "^[-+]?[0-9]+$"
  DECIMAL = "^[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)?$"
  MAX_DIGITS = 300
  MAX_EXPONENT_LENGTH = 5
  # A gap of exactly the tolerance, in decimal, may be a hair more in binary.
  ROUNDING = 1.000001
  split("", wanted)
  split("", found)
  line = 1
  do {
    want = next_token(EXPECTED, wanted)
    got = next_token(FOUND, found)
    if (got != "" && breaks[FOUND] + 1 > line) {
      line = breaks[FOUND] + 1
      tokens = 0
    }
    if (substr(got, 1, 1) != LAST) tokens++
    matches = want == got ? !index(got, UNFIT) : tolerance != "" && is_close(want, got)
  } while (matches && got != "")
  if (matches) exit 0
  report(line, tokens, described(want), described(got))
  show("expected:", context(EXPECTED, wanted, want))
  show("found:", context(FOUND, found, got))
  if (tolerance != "" && got ~ DECIMAL && got ~ /[eE]/) print "Print it without an exponent."
  exit DIFFERENT
}
