//! An interactive run: a solution and its interactor, with everything they say passed on and noted.
//!
//! When both have been idle for too long, both inputs are closed. A program that then ends at once
//! was waiting for the other; if both were, it was a deadlock.

use super::bounds::{Bounds, UNLIMITED};
use super::ending::Ending;
use super::job::Job;
use super::process_tree::{self, IdleClock};
use crate::base::error::Result;
use crate::base::files::{self, create};
use crate::base::signals::{Tracked, POLL};
use crate::base::sys::{self, Usage};
use std::collections::VecDeque;
use std::io::{Read, Write};
use std::process::{ChildStdin, ChildStdout, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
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

pub struct Talk {
    pub solution: Ending,
    pub usage: Usage,
    pub interactor: Ending,
    /// Whether the interactor ended on what it had heard, and not on the end of its input.
    pub interactor_left_first: bool,
}

/// The end of the conversation goes where the solution's stdout would.
pub fn run(solution: &Job, interactor: &Job) -> Result<Talk> {
    // Each side may wait for the other as long as that works, so only the pair can be idle.
    let jobs = [solution, interactor]
        .map(|job| Job { bounds: Bounds { idle_ms: UNLIMITED, ..job.bounds }, ..job.clone() });
    let start =
        |job: &Job| job.start([Stdio::piped(), Stdio::piped(), create(&job.stderr())?.into()]);
    let mut sides = [start(&jobs[SOLUTION])?, start(&jobs[INTERACTOR])?];
    let talk = &Conversation {
        transcript: Mutex::default(),
        is_over: AtomicBool::new(false),
        solution_is_silent: AtomicBool::new(false),
        inputs: sides.each_mut().map(|side| Mutex::new(side.child.stdin.take())),
    };
    let (interactor_left_first, stuck, said) = thread::scope(|scope| {
        let relays = [SOLUTION, INTERACTOR].map(|side| {
            let output = sides[side].child.stdout.take().expect("stdout is piped");
            let limit = jobs[side].bounds.stdout_bytes;
            scope.spawn(move || talk.relay(side, output, limit))
        });
        let left_first = talk.follow(&mut sides, solution);
        let stuck = talk.hang_up(&mut sides);
        (left_first, stuck, relays.map(|relay| relay.join().expect("a relay does not panic")))
    });
    let lines: Vec<Vec<u8>> = std::mem::take(&mut talk.transcript.lock().unwrap().lines).into();
    files::write(&solution.stdout(), lines.join(&b'\n'))?;
    let [first, second] = sides;
    let (own, usage) = solution.wait(first, said[SOLUTION])?;
    let (other, _) = interactor.wait(second, said[INTERACTOR])?;
    Ok(Talk {
        solution: stuck[SOLUTION].unwrap_or(own),
        usage,
        interactor: stuck[INTERACTOR].unwrap_or(other),
        interactor_left_first,
    })
}

struct Conversation {
    transcript: Mutex<Transcript>,
    /// Set at the hanging up: what is said after it was flushed only by that.
    is_over: AtomicBool,
    solution_is_silent: AtomicBool,
    /// The input of each side, while it is open. A relay that holds the lock is writing to it.
    inputs: [Mutex<Option<ChildStdin>>; 2],
}

impl Conversation {
    /// Passes on what one side says until it ends or exceeds `limit`, and returns the byte count.
    fn relay(&self, side: usize, mut from: ChildStdout, limit: u64) -> u64 {
        let mut buffer = vec![0; 1 << 14];
        let mut total = 0;
        while let Ok(count @ 1..) = from.read(&mut buffer) {
            total += count as u64;
            // Having lost its input, a program may well print for ever.
            if total > limit || self.is_over.load(Relaxed) {
                break;
            }
            let said = &buffer[..count];
            self.transcript.lock().unwrap().note(SPEAKERS[side], said);
            // When the listener has gone, the speaker is still heard out, and ends by itself.
            self.inputs[1 - side].lock().unwrap().take_if(|input| input.write_all(said).is_err());
        }
        match side {
            SOLUTION => self.solution_is_silent.store(true, Relaxed),
            _ => drop(self.inputs[SOLUTION].lock().unwrap().take()),
        }
        total
    }

    /// Tells whether it could. It cannot while that side has more to read than its pipe holds.
    fn close_input(&self, side: usize) -> bool {
        self.inputs[side].try_lock().map(|mut input| input.take()).is_ok()
    }

    /// Waits until both sides have ended or have been idle for too long, and tells whether the
    /// interactor left first.
    ///
    /// Unless the solution has ended well, the interactor is not told of its silence before it has
    /// dealt with all that was said. So whether it rejects that never depends on a race.
    fn follow(&self, sides: &mut [Tracked; 2], solution: &Job) -> bool {
        let (mut clock, mut idle, mut idle_before_silence) =
            (IdleClock::start(), Duration::ZERO, Duration::ZERO);
        let (mut looked, mut is_told, mut left_first) = (Instant::now(), false, false);
        while idle < solution.bounds.idle() {
            let have_ended = sides.each_mut().map(Tracked::has_ended);
            left_first |= have_ended[INTERACTOR] && !is_told;
            if have_ended == [true; 2] {
                break;
            }
            if looked.elapsed() > POLL {
                let [own, other] =
                    sides.each_ref().map(|side| process_tree::measure(side.child.id()));
                // A supervisor with no program below it is about to start one, or to end.
                let is_busy = |side: usize, now: &process_tree::Measure| {
                    now.is_running || (now.count == 0 && !have_ended[side])
                };
                let is_running = is_busy(SOLUTION, &own) || is_busy(INTERACTOR, &other);
                idle = clock.tick(is_running, own.usage.cpu + other.usage.cpu);
                looked = Instant::now();
            }
            if !self.solution_is_silent.load(Relaxed) {
                idle_before_silence = idle;
            } else if !is_told {
                let has_ended_well = matches!(solution.recorded(), Some((Ending::WELL, _)));
                if has_ended_well || idle > idle_before_silence + SETTLING {
                    is_told = self.close_input(INTERACTOR);
                }
            }
            sys::nap();
        }
        left_first
    }

    /// Ends whatever still runs, and tells of each side how it was stuck, if the other was why.
    fn hang_up(&self, sides: &mut [Tracked; 2]) -> [Option<Ending>; 2] {
        let was_running = sides.each_mut().map(|side| !side.has_ended());
        self.is_over.store(was_running.contains(&true), Relaxed);
        let was_reading = [SOLUTION, INTERACTOR].map(|side| self.close_input(side));
        let started = Instant::now();
        while started.elapsed() < WAKING && !sides.iter_mut().all(Tracked::has_ended) {
            sys::nap();
        }
        let was_waiting =
            [SOLUTION, INTERACTOR].map(|side| was_running[side] && sides[side].has_ended());
        sides.iter_mut().for_each(Tracked::terminate);
        if was_running == [true; 2] && was_reading == [false; 2] {
            [Some(Ending::NotListening); 2]
        } else if was_waiting == [true; 2] {
            [Some(Ending::Deadlock); 2]
        } else {
            was_waiting.map(|was| was.then_some(Ending::Listening))
        }
    }
}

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
            let whole_line = piece.strip_suffix(b"\n");
            self.speaking = if whole_line.is_some() { None } else { Some(speaker) };
            if let Some(line) = self.lines.back_mut() {
                line.extend(whole_line.unwrap_or(piece));
                line.truncate(KEPT_COLUMNS);
            }
        }
    }
}
