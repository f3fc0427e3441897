//! The two steps that look at many bytes at once.
//!
//! On x86-64 they use SSE2, which treats sixteen bytes as the lanes of one value; every processor
//! of that family has it, so no flag or detection is needed. Elsewhere the lanes are the eight
//! bytes of a `u64`. The tests at the end define both steps as plain loops, and hold both ways to
//! them.

/// Bytes that `stops` looks at: one for each bit of its result.
pub const WINDOW: usize = 64;
/// Bytes that `digits` looks at.
pub const BLOCK: usize = 16;
/// What the first eight digits of a block are worth.
const HALF_BASE: u64 = 100_000_000;

/// The block at offset `n` of this has only its last `n` bytes set.
const LAST: &[u8] = b"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\
    \xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";

/// A byte times this stands in every lane of a `u64`.
const EACH: u64 = 0x0101_0101_0101_0101;
const TOP_BITS: u64 = 0x80 * EACH;

#[cfg(not(target_arch = "x86_64"))]
pub use portable::{digits, stops};
#[cfg(target_arch = "x86_64")]
pub use sse2::{digits, stops};

#[inline(always)]
fn word(bytes: &[u8]) -> u64 {
    let mut lanes = [0; 8];
    lanes.copy_from_slice(&bytes[..8]);
    u64::from_le_bytes(lanes)
}

/// The number that the last `count` of eight bytes spell, if they are all digits.
#[inline(always)]
pub fn few_digits(bytes: &[u8], count: usize) -> Option<u64> {
    // A digit becomes its value, and every byte before the number becomes 0.
    let ones = (word(bytes) ^ (0x30 * EACH)) & word(&LAST[8 + count..]);
    // Adding 118 sets the top bit of any value above 9, unless it was set already.
    if (ones.wrapping_add(118 * EACH) | ones) & TOP_BITS != 0 {
        return None;
    }
    // Each step joins neighbours: 8 digits into 4 pairs, 2 fours and one number.
    let pairs = ones.wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff_00ff_00ff;
    let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_ffff_0000_ffff;
    Some(fours.wrapping_mul(10_000 << 32 | 1) >> 32)
}

#[cfg(any(test, not(target_arch = "x86_64")))]
mod portable {
    use super::{few_digits, word, EACH, HALF_BASE, TOP_BITS, WINDOW};

    /// Multiplying by this brings the top bit of every lane into the highest lane.
    const GATHER: u64 = 0x0002_0408_1020_4081;

    #[inline(always)]
    pub fn stops(window: &[u8]) -> u64 {
        let mut bits: u64 = 0;
        for part in (0..WINDOW / 8).rev() {
            let lanes = word(&window[8 * part..]);
            // 0xa0 less a byte keeps its top bit just if the byte is a space or below.
            let is_low = 0xa0 * EACH - (lanes & !TOP_BITS);
            let found = (is_low | lanes) & TOP_BITS;
            bits = bits << 8 | found.wrapping_mul(GATHER) >> 56;
        }
        bits
    }

    #[inline(always)]
    pub fn digits(block: &[u8], count: usize) -> Option<u64> {
        let low = count.min(8);
        Some(few_digits(block, count - low)? * HALF_BASE + few_digits(&block[8..], low)?)
    }
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod sse2 {
    use super::{BLOCK, HALF_BASE, LAST, WINDOW};
    use std::arch::x86_64::*;

    #[inline(always)]
    fn load(bytes: &[u8]) -> __m128i {
        // SAFETY: slicing checks that the sixteen bytes exist, and this load needs no alignment.
        unsafe { _mm_loadu_si128(bytes[..BLOCK].as_ptr().cast()) }
    }

    #[inline(always)]
    pub fn stops(window: &[u8]) -> u64 {
        let mut bits: u64 = 0;
        for part in 0..WINDOW / BLOCK {
            let lanes = load(&window[BLOCK * part..]);
            // SAFETY: SSE2 is part of x86-64, and these instructions touch no memory.
            let found = unsafe { _mm_movemask_epi8(_mm_cmplt_epi8(lanes, _mm_set1_epi8(0x21))) };
            bits |= (found as u64) << (BLOCK * part);
        }
        bits
    }

    #[inline(always)]
    pub fn digits(block: &[u8], count: usize) -> Option<u64> {
        // SAFETY: as above.
        unsafe {
            // A digit becomes its value, and every byte before the number becomes 0.
            let values = _mm_xor_si128(load(block), _mm_set1_epi8(b'0' as i8));
            let ones = _mm_and_si128(values, load(&LAST[count..]));
            // Adding 118 sets the top bit of any value above 9.
            let wrong = _mm_movemask_epi8(_mm_adds_epu8(ones, _mm_set1_epi8(118)));
            // Each step joins neighbours: 16 digits into 8 pairs, 4 fours and 2 eights.
            let pairs = _mm_srli_epi16(_mm_mullo_epi16(ones, _mm_set1_epi16(10 << 8 | 1)), 8);
            let fours = _mm_madd_epi16(pairs, _mm_set1_epi32(1 << 16 | 100));
            let fours = _mm_packs_epi32(fours, fours);
            let eights = _mm_madd_epi16(fours, _mm_set1_epi32(1 << 16 | 10_000));
            let both = _mm_cvtsi128_si64(eights) as u64;
            (wrong == 0).then(|| u64::from(both as u32) * HALF_BASE + (both >> 32))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{portable, BLOCK, WINDOW};

    /// Bit `i` tells whether a token may stop at byte `i`: at a space, a control character or
    /// anything beyond ASCII.
    fn stops(window: &[u8]) -> u64 {
        window.iter().rfold(0, |bits, byte| bits << 1 | u64::from(!(0x21..0x80).contains(byte)))
    }

    /// The number that the last `count` bytes of a block spell, if they are all digits.
    fn digits(block: &[u8], count: usize) -> Option<u64> {
        let push = |sum, &byte| Some(10 * sum + u64::from(char::from(byte).to_digit(10)?));
        block[BLOCK - count..].iter().try_fold(0, push)
    }

    #[test]
    fn both_ways_agree_with_the_plain_loops_on_every_byte_in_every_place() {
        for filler in [&b"9081726354"[..], b"9", b" \xff!\0"] {
            for (at, byte) in (0..WINDOW).flat_map(|at| (0..=u8::MAX).map(move |byte| (at, byte))) {
                let mut window: Vec<u8> = filler.iter().copied().cycle().take(WINDOW).collect();
                window[at] = byte;
                assert_eq!([super::stops(&window), portable::stops(&window)], [stops(&window); 2]);
                let block = &window[at / BLOCK * BLOCK..][..BLOCK];
                for count in 0..=BLOCK {
                    let found = [super::digits(block, count), portable::digits(block, count)];
                    assert_eq!(found, [digits(block, count); 2], "{:?}", block);
                }
            }
        }
    }
}
