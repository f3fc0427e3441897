//! # Hide and Seek
//!
//! The task is in `crates/hide-and-seek/README.md`.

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
    let (start, goal) = input.read();
    let (moves, path) = shortest_path(start, goal);
    out.line(moves);
    out.line(&path);
}

/// The fewest moves, and the positions of such a path.
fn shortest_path(start: usize, goal: usize) -> (usize, Vec<usize>) {
    todo!("find a path from {} to {}", start, goal)
}
