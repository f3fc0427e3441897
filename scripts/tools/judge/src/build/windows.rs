//! Finding code for Unix only, with no compiler for Windows at hand.
//!
//! The file is rewritten so that its conditions hold here as they would there, and so that what
//! Windows lacks has a name that nothing has. If rustc then misses such a name, live code uses it.

use super::rustc::Rustc;
use crate::base::error::{Error, Result};
use crate::problem::Problem;
use bundler::syntax::{tokens, TokenKind};
use bundler::Bundle;
use std::env::consts;

/// The modules of `std::os`, and the functions of C, that a solution may know from Unix.
const MODULES: [&str; 4] = ["unix", "linux", "macos", "fd"];
const FUNCTIONS: [&str; 12] = [
    "mmap",
    "munmap",
    "madvise",
    "sbrk",
    "fork",
    "getrlimit",
    "setrlimit",
    "getchar_unlocked",
    "putchar_unlocked",
    "getc_unlocked",
    "fread_unlocked",
    "fwrite_unlocked",
];
const ABSENT: &str = "_is_not_on_windows";

pub fn refuse_unix_code(problem: &Problem, bundle: &Bundle, rustc: &Rustc) -> Result<()> {
    let Some(text) = as_on_windows(&bundle.text) else {
        return Ok(());
    };
    let checking = rustc.with_flags(&["--emit=metadata", "--error-format=short"]);
    let said = match checking.compile(&Bundle { text, ..bundle.clone() }, "", &problem.name) {
        Err(Error::Compile(said)) => said,
        compiled => return compiled.map(drop),
    };
    // Its code for Windows does not compile here, so other errors prove nothing.
    let findings: Vec<String> = said.lines().filter_map(finding).collect();
    if findings.is_empty() {
        return Ok(());
    }
    let site = problem.site.as_ref().map_or("", |site| &site.name);
    Err(Error::Compile(format!("{site} runs on Windows.\n{}", findings.join("\n"))))
}

/// What one of rustc's short messages shows, if it misses something that was renamed.
fn finding(line: &str) -> Option<String> {
    let (place, message) = line.split_once(": error")?;
    let misses = |name: String| message.contains(&name);
    let module = MODULES.iter().find(|module| {
        misses(format!("`{module}{ABSENT}` in `os`")) || misses(format!("os::{module}{ABSENT}"))
    });
    let function = FUNCTIONS.iter().find(|name| misses(format!("cannot find function `{name}`")));
    let name =
        module.map(|module| format!("std::os::{module}")).or(function.map(|&name| name.into()))?;
    Some(format!("{place}: {name} is not there"))
}

/// `None` if it names nothing that Windows lacks. The lines stay where they are.
fn as_on_windows(text: &str) -> Option<String> {
    let names_a_module = text.contains("os::") && MODULES.iter().any(|name| text.contains(name));
    if !names_a_module && !text.contains("extern") {
        return None;
    }
    let mut rewritten = String::new();
    // The first word before each open bracket that says what it holds.
    let (mut openers, mut opener, mut last_word) = (Vec::new(), "", "");
    for token in tokens(text) {
        let piece = &text[token.range];
        let is_condition = openers.iter().any(|opener| matches!(*opener, "cfg" | "cfg_attr"));
        let is_declared = last_word == "fn" && openers.last() == Some(&"extern");
        if is_condition {
            rewritten += &swapped(piece);
        } else if MODULES.contains(&piece) || (is_declared && FUNCTIONS.contains(&piece)) {
            rewritten += &format!("{piece}{ABSENT}");
        } else {
            rewritten += piece;
        }
        match token.kind {
            TokenKind::Word => (opener, last_word) = (piece, piece),
            TokenKind::Open => openers.push(std::mem::take(&mut opener)),
            TokenKind::Close => drop(openers.pop()),
            _ => {}
        }
    }
    Some(rewritten).filter(|text| text.contains(ABSENT))
}

/// A part of a condition, such that it holds here if it would on Windows.
fn swapped(piece: &str) -> String {
    match piece {
        "unix" => "windows".into(),
        "windows" => "unix".into(),
        "target_family" => "target_os".into(),
        "\"windows\"" => format!("{:?}", consts::OS),
        "\"linux\"" | "\"macos\"" => "\"windows\"".into(),
        _ => piece.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::as_on_windows;

    #[test]
    #[cfg(target_os = "linux")]
    fn conditions_are_swapped_and_only_what_unix_provides_is_renamed() {
        let text = r#"#[cfg(any(unix, target_os = "linux"))] use std::os::unix; // unix
            if cfg!(target_family = "windows") {} extern "C" { fn mmap(); } fn fork() {}"#;
        let wanted = r#"#[cfg(any(windows, target_os = "windows"))] use std::os::unix_is_not_on_windows; // unix
            if cfg!(target_os = "linux") {} extern "C" { fn mmap_is_not_on_windows(); } fn fork() {}"#;
        assert_eq!(as_on_windows(text).unwrap(), wanted);
        assert_eq!(as_on_windows("extern crate std; fn main() { \"std::os::unix\"; }"), None);
    }
}
