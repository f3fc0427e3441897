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

/// The macros of std that need no import, and that take their arguments for ordinary code.
pub const STD_MACROS: &str = "assert assert_eq assert_ne dbg debug_assert debug_assert_eq \
    debug_assert_ne eprint eprintln format format_args matches panic print println thread_local \
    todo unimplemented unreachable vec write writeln";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Word,
    /// The `$name` of a macro's rules. It is one node, so that `$mod` is not taken for a keyword.
    /// `$crate` is a mark and a word.
    Variable,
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

    /// A word without the `r#` of a raw identifier, or a variable with its `$`.
    pub fn name(&self) -> Option<&str> {
        match self.kind {
            Kind::Word | Kind::Variable => Some(self.text.strip_prefix("r#").unwrap_or(&self.text)),
            _ => None,
        }
    }

    /// Whether it can be a segment of a path.
    pub fn is_segment(&self) -> bool {
        self.name().is_some() && !KEYWORDS.contains(&self.text.as_str())
    }

    /// The value of a string literal, unless it has an escape that no path or name needs.
    pub fn string(&self) -> Option<String> {
        let quoted = self.text.trim_start_matches('r').trim_matches('#');
        let body = quoted.strip_prefix('"')?.strip_suffix('"')?;
        if self.text.starts_with('r') {
            return Some(body.into());
        }
        let parts: Vec<&str> = body.split("\\\\").collect();
        if parts.iter().any(|part| part.contains('\\')) {
            return None;
        }
        Some(parts.join("\\"))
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
    nodes[index].kind == Kind::Group
        && index >= 3
        && spells(nodes, index - 3, &["macro_rules", "!"])
}

/// Whether the node at `index` is a later segment of a path.
pub fn continues_path(nodes: &[Node], index: usize) -> bool {
    index >= 2 && nodes[index - 1].text == "::" && nodes[index - 2].is_segment()
}

/// Calls `visit` with every position in `nodes` and in the groups among them.
pub fn walk<'a>(nodes: &'a [Node], visit: &mut dyn FnMut(&'a [Node], usize)) {
    for (index, node) in nodes.iter().enumerate() {
        visit(nodes, index);
        if node.kind == Kind::Group {
            walk(&node.inside, visit);
        }
    }
}

/// The first node, at any depth, at whose position `matches` holds.
pub fn find<'a>(nodes: &'a [Node], matches: &dyn Fn(&[Node], usize) -> bool) -> Option<&'a Node> {
    for (index, node) in nodes.iter().enumerate() {
        if matches(nodes, index) {
            return Some(node);
        }
        if let Some(found) = find(&node.inside, matches) {
            return Some(found);
        }
    }
    None
}

/// Whether these texts stand in a row, at any depth.
pub fn contains(nodes: &[Node], texts: &[&str]) -> bool {
    find(nodes, &|nodes, at| spells(nodes, at, texts)).is_some()
}

/// Whether any word of `list` stands at any depth.
pub fn mentions(nodes: &[Node], list: &str) -> bool {
    find(nodes, &|nodes, at| is_listed(&nodes[at].text, list)).is_some()
}

/// Whether `word` is one of those that spaces separate in `list`.
pub fn is_listed(word: &str, list: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|listed| listed == word.as_bytes())
}

/// The parts of a list between its commas.
pub fn branches(inside: &[Node]) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    let mut start = 0;
    for (at, node) in inside.iter().enumerate() {
        if node.text == "," || node.kind == Kind::Close {
            if start < at {
                ranges.push(start..at);
            }
            start = at + 1;
        }
    }
    ranges
}

/// Calls `edit` with the number of each of `ranges`, last first. The nodes that are beyond the one
/// after the range are set aside meanwhile, so that no removal has to move them.
pub fn edit_backwards(
    nodes: &mut Vec<Node>,
    ranges: &[Range<usize>],
    edit: &mut dyn FnMut(&mut Vec<Node>, usize),
) {
    let mut finished = Vec::new();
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
    let space = std::mem::take(&mut nodes[range.start].space);
    let next = &mut nodes[range.end];
    next.space = space + next.space.trim_start();
    nodes.drain(range);
}

/// Removes a whole item with the comments that belong to it, and leaves no gap behind.
pub fn remove_item(nodes: &mut Vec<Node>, range: Range<usize>) {
    let (before, after) = (&nodes[range.start].space, &nodes[range.end].space);
    let is_last = nodes[range.end].kind == Kind::Close;
    let space = match after.find('\n') {
        // Lines mean nothing inside a block comment, so such spacing stays whole.
        Some(line_end) if !before.contains("/*") && !after.contains("/*") => {
            // A comment on the line before, or set off by a blank line, is not the item's own.
            let others = before.rfind("\n\n").or(before.find('\n')).unwrap_or(0);
            let (kept, rest) = (&before[..others], &after[line_end..]);
            let is_first = range.start == 0 && kept.is_empty();
            let apart = before.contains("\n\n") || rest.starts_with("\n\n");
            let gap = if apart && !is_first && !is_last { "\n\n" } else { "\n" };
            format!("{kept}{gap}{}", rest.trim_start_matches('\n'))
        }
        _ => format!("{before}{after}"),
    };
    nodes[range.end].space = space;
    nodes.drain(range);
}
