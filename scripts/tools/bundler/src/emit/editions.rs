//! A library of one edition in a file of another.
//!
//! What an older library says in a way that has changed is spelled anew where that is sure to be
//! right. What would compile and may then behave otherwise is refused. No type is known here, so
//! the search goes by words.

use crate::graph::Crate;
use crate::syntax::items::{item_at, Sort};
use crate::syntax::tree::{self, is_listed, spells, text, text_before, Kind, Node};
use manifest::Result;
use std::collections::HashSet;

/// The methods of std that give a guard, which holds a cell or a lock until it is dropped.
const GUARD_METHODS: &str = "borrow borrow_mut lock try_borrow try_borrow_mut try_lock";

/// Makes a library fit a file of `edition`. It gives a warning for what rustc will not take there.
pub fn adapt(
    owner: &Crate,
    trees: &mut [Vec<Node>],
    library: usize,
    edition: &str,
) -> Result<Option<String>> {
    let own = owner.edition.as_str();
    if own == edition || owner.any_edition {
        return Ok(None);
    }
    let crosses = |since: &str| (own < since) != (edition < since);
    respell(&mut trees[library], &|since| own < since && since <= edition, false);

    let search =
        Search { library: &trees[library], droppers: droppers(trees), is_newer: own > edition };
    let message = |what: &str| {
        format!("this library is of edition {own}, but is pasted into a file of edition {edition}; they differ in {what}")
    };
    for (since, what, sign) in SILENT_CHANGES {
        if !crosses(since) {
            continue;
        }
        if let Some(node) = tree::find(search.library, &|nodes, at| sign(&search, nodes, at)) {
            return Err(node.refuse(&format!(
                "{}. Give both crates one edition, or, if the library means the same in both, set \
                 any-edition = true under its [package.metadata.bundle]",
                message(what)
            )));
        }
    }
    if !crosses("2024") || !search.is_newer {
        return Ok(None);
    }
    let chain = tree::find(search.library, &chains_let);
    Ok(chain.map(|node| format!("{}: {}", node.place(), message("a chain of `let` conditions"))))
}

/// Keeps the old meaning of what changed in each edition that `is_passed`.
fn respell(nodes: &mut [Node], is_passed: &dyn Fn(&str) -> bool, in_picky_macro: bool) {
    for at in 0..nodes.len() {
        let is_fragment =
            text_before(nodes, at, 1) == ":" && at >= 2 && nodes[at - 2].kind == Kind::Variable;
        let (since, spelling) = match text(nodes, at) {
            "pat" if is_fragment => ("2021", "pat_param"),
            "into_iter"
                if at >= 2 && nodes[at - 1].text == "." && is_array_literal(nodes, at - 2) =>
            {
                ("2021", "iter")
            }
            "expr" if is_fragment && in_picky_macro => ("2024", "expr_2021"),
            "gen" => ("2024", "r#gen"),
            "extern" if is_bare_extern(nodes, at) => ("2024", "unsafe extern"),
            _ => {
                if text_before(nodes, at, 2) != "stringify" {
                    let is_picky = in_picky_macro || is_picky_macro(nodes, at);
                    respell(&mut nodes[at].inside, is_passed, is_picky);
                }
                continue;
            }
        };
        if is_passed(since) {
            nodes[at].text = spelling.into();
        }
    }
}

/// Whether the rules at `at` have one for `_` or `const`, which `expr` matches too from 2024 on.
/// Other macros keep `expr`, since a site's older compiler may not know `expr_2021`.
fn is_picky_macro(nodes: &[Node], at: usize) -> bool {
    let rules = &nodes[at].inside;
    let is_picky =
        |at: usize| text(rules, at + 1) == "=>" && tree::mentions(&rules[at].inside, "_ const");
    tree::is_macro_rules(nodes, at) && (0..rules.len()).any(is_picky)
}

fn is_array_literal(nodes: &[Node], at: usize) -> bool {
    let is_operand = |node: &Node| {
        node.is_segment()
            || matches!(node.kind, Kind::Group | Kind::Literal)
            || matches!(&*node.text, "!" | "?")
    };
    nodes[at].text == "[" && !(at > 0 && is_operand(&nodes[at - 1]))
}

fn is_bare_extern(nodes: &[Node], at: usize) -> bool {
    let body = at + 1 + usize::from(text(nodes, at + 1).starts_with('"'));
    text(nodes, body) == "{" && text_before(nodes, at, 1) != "unsafe"
}

fn chains_let(nodes: &[Node], at: usize) -> bool {
    let mut condition = (at..nodes.len()).take_while(|&at| text(nodes, at) != "{");
    let joins = |at: usize| spells(nodes, at, &["&", "&"]) && !nodes[at].space.is_empty();
    text(nodes, at) == "let"
        && match text_before(nodes, at, 1) {
            "if" | "while" => condition.any(joins),
            before => before == "&",
        }
}

/// The names of what can show when it is dropped: the types with an `impl Drop`, the types that
/// hold one, and the functions that return one.
fn droppers(trees: &[Vec<Node>]) -> HashSet<String> {
    let mut names = HashSet::new();
    loop {
        let known = names.len();
        for tree in trees {
            tree::walk(tree, &mut |nodes, at| {
                if spells(nodes, at, &["Drop", "for"]) {
                    let path = nodes[at + 2..]
                        .iter()
                        .take_while(|node| node.is_segment() || node.text == "::");
                    names.extend(path.last().map(|node| node.text.clone()));
                } else if has_any(held_types(nodes, at), &names) {
                    names.insert(text(nodes, at + 1).into());
                }
            });
        }
        if names.len() == known {
            return names;
        }
    }
}

/// If the keyword of a type or a function is at `at`, its fields or what it returns.
fn held_types(nodes: &[Node], at: usize) -> &[Node] {
    if !matches!(text(nodes, at), "struct" | "enum" | "type" | "fn") {
        return &[];
    }
    match item_at(nodes, at) {
        Some(item) if item.sort == Sort::Value => {
            let arrow = (at..item.last()).find(|&at| nodes[at].text == "->");
            arrow.map_or(&[], |arrow| &nodes[arrow + 1..item.last()])
        }
        Some(item) => &nodes[item.range],
        None => &[],
    }
}

fn has_any(nodes: &[Node], names: &HashSet<String>) -> bool {
    !names.is_empty() && tree::find(nodes, &|nodes, at| names.contains(&nodes[at].text)).is_some()
}

struct Search<'a> {
    library: &'a [Node],
    droppers: HashSet<String>,
    /// Whether the library's edition is the later one.
    is_newer: bool,
}

/// Tells whether something that an edition changed stands at a position.
type Sign = fn(&Search, &[Node], usize) -> bool;

/// What differs from an edition on, and compiles either way.
const SILENT_CHANGES: [(&str, &str, Sign); 5] = [
    ("2021", "`into_iter` on an array, which this function calls", iterates_array),
    ("2021", "what a closure in this function captures and drops", captures_field),
    ("2024", "`into_iter` on a boxed slice, which this function calls", iterates_boxed_slice),
    ("2024", "when `if let` drops its temporaries", holds_through_else),
    ("2024", "when a block drops the temporaries of its last expression", ends_in_temporary),
];

/// The whole of the function whose `fn` is at `at`, or nothing.
fn function(nodes: &[Node], at: usize) -> &[Node] {
    if nodes[at].text != "fn" {
        return &[];
    }
    item_at(nodes, at).map_or(&[], |item| &nodes[item.range])
}

fn iterates_array(search: &Search, nodes: &[Node], at: usize) -> bool {
    iterates(search, function(nodes, at), &|nodes, at| {
        text(nodes, at) == "[" && text(nodes, at + 1) != "."
    })
}

fn iterates_boxed_slice(search: &Search, nodes: &[Node], at: usize) -> bool {
    iterates(search, function(nodes, at), &|nodes, at| {
        let mut statement = nodes[at..].iter().take_while(|node| node.text != ";");
        spells(nodes, at, &["Box", "<", "["])
            || statement.any(|node| node.text == "into_boxed_slice")
    })
}

/// Whether a function calls `into_iter` on something of a type, which `shows_type` tells from the
/// start of a type or of a value.
fn iterates(
    search: &Search,
    function: &[Node],
    shows_type: &dyn Fn(&[Node], usize) -> bool,
) -> bool {
    let is_declared = |scope: &[Node], name: &str| {
        let declares = |nodes: &[Node], at: usize| {
            let is_given = matches!(text(nodes, at + 1), ":" | "=") && shows_type(nodes, at + 2);
            let returned = || {
                if at > 0 && nodes[at - 1].text == "fn" {
                    held_types(nodes, at - 1)
                } else {
                    &[]
                }
            };
            nodes[at].text == name && (is_given || shows_type(returned(), 0))
        };
        tree::find(scope, &declares).is_some()
    };
    let is_such_call = |nodes: &[Node], dot: usize| {
        if dot == 0 || !spells(nodes, dot, &[".", "into_iter"]) {
            return false;
        }
        let (receiver, before) = (text(nodes, dot - 1), text_before(nodes, dot, 2));
        match receiver {
            "[" => is_array_literal(nodes, dot - 1) && shows_type(&nodes[dot - 1..dot], 0),
            "(" if dot >= 2 => {
                shows_type(&nodes[dot - 2..dot - 1], 0) || is_declared(search.library, before)
            }
            _ if before == "." || receiver.starts_with(char::is_uppercase) => {
                is_declared(search.library, receiver)
            }
            _ => is_declared(function, receiver),
        }
    };
    tree::find(function, &is_such_call).is_some()
}

/// From 2021 on, a closure takes only the fields that it names, and the rest is dropped elsewhere.
fn captures_field(search: &Search, nodes: &[Node], at: usize) -> bool {
    let names_field = |nodes: &[Node], at: usize| {
        at > 0
            && nodes[at].text == "."
            && nodes[at - 1].is_segment()
            && !matches!(text(nodes, at + 2), "(" | "::")
    };
    let is_such_closure = |nodes: &[Node], at: usize| {
        let begins =
            nodes[at].text == "|" && matches!(text_before(nodes, at, 1), "move" | "=" | "," | "");
        begins && {
            let length = nodes[at..].iter().take_while(|node| node.text != ";").count();
            tree::find(&nodes[at..at + length], &names_field).is_some()
        }
    };
    let function = function(nodes, at);
    has_any(function, &search.droppers) && tree::find(function, &is_such_closure).is_some()
}

/// Before 2024, what the condition of an `if let` made still lives while its `else` runs.
fn holds_through_else(search: &Search, nodes: &[Node], at: usize) -> bool {
    if !spells(nodes, at, &["if", "let"]) {
        return false;
    }
    let next = |from: usize, wanted: &str| {
        (from..nodes.len()).find(|&at| nodes[at].text == wanted).unwrap_or(nodes.len() - 1)
    };
    let equals = next(at, "=");
    let body = next(equals, "{");
    if text(nodes, body + 1) != "else" {
        return false;
    }
    let (condition, otherwise) = (&nodes[equals..body], &nodes[body..=next(body + 1, "{")]);
    // A guard that goes early does no harm. One that stays does, if anything asks for it again.
    let blocks = search.is_newer
        && tree::mentions(condition, GUARD_METHODS)
        && tree::contains(&otherwise[1..], &["("]);
    blocks || has_any(condition, &search.droppers)
}

/// Before 2024, what the last expression of a block made outlives the block and its variables.
fn ends_in_temporary(search: &Search, nodes: &[Node], at: usize) -> bool {
    if nodes[at].text != "{" {
        return false;
    }
    let block = &nodes[at].inside;
    let last_end = block.iter().rposition(|node| node.text == ";");
    let (statements, tail) = block.split_at(last_end.unwrap_or(0));
    // Such a block is within an expression, which goes on while the temporary may still live.
    let is_operand = matches!(text_before(nodes, at, 1), "=" | "," | "+" | "")
        && at + 2 < nodes.len()
        && text(nodes, at + 1) != ";";
    let is_dropper = |node: &Node| {
        search.droppers.contains(&node.text)
            || (is_operand && search.is_newer && is_listed(&node.text, GUARD_METHODS))
    };
    let is_temporary =
        tail.iter().skip_while(|node| !is_dropper(node)).any(|node| node.text == ".");
    is_temporary && (is_operand || has_any(statements, &search.droppers))
}
