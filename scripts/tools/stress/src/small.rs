//! Plain `stress.sh`: many small inputs, with overflow checks on.

use crate::tester::{Tester, Tried};
use crate::{generator, saving, shrink};
use judge::base::console::{self, indented, say};
use judge::base::error::Result;
use judge::base::staging::Contents;
use judge::judging::schedule::{self, Schedule};
use judge::judging::submit;
use judge::judging::verdict::Verdict;
use judge::problem::Problem;
use std::collections::HashSet;
use std::path::Path;

const PROGRESS_EVERY: u64 = 200;
/// The first cases are the smallest, so a few of them may well be the same.
const ENOUGH_TO_DIFFER: u64 = 20;
/// More different inputs than this are not counted.
const MOST_COUNTED: usize = 1_000_000;

/// The numbers of inputs that passed and failed.
pub fn search(problem: &Problem, work: &Path, seed: u64, count: u64) -> Result<(u64, u64)> {
    let tester = Tester::new(problem, work)?;
    let place = |case: u64| format!("case {case} of seed {seed}");
    let schedule = Schedule {
        count: count as usize,
        jobs: schedule::jobs(problem, None, true),
        run: &|index| {
            let case = index as u64 + 1;
            let tried = tester.try_input(&generator::arguments(&tester.generator, seed, case));
            tried.map_err(|error| error.placed(&format!("in {}", place(case)), &[]))
        },
        is_doubtful: &|tried: &Tried| tried.outcome.is_doubtful(),
    };
    let (mut inputs, mut unjudged, mut passed, mut failure) = (HashSet::new(), 0, 0, None);
    schedule.in_order(&mut |_, tried| {
        if passed % PROGRESS_EVERY == 0 {
            console::progress(&format!("seed {seed}: {passed} of {count} cases"));
        }
        if tried.outcome.has_failed() {
            failure = Some(tried);
            return Ok(false);
        } else if inputs.len() < MOST_COUNTED {
            inputs.insert(tried.input_hash()?);
        }
        unjudged += u64::from(tried.outcome.verdict == Some(Verdict::Ran));
        passed += 1;
        Ok(true)
    })?;
    console::end_progress();
    if let Some(failure) = failure {
        submit::reject(problem)?;
        let (failure, shrinking) = shrink::shrink(&tester, failure, seed, passed + 1)?;
        report(&tester, failure, &format!("{}, {shrinking}", place(passed + 1)))?;
        return Ok((passed, 1));
    } else if inputs.len() == 1 && count >= ENOUGH_TO_DIFFER {
        return Err(generator::always_the_same(problem));
    }
    let verdict = if unjudged == count { Verdict::Ran } else { Verdict::Accepted };
    let (word, different) = (verdict.painted(), inputs.len());
    say!(
        "{word} {}: no failure in {count} cases of seed {seed}, {different} of them different",
        problem.name
    );
    if unjudged > 0 {
        say!("    For {unjudged} of them the checker needs an answer; write a brute force to give it one.");
    }
    Ok((count, 0))
}

fn report(tester: &Tester, failure: Tried, story: &str) -> Result<()> {
    let (problem, explanation) = (tester.trial.problem, tester.explain(&failure)?);
    console::end_progress();
    let word = failure.outcome.verdict.expect("a failure has a verdict").painted();
    say!("{word} {}: {story}\n{}", problem.name, indented(&explanation, 4));
    let mut draft = vec![("in", Contents::CopyOf(failure.input))];
    draft.extend(failure.answer.map(|answer| ("out", Contents::CopyOf(answer))));
    let telling = draft.len();
    saving::save(problem, "stress", draft, telling, &["--debug"])
}
