//! Token trees that keep the spacing and comments of their source.

use manifest::Error;
use std::ops::Range;
use std::rc::Rc;

/// The words that can stand before a path or a `!` without being part of it.
#[rustfmt::skip]
const KEYWORDS: [&str; 34] = [
    "as", "async", "await", "box", "break", "const", "continue", "dyn", "else", "enum", "extern",
    "fn", "for", "if", "impl", "in", "let", "loop", "match", "mod", "move", "mut", "pub", "ref",
    "return", "static", "struct", "trait", "type", "unsafe", "use", "where", "while", "yield",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Word,
    Lifetime,
    Literal,
    Mark,
    OuterDoc,
    InnerDoc,
    /// An opening bracket; what it encloses is in `inside`.
    Group,
    /// The last node of every list: a closing bracket, or an empty text at the end of a file.
    Close,
    /// Code that the bundler wrote, which no later pass looks into.
    Verbatim,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub kind: Kind,
    /// The white space and plain comments before it.
    pub space: String,
    pub text: String,
    /// What is printed instead of `text`. Passes go on seeing the original.
    pub replacement: Option<String>,
    pub inside: Vec<Node>,
    /// The file and line that it came from.
    pub origin: Option<(Rc<str>, usize)>,
}

impl Node {
    pub fn new(kind: Kind, space: &str, text: &str) -> Node {
        Node {
            kind,
            space: space.into(),
            text: text.into(),
            replacement: None,
            inside: Vec::new(),
            origin: None,
        }
    }

    /// Wraps the nodes of a whole file in brackets, each on a line of its own.
    pub fn enclose(open: &str, mut inside: Vec<Node>, close: &str) -> Node {
        if let Some(end) = inside.last_mut() {
            end.space = format!("{}\n", end.space.trim_end());
            end.text = close.into();
            end.origin = None;
        }
        if let Some(first) = inside.first_mut() {
            first.space = format!("\n{}", first.space.trim_start_matches('\n'));
        }
        Node { inside, ..Node::new(Kind::Group, " ", open) }
    }

    /// A word without the `r#` of a raw identifier.
    pub fn name(&self) -> Option<&str> {
        (self.kind == Kind::Word).then(|| self.text.trim_start_matches("r#"))
    }

    /// Whether it is a word that can be a segment of a path.
    pub fn is_segment(&self) -> bool {
        self.kind == Kind::Word && !KEYWORDS.contains(&self.text.as_str())
    }

    /// The value of a string literal, unless it has an escape that no path or name needs.
    pub fn string(&self) -> Option<String> {
        let quoted: &str = self.text.trim_start_matches('r').trim_matches('#');
        let body: &str = quoted.strip_prefix('"')?.strip_suffix('"')?;
        if self.text.starts_with('r') {
            return Some(body.into());
        }
        let parts: Vec<&str> = body.split("\\\\").collect();
        (!parts.iter().any(|part| part.contains('\\'))).then(|| parts.join("\\"))
    }

    pub fn place(&self) -> String {
        let origin = self.origin.as_ref();
        origin.map_or_else(String::new, |(file, line)| format!("{file}:{line}"))
    }

    pub fn refuse(&self, reason: &str) -> Error {
        Error::Refused(format!("{}: {reason}", self.place()))
    }
}

/// The text of the node at `index`, or nothing if there is none.
pub fn text(nodes: &[Node], index: usize) -> &str {
    nodes.get(index).map_or("", |node| &node.text)
}

/// The text of the node `distance` before `index`, or nothing if there is none.
pub fn text_before(nodes: &[Node], index: usize, distance: usize) -> &str {
    index.checked_sub(distance).map_or("", |at| text(nodes, at))
}

pub fn spells(nodes: &[Node], index: usize, texts: &[&str]) -> bool {
    (index..).zip(texts).all(|(at, &wanted)| text(nodes, at) == wanted)
}

/// Whether the node at `index` is the name in `name!(...)`.
pub fn is_macro_call(nodes: &[Node], index: usize) -> bool {
    let group = nodes.get(index + 2).is_some_and(|n| n.kind == Kind::Group);
    group && text(nodes, index + 1) == "!" && nodes[index].is_segment()
}

/// Whether the node at `index` holds the arguments of a macro call.
pub fn is_macro_arguments(nodes: &[Node], index: usize) -> bool {
    index >= 2 && is_macro_call(nodes, index - 2)
}

/// Whether the node at `index` holds the rules of a macro definition.
pub fn is_macro_rules(nodes: &[Node], index: usize) -> bool {
    let skipped: usize = if text_before(nodes, index, 2) == "$" { 4 } else { 3 };
    let is_group: bool = nodes[index].kind == Kind::Group;
    is_group && index >= skipped && spells(nodes, index - skipped, &["macro_rules", "!"])
}

/// Calls `visit` with every position in `nodes` and in the groups among them.
pub fn walk<'a>(nodes: &'a [Node], visit: &mut impl FnMut(&'a [Node], usize)) {
    for (index, node) in nodes.iter().enumerate() {
        visit(nodes, index);
        walk(&node.inside, visit);
    }
}

/// The first node, at any depth, at whose position `matches` holds.
pub fn find(nodes: &[Node], matches: impl Fn(&[Node], usize) -> bool) -> Option<&Node> {
    let mut found: Option<&Node> = None;
    walk(nodes, &mut |nodes, at| {
        found = found.or_else(|| matches(nodes, at).then(|| &nodes[at]));
    });
    found
}

/// Calls `edit` with the number of each of `ranges`, last first. The nodes that are beyond the one
/// after the range are set aside meanwhile, so that no removal has to move them.
pub fn edit_backwards(
    nodes: &mut Vec<Node>,
    ranges: &[Range<usize>],
    edit: &mut dyn FnMut(&mut Vec<Node>, usize),
) {
    let mut finished: Vec<Node> = Vec::new();
    for (index, range) in ranges.iter().enumerate().rev() {
        while nodes.len() > range.end + 1 {
            finished.extend(nodes.pop());
        }
        edit(nodes, index);
    }
    finished.reverse();
    nodes.append(&mut finished);
}

/// Removes nodes from the front of something, such as an attribute; the rest takes their place.
pub fn remove_prefix(nodes: &mut Vec<Node>, range: Range<usize>) {
    let space: String = std::mem::take(&mut nodes[range.start].space);
    let next: &mut Node = &mut nodes[range.end];
    next.space = space + next.space.trim_start();
    nodes.drain(range);
}

/// Removes a whole item with the comments that belong to it, and leaves no gap behind.
pub fn remove_item(nodes: &mut Vec<Node>, range: Range<usize>) {
    let (before, after): (&str, &str) = (&nodes[range.start].space, &nodes[range.end].space);
    let is_last: bool = nodes[range.end].kind == Kind::Close;
    let space: String = match after.find('\n') {
        // Lines mean nothing inside a block comment, so such spacing stays whole.
        Some(line_end) if !before.contains("/*") && !after.contains("/*") => {
            // A comment on the line before, or set off by a blank line, is not the item's own.
            let others: usize = before.rfind("\n\n").or(before.find('\n')).unwrap_or(0);
            let (kept, rest): (&str, &str) = (&before[..others], &after[line_end..]);
            let is_first: bool = range.start == 0 && kept.is_empty();
            let apart: bool = before.contains("\n\n") || rest.starts_with("\n\n");
            let gap: &str = if apart && !is_first && !is_last { "\n\n" } else { "\n" };
            format!("{kept}{gap}{}", rest.trim_start_matches('\n'))
        }
        _ => format!("{before}{after}"),
    };
    nodes[range.end].space = space;
    nodes.drain(range);
}
