//! `stress.sh`: looks for an input on which the solution is wrong, shrinks it and saves it.

mod full;
mod growth;
mod passes;
mod shrink;
mod tape;
mod tester;

use crate::base::arguments::Arguments;
use crate::base::console::{self, indented, say};
use crate::base::error::{Error, Result, Status, AT_FAULT, SUCCESS};
use crate::base::files::{Contents, Scratch};
use crate::base::workspace::{command_line, shown, wrong_call};
use crate::judging::schedule::{self, Schedule};
use crate::judging::submit;
use crate::judging::trial::placed;
use crate::judging::verdict::Verdict;
use crate::problem::cases::{self, Draft};
use crate::problem::{find, Problem};
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use tester::{Failure, Tester};

const DEFAULT_CASES: u64 = 1000;
const MAX_CASES: u64 = 999_999_999;
/// A seed of our choosing is short enough to type again.
const FRESH_SEEDS: u64 = 1_000_000;
/// Always the same, so that full-size inputs come from the cache.
const FULL_SEED: u64 = 1;
const PROGRESS_EVERY: u64 = 200;

pub fn main(mut arguments: Arguments) -> Result<Status> {
    let count: Option<u64> = arguments.number("--cases", 1..=MAX_CASES)?;
    let seed: Option<u64> = arguments.number("--seed", 0..=u64::MAX)?;
    let site: Option<String> = arguments.value("--site")?;
    let is_full: bool = arguments.flag("--full");
    if is_full && count.is_some() {
        return Err(wrong_call("--full tries each shape once, so it does not go with --cases"));
    }
    let problem =
        Problem::load_for(&find::by_argument(&arguments.one_problem()?)?, site.as_deref())?;
    let work = Scratch::new()?;
    let searched: Result<(u64, u64)> = if is_full {
        full::search(&problem, &work, seed.unwrap_or(FULL_SEED))
    } else {
        let seed: u64 = seed.unwrap_or(RandomState::new().hash_one(()) % FRESH_SEEDS);
        Tester::new(&problem, &work)
            .and_then(|tester| search(&tester, seed, count.unwrap_or(DEFAULT_CASES)))
    };
    let (passed, failed): (u64, u64) = match searched {
        Err(Error::Compile(said)) => {
            submit::withdraw(&problem.name);
            say!("{} {}\n{}", painted(Verdict::CompileError), problem.name, indented(&said, 4));
            (0, 1)
        }
        counts => counts?,
    };
    say!("{passed} passed, {failed} failed");
    Ok(if failed == 0 { SUCCESS } else { AT_FAULT })
}

fn painted(verdict: Verdict) -> String {
    console::end_progress();
    verdict.padded(console::stdout_wants_colour())
}

/// The numbers of inputs that passed and failed.
fn search(tester: &Tester, seed: u64, count: u64) -> Result<(u64, u64)> {
    let problem: &Problem = tester.trial.problem;
    let schedule: Schedule<Result<Option<Failure>>> = Schedule {
        count: count as usize,
        jobs: schedule::jobs(problem, None, true),
        run: &|index| tester.try_case(seed, index as u64 + 1),
        is_doubtful: &|tried| match tried {
            Ok(failure) => failure.as_ref().is_some_and(|failure| {
                schedule::may_be_a_neighbours_doing(Some(failure.verdict), &failure.report)
            }),
            Err(error) => matches!(error, Error::Helper(_)),
        },
    };
    let place = |case: u64| format!("case {case} of seed {seed}");
    let (mut case, mut failure): (u64, Option<Failure>) = (0, None);
    schedule.in_order(&mut |tried| {
        if case % PROGRESS_EVERY == 0 {
            console::progress(&format!("seed {seed}: {case} of {count} cases"));
        }
        case += 1;
        failure = tried.map_err(|error| placed(error, &format!("in {}", place(case)), &[]))?;
        Ok(failure.is_none())
    })?;
    let Some(failure) = failure else {
        say!(
            "{} {}: no difference in {count} cases of seed {seed}",
            painted(Verdict::Accepted),
            problem.name
        );
        return Ok((count, 0));
    };
    submit::withdraw_failed(&problem.name, &tester.pasted.stamp);
    let (failure, shrinking) = shrink::shrink(tester, failure, seed, case)?;
    say!("{} {}: {}, {shrinking}", painted(failure.verdict), problem.name, place(case));
    say!("{}", indented(&failure.report, 4));
    save(problem, "stress", draft_of(failure), &["--debug"])?;
    // A check may have passed meanwhile, without the new case.
    submit::withdraw_failed(&problem.name, &tester.pasted.stamp);
    Ok((case - 1, 1))
}

fn draft_of(failure: Failure) -> Draft {
    let answer = failure.answer.map(|answer| ("out", Contents::Bytes(answer)));
    [("in", Contents::Bytes(failure.input))].into_iter().chain(answer).collect()
}

/// Makes a fixture of a failure, unless there is one already, and says how to run it again.
fn save(problem: &Problem, prefix: &str, draft: Draft, options: &[&str]) -> Result<()> {
    let (own, kind) = (problem.fixtures(), draft[0].0);
    let mut known: Option<(PathBuf, String)> = None;
    for folder in problem.lineage().map(Problem::fixtures) {
        known = known.or(cases::find(&folder, &draft)?.map(|name| (folder, name)));
    }
    let (outcome, (folder, name)) = match known {
        Some(place) => ("it is already", place),
        None => ("saved as", (own.clone(), cases::add(&own, prefix, draft)?)),
    };
    say!("    {outcome} {}", shown(&folder.join(format!("{name}.{kind}"))));
    let site: Vec<&str> = problem.site.iter().flat_map(|site| ["--site", &site.name]).collect();
    say!(
        "    rerun: {}",
        command_line("check.sh", &[&[&problem.name, "--case", &name], options, &site].concat())
    );
    Ok(())
}
