//! Reading typed values: integers by a fast path with a careful one behind it, the rest by std.

use super::parse::{self, WINDOW};
use super::Reader;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::{self, FromStr};

/// Values reserved ahead of reading them: a count is only a claim until the values arrive.
const MAX_RESERVED: usize = 1 << 16;

/// A value that [`Reader::read`] can read. Implement it for a type of your own by reading its parts.
pub trait Readable {
    /// Reads one value, or ends the program with an error.
    fn read_from(input: &mut Reader) -> Self;
}

/// A primitive integer type, as [`Reader::read_in`] needs.
pub trait Integer: Copy + Display + FromStr + PartialOrd {
    /// The plain decimal number at the start of `window` and its length, if it is simple to read.
    #[doc(hidden)]
    fn parse_plain(window: &[u8]) -> Option<(Self, usize)>;
}

impl Reader {
    /// The next token as an integer, a float, a `char` or a `String`; or several, as a tuple.
    #[inline(always)]
    pub fn read<T: Readable>(&mut self) -> T {
        T::read_from(self)
    }

    /// The next token as an integer that must lie in `range`.
    #[inline(always)]
    pub fn read_in<T: Integer>(&mut self, range: RangeInclusive<T>) -> T {
        match self.plain_integer(&range) {
            Some(value) => value,
            None => self.unusual_integer(range),
        }
    }

    /// The next `count` values. Memory grows with the values that arrive, not with `count`.
    pub fn read_vec<T: Readable>(&mut self, count: usize) -> Vec<T> {
        self.read_list(count, T::read_from)
    }

    /// The next `count` integers, each of which must lie in `range`.
    pub fn read_vec_in<T: Integer>(&mut self, count: usize, range: RangeInclusive<T>) -> Vec<T> {
        self.read_list(count, |input| input.read_in(range.clone()))
    }

    /// The results of `count` calls of `read`. Unlike `collect`, it is safe with a false `count`.
    pub fn read_list<T>(&mut self, count: usize, mut read: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let mut values = Vec::with_capacity(count.min(MAX_RESERVED));
        for _ in 0..count {
            values.push(read(self));
        }
        values
    }

    /// The fast path: a valid number right here, with a space or a line end after it, well before
    /// the buffer's end. In any other case it consumes nothing.
    #[inline(always)]
    fn plain_integer<T: Integer>(&mut self, range: &RangeInclusive<T>) -> Option<T> {
        // A window of constant length lets the compiler drop the bounds checks inside it.
        let window = self.buffer.get(self.start..self.start + WINDOW)?;
        let (value, length) = T::parse_plain(window)?;
        let blank = window[length];
        if !matches!(blank, b' ' | b'\n' | b'\r') || !range.contains(&value) {
            return None;
        }
        self.lines_ended += usize::from(blank != b' ');
        self.start += length + 1;
        Some(value)
    }

    /// The careful path. Most often the number is plain after all, behind some more white space.
    #[cold]
    fn unusual_integer<T: Integer>(&mut self, range: RangeInclusive<T>) -> T {
        self.has_token();
        self.plain_integer(&range).unwrap_or_else(|| {
            self.convert(
                format_args!("an integer in {}..={}", range.start(), range.end()),
                |token| from_text(token).filter(|value| range.contains(value)),
            )
        })
    }
}

fn from_text<T: FromStr>(token: &[u8]) -> Option<T> {
    str::from_utf8(token).ok()?.parse().ok()
}

macro_rules! read_integers {
    ($($int:ty)*) => {$(
        impl Integer for $int {
            #[inline(always)]
            fn parse_plain(window: &[u8]) -> Option<(Self, usize)> {
                let sign = usize::from(Self::MIN != 0 && window[0] == b'-');
                let words = if Self::BITS > 64 { 5 } else { 3 };
                let (magnitude, end) = parse::digits(window, sign, words)?;
                // `MIN`, whose magnitude exceeds `MAX`, is left to the careful path.
                if end == sign || magnitude > Self::MAX as u128 {
                    return None;
                }
                // Signs are often random, so a factor of 1 or -1 beats a branch.
                let factor = [1, !0][sign];
                Some(((magnitude as Self).wrapping_mul(factor), end))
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

macro_rules! read_by_std {
    ($kind:ty, $expected:expr, $is_valid:expr) => {
        impl Readable for $kind {
            #[inline]
            fn read_from(input: &mut Reader) -> Self {
                input.convert($expected, |token| from_text(token).filter($is_valid))
            }
        }
    };
}
read_by_std!(f64, "a finite number", |x: &f64| x.is_finite());
read_by_std!(f32, "a finite number", |x: &f32| x.is_finite());
read_by_std!(char, "one character", |_| true);
read_by_std!(String, "a word in UTF-8", |_| true);

macro_rules! read_tuples {
    ($(($($part:ident)*))*) => {$(
        impl<$($part: Readable),*> Readable for ($($part,)*) {
            #[inline(always)]
            fn read_from(input: &mut Reader) -> Self {
                ($($part::read_from(input),)*)
            }
        }
    )*};
}
read_tuples!((A) (A B) (A B C) (A B C D) (A B C D E) (A B C D E F));
