//! Telling the user why a case failed.

use super::run::Run;
use super::trial::Outcome;
use super::verdict::Verdict;
use crate::base::console::{indented, printable};
use crate::base::files;
use crate::base::workspace::shown;
use crate::build::source_map::SourceMap;
use crate::problem::Problem;
use std::path::Path;

/// A file is short, and shown whole, up to these.
const SHORT_BYTES: u64 = 800;
const SHORT_LINES: usize = 20;
const STDERR_LINES: usize = 8;
/// How fastio ends its complaint when the other side of a conversation has left.
const OUT_OF_INPUT: &str = "found the end of the input";
const OVERTAKING: &str =
    "The right text is there in another order: println! overtakes what `out` holds \
     back. Write it all through `out`.";

pub fn is_short(file: &Path) -> bool {
    files::size(file) <= SHORT_BYTES
        && printable(&files::head(file, SHORT_BYTES)).lines().count() <= SHORT_LINES
}

/// All of a file if it is short, else its start.
pub fn file(title: &str, file: &Path) -> String {
    let text: String = printable(&files::head(file, SHORT_BYTES));
    let mut lines: Vec<String> =
        text.lines().take(SHORT_LINES).map(|line| format!("\n  {line}")).collect();
    if text.is_empty() {
        lines.push(" (nothing)".into());
    } else if !is_short(file) {
        lines.push(format!("\n  ... ({} bytes in all)", files::size(file)));
    }
    format!("{title}:{}", lines.concat())
}

/// All of a file if it is short, else where it is.
pub fn file_or_path(title: &str, path: &Path) -> String {
    if is_short(path) {
        file(title, path)
    } else {
        format!("{title}: {}", shown(path))
    }
}

/// The end of a program's stderr.
pub fn last_words(stderr: &Path, map: &SourceMap) -> String {
    let text: String = printable(&files::tail(stderr, SHORT_BYTES));
    let is_telling = |line: &&str| {
        !line.trim().is_empty() && !line.starts_with("note: run with `RUST_BACKTRACE")
    };
    let lines: Vec<&str> = text.lines().filter(is_telling).collect();
    map.rewrite(&lines[lines.len().saturating_sub(STDERR_LINES)..].join("\n"))
}

pub fn stderr(stderr: &Path, map: &SourceMap) -> Option<String> {
    under_heading(&last_words(stderr, map))
}

fn under_heading(last_words: &str) -> Option<String> {
    (!last_words.is_empty()).then(|| format!("stderr ends with:\n{}", indented(last_words, 2)))
}

pub fn ran_out_of_input(run: &Run) -> bool {
    last_words(&run.stderr(), &SourceMap::default()).ends_with(OUT_OF_INPUT)
}

/// Why the run failed, and what the solution said. `source` is the pasted file.
pub fn failure(
    problem: &Problem,
    run: &Run,
    outcome: &Outcome,
    source: &str,
    map: &SourceMap,
) -> Vec<String> {
    let mut parts: Vec<String> = vec![outcome.reason.clone()];
    let mut words: String = last_words(&run.stderr(), map);
    if problem.settings.interactor.is_none() {
        parts.extend(is_overtaken(run, source).then(|| OVERTAKING.into()));
    } else if files::size(&run.stdout()) > 0 {
        let transcript: String = printable(&files::read(&run.stdout()).unwrap_or_default());
        parts.push(format!("the conversation ends with:\n{}", indented(&transcript, 2)));
    }
    // Such a complaint is only the effect of ending the conversation.
    if problem.settings.interactor.is_some()
        && outcome.verdict != Some(Verdict::RuntimeError)
        && ran_out_of_input(run)
    {
        words.truncate(words.rfind('\n').unwrap_or(0));
    }
    parts.extend(under_heading(&words));
    parts
}

/// Whether the output is the answer shuffled, from a solution that writes in two ways.
fn is_overtaken(run: &Run, source: &str) -> bool {
    const COMPARED: u64 = 1 << 16;
    let visible = |file: &Path| -> Vec<u8> {
        files::head(file, COMPARED).into_iter().filter(|byte| !byte.is_ascii_whitespace()).collect()
    };
    let sorted = |mut bytes: Vec<u8>| {
        bytes.sort_unstable();
        bytes
    };
    let without_stderr: String = source.replace("eprint", "");
    let prints: bool = source.contains("fastio::")
        && ["print!", "println!"].iter().any(|call| without_stderr.contains(call));
    let Some(answer) = run.answer.as_deref().filter(|_| prints) else {
        return false;
    };
    let (expected, found) = (visible(answer), visible(&run.stdout()));
    expected != found && sorted(expected) == sorted(found)
}
