//! Short cuts for the floats that contests use, with exactly the results of std.

use super::{lanes, reader::KEPT, Writable, Writer};

/// A float holds every integer of this many digits exactly.
const EXACT_DIGITS: usize = 15;
const FRACTION_BITS: u32 = 52;
/// A float is its 53-bit integer, halved this many times less its exponent field.
const HALVINGS_AT_ZERO: u64 = 1075;
/// Ten to this power still fits a `u64`, and times a 53-bit integer a `u128`.
const MAX_DECIMALS: usize = 19;

/// The float in the last `length` bytes of `text`, if it is as plain and short as `-12.345`.
#[inline(always)]
pub fn short_float(text: &[u8], length: usize) -> Option<f64> {
    let sign = usize::from(text[KEPT - length] == b'-');
    let count = (length - sign).checked_sub(1).filter(|n| (1..=EXACT_DIGITS).contains(n))?;
    let decimals = text.iter().rev().take(count + 1).position(|&byte| byte == b'.')?;
    let whole = lanes::digits(&text[KEPT - 17 - decimals..], count - decimals)?;
    let scale = 10_u64.pow(decimals as u32);
    let scaled = whole * scale + lanes::digits(&text[KEPT - 16..], decimals)?;
    // Both numbers are exact, so the one rounding of the division gives the nearest float.
    Some(scaled as f64 / scale as f64 * [1.0, -1.0][sign])
}

/// A float and its number of decimals, rounded as `{:.N}` does and never with an exponent.
#[derive(Clone, Copy, Debug)]
pub struct Fixed(pub f64, pub usize);

impl Writable for Fixed {
    fn write_to(&self, out: &mut Writer) {
        let Fixed(value, decimals) = *self;
        let (whole, fraction) = match rounded(value.abs(), decimals) {
            Some(parts) => parts,
            None => return write!(out, "{:.*}", decimals, value),
        };
        if value.is_sign_negative() {
            out.bytes(b"-");
        }
        whole.write_to(out);
        if decimals > 0 {
            let digits =
                (1..decimals).take_while(|&n| fraction >= 10_u64.pow(n as u32)).count() + 1;
            out.bytes(&b".000000000000000000"[..=decimals - digits]);
            fraction.write_to(out);
        }
    }
}

/// The digits before and after the point, worked out exactly; `None` if `u128` cannot do that.
fn rounded(value: f64, decimals: usize) -> Option<(u64, u64)> {
    let bits = value.to_bits();
    let halvings = HALVINGS_AT_ZERO.checked_sub(bits >> FRACTION_BITS)?;
    if decimals > MAX_DECIMALS || !(1..128).contains(&halvings) {
        return None;
    }
    let integer = bits & ((1 << FRACTION_BITS) - 1) | 1 << FRACTION_BITS;
    let scale = u128::from(10_u64.pow(decimals as u32));
    let scaled = u128::from(integer) * scale;
    // Half a unit rounds up, unless it is exactly half and the last digit is even already.
    let is_odd = scaled >> halvings & 1;
    let units = (scaled + (1 << (halvings - 1)) - 1 + is_odd) >> halvings;
    Some(((units / scale) as u64, (units % scale) as u64))
}
