//! Reading integers: plain ones sixteen digits at a time, and all else by std.

use super::reader::{Reader, KEPT};
use super::simd::{self, BLOCK};
use super::Readable;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::{self, FromStr};

/// What one block of digits is worth in the block before it.
const BLOCK_BASE: u128 = 10_u128.pow(BLOCK as u32);

/// A primitive integer type, as [`Reader::read_in`] needs.
pub trait Integer: Copy + Display + FromStr + PartialOrd {
    /// The lowest and the highest value of the type.
    #[doc(hidden)]
    const TYPE_BOUNDS: (Self, Self);

    #[doc(hidden)]
    fn of_digit(digit: u8) -> Self;

    /// The number in the last `length` bytes of `text`, unless it is odd in any way.
    #[doc(hidden)]
    fn plain(text: &[u8], length: usize) -> Option<Self>;
}

impl Reader {
    /// The next token as an integer that must lie in `range`.
    #[inline(always)]
    pub fn read_in<T: Integer>(&mut self, range: RangeInclusive<T>) -> T {
        let (low, high) = range.into_inner();
        let fits = |value: &T| low <= *value && *value <= high;
        if let Some(value) = self.lone_digit(|digit| Some(T::of_digit(digit)).filter(fits)) {
            return value;
        }
        match self.quickly(T::plain, fits) {
            Some(value) => value,
            None => self.integer_by_std(low, high),
        }
    }

    /// The next `count` integers, each of which must lie in `range`.
    pub fn read_vec_in<T: Integer>(&mut self, count: usize, range: RangeInclusive<T>) -> Vec<T> {
        self.read_list(count, |input| input.read_in(range.clone()))
    }

    /// The next token as an integer in `1..=count`, less one: an index among `count` things that
    /// the statement numbers from 1.
    #[inline(always)]
    pub fn read_index(&mut self, count: usize) -> usize {
        self.read_in(1..=count) - 1
    }

    /// Has std parse the token, so what is valid is exactly what `str::parse` accepts.
    #[cold]
    fn integer_by_std<T: Integer>(&mut self, low: T, high: T) -> T {
        let place = self.scan();
        let token = self.at(&place);
        let names_high = match str::from_utf8(token).map(str::parse::<T>) {
            Ok(Ok(value)) if low <= value && value <= high => return value,
            // The bounds of the type are news only to a number that lies outside them.
            Ok(Err(_)) if is_integer(token) => true,
            _ => high != T::TYPE_BOUNDS.1,
        };
        let expected = if names_high {
            format!("an integer in {}..={}", low, high)
        } else if low != T::TYPE_BOUNDS.0 {
            format!("an integer of at least {}", low)
        } else {
            "an integer".into()
        };
        self.reject_token(&expected, place)
    }
}

fn is_integer(token: &[u8]) -> bool {
    let digits = match token {
        [b'+' | b'-', digits @ ..] => digits,
        _ => token,
    };
    !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
}

/// Whether the last `length` bytes of `text` begin with a minus, and the number that follows it.
/// `text` is three blocks of sixteen bytes, at 0, 16 and 32, and a type of so many `bits` takes as
/// many of the last ones as its largest value needs.
#[inline(always)]
fn sign_and_magnitude(text: &[u8], length: usize, signed: bool, bits: u32) -> Option<(bool, u128)> {
    let is_negative = signed && text[KEPT - length] == b'-';
    let count = length - usize::from(is_negative);
    let block = |at: usize, count| simd::digits(&text[at..], count).map(u128::from);
    let few = |at: usize, count| simd::few_digits(&text[at..], count).map(u128::from);
    let magnitude = match count {
        1..=16 => block(32, count)?,
        17..=24 if bits == 64 => few(24, count - 16)? * BLOCK_BASE + block(32, 16)?,
        17..=32 if bits == 128 => block(16, count - 16)? * BLOCK_BASE + block(32, 16)?,
        33..=40 if bits == 128 => {
            let high = few(8, count - 32)? * BLOCK_BASE + block(16, 16)?;
            high.checked_mul(BLOCK_BASE)?.checked_add(block(32, 16)?)?
        }
        _ => return None,
    };
    Some((is_negative, magnitude))
}

macro_rules! read_integers {
    ($($int:ty)*) => {$(
        impl Integer for $int {
            const TYPE_BOUNDS: (Self, Self) = (Self::MIN, Self::MAX);

            #[inline(always)]
            fn of_digit(digit: u8) -> Self {
                digit as Self
            }

            #[inline(always)]
            fn plain(text: &[u8], length: usize) -> Option<Self> {
                let (is_negative, magnitude) =
                    sign_and_magnitude(text, length, Self::MIN != 0, Self::BITS)?;
                // `MIN`, whose magnitude exceeds `MAX`, is left to std.
                if magnitude > Self::MAX as u128 {
                    return None;
                }
                // Signs are often random, so this negates without a branch.
                let flip = (is_negative as Self).wrapping_neg();
                Some((magnitude as Self ^ flip).wrapping_sub(flip))
            }
        }

        impl Readable for $int {
            #[inline(always)]
            fn read_from(input: &mut Reader) -> Self {
                input.read_in(Self::MIN..=Self::MAX)
            }
        }
    )*};
}
read_integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
