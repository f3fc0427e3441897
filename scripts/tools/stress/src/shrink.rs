//! Shrinking a failure. `passes` proposes simpler draws, the generator turns them into inputs, and
//! the judge has the last word.

use crate::passes::{self, Search};
use crate::tape::{self, Tape};
use crate::tester::{Tester, Tried};
use judge::base::error::{Error, Result};
use judge::base::{console, files};
use judge::judging::helpers;
use judge::runner::job::NOTHING;
use std::collections::HashSet;
use std::path::Path;
use std::time::{Duration, Instant};

/// Shrinking a time-out costs the time limit at each step, so it needs an end.
const PATIENCE: Duration = Duration::from_secs(20);
const PROGRESS_EVERY: usize = 200;
/// The file in which the generator records its draws.
const RECORD: &str = "record";

struct Shrinker<'a> {
    tester: &'a Tester<'a>,
    best: Tape,
    failure: Tried,
    /// Fingerprints of the candidates so far.
    tried: HashSet<u64>,
    started: Instant,
    /// The first helper's fault, whose input was skipped.
    skipped: Option<String>,
    /// What ended the search early.
    error: Option<Error>,
}

/// The simplest failure that was found, and a few words on how that went.
pub fn shrink(tester: &Tester, failure: Tried, seed: u64, case: u64) -> Result<(Tried, String)> {
    if tester.generator.is_foreign {
        return Ok((failure, "not shrunk: only a generator in Rust can be".into()));
    }
    let Some(first) = draws_of(tester, &failure, seed, case) else {
        let why = "not shrunk: the generator must take all its randomness from draw::run";
        return Ok((failure, why.into()));
    };
    console::progress(&format!("shrinking case {case}"));
    let first_bytes = files::size(&failure.input);
    let (best, tried, started) = (first.clone(), HashSet::new(), Instant::now());
    let mut shrinker =
        Shrinker { tester, best, failure, tried, started, skipped: None, error: None };
    passes::shrink(&mut shrinker);
    if let Some(error) = shrinker.error.take() {
        return Err(error);
    } else if let Some(fault) = &shrinker.skipped {
        console::warn(&format!("{fault}, on a smaller input, which was skipped"));
    }
    let last_bytes = files::size(&shrinker.failure.input);
    let mut words =
        if shrinker.is_over() { "shrunk until time ran out" } else { "shrunk" }.to_string();
    if shrinker.best.offsets == first.offsets {
        words = "for which no simpler input was found".into();
    } else if last_bytes < first_bytes {
        words += &format!(" from {first_bytes} to {last_bytes} bytes");
    }
    Ok((shrinker.failure, words))
}

/// `None` unless the generator makes the same input again.
fn draws_of(tester: &Tester, failure: &Tried, seed: u64, case: u64) -> Option<Tape> {
    let arguments = [&*seed.to_string(), &case.to_string(), &tester.fresh_file(RECORD)];
    let (problem, nothing) = (tester.trial.problem, Path::new(NOTHING));
    let again = helpers::run(problem, &tester.generator, &arguments, nothing, tester.work).ok()?;
    if !files::are_equal(&again, &failure.input) {
        return None;
    }
    read_tape(tester)
}

fn read_tape(tester: &Tester) -> Option<Tape> {
    Tape::parse(&files::read_text(&tester.work.join(RECORD)).ok()?)
}

impl Shrinker<'_> {
    fn replay(&self, offsets: &[i128]) -> Result<Tried> {
        let lines: Vec<String> = offsets.iter().map(i128::to_string).collect();
        let candidate = self.tester.fresh_file("candidate");
        files::write(Path::new(&candidate), lines.join("\n"))?;
        self.tester.try_input(&["--replay".into(), candidate, self.tester.fresh_file(RECORD)])
    }
}

impl Search for Shrinker<'_> {
    fn best(&self) -> &Tape {
        &self.best
    }

    fn is_over(&self) -> bool {
        self.error.is_some() || self.started.elapsed() > PATIENCE
    }

    fn attempt(&mut self, offsets: Vec<i128>) -> bool {
        if self.is_over() || !self.tried.insert(tape::fingerprint(&offsets)) {
            return false;
        }
        if self.tried.len() % PROGRESS_EVERY == 0 {
            console::progress(&format!("shrinking: {} inputs tried", self.tried.len()));
        }
        match self.replay(&offsets) {
            Ok(tried) if tried.outcome.has_failed() => match read_tape(self.tester) {
                Some(tape) if tape.complexity() < self.best.complexity() => {
                    (self.best, self.failure) = (tape, tried);
                    return true;
                }
                _ => {}
            },
            Ok(_) => {}
            Err(Error::Helper { fault, .. }) => _ = self.skipped.get_or_insert(fault),
            Err(error) => self.error = Some(error),
        }
        false
    }
}
