//! An interactive run: a solution and its interactor, with everything they say passed on and noted.
//!
//! At the deadline both inputs are closed. A program that then ends at once was waiting for the
//! other; if both were, it was a deadlock. That needs no knowledge of the system's internals.

use crate::family;
use crate::request::Job;
use crate::supervise::{self, Partner, Report, Stop};
use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};
use std::thread;
use std::time::Duration;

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

struct Conversation {
    transcript: Mutex<Transcript>,
    /// Set at the deadline: what is said after it was flushed only by the hanging up.
    over: AtomicBool,
    /// The side that fell silent first. The other may have failed only because of that.
    first_gone: OnceLock<usize>,
    /// The inputs of the solution and of the interactor, while they are open.
    inputs: [Mutex<Option<ChildStdin>>; 2],
}

impl Conversation {
    /// Passes on what one side says until it ends or exceeds `limit`, and returns the byte count.
    fn relay(&self, speaker: &'static str, mut from: ChildStdout, to: usize, limit: u64) -> u64 {
        let mut buffer = [0_u8; 1 << 14];
        let mut total: u64 = 0;
        while let Ok(count @ 1..) = from.read(&mut buffer) {
            total += count as u64;
            if total > limit {
                break;
            }
            if self.over.load(Ordering::Relaxed) {
                continue;
            }
            let said = &buffer[..count];
            self.transcript.lock().unwrap().note(speaker, said);
            let mut input = self.inputs[to].lock().unwrap();
            // When the listener has gone, the speaker is still heard out, and ends by itself.
            input.take_if(|input| input.write_all(said).is_err());
        }
        self.first_gone.get_or_init(|| 1 - to);
        self.inputs[to].lock().unwrap().take();
        total
    }

    fn hang_up(&self) {
        self.over.store(true, Ordering::Relaxed);
        for input in &self.inputs {
            // A relay that holds the lock is stuck writing, so that side is not waiting to read.
            if let Ok(mut input) = input.try_lock() {
                input.take();
            }
        }
    }
}

pub fn run(solution: &Job, interactor: &Job) -> io::Result<Vec<Report>> {
    let start = |job: &Job| supervise::start(job, Stdio::piped(), Stdio::piped());
    let mut children: [Child; 2] = [start(solution)?, start(interactor)?];
    let pids: [u32; 2] = children.each_ref().map(Child::id);
    let talk = Conversation {
        transcript: Mutex::default(),
        over: AtomicBool::new(false),
        first_gone: OnceLock::new(),
        inputs: children.each_mut().map(|child| Mutex::new(child.stdin.take())),
    };
    let jobs: [&Job; 2] = [solution, interactor];
    let hang_up = || talk.hang_up();
    let interactor_cpu: Mutex<Duration> = Mutex::default();
    let grace = |pid: u32, cpu: Duration| {
        let mut known = interactor_cpu.lock().unwrap();
        *known = if pid == pids[1] { cpu.max(*known) } else { *known };
        *known
    };

    let reports = thread::scope(|scope| -> io::Result<Vec<Report>> {
        let talk = &talk;
        let sides = [(0, "solution:   "), (1, "interactor: ")].map(|(side, name)| {
            let (job, other) = (jobs[side], 1 - side);
            let output = children[side].stdout.take().expect("stdout is piped");
            let partner = Partner {
                pid: pids[other],
                deadline: solution.deadline(),
                grace: &grace,
                hang_up: &hang_up,
            };
            let waiter = scope.spawn(move || {
                let mut report = supervise::wait(job, pids[side], Some(partner))?;
                // The other side's watcher may have hung up first.
                if talk.over.load(Ordering::Relaxed) {
                    report.stop.get_or_insert(Stop::Waiting);
                }
                Ok(report)
            });
            let relay = scope.spawn(move || talk.relay(name, output, other, job.output_bytes));
            (waiter, relay)
        });
        let (waiters, relays): (Vec<_>, Vec<_>) = sides.into_iter().unzip();
        let waited: Vec<io::Result<Report>> = waiters.into_iter().map(finish).collect();
        let mut reports: Vec<Report> = waited.into_iter().collect::<io::Result<_>>()?;
        // A straggler may hold a pipe open, so the relays can end only after this.
        family::sweep(&mut reports[0].usage);
        for (report, relay) in reports.iter_mut().zip(relays) {
            report.stdout_bytes = finish(relay);
        }
        if let Some(&first) = talk.first_gone.get() {
            reports[1 - first].outlived = true;
        }
        Ok(reports)
    })?;

    let mut file = supervise::create(&solution.stdout)?;
    for line in &talk.transcript.lock().unwrap().lines {
        file.write_all(&[line.as_slice(), b"\n"].concat())?;
    }
    Ok(reports)
}

fn finish<T>(thread: thread::ScopedJoinHandle<T>) -> T {
    thread.join().expect("no thread of the runner panics")
}
