//! Seeded random choices for the generators of `scripts/stress.sh`.
//!
//! Each draw is an offset from the simplest value of its range. A failing input is shrunk by running
//! its generator again on fewer and smaller offsets, so every shrunk input is one that the generator
//! could have made. That works only if all of a generator's randomness comes from its [`Draw`].
//!
//! ```
//! let mut draw = draw::Draw::seeded(7, 100);
//! let count = draw.size(1..=20);
//! let values = draw.list(count, |draw| draw.int(-9..=9));
//! assert!(values.len() == count && values.iter().all(|value| (-9..=9).contains(value)));
//! ```

mod fresh;
mod full;
mod random;

pub use random::Random;

use fresh::Fresh;
use full::{Full, Place};
use std::cell::Cell;
use std::fmt::{Debug, Display};
use std::ops::RangeInclusive;
use std::{env, fs, process};

const USAGE: &str = "usage: GENERATOR SEED CASE [RECORD], GENERATOR --replay OFFSETS RECORD, \
    or GENERATOR --full SHAPE,SEED,DIVISOR RECORD";

enum Source {
    Fresh(Fresh),
    Full(Full),
    Replay(std::vec::IntoIter<i128>),
}

pub struct Draw {
    source: Source,
    /// For the shrinker: a line `size|value OFFSET VALUE` for each draw, and for each list a line
    /// `list DEPTH` with the number of draws made before each element and after the last. At full size
    /// it only tells whether there was a `bound`.
    record: String,
    draws: usize,
    depth: usize,
    /// In the longest of the lists that are being drawn.
    place: Place,
    has_bound: Cell<bool>,
}

/// The `main` of a generator: calls `generate`, which prints one input.
pub fn run(generate: impl FnOnce(&mut Draw)) {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let Some(mut draw) = from_arguments(&arguments) else {
        eprintln!("{USAGE}");
        process::exit(2);
    };
    generate(&mut draw);
    if draw.is_full() {
        draw.record = draw.has_bound.get().to_string();
    }
    if let Some(path) = arguments.get(2) {
        fs::write(path, draw.record).expect("the record of the draws cannot be written");
    }
}

fn from_arguments(arguments: &[String]) -> Option<Draw> {
    let (first, second): (&str, &str) = (arguments.first()?, arguments.get(1)?);
    if first == "--full" {
        let [shape, seed, divisor] = second.split(',').collect::<Vec<&str>>()[..] else {
            return None;
        };
        return Draw::full(shape, seed.parse().ok()?, divisor.parse().ok()?);
    } else if first != "--replay" {
        return Some(Draw::seeded(first.parse().ok()?, second.parse().ok()?));
    }
    let text: String = fs::read_to_string(second).ok()?;
    let offsets = text.split_whitespace().map(|offset| offset.parse().ok());
    Some(Draw::replaying(offsets.collect::<Option<_>>()?))
}

/// The values with spaces between them.
pub fn joined(values: impl IntoIterator<Item = impl Display>) -> String {
    let texts: Vec<String> = values.into_iter().map(|value| value.to_string()).collect();
    texts.join(" ")
}

impl Draw {
    /// The draws of one case, counted from 1. Later cases are larger.
    pub fn seeded(seed: u64, case: u64) -> Draw {
        Draw::new(Source::Fresh(Fresh::new(seed, case)))
    }

    /// Draws with these offsets, each cut down to its range; after them, the simplest values.
    pub fn replaying(offsets: Vec<i128>) -> Draw {
        Draw::new(Source::Replay(offsets.into_iter()))
    }

    /// The draws of a full-size input, with every bound `divisor` times smaller. The shape is
    /// `random`, `highest`, `lowest`, `equal`, `rising` or `falling`.
    pub fn full(shape: &str, seed: u64, divisor: u64) -> Option<Draw> {
        Full::new(shape, seed, divisor).map(|full| Draw::new(Source::Full(full)))
    }

    fn new(source: Source) -> Draw {
        let (place, has_bound) = (Place::default(), Cell::new(false));
        Draw { source, record: String::new(), draws: 0, depth: 0, place, has_bound }
    }

    fn is_full(&self) -> bool {
        matches!(self.source, Source::Full(_))
    }

    /// `small` under `stress.sh`, and `full`, the statement's bound, under `stress.sh --full`.
    pub fn bound<T>(&self, small: T, full: T) -> T
    where
        T: Copy + TryFrom<i128> + TryInto<i128>,
    {
        self.has_bound.set(true);
        let Source::Full(Full { divisor, .. }) = self.source else {
            return small;
        };
        let scaled =
            small.try_into().ok().zip(full.try_into().ok()).map(|(small, full): (i128, i128)| {
                (full / divisor).clamp(small.min(full), small.max(full))
            });
        scaled.and_then(|scaled| T::try_from(scaled).ok()).unwrap_or(full)
    }

    /// A count or a length: near the start of `range` in early cases, anywhere in it later, and at
    /// its end at full size.
    pub fn size(&mut self, range: RangeInclusive<usize>) -> usize {
        if self.is_full() && !range.is_empty() {
            return *range.end();
        }
        self.draw("size", range, Fresh::size)
    }

    /// An integer in `range`, often a small one, a boundary or one that was drawn before.
    pub fn int<T>(&mut self, range: RangeInclusive<T>) -> T
    where
        T: Copy + Debug + TryFrom<i128> + TryInto<i128>,
    {
        self.draw("value", range, Fresh::integer)
    }

    /// One of `choices`, all equally likely. It shrinks towards the first.
    pub fn choice<T: Clone>(&mut self, choices: &[T]) -> T {
        assert!(!choices.is_empty(), "there is nothing to choose from");
        choices[self.index(choices.len())].clone()
    }

    /// `length` elements. Shrinking removes some, and lowers the draw that gave the length.
    pub fn list<T>(&mut self, length: usize, mut element: impl FnMut(&mut Draw) -> T) -> Vec<T> {
        let mut bounds: Vec<usize> = vec![self.draws];
        let mut elements: Vec<T> = Vec::new();
        let outer: Place = self.place;
        self.depth += 1;
        for index in 0..length {
            self.place = if length >= outer.length { Place { index, length } } else { outer };
            elements.push(element(self));
            bounds.push(self.draws);
        }
        self.depth -= 1;
        self.place = outer;
        if !self.is_full() {
            self.record += &format!("list {} {}\n", self.depth, joined(bounds));
        }
        elements
    }

    /// Puts `values` in any order, all equally likely. It shrinks towards leaving them as they are.
    pub fn shuffle<T>(&mut self, values: &mut [T]) {
        if let Source::Full(full) = &mut self.source {
            return full.shuffle(values);
        }
        let mut place: usize = 0;
        self.list(values.len(), |draw| {
            values.swap(place, place + draw.index(values.len() - place));
            place += 1;
        });
    }

    fn index(&mut self, bound: usize) -> usize {
        self.draw("value", 0..=bound - 1, |fresh, low, high| fresh.random.between(low, high))
    }

    fn draw<T>(
        &mut self,
        kind: &str,
        range: RangeInclusive<T>,
        pick: fn(&mut Fresh, i128, i128) -> i128,
    ) -> T
    where
        T: Copy + Debug + TryFrom<i128> + TryInto<i128>,
    {
        let wide = |bound: &T| -> Option<i128> { (*bound).try_into().ok() };
        let bounds = wide(range.start()).zip(wide(range.end()));
        let Some((low, high)) = bounds.filter(|(low, high)| low <= high) else {
            panic!("cannot draw from {range:?}: it is empty, or goes beyond i128");
        };
        let simplest: i128 = fresh::simplest(low, high);
        let value: i128 = match &mut self.source {
            Source::Fresh(fresh) => pick(fresh, low, high),
            Source::Full(full) => full.value(low, high, self.place),
            Source::Replay(offsets) => {
                simplest.saturating_add(offsets.next().unwrap_or(0)).clamp(low, high)
            }
        };
        self.draws += 1;
        if !self.is_full() {
            self.record += &format!("{kind} {} {value}\n", value - simplest);
        }
        T::try_from(value).ok().expect("a value between two of a type is of that type")
    }
}
