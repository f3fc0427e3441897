//! How the values of a full-size input are chosen.

use crate::Random;

/// A loop that draws until it gets a new value would never end on a shape's own values. So after
/// more draws than any input needs, all are random.
const PATIENCE: u64 = 1 << 25;

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Random,
    Highest,
    Lowest,
    Equal,
    Rising,
    Falling,
}

const SHAPES: [(&str, Shape); 6] = [
    ("random", Shape::Random),
    ("highest", Shape::Highest),
    ("lowest", Shape::Lowest),
    ("equal", Shape::Equal),
    ("rising", Shape::Rising),
    ("falling", Shape::Falling),
];

/// An element's place in its list.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub index: usize,
    pub length: usize,
}

pub struct Full {
    shape: Shape,
    random: Random,
    /// Every bound is so many times smaller, to see how a solution's cost grows.
    pub divisor: i128,
    draws: u64,
}

impl Full {
    pub fn new(shape: &str, seed: u64, divisor: u64) -> Option<Full> {
        let shape: Shape = SHAPES.iter().find(|entry| entry.0 == shape)?.1;
        Some(Full { shape, random: Random::new(seed), divisor: divisor.max(1).into(), draws: 0 })
    }

    /// `place` is in the longest list that is being drawn.
    pub fn value(&mut self, low: i128, high: i128, place: Place) -> i128 {
        self.draws += 1;
        let span: u128 = high.abs_diff(low);
        let climbed = || match place.length.saturating_sub(1) as u128 {
            // Outside a list, how many values will follow is unknown.
            0 => span.min(u128::from(self.draws) - 1),
            steps => {
                span / steps * place.index as u128 + span % steps * place.index as u128 / steps
            }
        };
        let offset: u128 = match self.shape {
            Shape::Random => return self.random.between(low, high),
            _ if self.draws > PATIENCE => return self.random.between(low, high),
            Shape::Highest => span,
            Shape::Lowest => 0,
            Shape::Equal => span / 2,
            Shape::Rising => climbed(),
            Shape::Falling => span - climbed(),
        };
        low.wrapping_add_unsigned(offset)
    }

    pub fn shuffle<T>(&mut self, values: &mut [T]) {
        match self.shape {
            Shape::Lowest | Shape::Rising => {}
            Shape::Highest | Shape::Falling => values.reverse(),
            Shape::Random | Shape::Equal => {
                (1..values.len()).for_each(|last| values.swap(last, self.random.below(last + 1)));
            }
        }
    }
}
