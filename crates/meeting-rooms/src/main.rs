//! # Meeting room assignment (Baekjoon 1931; CSES 1629, Movie Festival)
//!
//! Fit as many meetings as possible into one room; one may start the moment that another ends.
//! Input: `N`, then `N` pairs `start end`.
//!
//! Greedy choice: always take the meeting that ends first among those that still fit. The proof is
//! an exchange. In any best schedule, swap the first meeting for that one: it ends no later, so the
//! rest still fit, and the schedule is as long. Some best schedule thus begins with the greedy
//! choice, and what is left is the same problem again. Among equal ends the earliest start goes
//! first, since a meeting of length zero fits after one that ends at its time, but not before it.
//!
//! Greedy can replace search only when such an exchange shows that one branch is never worse than
//! the others. Give the meetings values and the swap may lose value: then both branches are needed.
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
