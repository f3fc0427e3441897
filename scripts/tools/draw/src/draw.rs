//! `Draw` and its plain values. The structures are added in files of their own.

use crate::fresh::Fresh;
use crate::knobs::{Panel, Site};
use crate::random::Random;
use crate::scale::Scale;
use crate::shapes::{Kind, Order, Place, ORDERS, VALUES};
use std::cell::Cell;
use std::convert::{TryFrom, TryInto};
use std::fmt::{Debug, Display};
use std::ops::RangeInclusive;
use std::panic::Location;

/// What a draw is to the shrinker.
pub(crate) const SIZE: &str = "size";
pub(crate) const VALUE: &str = "value";

pub(crate) enum Source {
    Fresh(Fresh),
    Knobs(Panel),
    /// Whatever its `Random` suggests is overruled.
    Replay(std::vec::IntoIter<i128>, Random),
}

pub struct Draw {
    pub(crate) source: Source,
    pub(crate) scale: Scale,
    /// For the shrinker: a line `size|value OFFSET VALUE` for each draw, and for each list a line
    /// `list DEPTH` with the number of draws made before each element and after the last. There is
    /// none at full size.
    pub(crate) tape: String,
    pub(crate) draws: usize,
    pub(crate) depth: usize,
    /// In the longest of the lists that are being drawn.
    pub(crate) place: Place,
    pub(crate) has_bound: Cell<bool>,
    /// For the choices that all draws of one input share, such as where a narrow window lies.
    pub(crate) luck: u64,
}

impl Draw {
    /// The draws of one small case, counted from 1. Later cases are larger.
    pub fn seeded(seed: u64, case: u64) -> Draw {
        let luck = Random::of_case(seed, case).bits();
        Draw::new(Source::Fresh(Fresh::new(seed, case)), Scale::Level(0), luck)
    }

    /// The draws of a case between small and full, with its knobs set by chance. Every bound is at
    /// that `level` of [`crate::TOP_LEVEL`], and no size is more than `reach` above the start of its range.
    pub fn climbing(seed: u64, case: u64, level: u32, reach: usize) -> Draw {
        let mut random = Random::of_case(seed, case);
        let luck = random.bits();
        Draw::new(Source::Knobs(Panel::by_chance(random, reach)), Scale::Level(level), luck)
    }

    /// Draws with these offsets, each cut down to its range; after them, the simplest values.
    pub fn replaying(offsets: Vec<i128>) -> Draw {
        Draw::replaying_at(offsets, 0)
    }

    /// The same with every bound at that `level`.
    pub fn replaying_at(offsets: Vec<i128>, level: u32) -> Draw {
        Draw::new(Source::Replay(offsets.into_iter(), Random::new(0)), Scale::Level(level), 0)
    }

    /// The draws of a full-size input, with every bound `divisor` times smaller. The shape is
    /// `random`, `highest`, `lowest`, `equal`, `rising` or `falling`.
    pub fn full(shape: &str, seed: u64, divisor: u64) -> Option<Draw> {
        Draw::turned(shape, seed, divisor, "")
    }

    /// The same with some `knobs` turned, as in `1=low 3=path`. They are counted from 1, in the
    /// order of their first use.
    pub fn turned(shape: &str, seed: u64, divisor: u64, knobs: &str) -> Option<Draw> {
        let source = Source::Knobs(Panel::of_shape(shape, seed, knobs)?);
        Some(Draw::new(source, Scale::Divided(divisor.max(1)), Random::new(!seed).bits()))
    }

    pub(crate) fn new(source: Source, scale: Scale, luck: u64) -> Draw {
        let (tape, place, has_bound) = (String::new(), Place::default(), Cell::new(false));
        Draw { source, scale, tape, draws: 0, depth: 0, place, has_bound, luck }
    }

    /// What `stress.sh` learns of an input: its draws, or at full size whether there was a `bound`,
    /// and then a line for each knob.
    pub fn record(&self) -> String {
        match &self.source {
            Source::Knobs(panel) if self.is_full() => {
                format!("{}\n{}", self.has_bound.get(), panel.describe())
            }
            _ => self.tape.clone(),
        }
    }

    /// `small` in the first cases, `full`, the statement's bound, at full size, and anything
    /// between the two while sizes climb.
    pub fn bound<T>(&self, small: T, full: T) -> T
    where
        T: Copy + TryFrom<i128> + TryInto<i128>,
    {
        self.has_bound.set(true);
        match (small.try_into(), full.try_into()) {
            (Ok(small), Ok(full)) => narrowed(self.scale.between(small, full)),
            _ if self.is_full() => full,
            _ => small,
        }
    }

    /// A count or a length: near the start of `range` in early cases, anywhere in it later, and at
    /// its end at full size.
    #[track_caller]
    pub fn size(&mut self, range: RangeInclusive<usize>) -> usize {
        let (low, high) = widened(&range);
        let wish = match &mut self.source {
            Source::Fresh(fresh) => fresh.size(low, high),
            Source::Knobs(panel) => panel.size(Location::caller(), low, high),
            Source::Replay(..) => low,
        };
        self.settle(SIZE, low, high, wish) as usize
    }

    /// An integer in `range`, often a small one, a boundary or one that was drawn before.
    #[track_caller]
    pub fn int<T>(&mut self, range: RangeInclusive<T>) -> T
    where
        T: Copy + Debug + TryFrom<i128> + TryInto<i128>,
    {
        let (low, high) = widened(&range);
        narrowed(self.value(Location::caller(), low, high, Fresh::integer))
    }

    /// One of `choices`, all equally likely. It shrinks towards the first.
    #[track_caller]
    pub fn choice<T: Clone>(&mut self, choices: &[T]) -> T {
        assert!(!choices.is_empty(), "there is nothing to choose from");
        let uniform = |fresh: &mut Fresh, low, high| fresh.random.between(low, high);
        let index = self.value(Location::caller(), 0, choices.len() as i128 - 1, uniform);
        choices[index as usize].clone()
    }

    /// `length` elements. Shrinking removes some, and lowers the draw that gave the length.
    pub fn list<T>(&mut self, length: usize, mut element: impl FnMut(&mut Draw) -> T) -> Vec<T> {
        let mut elements = Vec::new();
        self.repeat(length, &mut |draw, _| elements.push(element(draw)));
        elements
    }

    /// Puts `values` in any order, all equally likely. It shrinks towards leaving them as they are.
    #[track_caller]
    pub fn shuffle<T>(&mut self, values: &mut [T]) {
        let order = match &mut self.source {
            Source::Knobs(panel) => panel.turn(Location::caller(), &ORDERS),
            _ => Order::Shuffled,
        };
        self.arrange(order, values.len(), &mut |a, b| values.swap(a, b));
    }

    pub(crate) fn is_full(&self) -> bool {
        matches!(self.scale, Scale::Divided(_))
    }

    pub(crate) fn random(&mut self) -> &mut Random {
        match &mut self.source {
            Source::Fresh(fresh) => &mut fresh.random,
            Source::Knobs(panel) => &mut panel.random,
            Source::Replay(_, random) => random,
        }
    }

    /// The form that a structure is to have.
    pub(crate) fn form<F: Copy>(&mut self, site: Site, kind: &Kind<F>) -> F {
        if let Source::Knobs(panel) = &mut self.source {
            return panel.turn(site, kind);
        }
        kind.settings[crate::knobs::any_setting(self.random(), kind.settings.len())].1
    }

    /// A list. It is not generic, so that it is compiled once.
    pub(crate) fn repeat(&mut self, length: usize, element: &mut dyn FnMut(&mut Draw, usize)) {
        let (outer, mut bounds) = (self.place, vec![self.draws]);
        self.depth += 1;
        for index in 0..length {
            self.place = if length >= outer.length { Place { index, length } } else { outer };
            element(self, index);
            bounds.push(self.draws);
        }
        self.depth -= 1;
        self.place = outer;
        if !self.is_full() {
            self.tape += &format!("list {} {}\n", self.depth, joined(bounds));
        }
    }

    /// Puts `length` things in that order, by calls of `swap`.
    pub(crate) fn arrange(
        &mut self,
        order: Order,
        length: usize,
        swap: &mut dyn FnMut(usize, usize),
    ) {
        if self.is_full() && order == Order::Shuffled {
            // Stored `.gen` files rest on this very sequence of swaps.
            for last in 1..length {
                swap(last, self.random().below(last + 1));
            }
            return;
        }
        self.repeat(length, &mut |draw, place| {
            let later = length - place;
            let wish = match order {
                Order::Shuffled => draw.random().below(later),
                Order::Kept => 0,
                Order::Reversed => (later - 1).saturating_sub(place),
            };
            swap(place, place + draw.settle_below(later, wish));
        });
    }

    pub(crate) fn value(
        &mut self,
        site: Site,
        low: i128,
        high: i128,
        when_small: fn(&mut Fresh, i128, i128) -> i128,
    ) -> i128 {
        let wish = match &mut self.source {
            Source::Fresh(fresh) => when_small(fresh, low, high),
            Source::Knobs(panel) => panel.shaped(site, &VALUES, (low, high), self.place, self.luck),
            Source::Replay(..) => low,
        };
        self.settle(VALUE, low, high, wish)
    }

    pub(crate) fn settle_below(&mut self, bound: usize, wish: usize) -> usize {
        self.settle(VALUE, 0, bound as i128 - 1, wish as i128) as usize
    }

    /// Every draw ends here. It is `wish`, or in a replay the next offset. A structure is valid
    /// whatever comes of this, so its form needs no record, and shrinking may leave that form.
    pub(crate) fn settle(&mut self, role: &str, low: i128, high: i128, wish: i128) -> i128 {
        let simplest = crate::fresh::simplest(low, high);
        let value = match &mut self.source {
            Source::Replay(offsets, _) => simplest.saturating_add(offsets.next().unwrap_or(0)),
            _ => wish,
        };
        let value = value.clamp(low, high);
        self.draws += 1;
        if !self.is_full() {
            self.tape += &format!("{role} {} {value}\n", value - simplest);
        }
        value
    }
}

#[track_caller]
pub(crate) fn widened<T: Copy + Debug + TryInto<i128>>(range: &RangeInclusive<T>) -> (i128, i128) {
    match ((*range.start()).try_into(), (*range.end()).try_into()) {
        (Ok(low), Ok(high)) if low <= high => (low, high),
        _ => panic!("cannot draw from {:?}: it is empty, or goes beyond i128", range),
    }
}

pub(crate) fn narrowed<T: TryFrom<i128>>(value: i128) -> T {
    T::try_from(value).ok().expect("a value between two of a type is of that type")
}

/// The values with spaces between them.
pub fn joined(values: impl IntoIterator<Item = impl Display>) -> String {
    let mut text = String::new();
    for value in values {
        text += &value.to_string();
        text.push(' ');
    }
    text.pop();
    text
}
