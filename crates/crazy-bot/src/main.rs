//! # CrazyBot (TopCoder SRM 425; Baekjoon 1405)
//!
//! The task is in the `README.md` of this crate.
//!
//! 1. Ask a smaller question of the same kind: standing here, with so many steps left, what is the
//!    chance of repeating no cell? With no step left it is 1. Otherwise add up, for each direction that
//!    leads to a new cell, its odds times the chance from there.
//! 2. Search depth first, with backtracking. Mark a cell on the way in, and unmark it on the way out.
//!    The marks are then exactly the current walk. For `n = 2` and equal odds:
//!
//! ```text
//! start -+- E -+- E     1
//!        |     +- W     the start is marked: nothing
//!        |     +- S     1
//!        |     +- N     1      so the chance after E is 3 * 0.25 * 1 = 0.75
//!        +- W, S, N alike      and the answer is 4 * 0.25 * 0.75 = 0.75
//! ```
//!
//! 3. A branch ends at its first collision. That leaves 2,374,444 walks of 14 steps, out of 4^14.
//! 4. The robot starts in the middle of a grid that it cannot leave, so no index needs a test.
//!
//! Time O(3^n), space O(n^2).

use fastio::{Fixed, Reader, Writer};

const MAX_STEPS: usize = 14;
const SIDE: usize = 2 * MAX_STEPS + 1;

type Grid = [[bool; SIDE]; SIDE];

fn main() {
    fastio::run(solve);
}

fn solve(input: &mut Reader, out: &mut Writer) {
    let steps = input.read_in(1..=MAX_STEPS);
    let percents: [u8; 4] = input.read();
    let total: u32 = percents.iter().copied().map(u32::from).sum();
    if total != 100 {
        input.reject("odds that total 100", total);
    }
    let odds = percents.map(|percent| f64::from(percent) / 100.0);
    let mut visited = [[false; SIDE]; SIDE];
    let answer = chance_from(&mut visited, &odds, MAX_STEPS, MAX_STEPS, steps);
    out.line(Fixed(answer, 12));
}

/// The chance that `left` more steps from this cell repeat none.
fn chance_from(visited: &mut Grid, odds: &[f64; 4], row: usize, column: usize, left: usize) -> f64 {
    if left == 0 {
        return 1.0;
    }
    visited[row][column] = true;
    // East, west, south and north, as in the input.
    let neighbours = [(row, column + 1), (row, column - 1), (row + 1, column), (row - 1, column)];
    let mut chance = 0.0;
    for (direction, &(next_row, next_column)) in neighbours.iter().enumerate() {
        if !visited[next_row][next_column] {
            chance += odds[direction] * chance_from(visited, odds, next_row, next_column, left - 1);
        }
    }
    visited[row][column] = false;
    chance
}
