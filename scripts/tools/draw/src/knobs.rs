//! Each place in a generator that draws is a knob, and its setting shapes what is drawn there.

use crate::random::Random;
use crate::shapes::{Kind, Place, Spot, SHAPE_COUNT, SIZES, VALUES};
use std::panic::Location;

/// A loop that draws until it gets a new value would never end on a shape's own values. So after
/// more draws than any input needs, all are random.
const PATIENCE_AT_FULL_SIZE: u64 = 1 << 25;
const PATIENCE_IN_A_CLIMB: u64 = 1 << 18;
/// In one case of so many, chance gives all values one shape, as ties between two lists need.
const SHARED_ODDS: usize = 3;

pub type Site = &'static Location<'static>;

struct Knob {
    site: Site,
    kind: &'static str,
    names: Vec<&'static str>,
    setting: usize,
    uses: u64,
    kept: Option<i128>,
}

enum Rule {
    /// One of the six shapes, but for the knobs of these numbers.
    Shape(usize, Vec<(usize, String)>),
    Chance {
        shared_shape: Option<usize>,
        reach: usize,
    },
}

/// All the knobs of one input.
pub struct Panel {
    pub random: Random,
    rule: Rule,
    knobs: Vec<Knob>,
    values: u64,
}

/// The first of `count` settings about half of the time.
pub fn any_setting(random: &mut Random, count: usize) -> usize {
    random.below(2) * random.below(count)
}

impl Panel {
    pub fn of_shape(shape: &str, seed: u64, knobs: &str) -> Option<Panel> {
        let shape = VALUES.settings[..SHAPE_COUNT].iter().position(|entry| entry.0 == shape)?;
        let mut turned = Vec::new();
        for knob in knobs.split_ascii_whitespace() {
            let (number, setting) = knob.split_once('=')?;
            turned.push((number.parse::<u64>().ok()? as usize, setting.to_string()));
        }
        Some(Panel::new(Random::new(seed), Rule::Shape(shape, turned)))
    }

    pub fn by_chance(mut random: Random, reach: usize) -> Panel {
        let shared_shape = match random.below(SHARED_ODDS) {
            0 => Some(random.below(VALUES.settings.len())),
            _ => None,
        };
        Panel::new(random, Rule::Chance { shared_shape, reach })
    }

    fn new(random: Random, rule: Rule) -> Panel {
        Panel { random, rule, knobs: Vec::new(), values: 0 }
    }

    /// A line for each knob: its line in the generator, its kind, its setting, and all that it has.
    pub fn describe(&self) -> String {
        let mut text = String::new();
        for Knob { site, kind, names, setting, .. } in &self.knobs {
            text += &format!("{} {kind} {}", site.line(), names[*setting]);
            for name in names {
                text += &format!(" {name}");
            }
            text.push('\n');
        }
        text
    }

    /// The setting of the knob at `site`.
    pub fn turn<F: Copy>(&mut self, site: Site, kind: &Kind<F>) -> F {
        let index = self.index_of(site, kind);
        kind.settings[self.knobs[index].setting].1
    }

    fn index_of<F>(&mut self, site: Site, kind: &Kind<F>) -> usize {
        let names = || kind.settings.iter().map(|setting| setting.0).collect();
        self.find_or_add(site, kind.name, &kind.by_shape, &names)
    }

    fn find_or_add(
        &mut self,
        site: Site,
        kind: &'static str,
        by_shape: &[usize],
        names: &dyn Fn() -> Vec<&'static str>,
    ) -> usize {
        let is_it = |knob: &Knob| {
            (knob.site.column(), knob.site.line()) == (site.column(), site.line())
                && knob.kind == kind
        };
        if let Some(index) = self.knobs.iter().position(is_it) {
            return index;
        }
        let (names, index) = (names(), self.knobs.len());
        let setting = match &self.rule {
            Rule::Shape(shape, turned) => {
                // Turning one knob can hide another and so renumber the rest. A setting that this
                // knob lacks was meant for such another.
                let wanted = turned.iter().find(|entry| entry.0 == index + 1);
                let found = wanted.and_then(|entry| names.iter().position(|name| *name == entry.1));
                found.unwrap_or(by_shape[*shape])
            }
            Rule::Chance { shared_shape: Some(shape), .. } if kind == VALUES.name => *shape,
            Rule::Chance { .. } => any_setting(&mut self.random, names.len()),
        };
        self.knobs.push(Knob { site, kind, names, setting, uses: 0, kept: None });
        index
    }

    /// How far above the start of its range a size may be, if the range allows `span`. In a climb
    /// that varies, so that no size is left out between two steps.
    pub fn reach(&mut self, span: i128) -> i128 {
        match self.rule {
            Rule::Shape(..) => span,
            Rule::Chance { reach, .. } => {
                let most = span.min(reach as i128);
                self.random.between((most + 1) / 2, most)
            }
        }
    }

    pub fn size(&mut self, site: Site, low: i128, high: i128) -> i128 {
        let (shape, high) = (self.turn(site, &SIZES), low + self.reach(high - low));
        shape(low, high, &mut self.random).clamp(low, high)
    }

    /// What the knob at `site` makes of a spot in that range.
    pub fn shaped<T>(
        &mut self,
        site: Site,
        kind: &Kind<fn(&mut Spot) -> T>,
        (low, high): (i128, i128),
        place: Place,
        luck: u64,
    ) -> T {
        let index = self.index_of(site, kind);
        let knob = &mut self.knobs[index];
        let (patience, count) = match &self.rule {
            // Stored `.gen` files rest on a count of the values of all knobs together.
            Rule::Shape(_, turned) if turned.is_empty() => (PATIENCE_AT_FULL_SIZE, self.values),
            Rule::Shape(..) => (PATIENCE_AT_FULL_SIZE, knob.uses),
            Rule::Chance { .. } => (PATIENCE_IN_A_CLIMB, knob.uses),
        };
        self.values += 1;
        knob.uses += 1;
        let shape = kind.settings[if self.values > patience { 0 } else { knob.setting }].1;
        let (random, kept) = (&mut self.random, &mut knob.kept);
        shape(&mut Spot { low, high, place, count, luck, random, kept })
    }
}
