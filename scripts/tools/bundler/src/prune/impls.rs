//! What the header of an `impl` names.

use crate::syntax::items::{outside_angles, Item};
use crate::syntax::tree::{self, continues_path, is_listed, text, text_before, Node};

/// Stands for whatever a macro is given, in the code that it writes.
pub const HOLE: &str = "$";

const NUMBERS: &str = "f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";
/// The traits that std implements several times over for numbers or for references. So it does
/// with `AddAssign` and its kin.
const CROWDED_TRAITS: &str = "Add BitAnd BitOr BitXor Div IntoIterator Mul Neg Not PartialEq \
    PartialOrd Product Rem Shl Shr Sub Sum";

pub type Path = Vec<String>;

/// A program can use a type that it never names: where only one impl fits, rustc fills in what is
/// unknown from that impl, as with `Step` in `impl Add<Step> for Count`. So a header tells apart
/// the paths that cannot be filled in like that.
#[derive(Default)]
pub struct Header {
    /// `None` for an inherent impl.
    pub trait_path: Option<Path>,
    /// What rustc must know before it can choose this impl: the trait, and the type without its
    /// arguments. So too the `T` of `From<T>`, where std's own `From<Self>` always fits as well.
    pub subjects: Vec<Path>,
    /// The trait, the type and all their arguments, but neither parameters nor bounds. Empty if a
    /// macro or an associated type may add to them.
    pub paths: Vec<Path>,
    /// Whether nothing is filled in from this impl while all of `paths` that are not std's are
    /// unknown, since impls of std fit too. That holds for `impl Mul<Big> for i32`.
    pub has_rivals: bool,
}

pub fn header(nodes: &[Node], item: &Item) -> Header {
    let whole = &nodes[item.keyword + 1..item.last()];
    let outside: Vec<usize> = outside_angles(whole, 0).collect();
    let position = |word: &str| outside.iter().copied().find(|&at| whole[at].text == word);
    let start = outside.first().copied().unwrap_or(whole.len());
    let end = position("where").unwrap_or(whole.len());
    let (parameters, subject) = (&whole[..start], &whole[start..end]);
    let (of_trait, of_type) = match position("for") {
        Some(at) if at < end => (&whole[start..at], &whole[at + 1..end]),
        _ => (&whole[..0], subject),
    };

    let mut header = Header::default();
    if !of_trait.is_empty() {
        header.trait_path = Some(head(of_trait).unwrap_or_default());
    }
    let trait_name = header.trait_path.iter().flatten().last().map_or("", String::as_str);
    header.subjects.extend(head(of_trait));
    header.subjects.extend(head(of_type));
    if let ("From" | "TryFrom", Some(open)) = (trait_name, of_trait.iter().position(is_angle)) {
        header.subjects.extend(head(&of_trait[open + 1..]));
    }
    if !is_computed(of_trait) && !is_computed(of_type) {
        header.paths = paths(subject);
    }
    header.has_rivals = has_rivals(trait_name, text(of_type, 0));
    header.subjects.retain(|path| !is_parameter(&path[0], parameters));
    header.paths.retain(|path| !is_parameter(&path[0], parameters));
    header
}

/// `first` is the first token of the type.
fn has_rivals(trait_name: &str, first: &str) -> bool {
    let is_crowded =
        trait_name == HOLE || is_listed(trait_name.trim_end_matches("Assign"), CROWDED_TRAITS);
    match first {
        HOLE => true,
        "[" | "Vec" => matches!(trait_name, "Index" | "IndexMut"),
        _ => is_crowded && (first == "&" || is_listed(first, NUMBERS)),
    }
}

fn is_angle(node: &Node) -> bool {
    node.text == "<"
}

fn is_parameter(name: &str, parameters: &[Node]) -> bool {
    let is_declared = |at: usize| matches!(text_before(parameters, at, 1), "<" | "," | "const");
    outside_angles(parameters, 1).any(|at| parameters[at].text == name && is_declared(at))
}

/// The path that a type or a trait is, without its arguments. A reference or a tuple has none.
fn head(nodes: &[Node]) -> Option<Path> {
    let start = usize::from(text(nodes, 0) == "dyn");
    let length =
        nodes[start..].iter().take_while(|node| node.is_segment() || node.text == "::").count();
    if text(nodes, start + length) == "!" {
        return None;
    }
    paths(&nodes[start..start + length]).into_iter().next()
}

/// Whether a macro or an associated type may turn part of a type into something else.
fn is_computed(nodes: &[Node]) -> bool {
    let computes = |nodes: &[Node], at: usize| {
        let is_qualified = is_angle(&nodes[at]) && (at == 0 || !nodes[at - 1].is_segment());
        is_qualified || tree::is_macro_call(nodes, at) || tree::spells(nodes, at, &[HOLE, "::"])
    };
    tree::find(nodes, &computes).is_some()
}

/// The paths in a type. The constants in it, such as the length of an array, are passed over.
pub fn paths(nodes: &[Node]) -> Vec<Path> {
    let mut found: Vec<Path> = Vec::new();
    for (at, node) in nodes.iter().enumerate().take_while(|(_, node)| node.text != ";") {
        match (node.name(), found.last_mut()) {
            (Some(_), _) if !node.is_segment() => {}
            (Some(name), Some(path)) if continues_path(nodes, at) => path.push(name.into()),
            (Some(name), _) if text(nodes, at + 1) != "=" => found.push(vec![name.into()]),
            _ if node.text != "{" => found.extend(paths(&node.inside)),
            _ => {}
        }
    }
    found
}
