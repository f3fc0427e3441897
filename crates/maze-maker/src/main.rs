//! # MazeMaker (TopCoder SRM 453.5)
//!
//! The task is in the `README.md` of this crate.
//!
//! 1. The start is layer 0. Layer `d + 1` holds the open cells that are one jump from layer `d` and
//!    in no earlier layer. A cell's layer is its fewest jumps.
//! 2. BFS builds the layers with one queue. The queue hands out cells in the order in which they
//!    were found, so each layer is done before the next begins. Here the start is `a`, and the
//!    jumps go one cell down or right:
//!
//! ```text
//! maze     layers     take   find                   queue after
//! a c e    0 1 2      a      b, c                   b c
//! b d X    1 2 X      b      d                      c d
//!                     c      e; d is already found  d e
//!                     d      nothing                e
//!                     e      nothing
//! ```
//!
//! 3. The first route to reach a cell is a shortest one, so no cell needs a second look.
//! 4. The last cell out of the queue is a farthest one: here `e`, with 2 jumps. If an open cell was
//!    never found, the answer is -1 instead.
//!
//! Time O(RCK) for `R` rows, `C` columns and `K` jumps. Space O(RC).

use fastio::{Reader, Writer};
use std::collections::VecDeque;

const OPEN: u8 = b'.';

type Cell = (usize, usize);
type Jump = (i32, i32);

fn main() {
    fastio::run(solve);
}

fn solve(input: &mut Reader, out: &mut Writer) {
    let rows = input.read_in(1..=usize::MAX);
    let maze = input.read_grid(rows, None, ".X");
    let start = (input.read_in(0..=rows - 1), input.read_in(0..=maze[0].len() - 1));
    if maze[start.0][start.1] != OPEN {
        input.reject("a start on an open cell", "a blocked one");
    }
    let kinds = input.read();
    let downs: Vec<i32> = input.read_vec(kinds);
    let _repeated = input.read_in(kinds..=kinds);
    let rights: Vec<i32> = input.read_vec(kinds);
    let jumps: Vec<Jump> = downs.into_iter().zip(rights).collect();
    match farthest_distance(&maze, start, &jumps) {
        Some(distance) => out.line(distance),
        None => out.line(-1),
    }
}

/// `None` if some open cell cannot be reached.
fn farthest_distance(maze: &[Vec<u8>], start: Cell, jumps: &[Jump]) -> Option<usize> {
    let open_cells = |row: &Vec<u8>| row.iter().map(|&cell| cell == OPEN).collect();
    let mut unreached: Vec<Vec<bool>> = maze.iter().map(open_cells).collect();
    let mut queue = VecDeque::from([(start, 0)]);
    unreached[start.0][start.1] = false;
    let mut farthest = 0;
    while let Some(((row, column), distance)) = queue.pop_front() {
        farthest = distance;
        for &(down, right) in jumps {
            let landing = shifted(row, down, maze.len()).zip(shifted(column, right, maze[0].len()));
            if let Some((row, column)) = landing.filter(|&(row, column)| unreached[row][column]) {
                // Marking on the way into the queue keeps each cell from entering it twice.
                unreached[row][column] = false;
                queue.push_back(((row, column), distance + 1));
            }
        }
    }
    if unreached.iter().any(|row| row.contains(&true)) {
        return None;
    }
    Some(farthest)
}

/// `position + offset`, if that is in `0..size`.
fn shifted(position: usize, offset: i32, size: usize) -> Option<usize> {
    let moved = position as i64 + i64::from(offset);
    if moved < 0 || moved >= size as i64 {
        return None;
    }
    Some(moved as usize)
}
