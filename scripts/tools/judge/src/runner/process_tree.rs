//! The processes that a program has started: finding, measuring and ending them.

use crate::base::sys::{self, Usage, SIGKILL};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{self, Command, Stdio};
use std::time::{Duration, Instant};

/// The unit of CPU time in `/proc`, fixed by Linux's interface.
const TICK: Duration = Duration::from_millis(10);
const KIB: u64 = 1024;

struct Process {
    pid: u32,
    parent: u32,
    group: u32,
    cpu: Duration,
    resident_bytes: u64,
    is_running: bool,
}

/// A program's processes at one moment.
#[derive(Default)]
pub struct Measure {
    pub count: usize,
    pub usage: Usage,
    /// Whether any thread has work to do, be it on a processor or in the queue for one.
    pub is_running: bool,
}

/// The processes below `supervisor`, the orphans that it has adopted among them.
pub fn measure(supervisor: u32) -> Measure {
    let mut measure = Measure::default();
    for member in descendants(supervisor) {
        measure.count += 1;
        measure.usage.cpu += member.cpu;
        measure.usage.memory_bytes += member.resident_bytes;
        measure.is_running |= member.is_running;
    }
    measure
}

/// Adds up the time in which programs have nothing to do, from a look at them now and then.
pub struct IdleClock {
    total: Duration,
    last_look: Instant,
    last_progress: Duration,
    idle_looks: u32,
}

impl IdleClock {
    /// One look may fall between two steps of work, while a third party passes a message on.
    const LOOKS_TO_BE_SURE: u32 = 2;
    /// A longer gap between looks is the looker's own delay, as after Ctrl-Z.
    const LONGEST_GAP: Duration = Duration::from_millis(100);

    pub fn start() -> IdleClock {
        let (total, last_progress) = (Duration::ZERO, Duration::ZERO);
        IdleClock { total, last_look: Instant::now(), last_progress, idle_looks: 0 }
    }

    /// Takes in one look, with the CPU time used so far, and gives the total.
    pub fn tick(&mut self, is_running: bool, progress: Duration) -> Duration {
        let is_idle = !is_running && progress == self.last_progress;
        self.idle_looks = if is_idle { self.idle_looks + 1 } else { 0 };
        if self.idle_looks > IdleClock::LOOKS_TO_BE_SURE {
            self.total += self.last_look.elapsed().min(IdleClock::LONGEST_GAP);
        }
        (self.last_look, self.last_progress) = (Instant::now(), progress);
        self.total
    }
}

/// Kills and collects whatever the programs left behind, and charges its time to `usage`.
pub fn sweep(usage: &mut Usage) {
    while let Ok(ended) = sys::reap_any() {
        if let Some((_, used)) = ended {
            usage.cpu += used.cpu;
            continue;
        }
        for straggler in descendants(process::id()) {
            // Killing a group at once leaves its members no time to fork again.
            if straggler.pid == straggler.group {
                sys::signal_group(straggler.pid, SIGKILL);
            }
            sys::signal_process(straggler.pid, SIGKILL);
        }
        sys::nap();
    }
}

fn descendants(ancestor: u32) -> Vec<Process> {
    let candidates = if cfg!(target_os = "linux") {
        pids_near(ancestor).into_iter().filter_map(read_process).collect()
    } else {
        all_by_ps()
    };
    below(ancestor, candidates)
}

fn below(ancestor: u32, mut others: Vec<Process>) -> Vec<Process> {
    let (mut found, mut parents) = (Vec::new(), vec![ancestor]);
    while let Some(parent) = parents.pop() {
        let children: Vec<Process>;
        (children, others) = others.into_iter().partition(|other| other.parent == parent);
        parents.extend(children.iter().map(|child| child.pid));
        found.extend(children);
    }
    found
}

fn entries_of(folder: &str) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Most kernels list each thread's children, which spares reading every process of the machine.
fn pids_near(ancestor: u32) -> Vec<u32> {
    if !Path::new("/proc/thread-self/children").exists() {
        let pid_of = |entry: PathBuf| entry.file_name()?.to_str()?.parse().ok();
        return entries_of("/proc").filter_map(pid_of).collect();
    }
    let (mut pids, mut next) = (vec![ancestor], 0);
    while let Some(pid) = pids.get(next) {
        for thread in entries_of(&format!("/proc/{pid}/task")) {
            let children = fs::read_to_string(thread.join("children")).unwrap_or_default();
            pids.extend(children.split_whitespace().flat_map(str::parse::<u32>));
        }
        next += 1;
    }
    pids.split_off(1)
}

/// The fields after the name, which is in brackets and may hold anything.
fn read_stat(folder: &Path) -> Option<Vec<String>> {
    let stat = fs::read(folder.join("stat")).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    Some(stat.rsplit_once(") ")?.1.split(' ').take(22).map(String::from).collect())
}

fn read_process(pid: u32) -> Option<Process> {
    // State, parent and group; from field 11, user and system time of the process and of children
    // that it has collected; at 17, its threads; at 21, its pages.
    let fields = read_stat(Path::new(&format!("/proc/{pid}")))?;
    let ticks = fields.get(11..15)?.iter().flat_map(|ticks| ticks.parse::<u32>());
    let has_work = |fields: &Vec<String>| matches!(fields[0].as_str(), "R" | "D");
    let mut is_running = has_work(&fields);
    if !is_running && fields.get(17)? != "1" {
        let threads = entries_of(&format!("/proc/{pid}/task"));
        is_running = threads.filter_map(|thread| read_stat(&thread)).any(|own| has_work(&own));
    }
    Some(Process {
        pid,
        parent: fields[1].parse().ok()?,
        group: fields[2].parse().ok()?,
        cpu: TICK * ticks.sum(),
        resident_bytes: fields.get(21)?.parse::<u64>().ok()? * sys::page_bytes(),
        is_running,
    })
}

/// For a system without `/proc`. The `ps` itself is a child of ours, and is left out.
fn all_by_ps() -> Vec<Process> {
    let mut command = Command::new("ps");
    command.args("-A -o pid= -o ppid= -o pgid= -o rss= -o state= -o time=".split(' '));
    let Ok(ps) = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn() else {
        return Vec::new();
    };
    let own_pid = ps.id();
    let listing = ps.wait_with_output().map(|output| output.stdout).unwrap_or_default();
    let listing = String::from_utf8_lossy(&listing);
    listing.lines().filter_map(read_listed).filter(|process| process.pid != own_pid).collect()
}

fn read_listed(line: &str) -> Option<Process> {
    let [pid, parent, group, kib, state, time] = line.split_whitespace().collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let seconds =
        time.split(':').try_fold(0.0, |sum, part| Some(60.0 * sum + part.parse::<f64>().ok()?))?;
    Some(Process {
        pid: pid.parse().ok()?,
        parent: parent.parse().ok()?,
        group: group.parse().ok()?,
        cpu: Duration::from_secs_f64(seconds),
        resident_bytes: kib.parse::<u64>().ok()? * KIB,
        is_running: state.starts_with(['R', 'U']),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_of_ps_gives_a_process_with_its_cpu_time() {
        let read = read_listed("  421   7  420     2 R+   1:02.50").unwrap();
        assert_eq!((read.pid, read.parent, read.group, read.resident_bytes), (421, 7, 420, 2048));
        assert_eq!((read.cpu.as_millis(), read.is_running), (62_500, true));
        assert!(read_listed("nonsense").is_none());
    }

    #[test]
    fn ps_lists_a_child_and_not_itself() {
        let mut child = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
        let pids: Vec<_> = below(process::id(), all_by_ps()).iter().map(|own| own.pid).collect();
        child.wait().unwrap();
        assert_eq!(pids, [child.id()]);
    }

    #[test]
    fn only_a_stretch_without_work_is_idle() {
        let after = |looks: &[(bool, u64)]| {
            let mut clock = IdleClock::start();
            for &(is_running, progress) in looks {
                clock.last_look -= Duration::from_secs(1);
                clock.tick(is_running, Duration::from_millis(progress));
            }
            clock.total.as_millis()
        };
        assert_eq!(after(&[(true, 0); 9]), 0);
        assert_eq!(after(&[(false, 1), (false, 2), (false, 3), (false, 4)]), 0);
        assert_eq!(after(&[(false, 0), (false, 0), (true, 0), (false, 0), (false, 0)]), 0);
        assert_eq!(after(&[(false, 0); 5]), 300);
    }
}
