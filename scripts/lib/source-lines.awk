# Rewrites what rustc or a panic says about the pasted file $PASTED so that it names the user's own
# file and line. $MAP is the bundler's map: lines of PASTED_LINE SOURCE_LINE FILE.

BEGIN {
  pasted = ENVIRON["PASTED"] ":"
  while ((getline entry < ENVIRON["MAP"]) > 0) {
    split(entry, field, " ")
    first[++entries] = field[1] + 0
    shift[entries] = field[2] - field[1]
    sub(/^[0-9]+ [0-9]+ /, "", entry)
    file[entries] = entry
  }
}

function entry_for(line,    at) {
  for (at = entries; at > 1 && first[at] > line; at--) continue
  return at
}

function with_places(text,    done, at, line) {
  while ((at = index(text, pasted)) && match(substr(text, at + length(pasted)), /^[0-9]+/)) {
    line = substr(text, at + length(pasted), RLENGTH) + 0
    done = done substr(text, 1, at - 1) file[entry_for(line)] ":" (line + shift[entry_for(line)])
    text = substr(text, at + length(pasted) + RLENGTH)
  }
  return done text
}

# The numbers in the margin of rustc's excerpts.
function with_margin(text,    width, line) {
  if (!in_excerpt || !match(text, /^ *[0-9]+ +[|+~-]/)) return text
  width = RLENGTH - 2
  line = substr(text, 1, width) + 0
  return sprintf("%" width "d", line + shift[entry_for(line)]) substr(text, width + 1)
}

/^ *(-->|:::) / { in_excerpt = index($0, pasted) }
{ print with_places(with_margin($0)) }
