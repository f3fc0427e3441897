//! # Break a wall (Baekjoon 2206)
//!
//! The task is in the `README.md` of this crate.
//!
//! 1. The shortest route calls for BFS. But where you can go from a cell depends on whether you have
//!    broken a wall already. So the first route to a cell need not be the best one to go on with.
//! 2. Put that fact into the state: (row, column, walls broken). Think of two copies of the grid.
//!    Stepping onto a wall takes you from the first to the second, and there is no way back.
//! 3. Run plain BFS on the states. These are the lengths of the routes that it finds:
//!
//! ```text
//! grid           no wall broken    one wall broken
//! 0 1 0 0 1 0    1 . 5 6 . .       3 2 3 4 7 8
//! 0 0 0 1 1 0    2 3 4 . . .       4 3 4 5 . 9
//! ```
//!
//! Breaking the first wall reaches the third cell of the top row early, but is a dead end. Only
//! the route that arrives there later can break the last wall. The answer is 9.
//!
//! Time and space O(NM).

use fastio::{Reader, Writer};
use std::collections::VecDeque;

const WALL: u8 = b'1';
const MAX_BROKEN: usize = 1;

fn main() {
    fastio::run(solve);
}

fn solve(input: &mut Reader, out: &mut Writer) {
    let (rows, columns) = (input.read_in(1..=usize::MAX), input.read_in(1..=usize::MAX));
    let grid = input.read_grid(rows, columns, "01");
    if grid[0][0] == WALL || grid[rows - 1][columns - 1] == WALL {
        input.reject("a grid that is open at both ends of the route", "a wall there");
    }
    match shortest_route(&grid) {
        Some(length) => out.line(length),
        None => out.line(-1),
    }
}

/// Its number of cells, or `None` if there is no route.
fn shortest_route(grid: &[Vec<u8>]) -> Option<u32> {
    let (rows, columns) = (grid.len(), grid[0].len());
    let mut seen = vec![vec![[false; MAX_BROKEN + 1]; columns]; rows];
    seen[0][0][0] = true;
    let mut queue = VecDeque::from([(0, 0, 0, 1)]);
    while let Some((row, column, broken, length)) = queue.pop_front() {
        if (row, column) == (rows - 1, columns - 1) {
            return Some(length);
        }
        for (next_row, next_column) in neighbours(row, column, rows, columns) {
            let next_broken = broken + usize::from(grid[next_row][next_column] == WALL);
            if next_broken <= MAX_BROKEN && !seen[next_row][next_column][next_broken] {
                seen[next_row][next_column][next_broken] = true;
                queue.push_back((next_row, next_column, next_broken, length + 1));
            }
        }
    }
    None
}

/// The cells that share a side with this one.
fn neighbours(row: usize, column: usize, rows: usize, columns: usize) -> Vec<(usize, usize)> {
    let mut cells = Vec::with_capacity(4);
    if row > 0 {
        cells.push((row - 1, column));
    }
    if row + 1 < rows {
        cells.push((row + 1, column));
    }
    if column > 0 {
        cells.push((row, column - 1));
    }
    if column + 1 < columns {
        cells.push((row, column + 1));
    }
    cells
}
