//! How a checker or an interactor is called, and what its ending says.

use super::case_folder::CaseFolder;
use super::helpers::blame;
use super::report;
use super::verdict::{Outcome, Verdict};
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::build::program::Program;
use crate::problem::settings::Protocol;
use crate::problem::Problem;
use crate::runner::bounds::Bounds;
use crate::runner::ending::Ending;
use crate::runner::job::{Job, NOTHING};
use std::path::{Path, PathBuf};

const ICPC_ACCEPTED: i32 = 42;
const ICPC_WRONG: i32 = 43;
const TESTLIB_WRONG: i32 = 1;
const TESTLIB_FORMAT: [i32; 3] = [2, 4, 8];
/// It blames itself, the input or the answer.
const TESTLIB_FAIL: i32 = 3;
const TESTLIB_POINTS: i32 = 7;
/// testlib says this for a part of the points, and ends with that part as its status, even with 0.
const TESTLIB_PART: &str = "partially correct (";
/// Python ends with the status of a wrong answer after printing this.
const TRACEBACK: &str = "Traceback (most recent call last):";
const INSPECTED_BYTES: u64 = 1 << 14;

/// The job of a checker or an interactor.
pub fn call<'a>(
    problem: &Problem,
    helper: &'a Program,
    case: &'a CaseFolder,
    answer: &Path,
) -> Result<Job<'a>> {
    let job = Job::new(helper, Bounds::of_helper(problem), case.path());
    let job = match problem.settings.protocol {
        Protocol::Testlib => job.with(&[&case.input(), &case.output(), answer]),
        Protocol::Icpc => {
            let feedback = feedback(&job);
            files::remove(&feedback);
            files::make_folder(&feedback)?;
            job.with(&[&case.input(), answer, &feedback])
        }
    };
    Ok(job.with(&problem.settings.checker_args))
}

fn feedback(job: &Job) -> PathBuf {
    job.folder.join("feedback/")
}

/// Gives `outcome` the checker's verdict.
///
/// A case with no answer gets an empty one. A checker that does not accept then may only have missed
/// the answer, so it is asked again with the output as the answer too. What it rejects even so is
/// wrong. What it accepts only so has not been judged.
pub fn check(
    problem: &Problem,
    checker: &Program,
    case: &CaseFolder,
    outcome: &mut Outcome,
) -> Result<()> {
    let ask = |answer: &Path| -> Result<(Job, Ending)> {
        let job = call(problem, checker, case, answer)?;
        let (ending, _) = match problem.settings.protocol {
            Protocol::Testlib => job.run(Path::new(NOTHING))?,
            Protocol::Icpc => job.run(&case.output())?,
        };
        Ok((job, ending))
    };
    let (job, ending) = ask(&case.expected_or_empty()?)?;
    let (mut finding, mut pass) = (objection(problem, &job, ending), Verdict::Accepted);
    if !case.has_answer && !matches!(finding, Ok(None)) {
        let without_answer = message(&job);
        let (job, ending) = ask(&case.output())?;
        (finding, pass) = (objection(problem, &job, ending), Verdict::Ran);
        // It reads the answer first, and so blames that. A fault of the input's would be the same twice.
        if ending == Ending::Exited(TESTLIB_FAIL) && message(&job) != without_answer {
            finding = Ok(Some(format!("The checker says: {}", message(&job))));
        }
    }
    match finding? {
        Some(objection) => outcome.reject(objection),
        None => outcome.verdict = Some(pass),
    }
    Ok(())
}

/// What a checker or an interactor that has ended has against the solution.
pub fn objection(problem: &Problem, job: &Job, ending: Ending) -> Result<Option<String>> {
    let said = files::tail(&job.stderr(), INSPECTED_BYTES);
    let said = String::from_utf8_lossy(&said);
    let has_raised = job.program.is_foreign && said.contains(TRACEBACK);
    let is_partial = said.lines().any(|line| line.starts_with(TESTLIB_PART));
    let Ending::Exited(status) = ending else {
        return Err(broke_down(problem, job, ending));
    };
    let finding = match (problem.settings.protocol, status) {
        (Protocol::Testlib, _) if is_partial => "does not give all the points",
        (Protocol::Testlib, 0) | (Protocol::Icpc, ICPC_ACCEPTED) => return Ok(None),
        (Protocol::Icpc, ICPC_WRONG) => "says",
        (Protocol::Testlib, TESTLIB_WRONG) if !has_raised => "says",
        (Protocol::Testlib, _) if TESTLIB_FORMAT.contains(&status) => "finds the format wrong",
        _ => return Err(broke_down(problem, job, ending)),
    };
    Ok(Some(format!("The {} {finding}: {}", job.program.role, message(job))))
}

fn broke_down(problem: &Problem, job: &Job, ending: Ending) -> Error {
    let fault = match (problem.settings.protocol, ending) {
        (Protocol::Testlib, Ending::Exited(TESTLIB_POINTS)) => {
            "gave points, which cannot be judged here".into()
        }
        (Protocol::Icpc, Ending::WELL) => format!(
            "ended with exit status 0, where {ICPC_ACCEPTED} accepts and {ICPC_WRONG} rejects"
        ),
        _ => ending.describe(&job.bounds),
    };
    blame(problem, job, &fault)
}

fn message(job: &Job) -> String {
    let for_the_judge = feedback(job).join("judgemessage.txt");
    let file = if files::size(&for_the_judge) > 0 { for_the_judge } else { job.stderr() };
    report::last_words(&file, &job.program.map)
}
