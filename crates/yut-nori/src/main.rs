//! # Yut Nori (Code Jam Korea 2012; Baekjoon 12425)
//!
//! The task is in the `README.md` of this crate.
//!
//! 1. There are up to 2^N plays. But the future of a play depends only on its state: where the
//!    pieces are, and whose throw it is.
//! 2. So keep the set of states that are possible after each throw. Plays that meet then merge.
//!    Here A has two pieces and keeps the turn, and `w` is a waiting piece:
//!
//! ```text
//! start      Yut        Mo          Mo
//! (w,w) ---- (4,w) -+-- (9,w) -+--- (14,w)
//!                   |          +-+
//!                   |            +- (5,9)     two plays, one state
//!                   |          +-+
//!                   +-- (4,5) -+--- (4,24)
//! ```
//!
//! 3. A team is an unordered pair of 31 places, so it has 496 arrangements. The set is two tables
//!    of 496 by 496 cells: one for when A is to throw, and one for B.
//! 4. After the last throw, look for a state that shows the claimed board.
//!
//! Time O(N * 496^2) for each case, space O(496^2).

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
        let pieces = input.read_in(1..=2);
        let count = input.read();
        let (a_size, b_size) = (input.read_in(0..=pieces), input.read_in(0..=pieces));
        let throws = input.read_list(count, |input| input.read_choice(&THROWS) + 1);
        let a_claim = input.read_vec_in(a_size, 0..=LAST_SQUARE);
        let b_claim = input.read_vec_in(b_size, 0..=LAST_SQUARE);

        let mut states = States::at_start(pieces);
        for steps in throws {
            states = states.after(steps);
        }
        let answer = if states.can_show(a_claim, b_claim) { "YES" } else { "NO" };
        writeln!(out, "Case #{}: {}", case, answer);
    }
}

/// Every state that the game can be in, by whose throw is next.
struct States {
    a_throws: Positions,
    b_throws: Positions,
}

impl States {
    fn at_start(pieces: usize) -> States {
        let start = Team(WAITING, if pieces == 2 { WAITING } else { FINISHED });
        let mut a_throws = Positions::none();
        a_throws.0[start.index()].insert(start.index());
        States { a_throws, b_throws: Positions::none() }
    }

    fn after(&self, steps: usize) -> States {
        let (a, b) = (self.a_throws.outcomes(steps), self.b_throws.outcomes(steps));
        States {
            a_throws: a.keep_turn.plus_swapped(&b.pass_turn),
            b_throws: b.keep_turn.plus_swapped(&a.pass_turn),
        }
    }

    fn can_show(&self, a_claim: Vec<Place>, b_claim: Vec<Place>) -> bool {
        let (a_teams, b_teams) = (Team::showing(a_claim), Team::showing(b_claim));
        let occurs = |a: Team, b: Team| self.a_throws.has(a, b) || self.b_throws.has(b, a);
        a_teams.iter().any(|&a| b_teams.iter().any(|&b| occurs(a, b)))
    }
}

/// A set of positions. It has a row for each arrangement of the team that throws, which tells the
/// arrangements that the other team can then have.
struct Positions(Vec<Row>);

/// The positions after a throw, still with a row for the team that made it.
struct Outcomes {
    keep_turn: Positions,
    pass_turn: Positions,
}

impl Positions {
    fn none() -> Positions {
        Positions(vec![Row::EMPTY; Team::COUNT])
    }

    fn has(&self, thrower: Team, other: Team) -> bool {
        self.0[thrower.index()].indices().any(|index| index == other.index())
    }

    /// A move is the same against every opponent that it does not capture, so it takes a whole row
    /// along at once.
    fn outcomes(&self, steps: usize) -> Outcomes {
        let (mut keep_turn, mut pass_turn) = (Positions::none(), Positions::none());
        for (thrower, row) in Team::all().zip(&self.0).filter(|&(_, &row)| row != Row::EMPTY) {
            for (moved, to) in thrower.moves(steps) {
                let mut others = *row;
                // No throw follows a win.
                others.remove(Team(FINISHED, FINISHED).index());
                for victim in Team::on_square(to) {
                    if others.remove(victim.index()) {
                        keep_turn.0[moved.index()].insert(victim.moving(to, WAITING).index());
                    }
                }
                let target = if steps >= THROW_AGAIN { &mut keep_turn } else { &mut pass_turn };
                target.0[moved.index()].insert_all(others);
            }
        }
        Outcomes { keep_turn, pass_turn }
    }

    /// Adds positions that are seen from the other side: their rows are our columns.
    fn plus_swapped(mut self, theirs: &Positions) -> Positions {
        for (column, row) in theirs.0.iter().enumerate() {
            row.indices().for_each(|index| self.0[index].insert(column));
        }
        self
    }
}

/// A set of teams, as a bit for the index of each.
#[derive(Clone, Copy, PartialEq)]
struct Row([u64; 8]);

impl Row {
    const EMPTY: Row = Row([0; 8]);

    fn insert(&mut self, index: usize) {
        self.0[index / 64] |= 1 << (index % 64);
    }

    fn insert_all(&mut self, other: Row) {
        self.0.iter_mut().zip(other.0).for_each(|(ours, theirs)| *ours |= theirs);
    }

    /// Tells whether it was there.
    fn remove(&mut self, index: usize) -> bool {
        let before = self.0[index / 64];
        self.0[index / 64] &= !(1 << (index % 64));
        self.0[index / 64] != before
    }

    fn indices(self) -> impl Iterator<Item = usize> {
        (0..8).flat_map(move |word| {
            // Each step clears the lowest bit that is set.
            let rests = std::iter::successors(Some(self.0[word]), |&bits| {
                Some(bits & bits.wrapping_sub(1))
            });
            rests
                .take_while(|&bits| bits != 0)
                .map(move |bits| 64 * word + bits.trailing_zeros() as usize)
        })
    }
}

/// The places of two pieces, in either order. In a team of one, the second is finished from the start.
#[derive(Clone, Copy)]
struct Team(Place, Place);

impl Team {
    const COUNT: usize = (FINISHED + 1) * (FINISHED + 2) / 2;

    fn all() -> impl Iterator<Item = Team> {
        (0..=FINISHED).flat_map(|high| (0..=high).map(move |low| Team(low, high)))
    }

    /// Where the team comes in `all`.
    fn index(self) -> usize {
        let (low, high) = (self.0.min(self.1), self.0.max(self.1));
        high * (high + 1) / 2 + low
    }

    /// The teams that have a piece on `place`; none unless that is a square.
    fn on_square(place: Place) -> impl Iterator<Item = Team> {
        (0..=FINISHED).filter(move |_| place <= LAST_SQUARE).map(move |other| Team(place, other))
    }

    /// The teams whose pieces on the board are on just these squares.
    fn showing(mut squares: Vec<Place>) -> Vec<Team> {
        squares.sort_unstable();
        let shown =
            |team: &Team| [team.0, team.1].iter().filter(|&&p| p <= LAST_SQUARE).eq(&squares);
        Team::all().filter(shown).collect()
    }

    /// What the team can become with a throw, and where that move ends.
    fn moves(self, steps: usize) -> Vec<(Team, Place)> {
        let mut moves = Vec::new();
        for (from, other) in [(self.0, self.1), (self.1, self.0)] {
            if from != FINISHED {
                let to = landing(from, steps);
                // Waiting pieces enter one by one; those on a square go together.
                let moved = if from == WAITING { Team(to, other) } else { self.moving(from, to) };
                moves.push((moved, to));
            }
        }
        moves
    }

    /// The team with all its pieces on `from` taken to `to`.
    fn moving(self, from: Place, to: Place) -> Team {
        let shift = |place: Place| if place == from { to } else { place };
        Team(shift(self.0), shift(self.1))
    }
}

fn landing(from: Place, steps: usize) -> Place {
    let route = ROUTES.iter().find(|route| route.contains(&from)).expect("the piece is in play");
    let mut ahead = route.iter().copied().skip_while(|&place| place != from);
    ahead.nth(steps).unwrap_or(FINISHED)
}
