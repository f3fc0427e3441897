//! # Fibonacci Number (Aizu ALDS1_10_A)
//!
//! Compute f(n), where f(0) = f(1) = 1 and f(n) = f(n - 1) + f(n - 2). Input: `n`.
//!
//! The definition is already a recursive program, but a slow one. Its calls form a tree whose
//! leaves each contribute 1, so it has f(n) leaves and makes 2 f(n) - 1 calls: over two billion for
//! n = 44. Yet only n + 1 different questions are ever asked. Remember each answer the first time
//! that it is worked out, and the second branch of every call returns at once: 2n - 1 calls, 87
//! for n = 44. That is memoisation, and it helps any search that meets the same state many times.
//!
//! Time and space O(n).

use fastio::{Reader, Writer};

/// The last `n` whose answer fits a `u64`. The statement stops at 44.
const MAX_N: usize = 92;

fn main() {
    fastio::run(solve);
}

fn solve(input: &mut Reader, out: &mut Writer) {
    let n = input.read_in(0..=MAX_N);
    out.line(fibonacci(n, &mut vec![None; n + 1]));
}

fn fibonacci(n: usize, known: &mut [Option<u64>]) -> u64 {
    if n < 2 {
        return 1;
    }
    if let Some(value) = known[n] {
        return value;
    }
    let value = fibonacci(n - 1, known) + fibonacci(n - 2, known);
    known[n] = Some(value);
    value
}
