//! The values that can be written.

use super::{format, Writer};

/// A value that [`Writer::line`] can write. Any other `Display` value goes through `write!`.
pub trait Writable {
    /// Writes the value and nothing after it.
    fn write_to(&self, out: &mut Writer);
}

/// A float and its number of decimals, rounded as `{:.N}` does and never with an exponent.
#[derive(Clone, Copy, Debug)]
pub struct Fixed(pub f64, pub usize);

impl Writable for Fixed {
    fn write_to(&self, out: &mut Writer) {
        write!(out, "{:.*}", self.1, self.0);
    }
}

impl<T: Writable + ?Sized> Writable for &T {
    #[inline(always)]
    fn write_to(&self, out: &mut Writer) {
        T::write_to(self, out);
    }
}

macro_rules! write_integers {
    ($($int:ty)*) => {$(
        impl Writable for $int {
            #[inline(always)]
            fn write_to(&self, out: &mut Writer) {
                let negative = Self::MIN != 0 && *self >> (Self::BITS - 1) != 0;
                let wide = *self as u128;
                let magnitude = if negative { wide.wrapping_neg() } else { wide };
                // The digits cover the sign unless it is needed, which saves a branch.
                let room = out.room(format::ROOM);
                room[0] = b'-';
                let narrow = magnitude & u128::MAX >> (128 - Self::BITS);
                out.length += format::put(room, negative.into(), narrow);
            }
        }
    )*};
}
write_integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

macro_rules! write_as {
    ($($kind:ty),* => |$value:ident, $out:ident| $write:expr) => {$(
        impl Writable for $kind {
            #[inline]
            fn write_to(&self, $out: &mut Writer) {
                let $value = self;
                $write
            }
        }
    )*};
}
write_as!(str, String => |text, out| out.bytes(text.as_bytes()));
write_as!(char => |letter, out| out.print(&*letter.encode_utf8(&mut [0; 4])));
write_as!(f32, f64, bool, std::fmt::Arguments<'_> => |value, out| write!(out, "{}", value));
