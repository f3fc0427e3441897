//! Reading integers: plain ones sixteen digits at a time, and all else digit by digit.

use super::reader::{Reader, KEPT};
use super::simd::{self, BLOCK};
use super::Readable;
use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

/// What one block of digits is worth in the block before it.
const BLOCK_BASE: u128 = 10_u128.pow(BLOCK as u32);

/// A primitive integer type, as [`Reader::read_in`] needs.
pub trait Integer: Copy + Display + FromStr + PartialOrd {
    /// The lowest and the highest value of the type.
    #[doc(hidden)]
    const TYPE_BOUNDS: (Self, Self);

    /// Whether the type is signed, and its highest value.
    #[doc(hidden)]
    const TYPE_SIGN_AND_MAX: (bool, u128);

    /// The number with that sign and magnitude, which the type must hold.
    #[doc(hidden)]
    fn of_parts(is_negative: bool, magnitude: u128) -> Self;
}

impl Reader {
    /// The next token as an integer that must lie in `range`.
    #[inline(always)]
    pub fn read_in<T: Integer>(&mut self, range: RangeInclusive<T>) -> T {
        let (low, high) = range.into_inner();
        let fits = |value: &T| low <= *value && *value <= high;
        let of_digit = |digit: u16| Some(T::of_parts(false, digit.into())).filter(fits);
        if let Some(value) = self.lone_digit(of_digit) {
            return value;
        }
        match self.quickly(plain, fits) {
            Some(value) => value,
            None => self.odd_integer(low, high),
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

    /// Accepts exactly what `str::parse` does. Calling that would compile a parser for each type.
    #[cold]
    fn odd_integer<T: Integer>(&mut self, low: T, high: T) -> T {
        let place = self.scan();
        let token = self.at(&place);
        let parts = parse(token, T::TYPE_SIGN_AND_MAX);
        if let Some((is_negative, magnitude)) = parts {
            let value = T::of_parts(is_negative, magnitude);
            if low <= value && value <= high {
                return value;
            }
        }
        // The bounds of the type are news only to a number that lies outside them.
        if high != T::TYPE_BOUNDS.1 || parts.is_none() && digits_of(token).is_some() {
            self.reject_token(&format_args!("an integer in {}..={}", low, high), place)
        } else if low != T::TYPE_BOUNDS.0 {
            self.reject_token(&format_args!("an integer of at least {}", low), place)
        } else {
            self.reject_token(&"an integer", place)
        }
    }
}

/// What follows any sign, if the token is an integer.
#[inline(never)]
fn digits_of(token: &[u8]) -> Option<&[u8]> {
    let digits = match token {
        [b'+' | b'-', digits @ ..] => digits,
        _ => token,
    };
    if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
        return None;
    }
    Some(digits)
}

/// The sign and the magnitude of an integer that the type holds.
#[inline(never)]
fn parse(token: &[u8], (signed, max): (bool, u128)) -> Option<(bool, u128)> {
    let mut magnitude: u128 = 0;
    for digit in digits_of(token)? {
        magnitude = magnitude.checked_mul(10)?.checked_add((digit - b'0').into())?;
    }
    match token[0] {
        b'-' if signed && magnitude <= max + 1 => Some((true, magnitude)),
        b'+' | b'0'..=b'9' if magnitude <= max => Some((false, magnitude)),
        _ => None,
    }
}

/// The number in the last `length` bytes of `text`, unless it is odd in any way, as `MIN` is.
#[inline(always)]
fn plain<T: Integer>(text: &[u8], length: usize) -> Option<T> {
    let (signed, max) = T::TYPE_SIGN_AND_MAX;
    match sign_and_magnitude(text, length, signed, 8 * std::mem::size_of::<T>()) {
        Some((is_negative, magnitude)) if magnitude <= max => {
            Some(T::of_parts(is_negative, magnitude))
        }
        _ => None,
    }
}

/// Whether the last `length` bytes of `text` begin with a minus, and the number that follows it.
/// `text` is three blocks of sixteen bytes, at 0, 16 and 32, and a type of so many `bits` takes as
/// many of the last ones as its largest value needs.
#[inline(always)]
fn sign_and_magnitude(
    text: &[u8],
    length: usize,
    signed: bool,
    bits: usize,
) -> Option<(bool, u128)> {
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
            const TYPE_SIGN_AND_MAX: (bool, u128) = (Self::MIN != 0, Self::MAX as u128);

            #[inline(always)]
            fn of_parts(is_negative: bool, magnitude: u128) -> Self {
                // Signs are often random, so this negates without a branch.
                let flip = (is_negative as Self).wrapping_neg();
                (magnitude as Self ^ flip).wrapping_sub(flip)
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
