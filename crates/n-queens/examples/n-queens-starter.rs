//! # N Queens
//!
//! The task is in `crates/n-queens/README.md`.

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
    let size = input.read();
    out.line(count_ways(size));
}

/// The board has `size` rows and `size` columns.
fn count_ways(size: usize) -> u64 {
    todo!("count the ways to place {} queens", size)
}
