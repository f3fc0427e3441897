//! The draws that a generator made for one input, as the `draw` library records them.

use std::hash::{DefaultHasher, Hash, Hasher};

#[derive(Clone, Default)]
pub struct Tape {
    /// How far each draw was from the simplest value of its range.
    pub offsets: Vec<i128>,
    pub values: Vec<i128>,
    /// The positions of the draws that were sizes.
    pub sizes: Vec<usize>,
    pub lists: Vec<List>,
}

#[derive(Clone)]
pub struct List {
    /// How many lists are around it.
    pub depth: usize,
    /// The position at which each element's draws begin, and the one at which the last end.
    pub bounds: Vec<usize>,
}

impl List {
    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }
}

impl Tape {
    pub fn parse(record: &str) -> Option<Tape> {
        let mut tape = Tape::default();
        for line in record.lines() {
            let mut words = line.split(' ');
            let kind: &str = words.next()?;
            if kind == "list" {
                let depth: usize = words.next()?.parse().ok()?;
                let bounds: Vec<usize> =
                    words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
                tape.lists.push(List { depth, bounds });
                continue;
            }
            if kind == "size" {
                tape.sizes.push(tape.offsets.len());
            }
            tape.offsets.push(words.next()?.parse().ok()?);
            tape.values.push(words.next()?.parse().ok()?);
        }
        Some(tape)
    }

    /// Fewer draws are simpler; then smaller ones, from the first on; then positive ones.
    pub fn complexity(&self) -> (usize, Vec<(u128, bool)>) {
        let weights = self.offsets.iter().map(|offset| (offset.unsigned_abs(), *offset < 0));
        (self.offsets.len(), weights.collect())
    }
}

pub fn fingerprint(offsets: &[i128]) -> u64 {
    let mut hasher = DefaultHasher::new();
    offsets.hash(&mut hasher);
    hasher.finish()
}
