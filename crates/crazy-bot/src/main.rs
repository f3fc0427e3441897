//! # CrazyBot (TopCoder SRM 425; Baekjoon 1405)
//!
//! The task is in the `README.md` of this crate.
//!
//! 1. Search the walks depth first, with backtracking. Mark a cell on the way in, and unmark it on
//!    the way out. The marks are then exactly the current walk, so a branch ends at its first
//!    collision. This alone is fast enough; the other steps save more.
//! 2. Turning or mirroring a walk keeps it free of collisions. So search only the walks that start
//!    east and first turn south. Each stands for its eight images. For `n = 3`:
//!
//! ```text
//! step 1   step 2   step 3
//! E --+--- S --+--- E        walk ESE
//!     |        +--- W        walk ESW
//!     |        +--- S        walk ESS
//!     |        +--- N        collision
//!     +--- E ------ S        walk EES
//! ```
//!
//! 3. The four straight walks never turn, so add them apart. That makes 4 * 8 + 4 = 36 good walks
//!    of the 64. With equal odds, the answer is 36 / 64 = 0.5625.
//! 4. With unequal odds, the images differ in probability. But a walk's probability depends only on
//!    how many steps go each way: ESE and EES have the same. So the search tallies walks by those
//!    counts, and the odds come in afterwards.
//!
//! Time O(2.7^n): 296,805 walks of 14 steps instead of 2,374,444. Space O(n^3).

use fastio::{Fixed, Reader, Writer};

const MAX_STEPS: usize = 14;
const SIDE: usize = 2 * MAX_STEPS + 1;
const CENTRE: usize = MAX_STEPS * SIDE + MAX_STEPS;

/// A tally is one number with a digit each for the steps east, west and south; the rest go north.
const BASE: usize = MAX_STEPS + 1;
const EAST: usize = 1;
const WEST: usize = BASE;
const SOUTH: usize = BASE * BASE;

/// What east, west, south and north become under each symmetry of the square.
#[rustfmt::skip]
const SYMMETRIES: [[usize; 4]; 8] = [
    [0, 1, 2, 3], [0, 1, 3, 2], [1, 0, 2, 3], [1, 0, 3, 2],
    [2, 3, 0, 1], [2, 3, 1, 0], [3, 2, 0, 1], [3, 2, 1, 0],
];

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
    out.line(Fixed(chance_of_no_revisit(steps, odds), 12));
}

fn chance_of_no_revisit(steps: usize, odds: [f64; 4]) -> f64 {
    let mut chance: f64 = odds.iter().map(|odd| odd.powi(steps as i32)).sum();
    for (tally, &walks) in count_walks(steps).iter().enumerate() {
        if walks > 0 {
            let [east, west, south] = [EAST, WEST, SOUTH].map(|unit| tally / unit % BASE);
            let counts = [east, west, south, steps - east - west - south];
            for image in &SYMMETRIES {
                let factors = (0..4).map(|way| odds[image[way]].powi(counts[way] as i32));
                chance += f64::from(walks) * factors.product::<f64>();
            }
        }
    }
    chance
}

/// For each tally, how many self-avoiding walks start east and first turn south.
fn count_walks(steps: usize) -> Vec<u32> {
    let mut search = Search { visited: [false; SIDE * SIDE], walks: vec![0; BASE * BASE * BASE] };
    search.visited[CENTRE] = true;
    for straight in 1..steps {
        let corner = CENTRE + straight;
        search.visited[corner] = true;
        search.enter(corner + SIDE, straight * EAST + SOUTH, steps - straight - 1);
    }
    search.walks
}

struct Search {
    visited: [bool; SIDE * SIDE],
    walks: Vec<u32>,
}

impl Search {
    /// Steps onto the free `cell`, and counts every way to go on for `left` more steps.
    fn enter(&mut self, cell: usize, tally: usize, left: usize) {
        if left == 0 {
            self.walks[tally] += 1;
            return;
        }
        self.visited[cell] = true;
        for (next, unit) in
            [(cell + 1, EAST), (cell - 1, WEST), (cell + SIDE, SOUTH), (cell - SIDE, 0)]
        {
            if left == 1 {
                // Most steps are last steps, and need neither a call nor a branch.
                self.walks[tally + unit] += u32::from(!self.visited[next]);
            } else if !self.visited[next] {
                self.enter(next, tally + unit, left - 1);
            }
        }
        self.visited[cell] = false;
    }
}
