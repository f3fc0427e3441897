//! # Hide and seek (Baekjoon 13913)
//!
//! The task is in the `README.md` of this crate.
//!
//! 1. The positions are the states, and each has three moves. BFS finds the fewest moves.
//! 2. Keeping a whole path with each position would copy billions of numbers. Keep only the position
//!    from which it was first reached. That also marks it as seen. From 3 to 10:
//!
//! ```text
//! moves   positions found, each with where it came from
//! 1       2 (3)   4 (3)   6 (3)
//! 2       1 (2)   5 (4)   8 (4)   7 (6)   12 (6)
//! 3       0 (1)   10 (5)  ...
//! ```
//!
//! 3. Follow those back from the goal, 10, 5, 4, 3, and reverse the list.
//! 4. The search can stop at 100,000, which is even. Doubling past it and stepping back twice takes
//!    three moves, where stepping back first and then doubling takes two.
//!
//! Time and space O(L), for `L` positions.

use fastio::{Reader, Writer};
use std::collections::VecDeque;

const LAST: usize = 100_000;

fn main() {
    fastio::run(solve);
}

fn solve(input: &mut Reader, out: &mut Writer) {
    let (start, goal) = (input.read_in(0..=LAST), input.read_in(0..=LAST));
    let path = shortest_path(start, goal);
    out.line(path.len() - 1);
    out.line(&path);
}

fn shortest_path(start: usize, goal: usize) -> Vec<usize> {
    let came_from = search_from(start);
    let mut path = vec![goal];
    let mut position = goal;
    while position != start {
        position = came_from[position].expect("steps of 1 reach every position");
        path.push(position);
    }
    path.reverse();
    path
}

/// For each position, the one before it on a shortest path from `start`.
fn search_from(start: usize) -> Vec<Option<usize>> {
    let mut came_from = vec![None; LAST + 1];
    came_from[start] = Some(start);
    let mut queue = VecDeque::from([start]);
    while let Some(position) = queue.pop_front() {
        // Going below zero wraps to a huge number, which is out of range as it should be.
        for next in [position.wrapping_sub(1), position + 1, 2 * position] {
            if next <= LAST && came_from[next].is_none() {
                came_from[next] = Some(position);
                queue.push_back(next);
            }
        }
    }
    came_from
}
