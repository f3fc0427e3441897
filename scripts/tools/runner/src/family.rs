//! The processes that a program has started: finding, measuring and ending them.

use crate::sys::{self, Usage};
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
}

/// How many processes the program `leader` has now, and what they use together. Orphans that the
/// runner has adopted count too, but not the `other` program of a conversation.
pub fn measure(leader: u32, other: Option<u32>) -> (usize, Usage) {
    if !cfg!(target_os = "linux") {
        return measure_by_ps(leader);
    }
    let mut members = descendants();
    members.retain(|member| Some(member.group) != other);
    let usage = Usage {
        cpu: members.iter().map(|member| member.cpu).sum(),
        memory_bytes: members.iter().filter_map(resident_bytes).sum(),
    };
    (members.len(), usage)
}

/// Kills and collects whatever the programs left behind, and charges its time to `usage`.
pub fn sweep(usage: &mut Usage) {
    while let Ok(ended) = sys::reap_any() {
        if let Some((_, used)) = ended {
            usage.cpu += used.cpu;
            continue;
        }
        for straggler in descendants() {
            // Killing a group at once leaves its members no time to fork again.
            if straggler.pid == straggler.group {
                sys::kill_group(straggler.pid);
            }
            sys::kill_process(straggler.pid);
        }
        sys::nap();
    }
}

/// Every process below the runner, by `/proc`.
fn descendants() -> Vec<Process> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let pids = entries.filter_map(|entry| entry.file_name().to_str()?.parse::<u32>().ok());
    let mut others: Vec<Process> = pids.filter_map(read_process).collect();
    let mut found: Vec<Process> = Vec::new();
    let mut parents: Vec<u32> = vec![process::id()];
    while let Some(parent) = parents.pop() {
        let (children, rest): (Vec<Process>, Vec<Process>) =
            others.into_iter().partition(|other| other.parent == parent);
        others = rest;
        parents.extend(children.iter().map(|child| child.pid));
        found.extend(children);
    }
    found
}

fn read_process(pid: u32) -> Option<Process> {
    let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    // The name, in brackets, may hold anything. After it: state, parent, group, eight more fields,
    // and four times: user and system, for the process and for children that it has collected.
    let fields: Vec<&str> = stat.rsplit_once(')')?.1.split_whitespace().collect();
    let ticks = fields.get(11..15)?.iter().flat_map(|t| t.parse::<u32>());
    Some(Process {
        pid,
        parent: fields[1].parse().ok()?,
        group: fields[2].parse().ok()?,
        cpu: ticks.map(|ticks| TICK * ticks).sum(),
    })
}

fn resident_bytes(process: &Process) -> Option<u64> {
    let status = fs::read(format!("/proc/{}/status", process.pid)).ok()?;
    let status = String::from_utf8_lossy(&status);
    let kib = status.split_once("VmRSS:")?.1.split_whitespace().next()?;
    Some(kib.parse::<u64>().ok()? * KIB)
}

/// Without `/proc`, `ps` tells the size of the group; CPU time is left to the system's limit.
fn measure_by_ps(leader: u32) -> (usize, Usage) {
    let listing = Command::new("ps").args(["-A", "-o", "pgid=", "-o", "rss="]).output();
    let listing: Vec<u8> = listing.map(|output| output.stdout).unwrap_or_default();
    let sizes: Vec<u64> = sizes_in_group(&String::from_utf8_lossy(&listing), leader);
    let usage = Usage { cpu: Duration::ZERO, memory_bytes: sizes.iter().sum() };
    (sizes.len(), usage)
}

fn sizes_in_group(listing: &str, leader: u32) -> Vec<u64> {
    let size = |line: &str| -> Option<u64> {
        let (group, kib) = line.trim().split_once(' ')?;
        (group.parse() == Ok(leader)).then_some(kib.trim().parse::<u64>().ok()? * KIB)
    };
    listing.lines().filter_map(size).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_ps_listing_gives_the_sizes_of_one_group() {
        let listing = "    1  9000\n  420     2\n 4200    50\n  420 10\nnonsense\n";
        assert_eq!(super::sizes_in_group(listing, 420), [2048, 10240]);
    }
}
