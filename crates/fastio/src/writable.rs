//! The values that can be written, and integers eight digits at a time.

use super::Writer;

/// Bytes that any integer may touch: a sign, 39 digits and a word's worth of scribble.
const ROOM: usize = 48;
/// One past the largest number that fills a word, and two words, with its digits.
const WORD: u64 = 100_000_000;
const TWO_WORDS: u64 = WORD * WORD;
const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

/// The four digit values of each number below 10,000, the first in the lowest byte.
static GROUPS: [u32; 10_000] = {
    let (mut groups, mut n) = ([0; 10_000], 1);
    while n < groups.len() {
        // The digits of `n` are those of `n / 10` moved along, and one more.
        groups[n] = groups[n / 10] >> 8 | (n as u32 % 10) << 24;
        n += 1;
    }
    groups
};

/// A value that [`Writer::line`] can write. Any other `Display` value goes through `write!`.
pub trait Writable {
    /// Writes the value and nothing after it.
    fn write_to(&self, out: &mut Writer);
}

/// Writes a number below `WORD` at `at`, and returns where it ends: as eight digits, or without its
/// leading zeros if it comes `first`. It always stores eight bytes; the next write covers the rest.
#[inline(always)]
fn put_word(room: &mut [u8], at: usize, value: u64, first: bool) -> usize {
    let group = |n: u64| u64::from(GROUPS[n as usize]);
    let digits = group(value / 10_000) | group(value % 10_000) << 32;
    // The extra bit keeps the last digit, so that zero is written as "0".
    let zeros = (digits | 1 << 56).trailing_zeros() as usize / 8 * usize::from(first);
    room[at..at + 8].copy_from_slice(&((digits | ZEROS) >> (8 * zeros)).to_le_bytes());
    at + 8 - zeros
}

#[inline(always)]
fn put_two_words(room: &mut [u8], at: usize, value: u64, first: bool) -> usize {
    let at = put_word(room, at, value / WORD, first);
    put_word(room, at, value % WORD, false)
}

/// Writes a number of up to three words.
#[inline(always)]
fn put_short(room: &mut [u8], at: usize, value: u128) -> usize {
    if value < WORD.into() {
        put_word(room, at, value as u64, true)
    } else if value < TWO_WORDS.into() {
        put_two_words(room, at, value as u64, true)
    } else {
        // 2^16 divides 10^16, and taking it out of both leaves a cheap 64-bit division.
        let high = (value >> 16) as u64 / (TWO_WORDS >> 16);
        let low = (value - u128::from(high) * u128::from(TWO_WORDS)) as u64;
        let at = put_word(room, at, high, true);
        put_two_words(room, at, low, false)
    }
}

/// Writes `value` in decimal. For a narrow type, the compiler drops the case that it cannot reach.
#[inline(always)]
fn put(room: &mut [u8], at: usize, value: u128) -> usize {
    let base = u128::from(TWO_WORDS);
    if value < base * u128::from(WORD) {
        return put_short(room, at, value);
    }
    let at = put_short(room, at, value / base);
    put_two_words(room, at, (value % base) as u64, false)
}

macro_rules! write_as {
    ($($kind:ty),* => |$value:ident, $out:ident| $write:expr) => {$(
        impl Writable for $kind {
            #[inline(always)]
            fn write_to(&self, $out: &mut Writer) {
                let $value = self;
                $write
            }
        }
    )*};
}
write_as!(u8, u16, u32, u64, u128, usize => |n, out| {
    out.length += put(out.room(ROOM), 0, *n as u128)
});
write_as!(i8, i16, i32, i64, i128, isize => |n, out| {
    // The digits cover the sign unless it is needed, which saves a branch.
    let room = out.room(ROOM);
    room[0] = b'-';
    out.length += put(room, usize::from(*n < 0), n.unsigned_abs() as u128)
});
write_as!(str, String => |text, out| out.bytes(text.as_bytes()));
write_as!(char, f32, f64, bool, std::fmt::Arguments<'_> => |x, out| write!(out, "{}", x));

impl<T: Writable + ?Sized> Writable for &T {
    fn write_to(&self, out: &mut Writer) {
        T::write_to(self, out);
    }
}

macro_rules! write_tuples {
    ($($($part:ident $at:tt)*),*) => {$(
        impl<A: Writable, $($part: Writable),*> Writable for (A, $($part),*) {
            fn write_to(&self, out: &mut Writer) {
                self.0.write_to(out);
                $(out.bytes(b" "); self.$at.write_to(out);)*
            }
        }
    )*};
}
write_tuples!(B 1, B 1 C 2, B 1 C 2 D 3);
