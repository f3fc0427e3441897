//! Reading typed values: plain integers sixteen digits at a time, and all else by std.

use super::lanes;
use super::reader::{quote, Reader, KEPT};
use std::{fmt::Display, ops::RangeInclusive, str};

/// Values reserved ahead of reading them: a count is only a claim until the values arrive.
const MAX_RESERVED: usize = 1 << 16;
/// What one block of digits is worth in the block before it.
const BLOCK_BASE: u128 = 10_u128.pow(16);

/// A value that [`Reader::read`] can read. Implement it for a type of your own by reading its parts.
pub trait Readable {
    /// Reads one value, or ends the program with an error.
    fn read_from(input: &mut Reader) -> Self;
}

/// A primitive integer type, as [`Reader::read_in`] needs.
pub trait Integer: Copy + Display + str::FromStr + PartialOrd {
    /// The number in the last `length` bytes of `text`, unless it is odd in any way.
    #[doc(hidden)]
    fn plain(text: &[u8], length: usize) -> Option<Self>;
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
        let (low, high) = range.into_inner();
        let fits = |n: &T| (low..=high).contains(n);
        self.quickly(T::plain, fits).unwrap_or_else(|| self.unusual(low, high))
    }

    /// The next `count` values. Memory grows with the values that arrive, not with `count`.
    pub fn read_vec<T: Readable>(&mut self, count: usize) -> Vec<T> {
        self.read_list(count, T::read_from)
    }

    /// The next `count` integers, each of which must lie in `range`.
    pub fn read_vec_in<T: Integer>(&mut self, count: usize, range: RangeInclusive<T>) -> Vec<T> {
        self.read_list(count, |input| input.read_in(range.clone()))
    }

    /// The results of `count` calls of `each`. Unlike `collect`, it is safe with a false `count`.
    pub fn read_list<T>(&mut self, count: usize, mut each: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let mut values = Vec::with_capacity(count.min(MAX_RESERVED));
        (0..count).for_each(|_| values.push(each(self)));
        values
    }

    /// Most often the number is plain after all, behind some more white space.
    #[cold]
    fn unusual<T: Integer>(&mut self, low: T, high: T) -> T {
        self.has_token();
        let fits = |n: &T| (low..=high).contains(n);
        let value = self.quickly(T::plain, fits);
        value.unwrap_or_else(|| self.by_std(format!("an integer in {}..={}", low, high), fits))
    }

    /// `by_std`, with a short cut for a plain token.
    #[inline(always)]
    fn parsed<T: str::FromStr>(&mut self, expected: &str, valid: impl Fn(&T) -> bool) -> T {
        let parse =
            |text: &[u8], length: usize| str::from_utf8(&text[KEPT - length..]).ok()?.parse().ok();
        self.quickly(parse, &valid).unwrap_or_else(|| self.by_std(expected, valid))
    }

    /// Has std parse the token, so what is valid is exactly what `str::parse` accepts.
    fn by_std<T: str::FromStr>(&mut self, expected: impl Display, valid: impl Fn(&T) -> bool) -> T {
        let token = self.scan();
        let token = &self.buffer[token];
        match str::from_utf8(token).map(str::parse) {
            Ok(Ok(value)) if valid(&value) && !token.is_empty() => value,
            _ => self.reject(expected, quote(token)),
        }
    }
}

/// The number that the last `count` bytes spell, if they are all digits. `text` is three blocks of
/// sixteen bytes, at 0, 16 and 32, and a number takes as many of the last ones as it needs.
#[inline(always)]
fn magnitude(text: &[u8], count: usize, is_wide: bool) -> Option<u128> {
    let block = |at: usize, count| lanes::digits(&text[at..], count).map(u128::from);
    match count {
        1 => char::from(text[KEPT - 1]).to_digit(10).map(u128::from),
        2..=16 => block(32, count),
        17..=32 => Some(block(16, count - 16)? * BLOCK_BASE + block(32, 16)?),
        33..=48 if is_wide => {
            let high = block(0, count - 32)? * BLOCK_BASE + block(16, 16)?;
            high.checked_mul(BLOCK_BASE)?.checked_add(block(32, 16)?)
        }
        _ => None,
    }
}

macro_rules! read_integers {
    ($($int:ty)*) => {$(
        impl Integer for $int {
            #[inline(always)]
            fn plain(text: &[u8], length: usize) -> Option<Self> {
                let sign = usize::from(Self::MIN != 0 && text[KEPT - length] == b'-');
                let value = magnitude(text, length - sign, Self::BITS > 64)?;
                // Signs are often random, so a factor of 1 or -1 beats a branch. `MIN`, whose
                // magnitude exceeds `MAX`, is left to std.
                (value <= Self::MAX as u128).then(|| value as Self * [1, !0][sign])
            }
        }
    )*};
}
read_integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

macro_rules! read_as {
    ($($kind:ty)*, |$input:ident| $read:expr) => {$(
        impl Readable for $kind {
            #[inline(always)]
            fn read_from($input: &mut Reader) -> Self {
                $read
            }
        }
    )*};
}
read_as!(u8 u16 u32 u64 u128 usize, |input| input.read_in(0..=Self::MAX));
read_as!(i8 i16 i32 i64 i128 isize, |input| input.read_in(Self::MIN..=Self::MAX));
read_as!(f32, |input| input.parsed("a finite number", |x: &Self| x.is_finite()));
read_as!(f64, |input| match input.quickly(super::floats::short_float, |_| true) {
    Some(value) => value,
    None => input.parsed("a finite number", |x: &Self| x.is_finite()),
});
read_as!(char, |input| input.parsed("one character", |_| true));
read_as!(String, |input| input.parsed("a word in UTF-8", |_| true));

macro_rules! read_tuples {
    ($($($part:ident)*),*) => {$(
        impl<$($part: Readable),*> Readable for ($($part,)*) {
            #[inline(always)]
            fn read_from(input: &mut Reader) -> Self {
                ($($part::read_from(input),)*)
            }
        }
    )*};
}
read_tuples!(A, A B, A B C, A B C D, A B C D E, A B C D E F);
