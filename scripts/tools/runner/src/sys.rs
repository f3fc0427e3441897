//! The few system calls that std lacks, for 64-bit Linux and macOS. All `unsafe` is here.

use std::ffi::{c_int, c_long};
use std::io;
use std::os::unix::process::{parent_id, CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::time::Duration;

const _: () = assert!(size_of::<c_long>() == 8, "the runner needs a 64-bit system");

const SIGHUP: c_int = 1;
const SIGINT: c_int = 2;
const SIGQUIT: c_int = 3;
const SIGKILL: c_int = 9;
const SIGTERM: c_int = 15;
const SIGCHLD: c_int = if cfg!(target_os = "macos") { 20 } else { 17 };
const WNOHANG: c_int = 1;
const RLIMIT_CPU: c_int = 0;
const RLIMIT_FSIZE: c_int = 1;
const RLIMIT_STACK: c_int = 3;
const RLIMIT_CORE: c_int = 4;
/// `ru_maxrss` counts bytes on macOS and KiB elsewhere.
const MAXRSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

#[repr(C)]
#[derive(Default)]
struct Timeval {
    seconds: c_long,
    #[cfg(target_os = "macos")]
    microseconds: c_int,
    #[cfg(not(target_os = "macos"))]
    microseconds: c_long,
}

#[repr(C)]
#[derive(Default)]
struct Rusage {
    user: Timeval,
    system: Timeval,
    max_resident: c_long,
    counters: [c_long; 13],
}

#[repr(C)]
#[derive(Default)]
struct Rlimit {
    soft: u64,
    hard: u64,
}

extern "C" {
    fn getrlimit(resource: c_int, limit: *mut Rlimit) -> c_int;
    fn setrlimit(resource: c_int, limit: *const Rlimit) -> c_int;
    fn wait4(pid: c_int, status: *mut c_int, options: c_int, usage: *mut Rusage) -> c_int;
    fn kill(pid: c_int, signal: c_int) -> c_int;
    fn usleep(microseconds: u32) -> c_int;
    fn signal(signal: c_int, handler: extern "C" fn(c_int)) -> usize;
    #[cfg(target_os = "linux")]
    fn prctl(option: c_int, ...) -> c_int;
}

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static SCRIPT: AtomicU32 = AtomicU32::new(0);

#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub memory_bytes: u64,
}

extern "C" fn note_interruption(_: c_int) {
    INTERRUPTED.store(true, Ordering::Relaxed);
}

/// Its only effect is to cut a `nap` short.
extern "C" fn wake(_: c_int) {}

/// Outlives interruptions, so as to clean up after them, and on Linux adopts orphans, so that a
/// process cannot get away by leaving its group.
pub fn become_supervisor() {
    SCRIPT.store(parent_id(), Ordering::Relaxed);
    for number in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
        // SAFETY: the handler only stores to an atomic, which is safe in a signal handler.
        unsafe { signal(number, note_interruption) };
    }
    // SAFETY: the handler does nothing.
    unsafe { signal(SIGCHLD, wake) };
    #[cfg(target_os = "linux")]
    {
        const PR_SET_CHILD_SUBREAPER: c_int = 36;
        const ON: c_long = 1;
        // SAFETY: this option takes one integer and touches no memory.
        unsafe { prctl(PR_SET_CHILD_SUBREAPER, ON) };
    }
}

/// Whether the runner was interrupted or has lost its script.
pub fn must_stop() -> bool {
    INTERRUPTED.load(Ordering::Relaxed) || parent_id() != SCRIPT.load(Ordering::Relaxed)
}

/// Has the system itself limit the program that `command` starts.
pub fn limit(command: &mut Command, cpu_seconds: u64, stack_bytes: u64, file_bytes: u64) {
    let apply = move || {
        set_limit(RLIMIT_CPU, cpu_seconds)?;
        set_limit(RLIMIT_STACK, stack_bytes)?;
        set_limit(RLIMIT_FSIZE, file_bytes)?;
        set_limit(RLIMIT_CORE, 0)
    };
    // SAFETY: between fork and exec, `apply` makes plain system calls: no allocation, no lock.
    unsafe { command.pre_exec(apply) };
}

/// Sets a limit to `wanted`, or as near as the hard limit allows.
fn set_limit(resource: c_int, wanted: u64) -> io::Result<()> {
    let mut limit = Rlimit::default();
    // SAFETY: `limit` is a live value laid out as `struct rlimit`.
    succeeded(unsafe { getrlimit(resource, &mut limit) })?;
    limit.soft = wanted.min(limit.hard);
    // SAFETY: as above.
    succeeded(unsafe { setrlimit(resource, &limit) })
}

fn succeeded(result: c_int) -> io::Result<()> {
    match result {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

pub fn kill_process(pid: u32) {
    send_kill(pid as c_int);
}

pub fn kill_group(leader: u32) {
    send_kill(-(leader as c_int));
}

fn send_kill(target: c_int) {
    // 0, 1 and -1 mean the runner's own group, init and every process.
    assert!(target.abs() > 1);
    // SAFETY: it takes two integers and touches no memory. The target may be gone, which is fine.
    unsafe { kill(target, SIGKILL) };
}

/// Sleeps for a millisecond, or until a child ends. `thread::sleep` would sleep on.
pub fn nap() {
    // SAFETY: it takes an integer and touches no memory.
    unsafe { usleep(1000) };
}

/// Collects the child `pid`, if it has ended.
pub fn reap_child(pid: u32) -> io::Result<Option<(ExitStatus, Usage)>> {
    reap(pid as c_int)
}

/// Collects any child that has ended: `None` if all still run, an error if there are none.
pub fn reap_any() -> io::Result<Option<(ExitStatus, Usage)>> {
    reap(-1)
}

fn reap(pid: c_int) -> io::Result<Option<(ExitStatus, Usage)>> {
    let mut status: c_int = 0;
    let mut used = Rusage::default();
    // SAFETY: both pointers are to live values laid out as an int and a `struct rusage`.
    let ended = unsafe { wait4(pid, &mut status, WNOHANG, &mut used) };
    succeeded(ended)?;
    let time = |time: &Timeval| {
        Duration::from_secs(time.seconds as u64) + Duration::from_micros(time.microseconds as u64)
    };
    let usage = Usage {
        cpu: time(&used.user) + time(&used.system),
        memory_bytes: used.max_resident as u64 * MAXRSS_UNIT,
    };
    Ok((ended != 0).then(|| (ExitStatus::from_raw(status), usage)))
}
