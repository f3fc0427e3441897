//! Shrinking a failure. `passes` proposes simpler draws, the generator turns them into inputs, and
//! the judge has the last word.

use super::passes::{self, Search};
use super::tape::{self, Tape};
use super::tester::{Failure, Tester};
use super::PROGRESS_EVERY;
use crate::base::error::{Error, Result};
use crate::base::{console, files};
use std::collections::HashSet;
use std::time::{Duration, Instant};

/// Shrinking a time-out costs the time limit at each step, so it needs an end.
const PATIENCE: Duration = Duration::from_secs(20);

struct Shrinker<'a> {
    tester: &'a Tester<'a>,
    best: Tape,
    failure: Failure,
    /// Fingerprints of the candidates so far.
    tried: HashSet<u64>,
    started: Instant,
    /// The first helper's fault, whose input was skipped.
    skipped: Option<String>,
    /// What ended the search early.
    error: Option<Error>,
}

/// The simplest failure that was found, and a few words on how that went.
pub fn shrink(
    tester: &Tester,
    failure: Failure,
    seed: u64,
    case: u64,
) -> Result<(Failure, String)> {
    if tester.generator.is_foreign {
        return Ok((failure, "not shrunk: only a generator in Rust can be".into()));
    }
    let again = tester.generate(&[seed.to_string(), case.to_string(), path_in(tester, "record")]);
    let is_repeatable: bool =
        again.and_then(|input| files::read(&input)).is_ok_and(|input| input == failure.input);
    let Some(first) = read_tape(tester).filter(|_| is_repeatable) else {
        return Ok((
            failure,
            "not shrunk: the generator must take all its randomness from draw::run".into(),
        ));
    };
    console::progress(&format!("shrinking case {case}"));
    let first_bytes: usize = failure.input.len();
    let (tried, started) = (HashSet::new(), Instant::now());
    let mut shrinker = Shrinker {
        tester,
        best: first.clone(),
        failure,
        tried,
        started,
        skipped: None,
        error: None,
    };
    passes::shrink(&mut shrinker);
    if let Some(error) = shrinker.error.take() {
        return Err(error);
    }
    if let Some(fault) = &shrinker.skipped {
        console::warn(&format!("{fault}, on a smaller input, which was skipped"));
    }
    let last_bytes: usize = shrinker.failure.input.len();
    let mut words: String =
        if shrinker.is_over() { "shrunk until time ran out" } else { "shrunk" }.into();
    if shrinker.best.offsets == first.offsets {
        words = "for which no simpler input was found".into();
    } else if last_bytes < first_bytes {
        words += &format!(" from {first_bytes} to {last_bytes} bytes");
    }
    Ok((shrinker.failure, words))
}

fn path_in(tester: &Tester, name: &str) -> String {
    tester.work.join(name).to_string_lossy().into()
}

fn read_tape(tester: &Tester) -> Option<Tape> {
    Tape::parse(&files::read_text(&tester.work.join("record")).ok()?)
}

impl Shrinker<'_> {
    fn replay(&self, offsets: &[i128]) -> Result<Option<Failure>> {
        let tester: &Tester = self.tester;
        let lines: Vec<String> = offsets.iter().map(i128::to_string).collect();
        // Truncating the old files would make ext4 write them to disk every time.
        ["candidate", "record"].iter().for_each(|old| files::remove(&tester.work.join(old)));
        files::write(&tester.work.join("candidate"), lines.join("\n"))?;
        tester.try_input(&[
            "--replay".into(),
            path_in(tester, "candidate"),
            path_in(tester, "record"),
        ])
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
        if self.tried.len() as u64 % PROGRESS_EVERY == 0 {
            console::progress(&format!("shrinking: {} inputs tried", self.tried.len()));
        }
        match self.replay(&offsets) {
            Ok(None) => {}
            Ok(Some(failure)) => {
                if let Some(tape) =
                    read_tape(self.tester).filter(|tape| tape.complexity() < self.best.complexity())
                {
                    (self.best, self.failure) = (tape, failure);
                    return true;
                }
            }
            Err(Error::Helper(fault)) => {
                self.skipped = self.skipped.take().or(fault.lines().next().map(String::from))
            }
            Err(error) => self.error = Some(error),
        }
        false
    }
}
