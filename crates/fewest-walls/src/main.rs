//! # Fewest walls (Baekjoon 1261)
//!
//! The task is in the `README.md` of this crate.
//!
//! 1. A step onto an open cell costs 0, and a step onto a wall costs 1. Plain BFS counts steps, so it
//!    would find the shortest route and not the cheapest.
//! 2. BFS is right because its queue is in order of cost. Keep that order: a cell reached at no extra
//!    cost goes to the front of the queue, and one that costs 1 more to the back. This is 0-1 BFS.
//!
//! ```text
//! grid     cells    take   to the front   to the back   queue after, with costs
//! 0 1 1    a b c    a      d              b             d:0 b:1
//! 0 1 0    d e f    d                     e             b:1 e:1
//!                   b                     c             e:1 c:2
//!                   e      f                            f:1 c:2
//! ```
//!
//! 3. Cells leave the queue cheapest first, so a cell's cost is final when it leaves. Here `f` costs 1.
//!
//! Time and space O(MN).

use fastio::{Reader, Writer};
use std::collections::VecDeque;

const WALL: u8 = b'1';

fn main() {
    fastio::run(solve);
}

fn solve(input: &mut Reader, out: &mut Writer) {
    let (columns, rows) = (input.read_in(1..=usize::MAX), input.read_in(1..=usize::MAX));
    let grid = input.read_grid(rows, columns, "01");
    if grid[0][0] == WALL || grid[rows - 1][columns - 1] == WALL {
        input.reject("a grid that is open at both ends of the route", "a wall there");
    }
    out.line(fewest_walls(&grid));
}

fn fewest_walls(grid: &[Vec<u8>]) -> u32 {
    let (rows, columns) = (grid.len(), grid[0].len());
    let mut costs = vec![vec![u32::MAX; columns]; rows];
    costs[0][0] = 0;
    let mut queue = VecDeque::from([(0, 0)]);
    while let Some((row, column)) = queue.pop_front() {
        for (next_row, next_column) in neighbours(row, column, rows, columns) {
            let is_wall = grid[next_row][next_column] == WALL;
            let cost = costs[row][column] + u32::from(is_wall);
            if cost < costs[next_row][next_column] {
                costs[next_row][next_column] = cost;
                if is_wall {
                    queue.push_back((next_row, next_column));
                } else {
                    queue.push_front((next_row, next_column));
                }
            }
        }
    }
    costs[rows - 1][columns - 1]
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
