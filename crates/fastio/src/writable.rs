//! The values that can be written.

use super::Writer;

/// A value that [`Writer::line`] can write. Any other `Display` value goes through `write!`.
pub trait Writable {
    /// Writes the value and nothing after it.
    fn write_to(&self, out: &mut Writer);

    /// What stands before this value in a list, unless it is the first.
    #[doc(hidden)]
    fn gap_in_list(&self) -> &'static str {
        " "
    }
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
write_as!(u8, u16, u32, u64, u128, usize => |n, out| out.integer(false, *n as u128));
write_as!(i8, i16, i32, i64, i128, isize => |n, out| out.integer(*n < 0, n.unsigned_abs() as u128));
write_as!(str, String => |text, out| out.bytes(text.as_bytes()));
write_as!(f32, f64, bool, std::fmt::Arguments<'_> => |x, out| write!(out, "{}", x));

impl Writable for () {
    fn write_to(&self, _: &mut Writer) {}
}

impl Writable for char {
    #[inline]
    fn write_to(&self, out: &mut Writer) {
        if self.is_ascii() {
            out.bytes(&[*self as u8]);
        } else {
            write!(out, "{}", self);
        }
    }

    fn gap_in_list(&self) -> &'static str {
        ""
    }
}

impl<T: Writable + ?Sized> Writable for &T {
    #[inline(always)]
    fn write_to(&self, out: &mut Writer) {
        T::write_to(self, out);
    }

    fn gap_in_list(&self) -> &'static str {
        T::gap_in_list(self)
    }
}

macro_rules! write_lists {
    ($($list:ty $(, $length:ident)?);*) => {$(
        impl<T: Writable $(, const $length: usize)?> Writable for $list {
            fn write_to(&self, out: &mut Writer) {
                for (index, value) in self.iter().enumerate() {
                    if index > 0 {
                        out.print(value.gap_in_list());
                    }
                    value.write_to(out);
                }
            }

            fn gap_in_list(&self) -> &'static str {
                "\n"
            }
        }
    )*};
}
write_lists!([T]; Vec<T>; [T; N], N);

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
write_tuples!(B 1, B 1 C 2, B 1 C 2 D 3, B 1 C 2 D 3 E 4, B 1 C 2 D 3 E 4 F 5);
