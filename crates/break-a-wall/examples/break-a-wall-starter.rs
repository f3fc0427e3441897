//! # Break a Wall
//!
//! The task is in `crates/break-a-wall/README.md`.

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
    let (rows, columns): (usize, usize) = input.read();
    let grid = input.read_grid(rows, columns, "01");
    out.line(shortest_route(&grid));
}

/// `grid[row][column]` is `b'0'` for an open cell, and `b'1'` for a wall.
fn shortest_route(grid: &[Vec<u8>]) -> i32 {
    todo!("find the shortest route in {} rows of {} cells", grid.len(), grid[0].len())
}
