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
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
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
    pub deadline: Duration,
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

/// Waits for the program, while a second thread holds it to its limits.
pub fn wait(job: &Job, pid: u32, partner: Option<Partner>) -> io::Result<Report> {
    let (running, ended) = mpsc::channel::<()>();
    let (waited, (stop, seen)) = thread::scope(|scope| {
        let watcher = scope.spawn(move || watch(job, pid, partner, &ended));
        let waited = sys::wait_for(pid);
        drop(running);
        (waited, watcher.join().expect("the watcher does not panic"))
    });
    sys::kill_group(pid);
    let (status, mut usage) = waited?;
    usage.memory_bytes = usage.memory_bytes.max(seen);
    Ok(Report {
        status,
        stop,
        usage,
        stdout_bytes: 0,
        outlived: false,
        stderr_bytes: fs::metadata(&job.stderr).map_or(0, |file| file.len()),
    })
}

/// Returns why the program was stopped, if it was, and the most memory that its family held.
fn watch(
    job: &Job,
    pid: u32,
    partner: Option<Partner>,
    ended: &Receiver<()>,
) -> (Option<Stop>, u64) {
    let runs_after = |pause: Duration| ended.recv_timeout(pause) == Err(RecvTimeoutError::Timeout);
    let started = Instant::now();
    let deadline = partner.as_ref().map_or(job.deadline(), |p| p.deadline);
    let mut peak: u64 = 0;
    while runs_after(POLL) {
        let (processes, usage) = family::measure(pid, partner.as_ref().map(|p| p.pid));
        peak = peak.max(usage.memory_bytes);
        let stop = if sys::must_stop() {
            Stop::Interrupted
        } else if processes > MAX_PROCESSES {
            Stop::Processes
        } else if usage.memory_bytes > job.memory_bytes + MEMORY_SLACK {
            Stop::Memory
        } else if usage.cpu > job.cpu {
            Stop::Cpu
        } else if started.elapsed() <= deadline {
            continue;
        } else if let Some(partner) = &partner {
            (partner.hang_up)();
            if !runs_after(WAKING) {
                return (Some(Stop::Waiting), peak);
            }
            Stop::Deadline
        } else {
            Stop::Deadline
        };
        sys::kill_group(pid);
        sys::kill_process(pid);
        return (Some(stop), peak);
    }
    (None, peak)
}
