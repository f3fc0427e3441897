//! # ACM Craft (Baekjoon 1005)
//!
//! The task is in the `README.md` of this crate.
//!
//! 1. A building starts when the last of its prerequisites is complete. So its finishing time is
//!    its own duration plus the largest of theirs. That is the longest path that ends in it.
//! 2. Longest paths are hard in general. But there are no cycles here, so the best path to a
//!    building cannot depend on where the path goes next. Work out each time once, and remember it.
//! 3. Recurse from `W`. In the statement's first case, the durations are 10, 1, 100 and 10.
//!    Building 4 waits for 2 and 3, and both of those wait for 1:
//!
//! ```text
//! time(4)                  10 + max(11, 110) = 120
//!  +- time(2)              1 + 10 = 11
//!  |   +- time(1)          10
//!  +- time(3)              100 + 10 = 110
//!      +- time(1)          remembered: 10
//! ```
//!
//! The recursion finds an order by itself, with no topological sort. It never visits a building
//! that `W` does not need.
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
