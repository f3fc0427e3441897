//! An interactive run: a solution and its interactor, with everything they say passed on and noted.
//!
//! At the deadline both inputs are closed. A program that then ends at once was waiting for the
//! other; if both were, it was a deadlock. That needs no knowledge of the system's internals.

use super::family::{self, Family};
use super::job::{create, Job, Report};
use super::supervise::Stop;
use crate::base::error::Result;
use crate::base::files::{self, MIB};
use crate::base::stop::{Tracked, POLL};
use crate::base::sys;
use std::collections::VecDeque;
use std::io::{Read, Write};
use std::process::{ChildStdin, ChildStdout, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

const SOLUTION: usize = 0;
const INTERACTOR: usize = 1;
const SPEAKERS: [&str; 2] = ["solution:   ", "interactor: "];
/// How long a program that was only waiting for input takes to end once its input is closed.
const WAKING: Duration = Duration::from_millis(500);
/// An interactor that has done nothing for this long is waiting for more.
const SETTLING: Duration = Duration::from_millis(100);
const KEPT_LINES: usize = 12;
const KEPT_COLUMNS: usize = 200;

/// The last lines said, each behind the name of its speaker.
#[derive(Default)]
struct Transcript {
    lines: VecDeque<Vec<u8>>,
    /// Who has begun the last line and not ended it.
    speaking: Option<&'static str>,
}

impl Transcript {
    fn note(&mut self, speaker: &'static str, said: &[u8]) {
        for piece in said.split_inclusive(|&byte| byte == b'\n') {
            if self.speaking != Some(speaker) {
                self.lines.push_back(speaker.into());
            }
            if self.lines.len() > KEPT_LINES {
                self.lines.pop_front();
            }
            let text = piece.strip_suffix(b"\n");
            self.speaking = text.is_none().then_some(speaker);
            if let Some(line) = self.lines.back_mut() {
                line.extend(text.unwrap_or(piece));
                line.truncate(KEPT_COLUMNS);
            }
        }
    }
}

pub struct Talk {
    pub solution: Report,
    pub interactor: Report,
    /// Whether the interactor ended on what it had heard, and not on the end of its input.
    pub interactor_left_first: bool,
}

struct Conversation {
    transcript: Mutex<Transcript>,
    /// Set at the deadline: what is said after it was flushed only by the hanging up.
    is_over: AtomicBool,
    solution_is_silent: AtomicBool,
    /// The input of each side, while it is open.
    inputs: [Mutex<Option<ChildStdin>>; 2],
}

impl Conversation {
    /// Passes on what one side says until it ends or exceeds `limit`, and returns the byte count.
    fn relay(&self, side: usize, mut from: ChildStdout, limit: u64) -> u64 {
        let mut buffer: Vec<u8> = vec![0; 1 << 14];
        let (mut total, mut counted): (u64, u64) = (0, 0);
        while let Ok(count @ 1..) = from.read(&mut buffer) {
            total += count as u64;
            // Having lost its input, a program may well print for ever.
            let is_over: bool = self.is_over.load(Ordering::Relaxed);
            counted = if is_over { counted } else { total };
            if total > limit {
                break;
            }
            if !is_over {
                let said: &[u8] = &buffer[..count];
                self.transcript.lock().unwrap().note(SPEAKERS[side], said);
                // When the listener has gone, the speaker is still heard out, and ends by itself.
                self.inputs[1 - side]
                    .lock()
                    .unwrap()
                    .take_if(|input| input.write_all(said).is_err());
            }
        }
        match side {
            SOLUTION => self.solution_is_silent.store(true, Ordering::Relaxed),
            _ => drop(self.inputs[SOLUTION].lock().unwrap().take()),
        }
        counted
    }

    fn close_input(&self, side: usize) {
        // A relay that holds the lock is stuck writing, so that side is not waiting to read.
        if let Ok(mut input) = self.inputs[side].try_lock() {
            input.take();
        }
    }

    /// Waits until both sides have ended or the deadline has passed, and tells whether the
    /// interactor left first. Its CPU time does not count towards the deadline.
    ///
    /// Unless the solution has ended well, the interactor is not told of its silence before it has
    /// dealt with all that was said. So whether it rejects that never depends on a race.
    fn follow(&self, sides: &mut [Tracked; 2], solution: &Job) -> bool {
        let started = Instant::now();
        let (mut measured, mut last_worked, mut grace) = (started, started, Duration::ZERO);
        let (mut is_told, mut left_first) = (false, false);
        while started.elapsed() < solution.deadline() + grace {
            let [solution_ended, interactor_ended] = sides.each_mut().map(Tracked::has_ended);
            left_first |= interactor_ended && !is_told;
            if solution_ended && interactor_ended {
                break;
            }
            let is_silent: bool = self.solution_is_silent.load(Ordering::Relaxed);
            if measured.elapsed() > POLL {
                let now: Family = family::measure(sides[INTERACTOR].0.id());
                measured = Instant::now();
                if !is_silent || now.is_running || now.count == 0 || now.usage.cpu > grace {
                    last_worked = measured;
                }
                grace = grace.max(now.usage.cpu);
            }
            if is_silent
                && !is_told
                && (solution.has_ended_well() || last_worked + SETTLING < measured)
            {
                is_told = true;
                self.close_input(INTERACTOR);
            }
            sys::nap();
        }
        left_first
    }

    /// Ends whatever still runs, and tells of each side whether it was waiting for the other.
    fn hang_up(&self, sides: &mut [Tracked; 2]) -> [bool; 2] {
        let was_running: [bool; 2] = sides.each_mut().map(|side| !side.has_ended());
        self.is_over.store(was_running.contains(&true), Ordering::Relaxed);
        self.close_input(SOLUTION);
        self.close_input(INTERACTOR);
        let started = Instant::now();
        while started.elapsed() < WAKING && !sides.iter_mut().all(Tracked::has_ended) {
            sys::nap();
        }
        let was_waiting =
            [SOLUTION, INTERACTOR].map(|side| was_running[side] && sides[side].has_ended());
        sides.iter_mut().for_each(Tracked::terminate);
        was_waiting
    }
}

/// The end of the conversation goes where the solution's stdout would.
pub fn run(solution: &Job, interactor: &Job) -> Result<Talk> {
    let jobs: [&Job; 2] = [solution, interactor];
    let start = |job: &Job| {
        job.start([Stdio::piped(), Stdio::piped(), create(&job.stderr())?.into()], None)
    };
    let mut sides: [Tracked; 2] = [start(solution)?, start(interactor)?];
    let talk = &Conversation {
        transcript: Mutex::default(),
        is_over: AtomicBool::new(false),
        solution_is_silent: AtomicBool::new(false),
        inputs: sides.each_mut().map(|side| Mutex::new(side.0.stdin.take())),
    };
    let (interactor_left_first, was_waiting, said) = thread::scope(|scope| {
        let relays = [SOLUTION, INTERACTOR].map(|side| {
            let output: ChildStdout = sides[side].0.stdout.take().expect("stdout is piped");
            scope.spawn(move || talk.relay(side, output, jobs[side].limits.output_mb * MIB))
        });
        let left_first: bool = talk.follow(&mut sides, solution);
        let was_waiting: [bool; 2] = talk.hang_up(&mut sides);
        (left_first, was_waiting, relays.map(|relay| relay.join().expect("a relay does not panic")))
    });
    let report = |side: usize, supervisor: Tracked| -> Result<Report> {
        let mut ending = jobs[side].wait(supervisor)?;
        ending.stop = ending.stop.or(was_waiting[side].then_some(Stop::Waiting));
        Ok(Report { ending, stdout_bytes: said[side] })
    };
    let lines: Vec<Vec<u8>> = std::mem::take(&mut talk.transcript.lock().unwrap().lines).into();
    files::write(&solution.stdout(), lines.join(&b'\n'))?;
    let [first, second] = sides;
    Ok(Talk {
        solution: report(SOLUTION, first)?,
        interactor: report(INTERACTOR, second)?,
        interactor_left_first,
    })
}
