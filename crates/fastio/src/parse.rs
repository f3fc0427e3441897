//! Reading text eight bytes at a time.
//!
//! Eight bytes are loaded into one `u64`, the first in its lowest byte, and ordinary arithmetic
//! then works on all eight at once. Nothing here reports an error: what these functions do not
//! recognise is left to the careful path in `readable.rs`.

/// Bytes that the fast path looks at: the longest integer, with room to load words beyond it.
pub const WINDOW: usize = 64;
/// Multiplying a byte by this repeats it in all eight places.
pub const EACH: u64 = 0x0101_0101_0101_0101;
/// Eight times the character `0`.
pub const ZEROS: u64 = EACH * b'0' as u64;
const TOP_BITS: u64 = EACH * 0x80;
const POWERS: [u32; 8] = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000];
/// The value of one word of digits in the word before it.
pub const WORD_BASE: u64 = 100_000_000;

#[inline(always)]
fn word_at(bytes: &[u8], at: usize) -> u64 {
    let mut word = [0; 8];
    word.copy_from_slice(&bytes[at..at + 8]);
    u64::from_le_bytes(word)
}

/// How many bytes at the start of `word` are at most `limit`, which is below 128.
#[inline(always)]
fn count_up_to(limit: u8, word: u64) -> usize {
    // The sum sets the top bit of a byte above the limit, unless that bit was set already. A carry
    // can spoil only the bytes after such a byte, and those are not counted.
    let above = word | word.wrapping_add(EACH * u64::from(0x7f - limit));
    (above & TOP_BITS).trailing_zeros() as usize / 8
}

/// The number that eight digit values spell. Each step joins neighbours: digits into pairs, pairs
/// into fours, fours into the whole.
#[inline(always)]
fn join_digits(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}

/// The value of the digits at `start`, and where they end; `None` if they fill `words` words or
/// overflow.
#[inline(always)]
pub fn digits(window: &[u8], start: usize, words: usize) -> Option<(u128, usize)> {
    let mut value: u128 = 0;
    for at in (0..words).map(|word| start + 8 * word) {
        let digits = word_at(window, at) ^ ZEROS;
        let count = count_up_to(9, digits);
        if count < 8 {
            // Shifting drops what follows the digits and puts zeros before them.
            let last = join_digits(digits << 8 << (56 - 8 * count));
            let value = value.checked_mul(POWERS[count].into())?;
            return Some((value.checked_add(last.into())?, at + count));
        }
        value = value
            .wrapping_mul(WORD_BASE.into())
            .wrapping_add(join_digits(digits).into());
    }
    None
}

/// How many bytes at the start are visible ASCII. It may stop short in the last seven.
#[inline(always)]
pub fn visible_run(bytes: &[u8]) -> usize {
    let mut length = 0;
    while length + 8 <= bytes.len() {
        let word = word_at(bytes, length).wrapping_sub(EACH * u64::from(b'!'));
        let count = count_up_to(b'~' - b'!', word);
        if count < 8 {
            return length + count;
        }
        length += 8;
    }
    length
}
