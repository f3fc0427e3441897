//! What can be said of a run without knowing the problem.

use super::marks::{Attempt, Mark};
use super::run::Run;
use bundler::syntax::{tokens, TokenKind};
use judge::base::error::Result;
use judge::base::files;
use judge::base::workspace::{command_line, shown};
use judge::problem::cases::Case;
use judge::problem::Problem;
use judge::runner::ending::Ending;

/// Roughly, on a judge's machine.
const STEPS_PER_MS: u64 = 100_000;
const MILLION: u64 = 1_000_000;

/// Where a number overflows, if that happens on every wrong answer and on no right one. Without
/// the second condition it could be a harmless one, such as `row - 1` before a test of the bounds.
pub fn overflow(run: &Run) -> Result<Option<String>> {
    if run.wrong_answers().next().is_none() || run.first(&Mark::Right).is_none() {
        return Ok(None);
    }
    let checked = run.trial.with_checks(true)?;
    let own = format!("crates/{}/", checked.problem.name);
    let mut place = None;
    let right = run.cases.iter().filter(|marked| marked.mark == Mark::Right);
    for marked in run.wrong_answers().chain(right) {
        let Attempt { outcome, stderr, .. } = Attempt::of(&checked, &marked.case, &run.work)?;
        let overflows = outcome.ending == Ending::PANIC && stderr.contains("with overflow");
        if overflows == (marked.mark == Mark::Right) {
            return Ok(None);
        }
        place = place
            .or(stderr.split_whitespace().find(|word| word.starts_with(&own)).map(String::from));
    }
    let place = place.map_or(String::new(), |place| format!(" at {}", place.trim_end_matches(':')));
    Ok(Some(format!(
        "A number overflows{place}, on just the cases that you get wrong.\n\
         How large or small can it get? To see it happen: {}",
        command_line("check.sh", &["--debug", &checked.problem.name])
    )))
}

pub fn constant_offset(run: &Run) -> Option<String> {
    let attempts = run.wrong_answers().filter_map(|marked| marked.attempt.as_ref());
    let pairs: Vec<_> = attempts.map(|wrong| (&*wrong.output, &*wrong.expected)).collect();
    let offset = offset_of(&pairs)?;
    let side = if offset > 0 { "large" } else { "small" };
    Some(format!(
        "Every number that you get wrong is exactly {} too {side}.",
        offset.unsigned_abs()
    ))
}

/// By how much each wrong number in the outputs is off, if several are and all by the same.
fn offset_of(outputs_and_answers: &[(&str, &str)]) -> Option<i128> {
    const FEWEST: usize = 3;
    let mut offsets = Vec::new();
    for (output, answer) in outputs_and_answers {
        let (found, wanted) = (output.split_whitespace(), answer.split_whitespace());
        if found.clone().count() != wanted.clone().count() {
            return None;
        }
        for (found, wanted) in found.zip(wanted).filter(|(found, wanted)| found != wanted) {
            offsets.push(found.parse::<i128>().ok()?.checked_sub(wanted.parse().ok()?)?);
        }
    }
    if offsets.len() < FEWEST || offsets.iter().any(|&offset| offset != offsets[0] || offset == 0) {
        return None;
    }
    Some(offsets[0])
}

/// A program that overflows its stack cannot say where, so this reads its source.
pub fn recursion(practice: &Problem) -> Result<String> {
    let (main, mut text) = (practice.package.program()?, String::new());
    for (name, line) in recursive_calls(&files::read_text(&main)?) {
        text += &format!("`{name}` calls itself at {}:{line}.\n", shown(&main));
    }
    Ok(text
        + "Does every chain of calls end? Look at the base case, and at whether a state can lead\n\
           back to itself before it is marked.")
}

/// Each function that calls itself, with the line on which it first does.
fn recursive_calls(source: &str) -> Vec<(&str, usize)> {
    let mut code = tokens(source);
    code.retain(|token| {
        !matches!(token.kind, TokenKind::Space | TokenKind::LineComment | TokenKind::BlockComment)
    });
    let words: Vec<&str> = code.iter().map(|token| &source[token.range.clone()]).collect();
    let mut calls = Vec::new();
    for start in (1..words.len()).filter(|&at| words[at - 1] == "fn") {
        let (name, mut depth) = (words[start], 0);
        for at in start + 1..words.len() - 1 {
            match words[at] {
                "{" => depth += 1,
                "}" if depth <= 1 => break,
                "}" => depth -= 1,
                word if word == name && words[at + 1] == "(" && is_own_call(&words[..at]) => {
                    calls.push((name, source[..code[at].range.start].matches('\n').count() + 1));
                    break;
                }
                _ => {}
            }
        }
    }
    calls
}

/// `Vec::new(` within `fn new` calls another function of that name.
fn is_own_call(before: &[&str]) -> bool {
    matches!(before, [.., "self", "."] | [.., "Self", "::"])
        || !matches!(before, [.., "." | "::" | "fn"])
}

pub fn what_to_count(practice: &Problem, slow: &Case) -> String {
    let limits = practice.settings.limits;
    if practice.settings.interactor.is_some() {
        return "Count the lines that you print and read, and see that each loop ends.".into();
    }
    let mut text = format!(
        "How many states does it visit on {}, how often each, and at what cost per visit?\n\
         The limits allow roughly {} million simple steps, and {} million numbers of 8 bytes.",
        slow.name(),
        (limits.time_ms * STEPS_PER_MS).div_ceil(MILLION),
        limits.memory_mb * files::MIB / 8 / MILLION,
    );
    if !slow.is_generated() {
        text += &format!(
            "\nTo have them counted, put `trace::visit!(state);` in your search, and run\n{}",
            command_line("run.sh", &["--trace", &practice.name, &shown(&slow.source)])
        );
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_offset_needs_three_numbers_that_are_all_off_by_it() {
        assert_eq!(offset_of(&[("1 5 -1", "2 6 -1"), ("0\n", "1")]), Some(-1));
        assert_eq!(offset_of(&[("1 5", "2 6")]), None);
        assert_eq!(offset_of(&[("1 5 7", "2 6 9")]), None);
        assert_eq!(offset_of(&[("1 5 7", "2 6 8"), ("", "1")]), None);
        assert_eq!(offset_of(&[("01 02 03", "1 2 3")]), None);
    }

    #[test]
    fn only_a_call_within_the_function_itself_is_recursion() {
        let source = "fn main() { walk(1); }\nfn new() { Vec::new(); a.new() }\n\
            fn walk(n: [u8; 2]) {\n// walk(n)\nif a { b }\nwalk(n); walk(n) }\n\
            fn go(&self) { self.go() }\nfn last() {}\nfn other() { last() }";
        assert_eq!(recursive_calls(source), [("walk", 6), ("go", 7)]);
    }
}
