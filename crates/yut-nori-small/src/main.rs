//! # Yut Nori, one piece a side (Code Jam Korea 2012; Baekjoon 12425)
//!
//! The task is in the `README.md` of this crate.
//!
//! 1. With one piece a side, nobody ever has a choice. So there is nothing to search: play the throws,
//!    and compare the board with the claim.
//! 2. Keep the board as data. A route is a list of places, and a move goes along the route of the
//!    place where it begins.
//! 3. The state is the two places and whose throw it is. With `w` for waiting:
//!
//! ```text
//! throw   by   A    B    next
//!              w    w    A
//! Gae     A    2    w    B
//! Gae     B    w    2    B      a capture earns another throw
//! Gul     B    w    5    A
//! Do      A    1    5    B
//! Gul     B    1    22   A      a move from 5 takes the diagonal
//! ```
//!
//! 4. If a throw is left after a team has won, no game fits the throws, whatever the claim.
//!
//! Time and space O(N) for each case.

use fastio::{Reader, Writer};

const THROWS: [&str; 5] = ["Do", "Gae", "Gul", "Yut", "Mo"];
/// A throw of this many steps or more earns another.
const THROW_AGAIN: usize = 4;

/// Where a piece is: on a square from 0 to 28, waiting, or finished.
type Place = usize;
const LAST_SQUARE: Place = 28;
const WAITING: Place = 29;
const FINISHED: Place = 30;

/// A move follows the first of these that holds the place where it begins.
const ROUTES: [&[Place]; 3] = [
    &[10, 25, 26, 22, 27, 28, 0],
    &[5, 20, 21, 22, 23, 24, 15, 16, 17, 18, 19, 0],
    &[WAITING, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 0],
];

fn main() {
    fastio::run(solve);
}

fn solve(input: &mut Reader, out: &mut Writer) {
    let cases: usize = input.read();
    for case in 1..=cases {
        let _pieces = input.read_in(1..=1);
        let count = input.read();
        let (a_size, b_size) = (input.read_in(0..=1), input.read_in(0..=1));
        let throws = input.read_list(count, |input| input.read_choice(&THROWS) + 1);
        let a_claim = input.read_vec_in(a_size, 0..=LAST_SQUARE);
        let b_claim = input.read_vec_in(b_size, 0..=LAST_SQUARE);
        let can_be_true = match play(&throws) {
            Some([a, b]) => fits(a, &a_claim) && fits(b, &b_claim),
            None => false,
        };
        writeln!(out, "Case #{}: {}", case, if can_be_true { "YES" } else { "NO" });
    }
}

/// Where the pieces of A and B end up, or `None` if a throw follows a win.
fn play(throws: &[usize]) -> Option<[Place; 2]> {
    let mut places = [WAITING; 2];
    let mut team = 0;
    for &steps in throws {
        if places.contains(&FINISHED) {
            return None;
        }
        let other = 1 - team;
        places[team] = landing(places[team], steps);
        let captures = places[team] == places[other];
        if captures {
            places[other] = WAITING;
        }
        if steps < THROW_AGAIN && !captures {
            team = other;
        }
    }
    Some(places)
}

fn fits(place: Place, claim: &[Place]) -> bool {
    match place {
        WAITING | FINISHED => claim.is_empty(),
        square => claim == [square],
    }
}

fn landing(from: Place, steps: usize) -> Place {
    let route = ROUTES.iter().find(|route| route.contains(&from)).expect("the piece is in play");
    let mut ahead = route.iter().copied().skip_while(|&place| place != from);
    ahead.nth(steps).unwrap_or(FINISHED)
}
