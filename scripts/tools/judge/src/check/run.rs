//! `run`: builds a problem, runs its cases, and tells the script of each in three lines: the file
//! that holds its output, the file that it should equal, and what to print if it does.

use super::options::chosen_cases;
use super::record::{Built, Record};
use super::session::Session;
use crate::base::console::say;
use crate::base::error::{fail, Error, Result, Status, AT_FAULT, SUCCESS};
use crate::base::files;
use crate::base::stop;
use crate::base::workspace::shown;
use crate::build::rustc::Rustc;
use crate::build::solution::{self, Pasted};
use crate::create::template;
use crate::judging::schedule::{self, Schedule};
use crate::judging::trial::Trial;
use crate::judging::verdict::Verdict;
use crate::judging::{generated, submit};
use crate::problem::cases::{self, Case};
use crate::problem::{settings, Problem};

use std::path::Path;

/// So many passes that wrote to stderr have it shown.
const SHOWN_STDERRS: usize = 3;

pub fn run(session: &Session, name: &str) -> Result<Status> {
    files::remove(&session.file(""));
    files::remove(&super::rule::kept_outputs(name));
    // Whatever becomes of this run, and however it ends, only its pass can bring the file back.
    if session.options.case.is_none() {
        submit::withdraw(name);
    }
    let problem = session.options.load(name)?;
    settings::warn_if_misplaced(&problem.package);
    if template::is_untouched(&problem)
        && (session.options.is_contest || !cases::list(&problem)?.is_empty())
    {
        submit::withdraw(name);
        return files::write(&session.file("not-started"), "").map(|()| AT_FAULT);
    }
    match prepare(session, &problem) {
        Ok((trial, cases)) => run_cases(session, &trial, &cases).map(|()| SUCCESS),
        Err(Error::Compile(said)) => {
            if session.options.case.is_some() {
                submit::withdraw(name);
            }
            files::write(&session.file("compile-error"), said).map(|()| AT_FAULT)
        }
        Err(other) => Err(other),
    }
}

fn prepare<'a>(session: &Session, problem: &'a Problem) -> Result<(Trial<'a>, Vec<Case>)> {
    let options = &session.options;
    let conditions: String = submit::conditions(problem)?;
    let mut cases: Vec<Case> = cases::list(problem)?;
    if let Some(name) = &options.case {
        cases = chosen_cases(problem, name)?;
    }

    let of_judge: Rustc = options.compiler(problem);
    // Once is enough for a whole contest.
    let told = session
        .work
        .join(format!("told-{}", compare::checksum(format!("{:?}", of_judge.untried).as_bytes())));
    if of_judge.untried.is_some() && !told.exists() {
        of_judge.tell_if_untried();
        files::write(&told, "")?;
    }
    let rustc: Rustc = if options.is_debug { of_judge.with_checks() } else { of_judge.clone() };
    let pasted: Pasted = submit::latest(problem, options.prunes, &rustc)?;
    let compiled = solution::compile(problem, &pasted, &rustc)?;
    let warnings: String = solution::own_warnings(problem, &compiled).join("\n");
    let mut trial = Trial::new(problem, compiled.program)?;
    // A case that cannot be made still counts, so the others are judged and the run fails.
    let case_count: usize = cases.len();
    cases.retain_mut(|case| generated::prepare(case).map_err(Error::report).is_ok());
    stop::check()?;
    if cases.iter().filter_map(|case| case.generated.as_ref()).any(|made| made.checks_overflow) {
        trial.checked = Some(solution::compile(problem, &pasted, &of_judge.with_checks())?.program);
    }
    if case_count == 0 {
        let first: String = shown(&problem.fixtures().join("sample-1.in"));
        match trial.interactor {
            Some(_) => fail!(
                "{} compiles, but has no fixtures; fill in its interactor, and write a case for \
                 that in {first}",
                problem.name
            ),
            None => fail!(
                "{} compiles, but has no fixtures; add {first} and sample-1.out",
                problem.name
            ),
        }
    }
    let edition: String = rustc.edition_for(&pasted.bundle).into();
    let (text, map) = (pasted.bundle.text, trial.solution.map.clone());
    Built { text, map, edition, stamp: pasted.stamp, conditions, case_count, warnings }
        .save(session)?;
    Ok((trial, cases))
}

fn run_cases(session: &Session, trial: &Trial, cases: &[Case]) -> Result<()> {
    let schedule: Schedule<Result<Record>> = Schedule {
        count: cases.len(),
        jobs: schedule::jobs(trial.problem, session.options.jobs, false),
        run: &|index| run_case(trial, &cases[index], &session.run_folder(index)),
        is_doubtful: &|result| match result {
            Ok(record) => {
                schedule::may_be_a_neighbours_doing(record.outcome.verdict, &record.outcome.reason)
            }
            Err(error) => matches!(error, Error::Helper(_)),
        },
    };
    let mut noted: usize = 0;
    schedule.in_order(&mut |result| {
        let mut record: Record = result?;
        if !session.options.is_brief()
            && noted < SHOWN_STDERRS
            && files::size(&record.run.stderr()) > 0
        {
            record.shows_stderr = true;
            noted += 1;
        }
        record.save()?;
        announce(session, trial.problem, &record);
        stop::check().map(|()| true)
    })
}

pub fn run_case(trial: &Trial, case: &Case, folder: &Path) -> Result<Record> {
    let (run, outcome) = trial.run_case(case, folder)?;
    Ok(Record { case: case.clone(), run, outcome, shows_stderr: false })
}

/// With no file to equal, the script asks `rule`.
fn announce(session: &Session, problem: &Problem, record: &Record) {
    let is_for_cmp: bool = record.outcome.verdict.is_none() && !record.shows_stderr;
    let expected = record.case.expected().filter(|_| is_for_cmp).unwrap_or_default();
    let line: String =
        super::rule::verdict_line(session, problem, record, Verdict::Accepted).unwrap_or_default();
    say!("{}\n{}\n{line}", record.run.output(problem).display(), expected.display());
}
