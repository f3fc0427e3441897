//! # Sum of subsequences (Baekjoon 1182)
//!
//! The task is in the `README.md` of this crate.
//!
//! 1. A set of positions is a number of `N` bits, called a mask. Bit `i` tells whether position `i`
//!    is in the set. Bit 0 is the rightmost.
//! 2. Counting from 1 to 2^N - 1 visits every non-empty set exactly once. There is no recursion and
//!    nothing to undo. The empty set is the 0 that the count skips.
//! 3. Add up each set, and count those that make `S`. For the values 3, -2, 1 and `S = 1`, two do:
//!
//! ```text
//! mask  values     sum
//! 001   3           3
//! 010      -2      -2
//! 011   3  -2       1  <-
//! 100          1    1  <-
//! 101   3      1    4
//! 110      -2  1   -1
//! 111   3  -2  1    2
//! ```
//!
//! Mask 001 is already past `S`, yet adding -2 brings it back. Values may be zero or negative, so a
//! sum that has reached or passed `S` rules nothing out.
//!
//! Time O(2^N N), space O(N).

use fastio::{Reader, Writer};

/// About as many as the time limit allows. The statement stops at 20.
const MAX_VALUES: usize = 25;
/// No sum of values this large can overflow.
const MAX_MAGNITUDE: i64 = i64::MAX / MAX_VALUES as i64;

fn main() {
    fastio::run(solve);
}

fn solve(input: &mut Reader, out: &mut Writer) {
    let count = input.read_in(1..=MAX_VALUES);
    let target = input.read();
    let values = input.read_vec_in(count, -MAX_MAGNITUDE..=MAX_MAGNITUDE);
    out.line(count_subsets(&values, target));
}

fn count_subsets(values: &[i64], target: i64) -> usize {
    let masks = 1..1_u32 << values.len();
    masks.filter(|&mask| sum_of(values, mask) == target).count()
}

fn sum_of(values: &[i64], mask: u32) -> i64 {
    let chosen = (0..values.len()).filter(|position| mask >> position & 1 == 1);
    chosen.map(|position| values[position]).sum()
}
