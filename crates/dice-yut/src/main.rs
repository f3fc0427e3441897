//! # Dice Yut (Baekjoon 17825; Codetree woodstick-fraud)
//!
//! The task is in the `README.md` of this crate.
//!
//! 1. Keep the board as data. Squares get numbers of their own, because points do not tell them
//!    apart. A table then says where each roll takes a piece from each square.
//! 2. Backtrack: try a piece for the next roll, search on, and take the move back. That would visit
//!    up to 4^10 plays, but two cuts leave few of them.
//! 3. The pieces are alike, so only one of those on START needs trying. That divides the plays by
//!    up to 4! = 24.
//! 4. No roll earns more than 40. Drop a play if even 40 for every roll left would not beat the
//!    best total so far.
//!
//! Here is the whole search for a short game with the rolls 5, 2, 5. The pieces are `a` and `b`,
//! and the totals are in round brackets.
//!
//! ```text
//! roll 5             roll 2            roll 5
//! a to [10] (10) -+- a to 16' (26) -+- a to 40 (66)      the best
//!                 |                 +- b to [10] (36)
//!                 +- b to 4 (14)       dropped: 14 + 40 cannot beat 66
//! ```
//!
//! Time O(4^rolls / 24), space O(rolls).

use fastio::{Reader, Writer};

const PIECES: usize = 4;
const ROLLS: usize = 10;
const MAX_ROLL: usize = 5;
const MAX_POINTS: u32 = 40;
const START: usize = 0;
const GOAL: usize = 21;

/// Each square's points, and the square after it.
#[rustfmt::skip]
const BOARD: [(u32, usize); 33] = [
    // 0 to 21: the rim, from START to GOAL
    (0, 1), (2, 2), (4, 3), (6, 4), (8, 5), (10, 6), (12, 7), (14, 8), (16, 9), (18, 10), (20, 11),
    (22, 12), (24, 13), (26, 14), (28, 15), (30, 16), (32, 17), (34, 18), (36, 19), (38, 20),
    (40, GOAL), (0, GOAL),
    (13, 23), (16, 24), (19, 30), // 22 to 24: inwards from 10 points
    (22, 26), (24, 30),           // 25 and 26: inwards from 20 points
    (28, 28), (27, 29), (26, 30), // 27 to 29: inwards from 30 points
    (25, 31), (30, 32), (35, 20), // 30 to 32: from the centre to 40 points
];
/// A move that begins on the first square of a pair takes its first step to the second.
const BRANCHES: [(usize, usize); 3] = [(5, 22), (10, 25), (15, 27)];

fn main() {
    fastio::run(solve);
}

fn solve(input: &mut Reader, out: &mut Writer) {
    let rolls = input.read_vec_in(ROLLS, 1..=MAX_ROLL);
    out.line(best_total(&rolls));
}

fn best_total(rolls: &[usize]) -> u32 {
    let landings = |roll: usize| (0..BOARD.len()).map(|from| landing(from, roll)).collect();
    let moves: Vec<Vec<usize>> = rolls.iter().copied().map(landings).collect();
    let mut best = 0;
    play(&moves, &mut [START; PIECES], 0, &mut best);
    best
}

fn landing(from: usize, roll: usize) -> usize {
    let branch = BRANCHES.iter().find(|branch| branch.0 == from);
    let first = branch.map_or(BOARD[from].1, |branch| branch.1);
    (1..roll).fold(first, |square, _| BOARD[square].1)
}

/// `moves[i][square]` is where the `i`-th of the rolls left takes a piece from `square`.
fn play(moves: &[Vec<usize>], pieces: &mut [usize; PIECES], total: u32, best: &mut u32) {
    if total + MAX_POINTS * moves.len() as u32 <= *best {
        return;
    }
    if moves.is_empty() {
        *best = total;
        return;
    }
    for piece in 0..PIECES {
        let from = pieces[piece];
        let to = moves[0][from];
        if from != GOAL && (to == GOAL || !pieces.contains(&to)) {
            pieces[piece] = to;
            play(&moves[1..], pieces, total + BOARD[to].0, best);
            pieces[piece] = from;
        }
        // Pieces set out in order, so all after this one are on START too.
        if from == START {
            break;
        }
    }
}
