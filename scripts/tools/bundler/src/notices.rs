//! The comment above a pasted library: its name, its licence and its copyright notices.

use crate::graph::Crate;
use crate::syntax::{tokens, TokenKind};
use crate::tree::{self, Kind, Node};
use std::collections::BTreeSet;
use std::fs;
use std::rc::Rc;

pub const HEADING: &str = "// The library ";
/// A comment with one of these, in any case, is a notice.
const SIGNS: [&str; 7] = [
    "copyright",
    "©",
    "spdx-license-identifier",
    "@license",
    "licensed under",
    "permission is hereby granted",
    "this source code form is subject to",
];
const LICENCE_FILES: [&str; 3] = ["LICENSE", "LICENCE", "COPYING"];

pub struct Notice {
    file: Rc<str>,
    /// As line comments.
    text: String,
}

/// The notices among the comments of a library, which has not been stripped yet.
pub fn collect(library: &[Node]) -> Vec<Notice> {
    let mut notices: Vec<Notice> = Vec::new();
    let mut documentation = String::new();
    tree::walk(library, &mut |nodes, at| {
        let node: &Node = &nodes[at];
        let mut comments: Vec<String> = Vec::new();
        if node.kind == Kind::InnerDoc {
            documentation += &format!("{}\n", bare(&node.text));
        } else if !documentation.is_empty() {
            // Of a manual, only the paragraph that is a notice.
            comments.extend(std::mem::take(&mut documentation).split("\n\n").map(String::from));
        }
        comments.extend(plain_comments(&node.space));
        // The end of a file has no origin of its own.
        let origin = nodes[..=at].iter().rev().find_map(|node| node.origin.as_ref());
        for comment in comments.iter().filter(|comment| is_notice(comment)) {
            let notice = |file: &Rc<str>| Notice { file: file.clone(), text: commented(comment) };
            notices.extend(origin.map(|(file, _)| notice(file)));
        }
    });
    notices
}

/// The comments in some white space, without their marks. Lines that touch are one comment.
fn plain_comments(space: &str) -> Vec<String> {
    let mut comments: Vec<String> = Vec::new();
    let mut is_apart = false;
    for token in tokens(space) {
        let text = &space[token.range];
        match comments.last_mut() {
            _ if token.kind == TokenKind::Space => {}
            Some(last) if !is_apart => *last += &format!("\n{}", bare(text)),
            _ => comments.push(bare(text)),
        }
        is_apart = token.kind == TokenKind::Space && text.matches('\n').count() > 1;
    }
    comments
}

fn bare(comment: &str) -> String {
    let lines = comment.strip_suffix("*/").unwrap_or(comment).lines();
    let lines = lines.map(|line| line.trim_start().trim_start_matches(['/', '*', '!']).trim());
    lines.collect::<Vec<&str>>().join("\n")
}

fn is_notice(comment: &str) -> bool {
    let lower: String = comment.to_lowercase();
    SIGNS.iter().any(|sign| lower.contains(sign))
}

fn commented(text: &str) -> String {
    text.trim().lines().map(|line| format!("// {line}").trim_end().to_string() + "\n").collect()
}

/// The comment for a library of which `pasted` is left. A file that is gone needs no notice.
pub fn heading(library: &Crate, notices: &[Notice], pasted: &[Node]) -> String {
    let licence = library.licence.as_ref().map(|name| format!(", under the licence {name}"));
    let first: String = format!("`{}`{}.", library.name, licence.unwrap_or_default());
    let mut heading: String = format!("{HEADING}{}\n", first.replace('\n', " "));
    let root: String = manifest::shown(&library.root);
    let mut files: Vec<&str> = vec![&root];
    tree::walk(pasted, &mut |nodes, at| {
        let file: Option<&str> = nodes[at].origin.as_ref().map(|(file, _)| &**file);
        files.extend(file.filter(|file| files.last() != Some(file)));
    });
    let in_source = notices.iter().filter(|notice| files.contains(&&*notice.file));
    for text in in_source.map(|notice| notice.text.clone()).chain(holders(library)) {
        if !heading.contains(&text) {
            heading += &text;
        }
    }
    heading
}

/// The copyright lines of the licence files beside a library's manifest.
fn holders(library: &Crate) -> BTreeSet<String> {
    let mut lines: BTreeSet<String> = BTreeSet::new();
    // The plain names are asked for even where they are absent, so that adding one is noticed.
    let listed = fs::read_dir(&library.folder).into_iter().flatten().flatten();
    for file in listed.map(|entry| entry.file_name()).chain(LICENCE_FILES.map(Into::into)) {
        let name = file.to_string_lossy().to_uppercase();
        if LICENCE_FILES.iter().any(|start| name.starts_with(start)) {
            let text: String = library.read_text(&library.folder.join(file)).unwrap_or_default();
            // The text of a licence has the word too, but without a year.
            let is_claim = |line: &&str| {
                line.trim().starts_with("Copyright ") && line.contains(|c: char| c.is_ascii_digit())
            };
            lines.extend(text.lines().filter(is_claim).map(commented));
        }
    }
    lines
}
