//! # Many A + B, 128 bit (Library Checker, many_aplusb_128bit)
//!
//! The task is in the `README.md` of this crate.
//!
//! 1. The largest sum is 2 * 10^37. An `i128` holds about 1.7 * 10^38, so no big-number code is
//!    needed.
//! 2. The cost is in the decimal digits. Dividing 128 bits is slow, and the usual way to print
//!    divides once for each digit.
//! 3. So fastio splits off sixteen digits with each division. Each part fits 64 bits, and all but
//!    the first keep their leading zeros. For 10^37 + 42:
//!
//! ```text
//! 100000 | 0000000000000000 | 0000000000000042
//! ```
//!
//! Time O(T), space O(1).

use fastio::{Reader, Writer};

fn main() {
    fastio::run(solve);
}

fn solve(input: &mut Reader, out: &mut Writer) {
    let pairs: usize = input.read();
    for _ in 0..pairs {
        let (a, b): (i128, i128) = input.read();
        out.line(a + b);
    }
}
