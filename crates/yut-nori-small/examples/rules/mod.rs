//! The rules as the statement gives them, one step at a time, for the generator and the brute force.

pub const THROWS: [&str; 5] = ["Do", "Gae", "Gul", "Yut", "Mo"];

#[derive(Default)]
pub struct Game {
    /// `None` is off the board.
    pub squares: [Option<usize>; 2],
    pub has_throw_after_win: bool,
    is_won: bool,
    turn: usize,
}

/// One step from `square`, in a move that began on `origin`. `None` finishes the piece.
fn step(square: usize, origin: Option<usize>) -> Option<usize> {
    Some(match (square, origin) {
        (0, _) => return None,
        (5, Some(5)) => 20,
        (10, Some(10)) => 25,
        (22, Some(10 | 25 | 26 | 22)) => 27,
        (19 | 28, _) => 0,
        (24, _) => 15,
        (26, _) => 22,
        _ => square + 1,
    })
}

impl Game {
    pub fn throw(&mut self, steps: usize) {
        if self.is_won {
            self.has_throw_after_win = true;
            return;
        }
        let origin = self.squares[self.turn];
        let mut end = origin.map_or(Some(1), |square| step(square, origin));
        for _ in 1..steps {
            end = end.and_then(|square| step(square, origin));
        }
        self.squares[self.turn] = end;
        if end.is_none() {
            self.is_won = true;
        } else if end == self.squares[1 - self.turn] {
            self.squares[1 - self.turn] = None;
        } else if steps < 4 {
            self.turn = 1 - self.turn;
        }
    }
}
