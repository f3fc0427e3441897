//! # Many A + B (Library Checker, many_aplusb)
//!
//! The task is in the `README.md` of this crate.
//!
//! 1. The adding is nothing: this measures input and output. A million pairs are up to 40 MB to
//!    read and 20 MB to write.
//! 2. Printing each sum at once would take a million system calls. So reading and writing go
//!    through buffers of 64 KiB. One write then carries over 3,000 sums.
//! 3. Each sum is written as soon as its pair is read, so no pair is kept.
//! 4. The largest sum is 2 * 10^18, which fits a `u64`. An `f64` would not do: it turns 10^18 + 1
//!    into 10^18.
//!
//! Time O(T), space O(1).

use fastio::{Reader, Writer};

fn main() {
    fastio::run(solve);
}

fn solve(input: &mut Reader, out: &mut Writer) {
    let pairs: usize = input.read();
    for _ in 0..pairs {
        let (a, b): (u64, u64) = input.read();
        out.line(a + b);
    }
}
