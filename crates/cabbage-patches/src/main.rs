//! # Cabbage patches (Baekjoon 1012)
//!
//! The task is in the `README.md` of this crate.
//!
//! 1. Go through the field. The first cabbage that you meet belongs to a new patch, so count one.
//! 2. Then pick that whole patch, so that it is not counted again: pick the cabbage, and do the same
//!    from each neighbour that has one. This DFS is called a flood fill.
//!
//! ```text
//! field        after patch 1    after patch 2
//! # # . #      . . . #          . . . .
//! . # . #      . . . #          . . . .
//! # . . .      # . . .          # . . .      and one more makes 3
//! ```
//!
//! 3. Unlike in backtracking, nothing is put back. We ask which cells can be reached, not by which
//!    routes, so one visit to a cell is enough.
//!
//! Time and space O(MN) for each case.

use fastio::{Reader, Writer};

/// The recursion can be as deep as the field has cells.
const MAX_SIDE: usize = 50;

fn main() {
    fastio::run(solve);
}

fn solve(input: &mut Reader, out: &mut Writer) {
    let cases: usize = input.read();
    for _ in 0..cases {
        let (columns, rows) = (input.read_in(1..=MAX_SIDE), input.read_in(1..=MAX_SIDE));
        let cabbages: usize = input.read();
        let mut field = vec![vec![false; columns]; rows];
        for _ in 0..cabbages {
            let (column, row) = (input.read_in(0..=columns - 1), input.read_in(0..=rows - 1));
            field[row][column] = true;
        }
        out.line(count_patches(&mut field));
    }
}

fn count_patches(field: &mut [Vec<bool>]) -> usize {
    let (rows, columns) = (field.len(), field[0].len());
    let mut patches = 0;
    for row in 0..rows {
        for column in 0..columns {
            if field[row][column] {
                patches += 1;
                pick_patch(field, row, column);
            }
        }
    }
    patches
}

fn pick_patch(field: &mut [Vec<bool>], row: usize, column: usize) {
    field[row][column] = false;
    for (next_row, next_column) in neighbours(row, column, field.len(), field[0].len()) {
        if field[next_row][next_column] {
            pick_patch(field, next_row, next_column);
        }
    }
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
