//! The supervisor: a process of its own that starts one program and watches it to its end.
//!
//! It is a fresh process because a child's peak memory starts from its parent's, and because all
//! that is below it then belongs to the one program. It has a process group of its own, so it
//! outlives a killed script and can clean up.

use super::family::{self, Family};
use crate::base::files::MIB;
use crate::base::stop::POLL;
use crate::base::sys::{self, Bounds, Usage, SIGKILL};
use std::ffi::OsString;
use std::os::unix::process::{parent_id, CommandExt, ExitStatusExt};
use std::process::{self, Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{env, fs, io};

const MAX_PROCESSES: usize = 32;
/// A program is killed only this far above its memory limit. The stack is as large as that limit,
/// so endless recursion gets to overflow it and be named for what it is.
const MEMORY_SLACK: u64 = 32 * MIB;
/// A program that has not used the processor for this long is asleep.
const SILENCE: Duration = Duration::from_millis(500);

/// Why a program was ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    Cpu,
    /// The deadline passed while it did nothing.
    Asleep,
    /// The deadline passed while it had work to do, and too little of a processor.
    Starved,
    /// The deadline passed while it waited for the other side of a conversation.
    Waiting,
    Memory,
    Processes,
}

const STOPS: [Stop; 6] =
    [Stop::Cpu, Stop::Asleep, Stop::Starved, Stop::Waiting, Stop::Memory, Stop::Processes];

/// What a supervisor is told, as one argument of numbers.
pub struct Orders {
    pub parent: u64,
    pub cpu_ms: u64,
    /// `SIGTERM` brings it forward.
    pub deadline_ms: u64,
    pub memory_bytes: u64,
    pub stack_bytes: u64,
    pub output_bytes: u64,
    /// 0 for no limit.
    pub address_bytes: u64,
    /// 1 if it may start neither threads nor processes.
    pub no_threads: u64,
}

/// What it answers, as a file of numbers.
#[derive(Clone, Copy)]
pub struct Ending {
    pub status: ExitStatus,
    pub stop: Option<Stop>,
    pub usage: Usage,
}

fn numbers<const N: usize>(text: &str) -> Option<[u64; N]> {
    let numbers: Option<Vec<u64>> = text.split(' ').map(|word| word.parse().ok()).collect();
    numbers?.try_into().ok()
}

impl Orders {
    pub fn to_text(&self) -> String {
        let Orders {
            parent,
            cpu_ms,
            deadline_ms,
            memory_bytes,
            stack_bytes,
            output_bytes,
            address_bytes,
            no_threads,
        } = self;
        format!(
            "{parent} {cpu_ms} {deadline_ms} {memory_bytes} {stack_bytes} {output_bytes} \
             {address_bytes} {no_threads}"
        )
    }

    fn parse(text: &str) -> Option<Orders> {
        let [parent, cpu_ms, deadline_ms, memory_bytes, stack_bytes, output_bytes, address_bytes, no_threads] =
            numbers(text)?;
        Some(Orders {
            parent,
            cpu_ms,
            deadline_ms,
            memory_bytes,
            stack_bytes,
            output_bytes,
            address_bytes,
            no_threads,
        })
    }
}

impl Ending {
    fn to_text(self) -> String {
        let stop: usize = self.stop.map_or(STOPS.len(), |stop| stop as usize);
        let Usage { cpu, memory_bytes } = self.usage;
        format!("{} {stop} {} {memory_bytes}", self.status.into_raw(), cpu.as_micros())
    }

    pub fn parse(text: &str) -> Option<Ending> {
        let [status, stop, cpu, memory_bytes] = numbers(text)?;
        Some(Ending {
            status: ExitStatus::from_raw(status as i32),
            stop: STOPS.get(stop as usize).copied(),
            usage: Usage { cpu: Duration::from_micros(cpu), memory_bytes },
        })
    }
}

/// `supervise REPORT ORDERS PROGRAM [ARGUMENT...]`. The program gets the supervisor's streams and
/// folder, and the file `REPORT` gets its ending or an error.
pub fn main(arguments: &[OsString]) -> Option<()> {
    let [report, orders, program, arguments @ ..] = arguments else {
        return None;
    };
    let orders = Orders::parse(orders.to_str()?)?;
    sys::become_supervisor();
    let ending = start(program, arguments, &orders).and_then(|pid| watch(pid, &orders));
    fs::write(report, ending.map_or_else(|error| error.to_string(), Ending::to_text)).ok()
}

fn start(program: &OsString, arguments: &[OsString], orders: &Orders) -> io::Result<u32> {
    // No judge gives threads more stack, and a backtrace would push a panic out of sight.
    env::remove_var("RUST_MIN_STACK");
    env::set_var("RUST_BACKTRACE", "0");
    let mut command = Command::new(program);
    command.args(arguments).process_group(0);
    sys::hand_over_streams(&mut command);
    let bounds = Bounds {
        // This only backs up the polling.
        cpu_seconds: orders.cpu_ms / 1000 + 2,
        stack_bytes: orders.stack_bytes,
        // One byte more than allowed proves excess output.
        file_bytes: orders.output_bytes + 1,
        address_bytes: Some(orders.address_bytes).filter(|&bytes| bytes > 0),
        forbids_threads: orders.no_threads == 1,
    };
    sys::confine(&mut command, bounds);
    Ok(command.spawn()?.id())
}

/// Waits for the program, and stops it if it breaks a limit.
fn watch(pid: u32, orders: &Orders) -> io::Result<Ending> {
    let (started, mut last_worked) = (Instant::now(), None::<Instant>);
    let (mut stop, mut peak): (Option<Stop>, Usage) = (None, Usage::default());
    let (status, mut usage) = loop {
        if let Some(ended) = wait_a_while(pid)? {
            break ended;
        }
        let now: Family = family::measure(process::id());
        if now.is_running || now.usage.cpu > peak.cpu {
            last_worked = Some(Instant::now());
        }
        peak = Usage {
            cpu: now.usage.cpu,
            memory_bytes: peak.memory_bytes.max(now.usage.memory_bytes),
        };
        let is_over: bool = started.elapsed() > Duration::from_millis(orders.deadline_ms)
            || sys::caught_signal().is_some()
            || u64::from(parent_id()) != orders.parent;
        let is_awake: bool = last_worked.is_some_and(|time| time.elapsed() < SILENCE);
        let overdue = is_over.then_some(if is_awake { Stop::Starved } else { Stop::Asleep });
        stop = stop.or(excess(orders, &now)).or(overdue);
        if stop.is_some() {
            sys::signal_group(pid, SIGKILL);
            sys::signal_process(pid, SIGKILL);
        }
    };
    sys::signal_group(pid, SIGKILL);
    family::sweep(&mut usage);
    usage.memory_bytes = usage.memory_bytes.max(peak.memory_bytes);
    Ok(Ending { status, stop, usage })
}

fn wait_a_while(pid: u32) -> io::Result<Option<(ExitStatus, Usage)>> {
    let started = Instant::now();
    loop {
        let ended = sys::reap_child(pid)?;
        if ended.is_some() || started.elapsed() >= POLL {
            return Ok(ended);
        }
        sys::nap();
    }
}

fn excess(orders: &Orders, now: &Family) -> Option<Stop> {
    if now.count > MAX_PROCESSES {
        Some(Stop::Processes)
    } else if now.usage.memory_bytes > orders.memory_bytes + MEMORY_SLACK {
        Some(Stop::Memory)
    } else {
        (now.usage.cpu > Duration::from_millis(orders.cpu_ms)).then_some(Stop::Cpu)
    }
}
