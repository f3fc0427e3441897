//! Which size of input a climb tries next.
//!
//! A brute force may be slow in the sizes, in the values or in both, so there are three ladders. Every
//! rung that has been reached gets the same time. So most inputs are of the sizes that cost little.

use crate::generator::Rung;
use draw::TOP_LEVEL;
use std::time::Duration;

const LEAST_REACH: usize = 4;
const REACH_FACTOR: f64 = 1.7;
/// A rung is expected to take so many times as long as the one below, until it has been tried.
const EXPECTED_GROWTH: f64 = 1.3;

/// The rung at each height. A ladder ends where its rungs repeat.
const LADDERS: [fn(u32) -> Rung; 3] = [
    // Everything grows together.
    |height| Rung { level: height.min(TOP_LEVEL), reach: usize::MAX },
    // Values are as large as they may be, and sizes grow.
    |height| {
        let reach = LEAST_REACH as f64 * REACH_FACTOR.powi(height.min(TOP_LEVEL) as i32);
        Rung { level: TOP_LEVEL, reach: reach as usize }
    },
    // Sizes stay tiny, and values grow. Those come in every magnitude, so the steps can be longer.
    |height| Rung { level: (2 * height + 2).min(TOP_LEVEL), reach: LEAST_REACH },
];

/// How the brute force has done on some inputs of a rung.
#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    Quick,
    Slow,
    GaveUp,
}

#[derive(Clone, Copy)]
pub struct Place {
    ladder: usize,
    height: usize,
}

impl Place {
    pub fn rung(self) -> Rung {
        LADDERS[self.ladder](self.height as u32)
    }
}

#[derive(Clone, Copy, Default)]
struct Account {
    spent: Duration,
    expected: Duration,
}

/// For each ladder, the rungs that have been reached.
pub struct Ladders([Ladder; LADDERS.len()]);

struct Ladder {
    rungs: Vec<Account>,
    has_ended: bool,
}

impl Ladders {
    pub fn new() -> Ladders {
        Ladders(LADDERS.map(|_| Ladder { rungs: vec![Account::default()], has_ended: false }))
    }

    /// `None` if the brute force has given up everywhere.
    pub fn next(&self) -> Option<Place> {
        let places = self.0.iter().enumerate().flat_map(|(ladder, Ladder { rungs, .. })| {
            rungs.iter().enumerate().map(move |(height, rung)| (Place { ladder, height }, rung))
        });
        places.min_by_key(|(_, rung)| rung.spent + rung.expected).map(|(place, _)| place)
    }

    pub fn note(&mut self, place: Place, took: Duration, pace: Pace) {
        let Ladder { rungs, has_ended } = &mut self.0[place.ladder];
        rungs[place.height] = Account { spent: rungs[place.height].spent + took, expected: took };
        let is_highest = place.height + 1 == rungs.len();
        if pace == Pace::GaveUp {
            rungs.truncate(place.height);
            *has_ended = true;
        } else if pace == Pace::Quick && is_highest && !*has_ended {
            rungs.push(Account { spent: Duration::ZERO, expected: took.mul_f64(EXPECTED_GROWTH) });
            let above = |steps| Place { height: place.height + steps, ..place }.rung();
            *has_ended = above(1) == above(2);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn climbed(pace: impl Fn(Rung) -> Pace) -> Vec<Rung> {
        let (mut ladders, mut rungs) = (Ladders::new(), Vec::new());
        while let (Some(place), ..500) = (ladders.next(), rungs.len()) {
            ladders.note(place, Duration::from_millis(10), pace(place.rung()));
            rungs.push(place.rung());
        }
        rungs
    }

    #[test]
    fn a_quick_brute_force_is_followed_to_the_full_bounds_and_no_further() {
        let rungs = climbed(|_| Pace::Quick);
        assert!(rungs.contains(&Rung { level: TOP_LEVEL, reach: usize::MAX }));
        assert!(rungs.iter().all(|rung| rung.level <= TOP_LEVEL));
    }

    #[test]
    fn values_climb_on_where_sizes_are_too_slow() {
        let is_large = |rung: &Rung| rung.level >= 3 && rung.reach > 12;
        let rungs = climbed(|rung| if is_large(&rung) { Pace::GaveUp } else { Pace::Quick });
        assert_eq!(rungs.iter().filter(|rung| is_large(rung)).count(), 2, "once on each ladder");
        assert!(rungs.contains(&Rung { level: TOP_LEVEL - 2, reach: LEAST_REACH }));
    }

    #[test]
    fn a_slow_answer_is_used_but_leads_no_higher() {
        let rungs = climbed(|rung| if rung.level >= 2 { Pace::Slow } else { Pace::Quick });
        assert!(rungs.iter().all(|rung| rung.level <= 2 || rung.reach == LEAST_REACH));
        assert!(rungs.iter().filter(|rung| rung.level == 2).count() > 2);
        assert_eq!(climbed(|_| Pace::GaveUp).len(), LADDERS.len());
    }
}
