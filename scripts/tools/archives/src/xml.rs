//! As much XML as Polygon writes: elements, attributes, text, comments and the standard entities.

use std::collections::BTreeMap;

const MAX_DEPTH: usize = 32;
const ENTITIES: [(&str, char); 5] =
    [("amp", '&'), ("lt", '<'), ("gt", '>'), ("quot", '"'), ("apos", '\'')];

type Parsed<T> = Result<T, String>;

#[derive(Debug, Default)]
pub struct Element {
    pub name: String,
    pub text: String,
    attributes: BTreeMap<String, String>,
    children: Vec<Element>,
}

impl Element {
    /// Empty if it has none of that name.
    pub fn attribute(&self, name: &str) -> &str {
        self.attributes.get(name).map_or("", |value| value.trim())
    }

    /// The elements at a path such as `names/name`.
    pub fn all(&self, path: &str) -> Vec<&Element> {
        path.split('/').fold(vec![self], |parents, name| {
            let children = parents.into_iter().flat_map(|parent| &parent.children);
            children.filter(|child| child.name == name).collect()
        })
    }

    pub fn first(&self, path: &str) -> Option<&Element> {
        self.all(path).first().copied()
    }
}

/// The root element, or the line and the reason that stopped the reading.
pub fn parse(source: &str) -> Result<Element, (usize, String)> {
    let mut reader = Reader { rest: source };
    reader.document().map_err(|reason| {
        (source[..source.len() - reader.rest.len()].matches('\n').count() + 1, reason)
    })
}

struct Reader<'a> {
    rest: &'a str,
}

impl<'a> Reader<'a> {
    fn eat(&mut self, mark: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn until(&mut self, end: &str) -> Parsed<&'a str> {
        let passed: &str;
        (passed, self.rest) = self.rest.split_once(end).ok_or(format!("expected {end}"))?;
        Ok(passed)
    }

    fn name(&mut self) -> Parsed<&'a str> {
        let is_end = |letter: char| !letter.is_alphanumeric() && !"-_.:".contains(letter);
        let name: &str;
        (name, self.rest) = self.rest.split_at(self.rest.find(is_end).unwrap_or(self.rest.len()));
        if name.is_empty() {
            Err("expected a name".into())
        } else {
            Ok(name)
        }
    }

    fn document(&mut self) -> Parsed<Element> {
        let mut top = Element::default();
        self.contents(&mut top, 0)?;
        match top.children.pop() {
            Some(root)
                if self.rest.is_empty() && top.children.is_empty() && top.text.is_empty() =>
            {
                Ok(root)
            }
            _ => Err("expected one element that holds all else".into()),
        }
    }

    /// Reads up to a closing tag or the end.
    fn contents(&mut self, parent: &mut Element, depth: usize) -> Parsed<()> {
        loop {
            let end = self.rest.find('<').unwrap_or(self.rest.len());
            parent.text += &unescaped(self.rest[..end].trim())?;
            self.rest = &self.rest[end..];
            if self.rest.is_empty() || self.rest.starts_with("</") {
                return Ok(());
            } else if self.eat("<!--") {
                self.until("-->")?;
            } else if self.eat("<?") {
                self.until("?>")?;
            } else if self.eat("<!") {
                return Err("DOCTYPE and CDATA are not read".into());
            } else if depth == MAX_DEPTH {
                return Err("this is nested too deeply".into());
            } else {
                self.eat("<");
                parent.children.push(self.element(depth + 1)?);
            }
        }
    }

    fn element(&mut self, depth: usize) -> Parsed<Element> {
        let mut element = Element { name: self.name()?.into(), ..Element::default() };
        while !self.eat(">") {
            if self.eat("/>") {
                return Ok(element);
            }
            let (key, has_value) = (self.name()?, self.eat("="));
            let quote = ["\"", "'"].into_iter().find(|quote| has_value && self.eat(quote));
            let value = self.until(quote.ok_or(format!("{key} needs a value in quotes"))?)?;
            if element.attributes.insert(key.into(), unescaped(value)?).is_some() {
                return Err(format!("{key} is given twice"));
            }
        }
        self.contents(&mut element, depth)?;
        if self.eat("</") && self.name()? == element.name && self.eat(">") {
            Ok(element)
        } else {
            Err(format!("expected </{}>", element.name))
        }
    }
}

fn unescaped(text: &str) -> Parsed<String> {
    let mut pieces = text.split('&');
    let mut plain: String = pieces.next().unwrap_or_default().into();
    for piece in pieces {
        let (name, rest) = piece.split_once(';').unwrap_or_default();
        plain.push(entity(name).ok_or("an & begins no standard entity; write &amp;")?);
        plain += rest;
    }
    Ok(plain)
}

fn entity(name: &str) -> Option<char> {
    match (name.strip_prefix("#x"), name.strip_prefix('#')) {
        (Some(digits), _) => char::from_u32(u32::from_str_radix(digits, 16).ok()?),
        (_, Some(digits)) => char::from_u32(digits.parse().ok()?),
        _ => ENTITIES.iter().find(|(known, _)| *known == name).map(|&(_, letter)| letter),
    }
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn elements_are_found_by_their_path() {
        let source = "<?xml?><a><!-- <b/> --><b k = 'x &lt;&#65;&#x42;>'/>\n<b><c> 1 </c></b ></a>";
        let root = parse(source).unwrap();
        assert_eq!(root.all("b").len(), 2);
        assert_eq!(root.first("b").unwrap().attribute("k"), "x <AB>");
        assert_eq!(root.first("b/c").unwrap().text, "1");
    }

    #[test]
    fn the_rest_is_refused_with_its_line() {
        for (second, reason) in [
            ("<!DOCTYPE a>", "DOCTYPE"),
            ("<b k='&own;'/>", "entity"),
            ("<b k=1/>", "quotes"),
            ("<b k='1' k='2'/>", "twice"),
            ("<b></c>", "</b>"),
            ("<b/>", "</a>"),
            ("</a><a/>", "one element"),
            (&"<b>".repeat(100), "deeply"),
        ] {
            let (line, said) = parse(&format!("<a>\n{second}")).unwrap_err();
            assert!(line == 2 && said.contains(reason), "{second}: {line}: {said}");
        }
    }
}
