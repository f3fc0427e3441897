//! Giving one case its verdict, in two steps: running it, and comparing its output. check.sh has
//! `cmp` try between them.

use super::fault::{self, Fault};
use super::report;
use super::run::Run;
use super::verdict::Verdict;
use crate::base::console::indented;
use crate::base::error::{Error, Result};
use crate::base::files::{self, About, MIB};
use crate::base::sys::Usage;
use crate::base::workspace::shown;
use crate::build::helper::Helper;
use crate::build::Program;
use crate::problem::cases::Case;
use crate::problem::Problem;
use crate::runner::conversation::{self, Talk};
use crate::runner::job::{Job, Report, NOTHING};
use crate::runner::supervise::Stop;
use compare::Rules;
use std::fs::File;
use std::path::{Path, PathBuf};

const DEADLOCK: &str = "Deadlock: the solution and the interactor each waited for the other.\n\
    Call out.flush() after writing a line, before reading the reply.";

#[derive(Clone, Default)]
pub struct Outcome {
    /// `None` while the output is still to be compared with the answer.
    pub verdict: Option<Verdict>,
    pub reason: String,
    pub usage: Usage,
}

/// A solution, and the helpers that judge it.
#[derive(Clone)]
pub struct Trial<'a> {
    pub problem: &'a Problem,
    pub solution: Program,
    pub checker: Option<Program>,
    pub interactor: Option<Program>,
}

impl Outcome {
    pub fn is_accepted(&self) -> bool {
        self.verdict == Some(Verdict::Accepted)
    }

    fn fail(&mut self, verdict: Verdict, reason: String) {
        (self.verdict, self.reason) = (Some(verdict), reason);
    }

    /// Compares the output if that is still to do, and gives the verdict.
    pub fn settle(&mut self, problem: &Problem, run: &Run) -> Result<Verdict> {
        if self.verdict.is_none() {
            match difference(
                &problem.settings.comparison,
                run.answer_or_nothing(),
                &run.output(problem),
            )? {
                Some(explanation) => self.fail(Verdict::WrongAnswer, explanation),
                None => self.verdict = Some(Verdict::Accepted),
            }
        }
        if !self.is_accepted() {
            files::require_room(&run.folder, MIB)?;
        }
        Ok(self.verdict.expect("it has just been given"))
    }
}

fn difference(rules: &Rules, answer: &Path, output: &Path) -> Result<Option<String>> {
    let (mut expected, mut found) =
        (File::open(answer).about(answer)?, File::open(output).about(output)?);
    let difference = rules.first_difference(&mut expected, &mut found).about(answer)?;
    difference.map(|place| compare::explain(rules, answer, output, place)).transpose().about(answer)
}

impl<'a> Trial<'a> {
    pub fn new(problem: &'a Problem, solution: Program) -> Result<Trial<'a>> {
        let (checker, interactor) =
            (Helper::Checker.build(problem)?, Helper::Interactor.build(problem)?);
        Ok(Trial { problem, solution, checker, interactor })
    }

    /// Both steps.
    pub fn judge(&self, run: &Run) -> Result<Outcome> {
        let mut outcome: Outcome = self.run(run)?;
        outcome.settle(self.problem, run).map(|_| outcome)
    }

    /// The first step, for a stored case.
    pub fn run_case(&self, case: &Case, folder: &Path) -> Result<(Run, Outcome)> {
        let run = Run::of(case, folder)?;
        let place = |error: Error| {
            placed(error, &format!("on {}", shown(&case.source)), &run.oddities(self.problem, case))
        };
        let outcome: Outcome = self.run(&run).map_err(place)?;
        Ok((run, outcome))
    }

    /// Runs the solution, and its interactor and checker. A helper's own fault is an `Error::Helper`.
    pub fn run(&self, run: &Run) -> Result<Outcome> {
        let solution = Job::new(&self.solution, self.problem.settings.limits, &run.folder);
        let mut outcome: Outcome = match &self.interactor {
            Some(interactor) => self.converse(&solution, interactor, run)?,
            None => self.run_alone(&solution, run)?,
        };
        let output: PathBuf = run.output(self.problem);
        if outcome.verdict.is_some() {
            return Ok(outcome);
        } else if let Some(checker) = &self.checker {
            let job: Job =
                self.helper_job(checker, run).with(&[&run.input, &output, run.answer_or_nothing()]);
            match self.objection(&job, &job.run(Path::new(NOTHING))?)? {
                Some(objection) => outcome.fail(Verdict::WrongAnswer, objection),
                None => outcome.verdict = Some(Verdict::Accepted),
            }
        } else if self.interactor.is_some()
            && (files::size(&output) == 0 || files::size(run.answer_or_nothing()) == 0)
        {
            // Only an interactor that passes the answers on leaves something to compare.
            outcome.verdict = Some(Verdict::Accepted);
        }
        Ok(outcome)
    }

    fn run_alone(&self, solution: &Job, run: &Run) -> Result<Outcome> {
        let mut report: Report = solution.run(run.offer_input(self.problem)?)?;
        let missing: Option<String> = run.collect_output(self.problem)?;
        report.stdout_bytes = report.stdout_bytes.max(files::size(&run.stdout()));
        let mut outcome: Outcome = outcome_of(solution, &report);
        if let Some(reason) = missing.filter(|_| outcome.verdict.is_none()) {
            outcome.fail(Verdict::WrongAnswer, reason);
        }
        Ok(outcome)
    }

    fn helper_job<'b>(&self, helper: &'b Program, run: &'b Run) -> Job<'b> {
        Job::new(helper, self.problem.settings.limits.for_helpers(), &run.folder)
    }

    fn converse(&self, solution: &Job, interactor: &Program, run: &Run) -> Result<Outcome> {
        let output: PathBuf = run.output(self.problem);
        files::write(&output, "")?;
        let interactor: Job =
            self.helper_job(interactor, run).with(&[&run.input, &output, run.answer_or_nothing()]);
        let talk: Talk = conversation::run(solution, &interactor)?;
        let mut outcome: Outcome = outcome_of(solution, &talk.solution);
        let was_waiting = |report: &Report| report.ending.stop == Some(Stop::Waiting);
        if was_waiting(&talk.solution) && was_waiting(&talk.interactor) {
            outcome.reason = DEADLOCK.into();
            return Ok(outcome);
        }
        let objection: Result<Option<String>> = self.objection(&interactor, &talk.interactor);
        if outcome.verdict.is_none() || was_waiting(&talk.solution) || talk.interactor_left_first {
            // Whatever befell the solution came later, and may be only a consequence.
            if let Some(objection) = objection? {
                let is_news: bool = outcome.verdict.is_some() && !report::ran_out_of_input(run);
                let afterwards: String =
                    if is_news { format!("\n{}", outcome.reason) } else { String::new() };
                outcome.fail(Verdict::WrongAnswer, objection + &afterwards);
            }
        } else if let Ok(Some(objection)) = objection {
            outcome.reason += &format!("\n{objection}");
        }
        Ok(outcome)
    }

    /// What a checker or an interactor has against the solution, by testlib's convention.
    fn objection(&self, job: &Job, report: &Report) -> Result<Option<String>> {
        let Some(fault) = fault::of(job, report) else {
            return Ok(None);
        };
        let finding: &str = match report.ending.status.code() {
            _ if fault.verdict != Verdict::RuntimeError => {
                return Err(blame(self.problem, job, &fault))
            }
            Some(1) => "says",
            Some(2) => "finds the format wrong",
            _ => return Err(blame(self.problem, job, &fault)),
        };
        let words: String = report::last_words(&job.stderr(), &job.program.map);
        Ok(Some(format!("The {} {finding}: {words}", job.program.role)))
    }
}

fn outcome_of(job: &Job, report: &Report) -> Outcome {
    let mut outcome = Outcome { usage: report.ending.usage, ..Outcome::default() };
    if let Some(fault) = fault::of(job, report) {
        outcome.fail(fault.verdict, format!("The solution {}.", fault.text));
    }
    outcome
}

/// Runs a generator or a brute force, and gives the file that holds its output.
pub fn run_helper(problem: &Problem, job: &Job, input: &Path) -> Result<PathBuf> {
    match fault::of(job, &job.run(input)?) {
        Some(fault) => Err(blame(problem, job, &fault)),
        None => Ok(job.stdout()),
    }
}

/// The error for a helper that broke down.
fn blame(problem: &Problem, job: &Job, fault: &Fault) -> Error {
    let stderr: Option<String> = report::stderr(&job.stderr(), &job.program.map);
    let stderr: String = stderr.map_or(String::new(), |text| format!("\n{}", indented(&text, 4)));
    let message = format!("the {} of {} {}{stderr}", job.program.role, problem.name, fault.text);
    files::require_room(job.folder, MIB).err().unwrap_or(Error::Helper(message))
}

/// Adds to a helper's fault on which input it happened, and further `details`.
pub fn placed(error: Error, place: &str, details: &[String]) -> Error {
    let Error::Helper(message) = error else {
        return error;
    };
    let mut lines: Vec<String> = message.lines().map(String::from).collect();
    lines[0] += &format!(", {place}");
    lines.extend(details.iter().map(|detail| indented(detail, 4)));
    Error::Helper(lines.join("\n"))
}
