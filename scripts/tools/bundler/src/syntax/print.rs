//! Token trees back to text, with a map from each line of it to the line that it came from.

use super::tree::{Kind, Node};
use std::fmt::Write;

#[derive(Default)]
pub struct Printed {
    pub text: String,
    pub map: String,
}

#[derive(Default)]
struct Printer<'a> {
    printed: Printed,
    lines_ended: usize,
    /// The last pasted line that has been mapped.
    mapped: usize,
    /// The file of the last entry, and how far the pasted lines are ahead of its own.
    current: Option<(&'a str, isize)>,
    /// A line comment was printed last, so whatever follows needs a line of its own.
    in_comment: bool,
}

pub fn print(nodes: &[Node]) -> Printed {
    let mut printer = Printer::default();
    printer.list(nodes);
    printer.printed
}

impl<'a> Printer<'a> {
    fn list(&mut self, nodes: &'a [Node]) {
        for node in nodes {
            let text = node.replacement.as_deref().unwrap_or(&node.text);
            if self.in_comment && !text.is_empty() && !node.space.starts_with('\n') {
                self.push("\n");
            }
            self.push(&node.space);
            self.note_origin(node);
            self.push(text);
            let is_doc = matches!(node.kind, Kind::OuterDoc | Kind::InnerDoc);
            self.in_comment = is_doc && text.starts_with("//");
            self.list(&node.inside);
        }
    }

    fn push(&mut self, text: &str) {
        self.lines_ended += text.matches('\n').count();
        self.printed.text += text;
    }

    /// The first token on a line speaks for it.
    fn note_origin(&mut self, node: &'a Node) {
        let pasted = self.lines_ended + 1;
        let Some((file, line)) = &node.origin else {
            return;
        };
        if self.mapped == pasted {
            return;
        }
        self.mapped = pasted;
        let entry = (&**file, pasted as isize - *line as isize);
        if self.current.replace(entry) != Some(entry) {
            writeln!(self.printed.map, "{pasted} {line} {file}").expect("a String takes any text");
        }
    }
}
