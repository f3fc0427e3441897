//! Reading a value by its type, and many values at once.

use super::Reader;

/// Values reserved ahead of reading them: a count is only a claim until the values arrive.
const MAX_RESERVED: usize = 1 << 16;

/// A value that [`Reader::read`] can read. Implement it for a type of your own by reading its parts.
pub trait Readable {
    /// Reads one value, or ends the program with an error.
    fn read_from(input: &mut Reader) -> Self;
}

impl Reader {
    /// The next token as an integer, a float, a `char`, or a word (a `String`, `Vec<char>` or
    /// `Vec<u8>`); or several values, as a tuple or an array.
    #[inline(always)]
    pub fn read<T: Readable>(&mut self) -> T {
        T::read_from(self)
    }

    /// As [`read`](Self::read), but `None` if no token is left. A wrong token is still an error,
    /// and so is an input that ends in the middle of a tuple or an array.
    #[inline(always)]
    pub fn try_read<T: Readable>(&mut self) -> Option<T> {
        self.has_token().then(|| self.read())
    }

    /// The next `count` values. Memory grows with the values that arrive, not with `count`.
    pub fn read_vec<T: Readable>(&mut self, count: usize) -> Vec<T> {
        self.read_list(count, T::read_from)
    }

    /// `rows` vectors of `columns` values each. Line breaks count as any other white space.
    pub fn read_matrix<T: Readable>(&mut self, rows: usize, columns: usize) -> Vec<Vec<T>> {
        self.read_list(rows, |input| input.read_vec(columns))
    }

    /// The results of `count` calls of `each`. Unlike `collect`, it is safe with a false `count`.
    pub fn read_list<T>(&mut self, count: usize, mut each: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let mut values = Vec::with_capacity(count.min(MAX_RESERVED));
        for _ in 0..count {
            values.push(each(self));
        }
        values
    }
}

impl<T: Readable, const N: usize> Readable for [T; N] {
    #[inline(always)]
    fn read_from(input: &mut Reader) -> Self {
        [(); N].map(|()| T::read_from(input))
    }
}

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
