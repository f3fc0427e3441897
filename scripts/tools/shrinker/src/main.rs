//! Shrinks a failing case by proposing simpler draws for its generator. `stress.sh` tries them.
//!
//! `shrinker RECORD CANDIDATE` starts from the draws in the file RECORD. It writes offsets to the
//! file CANDIDATE and prints `try`; the script replays them, which rewrites RECORD, and answers
//! `fails` or `passes`. After a failure that is the simplest so far, it prints `keep`. If it gives
//! up while there are still candidates, its last line is `tired`.

mod passes;
mod tape;

use passes::Search;
use std::collections::HashSet;
use std::io::{self, Write};
use std::time::{Duration, Instant};
use std::{env, fs, process};
use tape::Tape;

/// Shrinking a time-out costs the time limit at each step, so it needs an end.
const PATIENCE: Duration = Duration::from_secs(20);

struct Script {
    record: String,
    candidate: String,
    best: Tape,
    /// Fingerprints of the candidates so far.
    tried: HashSet<u64>,
    started: Instant,
}

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [record, candidate] = <[String; 2]>::try_from(arguments).expect("two files are named");
    let mut script = Script {
        best: read_tape(&record),
        record,
        candidate,
        tried: HashSet::new(),
        started: Instant::now(),
    };
    passes::shrink(&mut script);
}

fn read_tape(path: &str) -> Tape {
    let text = fs::read_to_string(path).ok();
    text.and_then(|text| Tape::parse(&text)).expect("the generator's record is readable")
}

/// Ends quietly if the script has gone.
fn tell(line: &str) {
    if writeln!(io::stdout(), "{line}").is_err() {
        process::exit(0);
    }
}

impl Search for Script {
    fn best(&self) -> &Tape {
        &self.best
    }

    fn attempt(&mut self, offsets: Vec<i128>) -> bool {
        if !self.tried.insert(tape::fingerprint(&offsets)) {
            return false;
        }
        if self.started.elapsed() > PATIENCE {
            tell("tired");
            process::exit(0);
        }
        let lines: Vec<String> = offsets.iter().map(i128::to_string).collect();
        // Truncating the old files would make ext4 write them to disk every time.
        for old in [&self.candidate, &self.record] {
            let _absent_is_fine = fs::remove_file(old);
        }
        fs::write(&self.candidate, lines.join("\n")).expect("the candidate can be written");
        tell("try");
        match io::stdin().lines().next() {
            Some(Ok(answer)) if answer == "fails" => {}
            Some(Ok(_)) => return false,
            _ => process::exit(0),
        }
        let replayed: Tape = read_tape(&self.record);
        let is_better: bool = replayed.complexity() < self.best.complexity();
        if is_better {
            self.best = replayed;
            tell("keep");
        }
        is_better
    }
}
