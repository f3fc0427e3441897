//! `rule`: gives a run its verdict when `cmp` has not accepted it, and explains a failure.

use super::record::{Built, Record};
use super::session::Session;
use crate::base::console::{indented, say};
use crate::base::error::{Result, Status, AT_FAULT, SUCCESS};
use crate::base::files::{self, Contents};
use crate::base::workspace::{in_target, shown};
use crate::judging::trial::DEADLOCK;
use crate::judging::verdict::Verdict;
use crate::judging::{report, submit};
use crate::problem::Problem;
use std::path::{Path, PathBuf};

/// Failures of one problem that are explained in full; the rest get a line each.
const EXPLAINED: usize = 3;

/// `output` is the first line that `run` printed for the case, and `failed` counts those before it.
pub fn rule(session: &Session, name: &str, output: &Path, failed: usize) -> Result<Status> {
    let (problem, built) = (session.options.load(name)?, Built::load(session)?);
    let mut record = Record::load(output.parent().unwrap_or(output))?;
    let verdict: Verdict = record.outcome.settle(&problem, &record.run)?;
    if verdict != Verdict::Accepted {
        submit::withdraw_failed(name, &built.stamp);
    }
    let mut lines: Vec<String> =
        verdict_line(session, &problem, &record, verdict).into_iter().collect();
    if verdict == Verdict::Accepted {
        // Such as fastio's warning that a token was not read.
        let stderr =
            report::stderr(&record.run.stderr(), &built.map).filter(|_| record.shows_stderr);
        lines.extend(stderr.map(|text| indented(&text, 4)));
    } else if failed < EXPLAINED {
        lines.push(explanation(session, &problem, &built, &record, session.options.is_debug)?);
    }
    lines.iter().for_each(|line| say!("{line}"));
    Ok(if verdict == Verdict::Accepted { SUCCESS } else { AT_FAULT })
}

/// `None` for a pass in a brief report.
pub fn verdict_line(
    session: &Session,
    problem: &Problem,
    record: &Record,
    verdict: Verdict,
) -> Option<String> {
    let label: String = format!("{}/{}", problem.name, record.case.name());
    let is_shown: bool = verdict != Verdict::Accepted || !session.options.is_brief();
    let note: &str = if verdict == Verdict::Accepted && record.run.is_unanswered(problem) {
        "  limits only: it has no expected output"
    } else {
        ""
    };
    is_shown.then(|| verdict.line(&label, record.outcome.usage, session.in_colour) + note)
}

pub fn explanation(
    session: &Session,
    problem: &Problem,
    built: &Built,
    record: &Record,
    is_debug: bool,
) -> Result<String> {
    let Record { case, run, outcome, .. } = record;
    let mut parts: Vec<String> = report::failure(problem, run, outcome, &built.text, &built.map);
    if problem.settings.interactor.is_none() {
        parts.extend(output(problem, record)?);
    }
    parts.push(if report::is_short(&run.input) {
        report::file("input", &run.input)
    } else {
        format!("input: {}", shown(if case.is_generated() { &run.input } else { &case.source }))
    });
    parts.extend(run.oddities(problem, case));
    // A deadlock has nothing to do with what the case tests.
    parts.extend(
        case.hint()
            .filter(|_| outcome.reason != DEADLOCK)
            .map(|hint| format!("hint: {}", hint.replace('\n', "\n      "))),
    );
    parts.push(format!("rerun: {}", session.options.rerun(&problem.name, &case.name(), is_debug)));
    Ok(indented(&parts.join("\n"), 4))
}

/// Where the long outputs of a problem's failures stay until its next check.
pub fn kept_outputs(problem: &str) -> PathBuf {
    in_target("failed").join(problem)
}

/// A short output whole, unless the reason has shown it already; else the path of a copy.
fn output(problem: &Problem, record: &Record) -> Result<Option<String>> {
    let mut output: PathBuf = record.run.stdout();
    if !report::is_short(&output) {
        let kept: PathBuf = kept_outputs(&problem.name).join(format!("{}.out", record.case.name()));
        Contents::CopyOf(output).write_to(&kept)?;
        output = kept;
    } else {
        let text: String = String::from_utf8_lossy(&files::read(&output)?).trim_end().into();
        if text.is_empty()
            || record.outcome.reason.lines().any(|line| line == format!("  found:    {text}"))
        {
            return Ok(None);
        }
    }
    Ok(Some(report::file_or_path("output", &output)))
}
