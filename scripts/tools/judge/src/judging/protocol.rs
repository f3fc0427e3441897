//! How a checker or an interactor is called, and what its exit status says.

use super::run::Run;
use super::{fault, report, trial::blame, verdict::Verdict};
use crate::base::error::Result;
use crate::base::files;
use crate::build::Program;
use crate::problem::settings::Protocol;
use crate::problem::Problem;
use crate::runner::job::{Job, Report, NOTHING};
use std::path::{Path, PathBuf};

const ICPC_ACCEPTED: i32 = 42;
const ICPC_WRONG: i32 = 43;
const TESTLIB_WRONG: i32 = 1;
const TESTLIB_FORMAT: [i32; 3] = [2, 4, 8];
const TESTLIB_POINTS: i32 = 7;
/// Python ends with the status of a wrong answer after printing this.
const TRACEBACK: &str = "Traceback (most recent call last):";
const TRACEBACK_BYTES: u64 = 1 << 14;

fn feedback(run: &Run) -> PathBuf {
    run.folder.join(".feedback/")
}

/// The job of a checker or an interactor.
pub fn call<'a>(problem: &Problem, helper: &'a Program, run: &'a Run) -> Result<Job<'a>> {
    let (output, answer) = (run.output(problem), run.answer_or_nothing());
    let job = Job::new(helper, problem.settings.limits.for_helpers(), &run.folder);
    let job: Job = match problem.settings.protocol {
        Protocol::Testlib => job.with(&[run.input.as_path(), &output, answer]),
        Protocol::Icpc => {
            files::remove(&feedback(run));
            files::make_folder(&feedback(run))?;
            job.with(&[run.input.as_path(), answer, &feedback(run)])
        }
    };
    Ok(job.with(&problem.settings.checker_args))
}

/// What the checker has against the output.
pub fn check(problem: &Problem, checker: &Program, run: &Run) -> Result<Option<String>> {
    let job: Job = call(problem, checker, run)?;
    let stdin: PathBuf = match problem.settings.protocol {
        Protocol::Testlib => NOTHING.into(),
        Protocol::Icpc => run.output(problem),
    };
    objection(problem, &job, &job.run(&stdin)?, run)
}

/// What a checker or an interactor that has ended has against the solution.
pub fn objection(
    problem: &Problem,
    job: &Job,
    report: &Report,
    run: &Run,
) -> Result<Option<String>> {
    let fault: Option<fault::Fault> = fault::of(job, report);
    let has_raised = || {
        job.program.is_foreign
            && String::from_utf8_lossy(&files::tail(&job.stderr(), TRACEBACK_BYTES))
                .contains(TRACEBACK)
    };
    let is_within_limits: bool =
        fault.as_ref().is_none_or(|fault| fault.verdict == Verdict::RuntimeError);
    let finding: &str =
        match (problem.settings.protocol, report.ending.status.code().filter(|_| is_within_limits))
        {
            (Protocol::Testlib, Some(0)) | (Protocol::Icpc, Some(ICPC_ACCEPTED)) => {
                return Ok(None)
            }
            (Protocol::Icpc, Some(ICPC_WRONG)) => "says",
            (Protocol::Testlib, Some(TESTLIB_WRONG)) if !has_raised() => "says",
            (Protocol::Testlib, Some(code)) if TESTLIB_FORMAT.contains(&code) => {
                "finds the format wrong"
            }
            (Protocol::Testlib, Some(TESTLIB_POINTS)) => {
                return Err(blame(problem, job, "gave points, which cannot be judged here"))
            }
            _ => {
                let rule = format!("{ICPC_ACCEPTED} accepts and {ICPC_WRONG} rejects");
                let unruled = format!("ended with exit status 0, where {rule}");
                return Err(blame(problem, job, &fault.map_or(unruled, |fault| fault.text)));
            }
        };
    let places: [PathBuf; 2] = [feedback(run).join("judgemessage.txt"), job.stderr()];
    let message: &Path = places.iter().find(|place| files::size(place) > 0).unwrap_or(&places[1]);
    Ok(Some(format!(
        "The {} {finding}: {}",
        job.program.role,
        report::last_words(message, &job.program.map)
    )))
}
