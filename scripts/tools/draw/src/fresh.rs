//! How the values of a small case are chosen: small at first, and often on a boundary.

use crate::random::Random;

/// From this case on, a size can be the largest of its range.
const FULL_GROWTH: i128 = 200;
/// Before that, a size can grow by one at least every so many cases.
const CASES_PER_STEP: i128 = 5;
/// So many first cases hold only tiny integers.
const TINY_CASES: u64 = 10;
/// One draw in so many is a boundary, and as many repeat an earlier value.
const SPECIAL_ODDS: usize = 8;

/// All integers of a case share a style. Ties need every value to be small, and overflows need
/// every value to be large; a fresh choice for each would give neither.
#[derive(Clone, Copy)]
enum Style {
    Within(i128),
    Uniform,
    AnyMagnitude,
    Extreme,
}

const TINY: Style = Style::Within(2);
const STYLES: [Style; 6] = [
    TINY,
    Style::Within(4),
    Style::Within(12),
    Style::Uniform,
    Style::AnyMagnitude,
    Style::Extreme,
];

pub struct Fresh {
    pub random: Random,
    /// From 1 to `FULL_GROWTH`.
    growth: i128,
    style: Style,
    earlier: Vec<i128>,
}

/// The value of a range that is nearest to zero.
pub fn simplest(low: i128, high: i128) -> i128 {
    0.clamp(low, high)
}

impl Fresh {
    pub fn new(seed: u64, case: u64) -> Fresh {
        let mut random = Random::of_case(seed, case);
        // Once grown, half of the cases go back to some earlier stage: most faults are small.
        let growth = match i128::from(case) {
            young if young <= FULL_GROWTH => young.max(1),
            _ => random.between(1, 2 * FULL_GROWTH).min(FULL_GROWTH),
        };
        let style = if case <= TINY_CASES { TINY } else { *random.pick(&STYLES) };
        Fresh { random, growth, style, earlier: Vec::new() }
    }

    pub fn size(&mut self, low: i128, high: i128) -> i128 {
        let by_share = (high - low) * self.growth.pow(3) / FULL_GROWTH.pow(3);
        let largest = high.min(low + by_share.max(1 + self.growth / CASES_PER_STEP));
        match self.random.below(SPECIAL_ODDS) {
            0 => low,
            1 => largest,
            _ => self.random.between(low, largest),
        }
    }

    pub fn integer(&mut self, low: i128, high: i128) -> i128 {
        let value = match (self.style, self.random.below(SPECIAL_ODDS)) {
            (Style::Within(reach), _) => self.near_simplest(low, high, reach),
            (_, 0) if !self.earlier.is_empty() => *self.random.pick(&self.earlier),
            (Style::Extreme, _) | (_, 1) => {
                let inner = [low.saturating_add(1), high.saturating_sub(1)];
                *self.random.pick(&[low, high, high, inner[0], inner[1], 0])
            }
            (Style::Uniform, _) => self.random.between(low, high),
            (Style::AnyMagnitude, _) => {
                let bits = u128::BITS - (high.abs_diff(low) / 2).leading_zeros();
                let reach: i128 = 1 << self.random.below(bits as usize + 1).min(126);
                self.near_simplest(low, high, reach)
            }
        };
        self.earlier.push(value);
        value.clamp(low, high)
    }

    fn near_simplest(&mut self, low: i128, high: i128, reach: i128) -> i128 {
        let centre = simplest(low, high);
        let (from, to) = (centre.saturating_sub(reach), centre.saturating_add(reach));
        self.random.between(from.max(low), to.min(high))
    }
}
