//! # ACM Craft (Baekjoon 1005)
//!
//! Buildings take time, some must wait for others, and any number can go up at once. How soon can
//! building `W` be complete? Input: `T` cases, each `N K`, the `N` durations, `K` rules `X Y` (`Y`
//! waits for `X`), and `W`.
//!
//! A building can start when the last of its prerequisites is done, so its finishing time is its
//! own duration plus the largest of theirs: the longest path that ends in it. Longest paths are hard
//! in general, but without cycles the best path to a building cannot depend on where the path goes
//! next, so each answer is worked out once and remembered. Recursing from `W` finds an order by
//! itself, with no topological sort, and never visits a building that `W` does not need.
//!
//! Time and space O(N + K) for each case.

use fastio::{Reader, Writer};

/// The recursion can be as deep as there are buildings. The statement allows only 1,000.
const MAX_BUILDINGS: usize = 500_000;
const STACK_BYTES: usize = 256 * MAX_BUILDINGS;

struct Building {
    duration: u32,
    prerequisites: Vec<usize>,
}

/// A time of 0 is a real answer, so "not known yet" needs a value of its own.
#[derive(Clone, Copy)]
enum Finish {
    Unknown,
    BeingWorkedOut,
    At(u64),
}

fn main() {
    fastio::run_with_stack(STACK_BYTES, solve);
}

fn solve(input: &mut Reader, out: &mut Writer) {
    let cases: usize = input.read();
    for _ in 0..cases {
        let count = input.read_in(1..=MAX_BUILDINGS);
        let rules: usize = input.read();
        let mut buildings = input.read_list(count, |input| Building {
            duration: input.read(),
            prerequisites: Vec::new(),
        });
        for _ in 0..rules {
            let (before, after) = (input.read_index(count), input.read_index(count));
            buildings[after].prerequisites.push(before);
        }
        let goal = input.read_index(count);
        match finish_time(&buildings, &mut vec![Finish::Unknown; count], goal) {
            Some(time) => out.line(time),
            None => input.reject("rules without a cycle", "a building that waits for itself"),
        }
    }
}

/// `None` if the building depends on a cycle.
fn finish_time(buildings: &[Building], known: &mut [Finish], index: usize) -> Option<u64> {
    match known[index] {
        Finish::At(time) => return Some(time),
        Finish::BeingWorkedOut => return None,
        Finish::Unknown => known[index] = Finish::BeingWorkedOut,
    }
    let mut start = 0;
    for &prerequisite in &buildings[index].prerequisites {
        start = start.max(finish_time(buildings, known, prerequisite)?);
    }
    let time = start + u64::from(buildings[index].duration);
    known[index] = Finish::At(time);
    Some(time)
}
