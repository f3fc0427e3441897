# Prints a crate name of at most `most` characters for $TITLE. A title in another script leaves
# little in ASCII, so then the name comes from the link $URL: its site and its last parts.

function slug(text) {
  text = tolower(text)
  gsub(/'/, "", text)
  gsub(/\+/, " plus ", text)
  gsub(/[^a-z0-9]+/, "-", text)
  gsub(/^-|-$/, "", text)
  return text
}

function from_link(url,    parts, count, labels, site, name, taken) {
  sub(/^[A-Za-z]+:\/\/(www\.)?/, "", url)
  count = split(url, parts, "/")
  for (; count > 1 && taken < 2; count--) {
    if (slug(parts[count]) ~ /^(problems?|problemset|contests?|tasks?)$/ || slug(parts[count]) == "") continue
    name = parts[count] " " name
    taken++
  }
  site = split(parts[1], labels, ".")
  return slug(labels[site > 1 ? site - 1 : 1] " " name)
}

BEGIN {
  name = slug(ENVIRON["TITLE"])
  if (name !~ /[a-z][a-z][a-z]/ && (name == "" || ENVIRON["TITLE"] ~ /[^ -~]/) && ENVIRON["URL"] != "") {
    name = from_link(ENVIRON["URL"])
  }
  if (name !~ /^[a-z]/) name = "problem-" name
  name = substr(name, 1, most)
  sub(/-$/, "", name)
  print name
}
