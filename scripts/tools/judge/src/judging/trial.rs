//! Giving one case its verdict, in two steps: running it, and comparing its output. check.sh has
//! `cmp` try between them.

use super::report;
use super::run::Run;
use super::verdict::Verdict;
use super::{fault, protocol};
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
use crate::runner::job::{Job, Report};
use crate::runner::supervise::Stop;
use compare::Rules;
use std::fs::File;
use std::path::{Path, PathBuf};

pub const DEADLOCK: &str = "Deadlock: the solution and the interactor each waited for the other.\n\
    Call out.flush() after writing a line, before reading the reply.";

const RELAYED: &str = "What the interactor wrote to OUTPUT is not the .out. If it is only a log, \
    empty the .out, or add a checker.";
/// The usual stack on Linux.
const UNKNOWN_STACK: u64 = 8 * MIB;
/// Overflow checks may slow a solution down so many times.
const CHECKED_SLOWDOWN: u64 = 3;

#[derive(Clone, Default)]
pub struct Outcome {
    /// `None` while the output is still to be compared with the answer.
    pub verdict: Option<Verdict>,
    pub reason: String,
    pub usage: Usage,
    /// Whether it overflowed the stack that the site is taken to give.
    pub needs_more_stack: bool,
}

/// A solution, and the helpers that judge it.
#[derive(Clone)]
pub struct Trial<'a> {
    pub problem: &'a Problem,
    pub solution: Program,
    /// The same with overflow checks, where they are wanted too.
    pub checked: Option<Program>,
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
                Some(explanation) if problem.settings.interactor.is_some() => {
                    self.fail(Verdict::WrongAnswer, format!("{RELAYED}\n{explanation}"))
                }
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
        Ok(Trial { problem, solution, checked: None, checker, interactor })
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
        let mut outcome: Outcome = self.run(&run).map_err(place)?;
        if run.answer.is_none() && case.generated.as_ref().is_some_and(|made| made.checks_overflow)
        {
            self.check_overflow(&run, &mut outcome).map_err(place)?;
        }
        Ok((run, outcome))
    }

    /// Runs the solution, and its interactor and checker. A helper's own fault is an `Error::Helper`.
    ///
    /// It first gets only the stack that the site gives, and all its memory if that overflows. So a
    /// deep recursion is noticed at no cost to other solutions.
    pub fn run(&self, run: &Run) -> Result<Outcome> {
        let ample: Job = job_of_solution(self.problem, &self.solution, &run.folder);
        let scant = Job {
            stack_bytes: ample.stack_bytes.min(stack_of_site(self.problem)),
            ..ample.clone()
        };
        let mut outcome: Outcome = self.execute(&scant, run)?;
        if outcome.needs_more_stack && scant.stack_bytes < ample.stack_bytes {
            outcome = Outcome { needs_more_stack: true, ..self.execute(&ample, run)? };
        }
        if outcome.verdict.is_some() {
            return Ok(outcome);
        }
        let has_judge: bool = !run.is_unanswered(self.problem);
        // Of interactors, only one that passes the answers on leaves something to compare.
        let is_relayed =
            || run.is_output_written(self.problem) && files::size(run.answer_or_nothing()) > 0;
        match &self.checker {
            Some(checker) if has_judge => match protocol::check(self.problem, checker, run)? {
                Some(objection) => outcome.fail(Verdict::WrongAnswer, objection),
                None => outcome.verdict = Some(Verdict::Accepted),
            },
            _ if has_judge && (self.interactor.is_none() || is_relayed()) => {}
            _ => outcome.verdict = Some(Verdict::Accepted),
        }
        Ok(outcome)
    }

    /// Runs a pass again with overflow checks, and tells whether that has made it a failure.
    pub fn check_overflow(&self, run: &Run, outcome: &mut Outcome) -> Result<bool> {
        let Some(checked) = self.checked.as_ref().filter(|_| outcome.is_accepted()) else {
            return Ok(false);
        };
        let mut job: Job = job_of_solution(self.problem, checked, &run.folder);
        job.limits.time_ms *= CHECKED_SLOWDOWN;
        let again: Outcome = self.execute(&job, run)?;
        // The checks make stack frames larger, which is no fault of the solution's.
        let has_failed: bool = again.verdict == Some(Verdict::RuntimeError)
            && !again.reason.contains("stack overflow");
        if has_failed {
            outcome.fail(
                Verdict::RuntimeError,
                format!(
                    "{}\nIt fails so only with overflow checks \
                     on; a judge would go on with a wrong number.",
                    again.reason
                ),
            );
        }
        Ok(has_failed)
    }

    fn execute(&self, solution: &Job, run: &Run) -> Result<Outcome> {
        match &self.interactor {
            Some(interactor) => self.converse(solution, interactor, run),
            None => self.run_alone(solution, run),
        }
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

    fn converse(&self, solution: &Job, interactor: &Program, run: &Run) -> Result<Outcome> {
        run.offer_output(self.problem)?;
        let interactor: Job = protocol::call(self.problem, interactor, run)?;
        let talk: Talk = conversation::run(solution, &interactor)?;
        let mut outcome: Outcome = outcome_of(solution, &talk.solution);
        let was_waiting = |report: &Report| report.ending.stop == Some(Stop::Waiting);
        if was_waiting(&talk.solution) && was_waiting(&talk.interactor) {
            outcome.reason = DEADLOCK.into();
            return Ok(outcome);
        }
        let objection: Result<Option<String>> =
            protocol::objection(self.problem, &interactor, &talk.interactor, run);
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
}

/// The job of a solution, in the sandbox of its site.
pub fn job_of_solution<'a>(problem: &Problem, solution: &'a Program, folder: &'a Path) -> Job<'a> {
    let (limits, site) = (problem.settings.limits, problem.site.as_ref());
    Job {
        address_space_bytes: site
            .and_then(|site| site.address_space_extra_mb)
            .map(|extra| (limits.memory_mb + extra) * MIB),
        forbids_threads: site.is_some_and(|site| site.forbids_threads),
        ..Job::new(solution, limits, folder)
    }
}

pub fn stack_of_site(problem: &Problem) -> u64 {
    problem.site.as_ref().and_then(|site| site.stack_bytes).unwrap_or(UNKNOWN_STACK)
}

fn outcome_of(job: &Job, report: &Report) -> Outcome {
    let mut outcome = Outcome { usage: report.ending.usage, ..Outcome::default() };
    if let Some(fault) = fault::of(job, report) {
        outcome.fail(fault.verdict, format!("The solution {}.", fault.text));
        outcome.needs_more_stack = fault.may_lack_stack;
        if job.forbids_threads
            && report::last_words(&job.stderr(), &job.program.map).contains("spawn thread")
        {
            outcome.reason += " Its site allows no threads.";
        }
    }
    outcome
}

/// Runs a generator or a brute force, and gives the file that holds its output.
pub fn run_helper(problem: &Problem, job: &Job, input: &Path) -> Result<PathBuf> {
    match fault::of(job, &job.run(input)?) {
        Some(fault) => Err(blame(problem, job, &fault.text)),
        None => Ok(job.stdout()),
    }
}

/// The error for a helper that broke down.
pub fn blame(problem: &Problem, job: &Job, fault: &str) -> Error {
    let stderr: Option<String> = report::stderr(&job.stderr(), &job.program.map);
    let stderr: String = stderr.map_or(String::new(), |text| format!("\n{}", indented(&text, 4)));
    let message = format!("the {} of {} {fault}{stderr}", job.program.role, problem.name);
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
