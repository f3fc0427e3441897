//! # Meeting room assignment (Baekjoon 1931; CSES 1629, Movie Festival)
//!
//! The task is in the `README.md` of this crate.
//!
//! 1. Make a greedy choice: of the meetings that still fit, take the one that ends first. So sort
//!    by end, and go through the list once:
//!
//! ```text
//! time   0 1 2 3 4 5 6 7
//! 1 4      [-----]          take; the room is free from 4
//! 3 5          [---]        starts too early
//! 0 6    [-----------]      starts too early
//! 5 7              [---]    take; the room is free from 7
//! 7 7                  |    take
//! ```
//!
//! 2. The proof is an exchange. Take any best schedule, and swap its first meeting for the greedy
//!    one. That ends no later, so the rest still fit, and the schedule is as long.
//! 3. So some best schedule begins with the greedy choice. What is left is the same problem again.
//! 4. Among equal ends, the earliest start goes first. `7 7` fits after `5 7`, but taking it first
//!    would shut `5 7` out.
//!
//! A greedy choice can replace search only when one branch is never worse than the others. Give the
//! meetings values, and the swap may lose value. Then both branches are needed.
//!
//! Time O(N log N), where search would try 2^N subsets. Space O(N).

use fastio::{Reader, Writer};

struct Meeting {
    start: u64,
    end: u64,
}

fn main() {
    fastio::run(solve);
}

fn solve(input: &mut Reader, out: &mut Writer) {
    let count = input.read();
    let meetings = input.read_list(count, |input| {
        let start = input.read();
        let end = input.read_in(start..=u64::MAX);
        Meeting { start, end }
    });
    out.line(most_meetings(meetings));
}

fn most_meetings(mut meetings: Vec<Meeting>) -> usize {
    meetings.sort_unstable_by_key(|meeting| (meeting.end, meeting.start));
    let mut free_from = 0;
    let mut held = 0;
    for meeting in meetings {
        if meeting.start >= free_from {
            free_from = meeting.end;
            held += 1;
        }
    }
    held
}
