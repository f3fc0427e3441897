//! # Many A + B (Library Checker, many_aplusb)
//!
//! Print the sum of each of up to a million pairs. Input: `T`, then `T` pairs `A B`, each number
//! from 0 to 10^18.
//!
//! The adding is nothing: this measures input and output. Reading and writing go through buffers
//! of fixed size, so there is one system call for thousands of numbers, and no pair is kept.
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
