//! Starting one program, and watching it until it ends or has to be stopped.

use crate::family;
use crate::request::{Job, MIB};
use crate::sys::{self, Usage};
use std::fmt;
use std::fs::{self, File};
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

const POLL: Duration = Duration::from_millis(10);
const MAX_PROCESSES: usize = 32;
/// A program is killed only this far above its memory limit. The stack is as large as that limit,
/// so endless recursion gets to overflow it and be named for what it is.
const MEMORY_SLACK: u64 = 32 * MIB;
/// How long a program that was only waiting for input takes to end once its input is closed.
const WAKING: Duration = Duration::from_millis(500);

/// Why the runner ended a program.
#[derive(Clone, Copy, PartialEq)]
pub enum Stop {
    Cpu,
    Deadline,
    /// The deadline passed while it waited for the other side of a conversation.
    Waiting,
    Memory,
    Processes,
    Interrupted,
}

/// The other side of a conversation.
pub struct Partner<'a> {
    pub pid: u32,
    /// The solution's deadline, for both sides.
    pub deadline: Duration,
    /// Told the watched program and its CPU time; returns that of the interactor so far, which does
    /// not count towards the deadline.
    pub grace: &'a (dyn Fn(u32, Duration) -> Duration + Sync),
    /// Closes the input of the watched program.
    pub hang_up: &'a (dyn Fn() + Sync),
}

pub struct Report {
    pub status: ExitStatus,
    pub stop: Option<Stop>,
    pub usage: Usage,
    pub stdout_bytes: u64,
    pub stderr_bytes: u64,
    /// Whether the other side of a conversation ended first.
    pub outlived: bool,
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let ending: &str = match self.stop {
            Some(Stop::Cpu) => "cpu",
            Some(Stop::Deadline) => "deadline",
            Some(Stop::Waiting) => "waiting",
            Some(Stop::Memory) => "memory",
            Some(Stop::Processes) => "processes",
            Some(Stop::Interrupted) => "interrupted",
            None if self.status.code().is_some() => "exit",
            None => "signal",
        };
        let code: i32 = self.status.code().or(self.status.signal()).unwrap_or(0);
        let (cpu, kib) = (self.usage.cpu.as_micros(), self.usage.memory_bytes / 1024);
        let (stdout, stderr) = (self.stdout_bytes, self.stderr_bytes);
        let outlived = u8::from(self.outlived);
        write!(out, "{ending} {code} {cpu} {kib} {stdout} {stderr} {outlived}")
    }
}

pub fn about(path: &Path, error: io::Error) -> io::Error {
    io::Error::other(format!("{}: {error}", path.display()))
}

/// A new, empty file. Truncating the old one would make ext4 write it to disk on every close.
pub fn create(path: &Path) -> io::Result<File> {
    let _absent_is_fine = fs::remove_file(path);
    File::create(path).map_err(|error| about(path, error))
}

/// Starts the program in a process group of its own, in the folder of its stderr file.
pub fn start(job: &Job, stdin: Stdio, stdout: Stdio) -> io::Result<Child> {
    let mut command = Command::new(&job.program);
    command
        .args(&job.arguments)
        .current_dir(job.stderr.parent().unwrap_or(Path::new(".")))
        .process_group(0)
        .stdin(stdin)
        .stdout(stdout)
        .stderr(create(&job.stderr)?);
    // The CPU limit only backs up the polling. One byte more than allowed proves excess output.
    let cpu_seconds = job.cpu.as_secs() + 2;
    sys::limit(&mut command, cpu_seconds, job.memory_bytes, job.output_bytes + 1);
    command.spawn().map_err(|error| about(&job.program, error))
}

/// Waits for the program, and stops it if it breaks a limit.
pub fn wait(job: &Job, pid: u32, partner: Option<Partner>) -> io::Result<Report> {
    let started = Instant::now();
    let deadline: Duration = partner.as_ref().map_or(job.deadline(), |partner| partner.deadline);
    let (mut stop, mut peak): (Option<Stop>, u64) = (None, 0);
    let mut pause: Duration = POLL;
    let (status, mut usage) = loop {
        if let Some(ended) = wait_at_most(pid, pause)? {
            break ended;
        }
        let (processes, now) = family::measure(pid, partner.as_ref().map(|partner| partner.pid));
        peak = peak.max(now.memory_bytes);
        let grace: Duration = partner.as_ref().map_or(Duration::ZERO, |p| (p.grace)(pid, now.cpu));
        stop = match (stop, &partner) {
            // It has not ended on losing its input, so it was not waiting for that.
            (Some(Stop::Waiting), _) => Some(Stop::Deadline),
            (Some(reason), _) => Some(reason),
            (None, _) if started.elapsed() <= deadline + grace => excess(job, processes, now),
            (None, None) => Some(Stop::Deadline),
            (None, Some(partner)) => {
                (partner.hang_up)();
                pause = WAKING;
                Some(Stop::Waiting)
            }
        };
        if stop.is_some_and(|reason| reason != Stop::Waiting) {
            sys::kill_group(pid);
            sys::kill_process(pid);
        }
    };
    sys::kill_group(pid);
    usage.memory_bytes = usage.memory_bytes.max(peak);
    let stderr_bytes: u64 = fs::metadata(&job.stderr).map_or(0, |file| file.len());
    Ok(Report { status, stop, usage, stdout_bytes: 0, stderr_bytes, outlived: false })
}

fn wait_at_most(pid: u32, time: Duration) -> io::Result<Option<(ExitStatus, Usage)>> {
    let started = Instant::now();
    loop {
        let ended = sys::reap_child(pid)?;
        if ended.is_some() || started.elapsed() >= time {
            return Ok(ended);
        }
        sys::nap();
    }
}

/// Why a program that now has so many processes, using so much, must be stopped.
fn excess(job: &Job, processes: usize, usage: Usage) -> Option<Stop> {
    if sys::must_stop() {
        Some(Stop::Interrupted)
    } else if processes > MAX_PROCESSES {
        Some(Stop::Processes)
    } else if usage.memory_bytes > job.memory_bytes + MEMORY_SLACK {
        Some(Stop::Memory)
    } else {
        (usage.cpu > job.cpu).then_some(Stop::Cpu)
    }
}
