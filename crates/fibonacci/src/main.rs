//! # Fibonacci Number (Aizu ALDS1_10_A)
//!
//! The task is in the `README.md` of this crate.
//!
//! 1. The definition is already a recursive program, but a slow one. Its calls form a tree with
//!    f(n) leaves, since each leaf adds 1. That is 2 f(n) - 1 calls: over two billion for n = 44.
//! 2. Yet only n + 1 different questions are ever asked. On the left, f(2) is worked out twice.
//!
//! ```text
//! plain recursion                     with a table
//! f(4) -+- f(3) -+- f(2) -+- f(1)     f(4) -+- f(3) -+- f(2) -+- f(1)
//!       |        |        +- f(0)           |        |        +- f(0)
//!       |        +- f(1)                    |        +- f(1)
//!       +- f(2) -+- f(1)                    +- f(2)  known: 2
//!                +- f(0)
//! ```
//!
//! 3. Store each answer the first time that it is worked out. The second branch of every call then
//!    returns at once. That leaves 2n - 1 calls: 7 for n = 4, and 87 for n = 44.
//!
//! This is memoisation. It helps any search that meets the same state many times.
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
