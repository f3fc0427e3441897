//! What went wrong with one run of a program, if anything did.

use super::verdict::{milliseconds, Verdict};
use crate::base::files::{self, MIB};
use crate::base::sys;
use crate::runner::job::{Job, Report};
use crate::runner::supervise::Stop;
use std::os::unix::process::ExitStatusExt;

/// The status with which Rust ends a program that panics.
const PANICKED: i32 = 101;
/// Rust's runtime has its say within so many last bytes of stderr.
const LAST_WORDS: u64 = 1000;
const OVERFLOW: &str = "has overflowed its stack";
const MAIN_THREAD: &str = "thread 'main'";
const SIGSEGV: i32 = 11;
const SIGBUS: i32 = if cfg!(target_os = "macos") { 10 } else { 7 };
const SIGNALS: [(i32, &str); 9] = [
    (4, "SIGILL, an illegal instruction"),
    (5, "SIGTRAP, an illegal instruction"),
    (6, "SIGABRT: it aborted"),
    (8, "SIGFPE, an arithmetic error"),
    (sys::SIGKILL, "SIGKILL, from outside: the machine may be out of memory"),
    (SIGSEGV, "SIGSEGV, a segmentation fault: it touched memory that is not its own"),
    (sys::SIGPIPE, "SIGPIPE: it wrote to a closed pipe"),
    (25, "SIGXFSZ: it wrote a file larger than the output limit"),
    (SIGBUS, "SIGBUS, a bus error: it touched memory that is not its own"),
];

pub struct Fault {
    pub verdict: Verdict,
    /// A sentence without its subject.
    pub text: String,
    /// Whether a larger stack for the main thread might have helped.
    pub may_lack_stack: bool,
}

/// The order matters: running into one limit often breaks another on the way.
pub fn of(job: &Job, report: &Report) -> Option<Fault> {
    let (limits, ending) = (job.limits, report.ending);
    let last_words: String = match ending.status.signal() {
        Some(_) if ending.stop.is_none() => {
            String::from_utf8_lossy(&files::tail(&job.stderr(), LAST_WORDS)).into()
        }
        _ => String::new(),
    };
    let (verdict, text): (Verdict, String) = if report.stdout_bytes > limits.output_mb * MIB {
        (Verdict::OutputLimit, format!("wrote more than {} MiB", limits.output_mb))
    } else if files::size(&job.stderr()) > limits.output_mb * MIB {
        (Verdict::OutputLimit, format!("wrote more than {} MiB to stderr", limits.output_mb))
    } else if ending.stop == Some(Stop::Processes) {
        (Verdict::RuntimeError, "kept starting processes, and was stopped".into())
    } else if last_words.contains(OVERFLOW) {
        (Verdict::RuntimeError, stack_overflow(job, &last_words))
    } else if ending.stop == Some(Stop::Memory)
        || ending.usage.memory_bytes > limits.memory_mb * MIB
    {
        (Verdict::MemoryLimit, format!("used more than {} MiB of memory", limits.memory_mb))
    } else if last_words.contains("memory allocation of ") {
        (Verdict::MemoryLimit, refused_memory(job))
    } else if ending.stop == Some(Stop::Cpu)
        || ending.usage.cpu.as_micros() > u128::from(limits.time_ms) * 1000
    {
        (Verdict::TimeLimit, format!("used more than {} ms of CPU time", limits.time_ms))
    } else if ending.stop == Some(Stop::Starved) {
        let used: u64 = milliseconds(ending.usage);
        let text = "was still running when the wall-clock deadline passed";
        (
            Verdict::TimeLimit,
            format!("{text}, after only {used} ms of CPU time; the machine may be busy"),
        )
    } else if ending.stop.is_some() {
        (
            Verdict::TimeLimit,
            "hung: it was asleep or waiting when the wall-clock deadline passed".into(),
        )
    } else {
        (Verdict::RuntimeError, crash(ending.status)?)
    };
    let may_lack_stack: bool = ending.status.signal() == Some(SIGSEGV)
        || (last_words.contains(OVERFLOW) && last_words.contains(MAIN_THREAD));
    Some(Fault { verdict, text, may_lack_stack })
}

fn refused_memory(job: &Job) -> String {
    match job.address_space_bytes.map(|bytes| bytes / MIB) {
        Some(most) => format!(
            "asked for more than the site's {most} MiB of address space, where untouched memory \
             counts too"
        ),
        None => "asked for more memory than the system would give".into(),
    }
}

fn stack_overflow(job: &Job, last_words: &str) -> String {
    if !last_words.contains(MAIN_THREAD) {
        return "had a stack overflow in a thread; unless asked, as run_with_stack does, a \
            thread gets 2 MiB"
            .into();
    }
    let is_capped: bool =
        job.stack_bytes < job.limits.memory_mb * MIB && job.stack_bytes == sys::most_stack_bytes();
    let cause: &str =
        if is_capped { ", which is all that this system allows (ulimit -Hs)" } else { "" };
    format!(
        "had a stack overflow: recursion without end, or too deep for {} MiB{cause}",
        job.stack_bytes / MIB
    )
}

fn crash(status: std::process::ExitStatus) -> Option<String> {
    Some(match (status.code(), status.signal()) {
        (Some(0), _) => return None,
        (Some(PANICKED), _) => format!("panicked (exit status {PANICKED})"),
        (Some(code), _) => format!("ended with exit status {code}"),
        (None, signal) => match SIGNALS.iter().find(|entry| Some(entry.0) == signal) {
            Some((_, words)) => format!("was killed by {words}"),
            None => format!("was killed by signal {}", signal.unwrap_or_default()),
        },
    })
}
