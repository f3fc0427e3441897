//! `stress.sh`: looks for an input on which the solution is wrong, shrinks it and saves it.

mod full;
mod generator;
mod growth;
mod passes;
mod saving;
mod shrink;
mod small;
mod tape;
mod tester;

use judge::base::arguments::Arguments;
use judge::base::console::{indented, say};
use judge::base::error::{Error, Result, Status, AT_FAULT, SUCCESS};
use judge::base::staging::Scratch;
use judge::base::workspace::wrong_call;
use judge::judging::submit;
use judge::judging::verdict::Verdict;
use judge::problem::find;
use manifest::Sources;
use std::hash::{BuildHasher, RandomState};
use std::process::ExitCode;

const DEFAULT_CASES: u64 = 1000;
const MAX_CASES: u64 = 999_999_999;
/// A seed of our choosing is short enough to type again.
const FRESH_SEEDS: u64 = 1_000_000;
/// Always the same, so that full-size inputs come from the cache.
const FULL_SEED: u64 = 1;

fn main() -> ExitCode {
    judge::start(stress)
}

fn stress(mut arguments: Arguments) -> Result<Status> {
    let count = arguments.number("--cases", 1..=MAX_CASES)?;
    let seed = arguments.number("--seed", 0..=u64::MAX)?;
    let site = arguments.value("--site")?;
    let is_full = arguments.flag("--full");
    if is_full && count.is_some() {
        return Err(wrong_call("--full tries each shape once, so it does not go with --cases"));
    }
    let name = find::by_argument(&arguments.one_problem()?)?;
    let (problem, work) =
        (submit::open(&name, site.as_deref(), &Sources::default())?, Scratch::new()?);
    let searched = if is_full {
        full::search(&problem, &work, seed.unwrap_or(FULL_SEED))
    } else {
        let seed = seed.unwrap_or(RandomState::new().hash_one(()) % FRESH_SEEDS);
        small::search(&problem, &work, seed, count.unwrap_or(DEFAULT_CASES))
    };
    let (passed, failed) = match searched {
        Err(Error::Compile(said)) => {
            say!("{} {name}\n{}", Verdict::CompileError.painted(), indented(&said, 4));
            (0, 1)
        }
        counts => counts?,
    };
    say!("{passed} passed, {failed} failed");
    if failed == 0 {
        return Ok(SUCCESS);
    }
    // A check may have passed since the failure was found, without the new case.
    submit::reject(&problem).map(|()| AT_FAULT)
}
