//! The rules as the statement gives them, one step at a time, for the generator and the brute force.

pub const THROWS: [&str; 5] = ["Do", "Gae", "Gul", "Yut", "Mo"];

#[derive(Clone, Copy, PartialEq)]
enum Piece {
    Waiting,
    On(u32),
    Finished,
}

#[derive(Clone)]
pub struct Game {
    teams: [Vec<Piece>; 2],
    turn: usize,
}

/// One step of a move that began on `origin`.
fn step(piece: Piece, origin: Piece) -> Piece {
    let square: u32 = match piece {
        Piece::Waiting => return Piece::On(1),
        Piece::On(0) | Piece::Finished => return Piece::Finished,
        Piece::On(square) => square,
    };
    Piece::On(match square {
        5 if piece == origin => 20,
        10 if piece == origin => 25,
        22 if matches!(origin, Piece::On(10 | 25 | 26 | 22)) => 27,
        19 | 28 => 0,
        24 => 15,
        26 => 22,
        _ => square + 1,
    })
}

impl Game {
    pub fn new(pieces: usize) -> Game {
        Game { teams: [vec![Piece::Waiting; pieces], vec![Piece::Waiting; pieces]], turn: 0 }
    }

    /// The squares of a team's pieces, in ascending order.
    pub fn board(&self, team: usize) -> Vec<u32> {
        let pieces =
            |square: u32| self.teams[team].iter().filter(move |&&p| p == Piece::On(square));
        (0..=28).flat_map(|square| pieces(square).map(move |_| square)).collect()
    }

    /// Every game that a throw of `steps` can lead to: none once a team has won.
    pub fn after(&self, steps: usize) -> Vec<Game> {
        let has_won = |team: &Vec<Piece>| team.iter().all(|&piece| piece == Piece::Finished);
        let own: &[Piece] = &self.teams[self.turn];
        let movable = (0..own.len()).filter(|&chosen| own[chosen] != Piece::Finished);
        let allowed = movable.filter(|_| !self.teams.iter().any(has_won));
        allowed.map(|chosen| self.moving(chosen, steps)).collect()
    }

    fn moving(&self, chosen: usize, steps: usize) -> Game {
        let mut game: Game = self.clone();
        let origin: Piece = self.teams[self.turn][chosen];
        let end: Piece = (0..steps).fold(origin, |piece, _| step(piece, origin));
        for (index, piece) in game.teams[self.turn].iter_mut().enumerate() {
            if index == chosen || (*piece == origin && origin != Piece::Waiting) {
                *piece = end;
            }
        }
        let mut has_captured: bool = false;
        for piece in &mut game.teams[1 - self.turn] {
            if *piece == end && end != Piece::Finished {
                (*piece, has_captured) = (Piece::Waiting, true);
            }
        }
        if steps < 4 && !has_captured {
            game.turn = 1 - self.turn;
        }
        game
    }
}
