//! Plain seeded random numbers, the same on every machine.

/// The SplitMix64 generator of Steele, Lea and Flood.
#[derive(Clone)]
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Random {
        Random(seed)
    }

    /// Unlike the numbers of any other case, or of the same case under another seed.
    pub fn of_case(seed: u64, case: u64) -> Random {
        Random(Random(seed).bits() ^ Random(!case).bits())
    }

    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// A number from `low` to `high`, all equally likely.
    pub fn between(&mut self, low: i128, high: i128) -> i128 {
        let span: u128 = high.abs_diff(low);
        let mask: u128 = u128::MAX.checked_shr(span.leading_zeros()).unwrap_or(0);
        loop {
            let offset: u128 = (u128::from(self.bits()) << 64 | u128::from(self.bits())) & mask;
            if offset <= span {
                return low.wrapping_add(offset as i128);
            }
        }
    }

    /// A number below `bound`, which is not 0.
    pub fn below(&mut self, bound: usize) -> usize {
        self.between(0, bound as i128 - 1) as usize
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.below(choices.len())]
    }
}
