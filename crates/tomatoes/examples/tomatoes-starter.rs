//! # Tomatoes
//!
//! The task is in `crates/tomatoes/README.md`.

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
    let (columns, rows) = input.read();
    let cells = input.read_matrix(rows, columns);
    out.line(days_to_ripen(cells));
}

/// `cells[row][column]` is 1 for ripe, 0 for unripe and -1 for empty.
fn days_to_ripen(cells: Vec<Vec<i32>>) -> i32 {
    todo!("count the days for {} rows of {} cells", cells.len(), cells[0].len())
}
