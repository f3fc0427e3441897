//! The processes that a program has started: finding, measuring and ending them.

use crate::base::sys::{self, Usage, SIGKILL};
use std::fs;
use std::process::{self, Command};
use std::time::Duration;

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
pub struct Family {
    pub count: usize,
    pub usage: Usage,
    /// Whether any has work to do, be it on a processor or in the queue for one.
    pub is_running: bool,
}

/// The processes below `supervisor`, the orphans that it has adopted among them.
pub fn measure(supervisor: u32) -> Family {
    let mut family = Family::default();
    for member in descendants(supervisor) {
        family.count += 1;
        family.usage.cpu += member.cpu;
        family.usage.memory_bytes += member.resident_bytes;
        family.is_running |= member.is_running;
    }
    family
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
    let mut others: Vec<Process> = match pids_below(ancestor) {
        Some(pids) => pids.into_iter().filter_map(read_process).collect(),
        None if cfg!(target_os = "linux") => all_by_proc(),
        None => all_by_ps(),
    };
    let mut found: Vec<Process> = Vec::new();
    let mut parents: Vec<u32> = vec![ancestor];
    while let Some(parent) = parents.pop() {
        let (children, rest): (Vec<Process>, Vec<Process>) =
            others.into_iter().partition(|other| other.parent == parent);
        others = rest;
        parents.extend(children.iter().map(|child| child.pid));
        found.extend(children);
    }
    found
}

/// Most kernels list each thread's children, which spares reading every process of the machine.
fn pids_below(ancestor: u32) -> Option<Vec<u32>> {
    fs::metadata("/proc/thread-self/children").ok()?;
    let (mut pids, mut next): (Vec<u32>, usize) = (vec![ancestor], 0);
    while let Some(pid) = pids.get(next) {
        for thread in fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten() {
            let children: String =
                fs::read_to_string(thread.path().join("children")).unwrap_or_default();
            pids.extend(children.split_whitespace().flat_map(str::parse::<u32>));
        }
        next += 1;
    }
    Some(pids.split_off(1))
}

fn all_by_proc() -> Vec<Process> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let pids = entries.filter_map(|entry| entry.file_name().to_str()?.parse::<u32>().ok());
    pids.filter_map(read_process).collect()
}

fn read_process(pid: u32) -> Option<Process> {
    let stat: Vec<u8> = fs::read(format!("/proc/{pid}/stat")).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    // The name, in brackets, may hold anything. After it: state, parent and group; from field 11,
    // user and system time of the process and of children that it has collected; at 21, its pages.
    let fields: Vec<&str> = stat.rsplit_once(") ")?.1.splitn(23, ' ').collect();
    let ticks = fields.get(11..15)?.iter().flat_map(|ticks| ticks.parse::<u32>());
    Some(Process {
        pid,
        parent: fields[1].parse().ok()?,
        group: fields[2].parse().ok()?,
        cpu: TICK * ticks.sum(),
        resident_bytes: fields.get(21)?.parse::<u64>().ok()? * sys::page_bytes(),
        is_running: matches!(fields[0], "R" | "D"),
    })
}

/// Without `/proc`, CPU time is left to the system's limit.
fn all_by_ps() -> Vec<Process> {
    let listing = Command::new("ps")
        .args("-A -o pid= -o ppid= -o pgid= -o rss= -o state=".split(' '))
        .output();
    let listing: Vec<u8> = listing.map(|output| output.stdout).unwrap_or_default();
    String::from_utf8_lossy(&listing).lines().filter_map(read_listed).collect()
}

fn read_listed(line: &str) -> Option<Process> {
    let [pid, parent, group, kib, state] = line.split_whitespace().collect::<Vec<&str>>()[..]
    else {
        return None;
    };
    Some(Process {
        pid: pid.parse().ok()?,
        parent: parent.parse().ok()?,
        group: group.parse().ok()?,
        cpu: Duration::ZERO,
        resident_bytes: kib.parse::<u64>().ok()? * KIB,
        is_running: state.starts_with('R'),
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_line_of_ps_gives_a_process() {
        let read = super::read_listed("  421   7  420     2 R+").unwrap();
        assert_eq!((read.pid, read.parent, read.group, read.resident_bytes), (421, 7, 420, 2048));
        assert!(read.is_running && super::read_listed("nonsense").is_none());
    }
}
