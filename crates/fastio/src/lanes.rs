//! The two steps that look at many bytes at once, and the only `unsafe` code of the crate.
//!
//! On x86-64 they use SSE2, which treats sixteen bytes as the lanes of one value; every processor
//! of that family has it, so no flag or detection is needed. Elsewhere plain loops do the same job.
//! Read those first: they are the definition, and the tests hold SSE2 to them.

/// Bytes that `stops` looks at: one for each bit of its result.
pub const WINDOW: usize = 64;

#[cfg(not(target_arch = "x86_64"))]
pub use plain::*;
#[cfg(target_arch = "x86_64")]
pub use sse2::*;

#[allow(dead_code)]
mod plain {
    /// Bit `i` tells whether a token may stop at byte `i`: at a space, a control character or
    /// anything beyond ASCII, which is negative as an `i8`.
    pub fn stops(window: &[u8]) -> u64 {
        let push = |bits, &byte| bits << 1 | u64::from(byte as i8 <= 0x20);
        window.iter().rfold(0, push)
    }

    /// The number that the last `count` of sixteen bytes spell, if they are all digits.
    pub fn digits(block: &[u8], count: usize) -> Option<u64> {
        let push = |sum, &byte| Some(10 * sum + u64::from(char::from(byte).to_digit(10)?));
        block[16 - count..16].iter().try_fold(0, push)
    }
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod sse2 {
    use std::arch::x86_64::*;

    /// Sixteen bytes from offset `n` on have only their last `n` set.
    const LAST: &[u8] = b"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\
        \xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";

    fn load(bytes: &[u8]) -> __m128i {
        // SAFETY: slicing checks that the sixteen bytes exist, and this load needs no alignment.
        unsafe { _mm_loadu_si128(bytes[..16].as_ptr().cast()) }
    }

    #[inline(always)]
    pub fn stops(window: &[u8]) -> u64 {
        // SAFETY: SSE2 is part of x86-64, and these instructions touch no memory.
        window.chunks(16).rfold(0, |bits, block| unsafe {
            let found = _mm_cmplt_epi8(load(block), _mm_set1_epi8(0x21));
            bits << 16 | _mm_movemask_epi8(found) as u64
        })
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
            (wrong == 0).then(|| u64::from(both as u32) * 100_000_000 + (both >> 32))
        }
    }
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::{plain, sse2, WINDOW};

    const BLOCK: usize = 16;

    #[test]
    fn sse2_agrees_with_the_plain_loops_on_every_byte_in_every_place() {
        let digits: Vec<u8> = b"9081726354".iter().copied().cycle().take(WINDOW).collect();
        for at in 0..WINDOW {
            for byte in 0..=u8::MAX {
                let mut window = digits.clone();
                window[at] = byte;
                assert_eq!(sse2::stops(&window), plain::stops(&window), "{:?}", window);
                let block = &window[at / BLOCK * BLOCK..][..BLOCK];
                for count in 0..=BLOCK {
                    assert_eq!(sse2::digits(block, count), plain::digits(block, count));
                }
            }
        }
    }
}
