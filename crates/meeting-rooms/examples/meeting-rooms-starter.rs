//! # Meeting Rooms
//!
//! The task is in `crates/meeting-rooms/README.md`.

// These keep `print!` and `println!` in order with `out`.
#[allow(unused_macros)]
macro_rules! print { ($($text:tt)*) => {{ write!(fastio::OrderedStdout, $($text)*); }} }
#[allow(unused_macros)]
macro_rules! println { ($($text:tt)*) => {{ writeln!(fastio::OrderedStdout, $($text)*); }} }

use fastio::{Reader, Writer};

fn main() {
    fastio::run(solve);
}

fn solve(input: &mut Reader, out: &mut Writer) {
    let count = input.read();
    let meetings: Vec<(u64, u64)> = input.read_vec(count);
    out.line(most_meetings(meetings));
}

/// Each meeting is `(start, end)`. They are in the order of the input.
fn most_meetings(meetings: Vec<(u64, u64)>) -> usize {
    todo!("choose among {} meetings", meetings.len())
}
