//! Comparing byte by byte, perhaps apart from how the lines end.

use crate::rules::{Difference, Rules, Spacing};
use crate::stream::Stream;

/// Bytes that are first compared as a whole.
const STRIDE: usize = 32;

pub fn compare(rules: &Rules, expected: &mut Stream, found: &mut Stream) -> Option<Difference> {
    loop {
        let last = skip_common(rules, expected, found);
        let next = [expected.peek(), found.peek()];
        if next == [None, None] {
            return None;
        }
        let place = Difference::between(expected, found);
        // A CR is part of a line's end only right before it.
        let [a_ends, b_ends] = next.map(|byte| matches!(byte, None | Some(b'\n')));
        let parts_on_cr = last == Some(b'\r') && a_ends != b_ends;
        if rules.spacing == Spacing::Exact || parts_on_cr || !end_line(expected) || !end_line(found)
        {
            return Some(place);
        }
    }
}

/// Moves past what both begin with, and gives its last byte.
#[inline]
fn skip_common(rules: &Rules, expected: &mut Stream, found: &mut Stream) -> Option<u8> {
    let mut last = None;
    loop {
        let (a, b) = (expected.ahead(1), found.ahead(1));
        let (most, count) = (a.len().min(b.len()), common_length(rules, a, b));
        last = a[..count].last().copied().or(last);
        expected.advance(count);
        found.advance(count);
        if count < most || most == 0 {
            return last;
        }
    }
}

#[inline]
fn common_length(rules: &Rules, a: &[u8], b: &[u8]) -> usize {
    let strides = a.chunks_exact(STRIDE).zip(b.chunks_exact(STRIDE));
    let whole = STRIDE * strides.take_while(|(a, b)| a == b).count();
    let is_alike =
        |(a, b): &(&u8, &u8)| a == b || (rules.ignores_case && a.eq_ignore_ascii_case(b));
    whole + a[whole..].iter().zip(&b[whole..]).take_while(is_alike).count()
}

/// Moves past trailing spaces and a line end, if that is what comes. A file that has ended has
/// blank lines for ever.
#[inline]
fn end_line(stream: &mut Stream) -> bool {
    stream.skip_while(|byte| byte == b' ');
    let length = match stream.ahead(2) {
        [] => 0,
        [b'\n', ..] | [b'\r'] => 1,
        [b'\r', b'\n', ..] => 2,
        _ => return false,
    };
    stream.advance(length);
    true
}
