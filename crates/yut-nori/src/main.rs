//! # Yut Nori (Code Jam Korea 2012; Baekjoon 12425)
//!
//! Two teams race up to two pieces each round a board, stacking their own and capturing the
//! other's. Given every throw, but not who made it or what moved, could the board now be as claimed?
//! Input: `T` cases, each `U N A B`, the `N` throws, team A's `A` squares and team B's `B` squares.
//!
//! There are up to 2^N plays, but the future of one depends only on its state: where the pieces are
//! and whose turn it is. So keep the set of states possible after each throw, and plays that meet
//! merge. A team is an unordered pair of 31 places, so it has 496 arrangements, and the set is a
//! table: 496 by 496 cells, for the team to throw and the other, that tell which of the two is A.
//!
//! Time O(N * 496^2) for each case, space O(496^2).

use fastio::{Reader, Writer};

const THROWS: [&str; 5] = ["Do", "Gae", "Gul", "Yut", "Mo"];
/// A throw of this many steps or more earns another.
const THROW_AGAIN: usize = 4;
const WAITING: usize = 29;
const FINISHED: usize = 30;
const TEAMS: usize = 496;
/// The bits of a cell: rotating it by 4 swaps them.
const A_THROWS: u8 = 1;
const B_THROWS: u8 = 16;

/// A move follows the first of these that holds the place where it begins.
const ROUTES: [&[usize]; 3] = [
    &[10, 25, 26, 22, 27, 28, 0],
    &[5, 20, 21, 22, 23, 24, 15, 16, 17, 18, 19, 0],
    &[WAITING, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 0],
];

/// The places of two pieces. In a team of one, the second is finished from the start.
type Team = [usize; 2];
type Row = [u8; TEAMS];

fn main() {
    fastio::run(solve);
}

fn solve(input: &mut Reader, out: &mut Writer) {
    for case in 1..=input.read_in(0..=u32::MAX) {
        let pieces: usize = input.read_in(1..=2);
        let count: usize = input.read_in(0..=usize::MAX);
        let sizes: [usize; 2] = [(); 2].map(|()| input.read_in(0..=pieces));
        let throws: Vec<usize> = input.read_list(count, |input| input.read_choice(&THROWS) + 1);
        let claims: [Vec<usize>; 2] = sizes.map(|size| input.read_vec_in(size, 0..=WAITING - 1));
        let answer: &str = if is_possible(pieces, &throws, claims) { "YES" } else { "NO" };
        writeln!(out, "Case #{}: {}", case, answer);
    }
}

fn is_possible(pieces: usize, throws: &[usize], claims: [Vec<usize>; 2]) -> bool {
    let teams: Vec<Team> = (0..=FINISHED).flat_map(|b| (0..=b).map(move |a| [a, b])).collect();
    let start: usize = index([WAITING, if pieces == 2 { WAITING } else { FINISHED }]);
    let mut states: Vec<Row> = vec![[0; TEAMS]; TEAMS];
    states[start][start] = A_THROWS;
    for &steps in throws {
        throw(&teams, &mut states, steps);
    }
    let [a_teams, b_teams]: [Vec<usize>; 2] = claims.map(|mut claim| {
        claim.sort_unstable();
        let on_board = |team: usize| teams[team].iter().filter(|&&place| place < WAITING);
        (0..TEAMS).filter(|&team| on_board(team).eq(&claim)).collect()
    });
    let occurs = |a: usize, b: usize| states[a][b] & A_THROWS != 0 || states[b][a] & B_THROWS != 0;
    a_teams.iter().any(|&a| b_teams.iter().any(|&b| occurs(a, b)))
}

fn throw(teams: &[Team], states: &mut [Row], steps: usize) {
    // Outcomes that keep the turn, and those that pass it, which swaps the teams and the bits.
    let mut again = [[0; TEAMS]; TEAMS];
    let mut passing = [[0; TEAMS]; TEAMS];
    for (&team, row) in teams.iter().zip(&*states).filter(|(_, row)| **row != [0; TEAMS]) {
        for piece in (0..2).filter(|&piece| team[piece] != FINISHED) {
            let to: usize = landing(team[piece], steps);
            let moved: usize = index(match team[piece] {
                // Waiting pieces enter one by one; those on a square go together.
                WAITING => [to, team[1 - piece]],
                from => replaced(team, from, to),
            });
            let mut others: Row = *row;
            // No throw follows a win.
            others[index([FINISHED; 2])] = 0;
            for victim in (0..=FINISHED).map(|place| [to, place]).filter(|_| to != FINISHED) {
                let cell: u8 = std::mem::take(&mut others[index(victim)]);
                again[moved][index(replaced(victim, to, WAITING))] |= cell;
            }
            let target = if steps >= THROW_AGAIN { &mut again } else { &mut passing };
            target[moved].iter_mut().zip(&others).for_each(|(cell, other)| *cell |= other);
        }
    }
    for (a, row) in states.iter_mut().enumerate() {
        for (b, cell) in row.iter_mut().enumerate() {
            *cell = again[a][b] | passing[b][a].rotate_left(4);
        }
    }
}

fn landing(from: usize, steps: usize) -> usize {
    let route = ROUTES.iter().find(|route| route.contains(&from)).copied().unwrap_or_default();
    let mut ahead = route.iter().copied().skip_while(|&place| place != from);
    ahead.nth(steps).unwrap_or(FINISHED)
}

fn replaced(team: Team, old: usize, new: usize) -> Team {
    team.map(|place| if place == old { new } else { place })
}

/// Where a team stands in the list of all teams.
fn index([a, b]: Team) -> usize {
    a.max(b) * (a.max(b) + 1) / 2 + a.min(b)
}
