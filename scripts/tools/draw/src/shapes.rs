//! The settings of the knobs for sizes, values and orders. A stored `.gen` file names them, so the
//! six shapes must go on giving what they give.

use crate::fresh::simplest;
use crate::random::Random;

/// The first so many settings of `VALUES` are the shapes that a whole input can have.
pub const SHAPE_COUNT: usize = 6;
/// Enough to pass the width of a word, or the length up to which a sort inserts.
const FEW: i128 = 70;
const NEAR: i128 = 15;
const WINDOW: u128 = 20;
/// One value in so many is an outlier.
const OUTLIER_ODDS: usize = 50;
/// About so many different multiples of a power of two are drawn.
const MULTIPLES_BITS: u32 = 15;
/// Trial division is quick up to here.
const LARGEST_SOUGHT_PRIME: i128 = 1 << 40;

/// A kind of knob. Its first setting is the plainest.
pub struct Kind<F: 'static> {
    pub name: &'static str,
    pub settings: &'static [(&'static str, F)],
    /// Its setting under each of the six shapes, unless it is turned.
    pub by_shape: [usize; SHAPE_COUNT],
}

type SizeShape = fn(i128, i128, &mut Random) -> i128;

pub const SIZES: Kind<SizeShape> = Kind {
    name: "size",
    settings: &[
        ("top", |_, high, _| high),
        ("low", |low, _, _| low),
        ("middle", |low, high, _| (low + high) / 2),
        ("root", |low, high, _| low + root((high - low) as usize) as i128),
        ("few", |low, high, random| random.between(low, high.min(low + FEW))),
        ("near-top", |low, high, random| random.between(low.max(high - NEAR), high)),
        ("power-of-two", |_, high, random| (1 << high.max(1).ilog2()) + random.between(0, 1)),
        ("any", |low, high, random| random.between(low, high)),
    ],
    by_shape: [0; SHAPE_COUNT],
};

pub const VALUES: Kind<fn(&mut Spot) -> i128> = Kind {
    name: "values",
    settings: &[
        ("random", |spot| spot.any()),
        ("highest", |spot| spot.high),
        ("lowest", |spot| spot.low),
        ("equal", |spot| spot.at(spot.span() / 2)),
        ("rising", |spot| spot.at(spot.climbed())),
        ("falling", |spot| spot.at(spot.span() - spot.climbed())),
        ("tiny", |spot| spot.around(simplest(spot.low, spot.high), 2)),
        ("top-three", |spot| spot.around(spot.high, 2)),
        ("large", |spot| spot.around(spot.high, spot.span() / 16)),
        ("narrow", |spot| spot.around(spot.lucky(), WINDOW / 2)),
        ("one-magnitude", |spot| spot.of_magnitude(spot.luck)),
        ("any-magnitude", |spot| {
            let luck = spot.random.bits();
            spot.of_magnitude(luck)
        }),
        ("ends", |spot| *spot.random.pick(&[spot.low, spot.high])),
        ("alternating", |spot| if spot.count % 2 == 0 { spot.high } else { spot.low }),
        ("peak", |spot| spot.at(2 * spot.climbed().min(spot.span() - spot.climbed()))),
        (
            "outliers",
            |spot| if spot.random.below(OUTLIER_ODDS) == 0 { spot.high } else { spot.low },
        ),
        ("multiples", |spot| {
            let zeros = spot.bits().saturating_sub(MULTIPLES_BITS).max(spot.bits() / 3);
            spot.any() >> zeros << zeros
        }),
        ("prime", |spot| {
            // A range can change with every draw, and a search for each would take too long.
            let high = spot.high;
            *spot.kept.get_or_insert_with(|| large_prime(high))
        }),
    ],
    by_shape: [0, 1, 2, 3, 4, 5],
};

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    Shuffled,
    Kept,
    Reversed,
}

pub const ORDERS: Kind<Order> = Kind {
    name: "order",
    settings: &[
        ("shuffled", Order::Shuffled),
        ("kept", Order::Kept),
        ("reversed", Order::Reversed),
    ],
    by_shape: [0, 2, 1, 0, 1, 2],
};

/// An element's place in its list.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub index: usize,
    pub length: usize,
}

/// Where a value is wanted. What a shape makes of it is cut down to the range afterwards.
pub struct Spot<'a> {
    pub low: i128,
    pub high: i128,
    pub place: Place,
    /// How many values came before it.
    pub count: u64,
    pub luck: u64,
    pub random: &'a mut Random,
    /// What the knob has worked out for an earlier value.
    pub kept: &'a mut Option<i128>,
}

impl Spot<'_> {
    pub fn span(&self) -> u128 {
        self.high.abs_diff(self.low)
    }

    fn bits(&self) -> u32 {
        u128::BITS - self.span().leading_zeros()
    }

    pub fn at(&self, offset: u128) -> i128 {
        self.low.wrapping_add_unsigned(offset.min(self.span()))
    }

    pub fn any(&mut self) -> i128 {
        self.random.between(self.low, self.high)
    }

    /// The same throughout an input, for one range.
    pub fn lucky(&self) -> i128 {
        Random::new(self.luck).between(self.low, self.high)
    }

    pub fn around(&mut self, centre: i128, reach: u128) -> i128 {
        let from = centre.saturating_sub_unsigned(reach).max(self.low);
        self.random.between(from, centre.saturating_add_unsigned(reach).min(self.high))
    }

    fn of_magnitude(&mut self, luck: u64) -> i128 {
        let bits = 1 + luck % u64::from(self.bits().max(1));
        self.around(simplest(self.low, self.high), u128::MAX >> (u64::from(u128::BITS) - bits))
    }

    /// An offset that rises evenly from the first element of a list to the last.
    pub fn climbed(&self) -> u128 {
        let (span, index) = (self.span(), self.place.index as u128);
        match self.place.length.saturating_sub(1) as u128 {
            // Outside a list, how many values will follow is unknown.
            0 => span.min(self.count.into()),
            steps => span / steps * index + span % steps * index / steps,
        }
    }
}

/// The square root, rounded down.
pub fn root(number: usize) -> usize {
    (number as f64).sqrt() as usize
}

/// The largest prime that is at most `limit`, as far as that is quick to find.
fn large_prime(limit: i128) -> i128 {
    let is_prime = |&number: &u64| (2..=root(number as usize) as u64).all(|by| number % by != 0);
    let limit = limit.clamp(2, LARGEST_SOUGHT_PRIME) as u64;
    (2..=limit).rev().find(is_prime).unwrap_or(2).into()
}
