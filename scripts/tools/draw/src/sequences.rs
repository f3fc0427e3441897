//! Permutations, distinct values, intervals, and tests whose sizes share one bound.

use crate::draw::{narrowed, widened, Draw, Source, SIZE, VALUE};
use crate::knobs::Site;
use crate::pool::Pool;
use crate::random::Random;
use crate::shapes::{root, Kind, Order, Place, Spot, SHAPE_COUNT};
use std::convert::{TryFrom, TryInto};
use std::fmt::Debug;
use std::ops::RangeInclusive;
use std::panic::Location;

/// In a small case there are at most so many tests, each at most so large.
const SMALL_TESTS: usize = 4;
const SMALL_TEST: usize = 8;
/// How far the end of a short interval may be from its start.
const SHORT: u128 = 5;
/// Intervals that touch have their ends on about so many points.
const ENDS: u128 = 12;

/// The value at an index among so many, both from 0, and the order in which those are put.
type PermutationForm = (fn(usize, usize) -> usize, Order);

const PERMUTATIONS: Kind<PermutationForm> = Kind {
    name: "permutation",
    settings: &[
        ("random", (|index, _| index, Order::Shuffled)),
        ("identity", (|index, _| index, Order::Kept)),
        ("reversed", (|index, _| index, Order::Reversed)),
        ("one-cycle", (|index, n| (index + 1) % n, Order::Kept)),
        ("organ-pipe", (|index, n| (2 * index).min(2 * (n - index) - 1), Order::Kept)),
        ("pairs", (|index, n| (index ^ 1).min(n - 1), Order::Kept)),
        ("zigzag", (|index, n| [index / 2, n - 1 - index / 2][index % 2], Order::Kept)),
    ],
    by_shape: [0, 3, 4, 5, 1, 2],
};

/// A value that is taken gives way to the next, so equal wishes make a dense run.
const DISTINCT: Kind<fn(&mut Spot) -> i128> = Kind {
    name: "distinct",
    settings: &[
        ("random", |spot| spot.any()),
        ("highest", |spot| spot.high.saturating_sub(spot.place.index as i128)),
        ("lowest", |spot| spot.low),
        ("dense", |spot| spot.around(spot.lucky(), spot.place.length as u128 / 2)),
        ("rising", |spot| spot.at(spot.climbed())),
        ("falling", |spot| spot.at(spot.span() - spot.climbed())),
    ],
    by_shape: [0, 1, 2, 3, 4, 5],
};

/// The two ends, in any order.
type IntervalForm = fn(&mut Spot) -> (i128, i128);

const INTERVALS: Kind<IntervalForm> = Kind {
    name: "interval",
    settings: &[
        ("random", |spot| (spot.any(), spot.any())),
        ("whole", |spot| (spot.low, spot.high)),
        ("point", |spot| {
            let point = spot.any();
            (point, point)
        }),
        ("nested", |spot| (spot.at(spot.climbed() / 2), spot.at(spot.span() - spot.climbed() / 2))),
        ("sliding", |spot| (spot.at(spot.climbed()), spot.at(spot.climbed().saturating_add(1)))),
        ("short", |spot| {
            let start = spot.any();
            (start, spot.around(start, SHORT))
        }),
        ("prefix", |spot| (spot.low, spot.any())),
        ("suffix", |spot| (spot.any(), spot.high)),
        ("long", |spot| {
            let reach = spot.span() / 16;
            (spot.around(spot.low, reach), spot.around(spot.high, reach))
        }),
        ("touching", |spot| (on_few_points(spot), on_few_points(spot))),
    ],
    by_shape: [0, 1, 2, 3, 4, 5],
};

fn on_few_points(spot: &mut Spot) -> i128 {
    let (step, offset) = ((spot.span() / ENDS).max(1), spot.any().abs_diff(spot.low));
    spot.at(offset / step * step)
}

/// The sizes of at `most` so many tests, which share a `total` that is no smaller.
type TestsForm = fn(usize, usize, &mut Random) -> Vec<usize>;

const TESTS: Kind<TestsForm> = Kind {
    name: "tests",
    settings: &[
        ("one-large", |_, total, _| vec![total]),
        ("many-tiny", |most, total, _| vec![total / most; most]),
        ("root", |most, total, _| vec![total / root(total).min(most); root(total).min(most)]),
        ("large-then-tiny", |most, total, _| {
            let mut sizes = vec![1; most.min(total.div_ceil(2))];
            sizes[0] += total - sizes.len();
            sizes
        }),
        ("uneven", |most, total, random| {
            let count = 1 + random.below(most.min(2 * SMALL_TESTS));
            (0..count).map(|_| 1 + random.below(2 * total / count)).collect()
        }),
    ],
    by_shape: [0; SHAPE_COUNT],
};

impl Draw {
    /// The numbers 1 to `n` in any order. It shrinks towards the identity.
    #[track_caller]
    pub fn permutation(&mut self, n: usize) -> Vec<usize> {
        let (value, order) = self.form(Location::caller(), &PERMUTATIONS);
        let mut wishes: Vec<usize> = (0..n).map(|index| value(index, n)).collect();
        match order {
            Order::Kept => {}
            Order::Reversed => wishes.reverse(),
            Order::Shuffled => {
                for last in 1..n {
                    wishes.swap(last, self.random().below(last + 1));
                }
            }
        }
        let (mut pool, mut values) = (Pool::new(0, n as i128 - 1), Vec::new());
        self.repeat(n, &mut |draw, index| {
            values.push(1 + pool.take(draw.settle_below(n, wishes[index]) as i128) as usize);
        });
        values
    }

    /// `n` different integers in `range`, in any order.
    #[track_caller]
    pub fn distinct<T>(&mut self, n: usize, range: RangeInclusive<T>) -> Vec<T>
    where
        T: Copy + Debug + TryFrom<i128> + TryInto<i128>,
    {
        if n == 0 {
            return Vec::new();
        }
        let (low, high) = widened(&range);
        let fits = n as u128 - 1 <= high.abs_diff(low);
        assert!(fits, "there are no {} different integers in {:?}", n, range);
        self.different(Location::caller(), n, low, high).into_iter().map(narrowed).collect()
    }

    fn different(&mut self, site: Site, length: usize, low: i128, high: i128) -> Vec<i128> {
        let (mut pool, mut values) = (Pool::new(low, high), Vec::new());
        self.repeat(length, &mut |draw, index| {
            let wish = match &mut draw.source {
                Source::Fresh(fresh) => fresh.integer(low, high),
                Source::Knobs(panel) => {
                    panel.shaped(site, &DISTINCT, (low, high), Place { index, length }, draw.luck)
                }
                Source::Replay(..) => low,
            };
            values.push(pool.take(draw.settle(VALUE, low, high, wish)));
        });
        values
    }

    /// `(l, r)` in `range`, with `l <= r`.
    #[track_caller]
    pub fn interval<T>(&mut self, range: RangeInclusive<T>) -> (T, T)
    where
        T: Copy + Debug + TryFrom<i128> + TryInto<i128>,
    {
        let (low, high) = widened(&range);
        let (a, b) = match &mut self.source {
            Source::Fresh(fresh) => (fresh.integer(low, high), fresh.integer(low, high)),
            Source::Knobs(panel) => {
                panel.shaped(Location::caller(), &INTERVALS, (low, high), self.place, self.luck)
            }
            Source::Replay(..) => (low, low),
        };
        let (a, b) = (self.settle(VALUE, low, high, a), self.settle(VALUE, low, high, b));
        (narrowed(a.min(b)), narrowed(a.max(b)))
    }

    /// Prints a number of tests, at `most` so many, and calls `test` with the size of each. The sizes
    /// are at least 1, and together at most `total`. Both bounds are the statement's: small cases
    /// have up to 4 tests of size 8.
    #[track_caller]
    pub fn tests<T>(
        &mut self,
        most: usize,
        total: usize,
        mut test: impl FnMut(&mut Draw, usize) -> T,
    ) -> Vec<T> {
        assert!(most > 0 && total > 0, "there must be room for one test of size 1");
        let mut results = Vec::new();
        self.each_test(Location::caller(), most, total, &mut |draw, n| results.push(test(draw, n)));
        results
    }

    fn each_test(
        &mut self,
        site: Site,
        most: usize,
        total: usize,
        test: &mut dyn FnMut(&mut Draw, usize),
    ) {
        let largest = self.bound(total.min(SMALL_TEST), total);
        let mut left = self.bound(total.min(SMALL_TESTS * SMALL_TEST), total);
        let most = self.bound(most.min(SMALL_TESTS), most).min(left);
        let wishes: Vec<usize> = match &mut self.source {
            Source::Fresh(fresh) => {
                let count = fresh.size(1, most as i128);
                (0..count).map(|_| fresh.size(1, largest as i128) as usize).collect()
            }
            Source::Knobs(panel) => {
                let total = 1 + panel.reach(left as i128 - 1) as usize;
                panel.turn(site, &TESTS)(most.min(total), total, &mut panel.random)
            }
            Source::Replay(..) => Vec::new(),
        };
        let count = self.settle(SIZE, 1, most as i128, wishes.len() as i128) as usize;
        println!("{count}");
        self.repeat(count, &mut |draw, index| {
            let room = largest.min(left - (count - 1 - index));
            let wish = wishes.get(index).map_or(1, |&size| size as i128);
            let size = draw.settle(SIZE, 1, room as i128, wish) as usize;
            left -= size;
            // Values rise and fall within each test, however many tests there are.
            draw.place = Place::default();
            test(draw, size);
        });
    }
}
