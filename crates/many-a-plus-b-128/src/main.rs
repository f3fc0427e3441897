//! # Many A + B, 128 bit (Library Checker, many_aplusb_128bit)
//!
//! Print the sum of each of up to 500,000 pairs. Input: `T`, then `T` pairs `A B`, each number from
//! -10^37 to 10^37.
//!
//! An `i128` holds about 1.7 * 10^38, so no big-number code is needed. The cost is in the decimal
//! digits: dividing 128 bits is slow, so fastio splits off sixteen digits with each division.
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
