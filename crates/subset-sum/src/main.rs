//! # Sum of subsequences (Baekjoon 1182)
//!
//! Count the non-empty sets of positions in a list whose values add up to `S`.
//! Input: `N S`, then the `N` values.
//!
//! A set of positions is a number of `N` bits, bit `i` telling whether position `i` is in it. So
//! counting from 1 to 2^N - 1 visits every non-empty set exactly once, with no recursion and
//! nothing to undo; the empty set is the 0 that the count skips. Values may be zero or negative,
//! so a sum that has reached or passed `S` rules nothing out, and every set has to be tried.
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
