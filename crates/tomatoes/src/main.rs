//! # Tomatoes (Baekjoon 7576)
//!
//! The task is in the `README.md` of this crate.
//!
//! 1. A tomato ripens after as many days as it is steps away from the nearest ripe one. Fewest steps
//!    call for BFS.
//! 2. One BFS from each ripe tomato would be too slow. Instead, put them all in the queue at the
//!    start, with day 0. The queue then hands out all of day 0, then all of day 1, and so on:
//!
//! ```text
//! box                day of ripening
//! 1  0  0  0  0      0  1  2  2  1
//! 0 -1  0  0  1      1  .  2  1  0
//! ```
//!
//! 3. The last tomato out of the queue gives the answer, here 2. If one is still unripe then, nothing
//!    can reach it, and the answer is -1.
//!
//! Time and space O(MN).

use fastio::{Reader, Writer};
use std::collections::VecDeque;

const RIPE: i8 = 1;
const UNRIPE: i8 = 0;
const EMPTY: i8 = -1;

fn main() {
    fastio::run(solve);
}

fn solve(input: &mut Reader, out: &mut Writer) {
    let (columns, rows) = (input.read_in(1..=usize::MAX), input.read_in(1..=usize::MAX));
    let cells = input.read_list(rows, |input| input.read_vec_in(columns, EMPTY..=RIPE));
    match days_to_ripen(cells) {
        Some(days) => out.line(days),
        None => out.line(-1),
    }
}

/// `None` if some tomato never ripens.
fn days_to_ripen(mut cells: Vec<Vec<i8>>) -> Option<u32> {
    let (rows, columns) = (cells.len(), cells[0].len());
    let mut queue = VecDeque::new();
    for (row, values) in cells.iter().enumerate() {
        for (column, &value) in values.iter().enumerate() {
            if value == RIPE {
                queue.push_back((row, column, 0));
            }
        }
    }
    let mut last_day = 0;
    while let Some((row, column, day)) = queue.pop_front() {
        last_day = day;
        for (next_row, next_column) in neighbours(row, column, rows, columns) {
            if cells[next_row][next_column] == UNRIPE {
                // Marking on the way into the queue keeps each cell from entering it twice.
                cells[next_row][next_column] = RIPE;
                queue.push_back((next_row, next_column, day + 1));
            }
        }
    }
    if cells.iter().any(|values| values.contains(&UNRIPE)) {
        return None;
    }
    Some(last_day)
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
