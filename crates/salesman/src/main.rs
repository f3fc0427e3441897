//! # Travelling salesman (Baekjoon 2098)
//!
//! The task is in the `README.md` of this crate.
//!
//! 1. A tour is a ring, so it may as well begin in city 0. That leaves 15! orders, far too many.
//! 2. The cheapest way to finish a tour depends only on where you are and which cities you have
//!    visited. Their order does not matter:
//!
//! ```text
//! 0 -> 1 -> 2 -> 3 --+
//!                    +-- in city 3, having visited {0, 1, 2, 3}: one question
//! 0 -> 2 -> 1 -> 3 --+
//! ```
//!
//! 3. Write the set as a bit mask, here 1111. It is then an index into a table, which holds the answer
//!    for each of the 2^N N states.
//! 4. "There is no way to finish" is an answer too, and must be remembered like any other. So it needs
//!    another value than "not worked out yet".
//!
//! Time O(2^N N^2), space O(2^N N).

use fastio::{Reader, Writer};

/// About as many as the limits allow. The statement stops at 16.
const MAX_CITIES: usize = 18;
const MAX_COST: u32 = 1_000_000;
const NO_ROAD: u32 = 0;
const HOME: usize = 0;
/// More than any tour costs, yet small enough to add a road to.
const IMPOSSIBLE: u32 = u32::MAX / 2;

fn main() {
    fastio::run(solve);
}

fn solve(input: &mut Reader, out: &mut Writer) {
    let cities = input.read_in(2..=MAX_CITIES);
    let costs = input.read_list(cities, |input| input.read_vec_in(cities, 0..=MAX_COST));
    let mut known = vec![vec![None; 1 << cities]; cities];
    let cheapest = cost_to_finish(&costs, &mut known, HOME, 1 << HOME);
    if cheapest == IMPOSSIBLE {
        input.reject("roads that allow a tour", "none");
    }
    out.line(cheapest);
}

/// The least cost of going from `city` through all that are not in `visited`, and then home.
fn cost_to_finish(
    costs: &[Vec<u32>],
    known: &mut [Vec<Option<u32>>],
    city: usize,
    visited: usize,
) -> u32 {
    if visited == (1 << costs.len()) - 1 {
        let way_home = costs[city][HOME];
        return if way_home == NO_ROAD { IMPOSSIBLE } else { way_home };
    }
    if let Some(cost) = known[city][visited] {
        return cost;
    }
    let mut best = IMPOSSIBLE;
    for (next, &road) in costs[city].iter().enumerate() {
        if road != NO_ROAD && visited & (1 << next) == 0 {
            let rest = cost_to_finish(costs, known, next, visited | (1 << next));
            best = best.min(road + rest);
        }
    }
    known[city][visited] = Some(best);
    best
}
