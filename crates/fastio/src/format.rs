//! Writing integers eight digits at a time.
//!
//! Each function writes at `at` and returns where its digits end. It may scribble on up to seven
//! bytes beyond that, which the next write covers.

use super::parse::{WORD_BASE, ZEROS};

/// Bytes that any integer may touch: a sign, 39 digits and the scribble.
pub const ROOM: usize = 48;
const GROUP_BASE: usize = 10_000;
const TWO_WORDS: u64 = WORD_BASE * WORD_BASE;

/// The four digit values of each number below 10,000, the first in the lowest byte.
static GROUPS: [u32; GROUP_BASE] = {
    let mut groups = [0; GROUP_BASE];
    let mut n = 1;
    while n < GROUP_BASE {
        // The digits of `n` are those of `n / 10` moved along, and one more.
        groups[n] = groups[n / 10] >> 8 | (n as u32 % 10) << 24;
        n += 1;
    }
    groups
};

/// Writes a number below 10^8: as eight digits, or without its leading zeros if it is `first`.
#[inline(always)]
fn put_word(room: &mut [u8], at: usize, value: u64, first: bool) -> usize {
    let (high, low) = (value as usize / GROUP_BASE, value as usize % GROUP_BASE);
    let digits = u64::from(GROUPS[high]) | u64::from(GROUPS[low]) << 32;
    // The extra bit keeps the last digit, so that zero is written as "0".
    let zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
    let dropped = if first { zeros } else { 0 };
    room[at..at + 8].copy_from_slice(&((digits | ZEROS) >> (8 * dropped)).to_le_bytes());
    at + 8 - dropped
}

#[inline(always)]
fn put_two_words(room: &mut [u8], at: usize, value: u64, first: bool) -> usize {
    let at = put_word(room, at, value / WORD_BASE, first);
    put_word(room, at, value % WORD_BASE, false)
}

/// Writes `value` in decimal. For a narrow type, the compiler drops the cases that it cannot reach.
#[inline(always)]
pub fn put(room: &mut [u8], at: usize, value: u128) -> usize {
    let narrow = value as u64;
    if value > u64::MAX.into() {
        put_wide(room, at, value)
    } else if narrow < WORD_BASE {
        put_word(room, at, narrow, true)
    } else if narrow < TWO_WORDS {
        put_two_words(room, at, narrow, true)
    } else {
        let at = put_word(room, at, narrow / TWO_WORDS, true);
        put_two_words(room, at, narrow % TWO_WORDS, false)
    }
}

fn put_wide(room: &mut [u8], at: usize, value: u128) -> usize {
    let base = u128::from(TWO_WORDS);
    let at = put(room, at, value / base);
    put_two_words(room, at, (value % base) as u64, false)
}
