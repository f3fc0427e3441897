//! Compares outputs of any size in bounded memory, and says where they differ.
//!
//! All the judge's loops over every byte of a file are here, since only this crate is compiled for
//! speed.

mod checksum;
mod excerpt;
mod explain;
mod lines;
mod numbers;
mod stream;
mod tokens;

pub use checksum::{checksum, checksum_of_file};
pub use excerpt::visible;
pub use explain::explain;
pub use numbers::Tolerance;

use std::io::{self, Read};
use stream::Stream;

/// Which white space counts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Spacing {
    /// All but a CR before a newline, trailing spaces and trailing blank lines.
    #[default]
    Lines,
    /// Only that there is some between two tokens.
    Tokens,
    /// Every byte.
    Exact,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rules {
    pub spacing: Spacing,
    /// For the letters of ASCII.
    pub ignores_case: bool,
    /// With one, `Spacing::Lines` counts as `Spacing::Tokens`.
    pub tolerance: Tolerance,
}

/// Where two outputs part, as an offset in each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    pub expected: u64,
    pub found: u64,
}

impl Rules {
    fn is_by_tokens(&self) -> bool {
        self.spacing == Spacing::Tokens || self.tolerance.is_set()
    }

    pub fn first_difference(
        &self,
        expected: &mut dyn Read,
        found: &mut dyn Read,
    ) -> io::Result<Option<Difference>> {
        let (mut expected, mut found) = (Stream::new(expected), Stream::new(found));
        if self.spacing != Spacing::Exact {
            expected.skip_byte_order_mark();
            found.skip_byte_order_mark();
        }
        let difference: Option<Difference> = if self.is_by_tokens() {
            tokens::compare(self, &mut expected, &mut found)
        } else {
            lines::compare(self, &mut expected, &mut found)
        };
        expected.finish().and(found.finish()).map(|()| difference)
    }

    #[inline]
    fn are_alike(&self, a: &[u8], b: &[u8]) -> bool {
        a == b || (self.ignores_case && a.eq_ignore_ascii_case(b))
    }
}

impl Difference {
    fn between(expected: &Stream, found: &Stream) -> Difference {
        Difference { expected: expected.offset(), found: found.offset() }
    }
}

/// As C's `isspace`, which the judges use.
#[inline]
fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}
