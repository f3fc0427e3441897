//! # Fibonacci Number
//!
//! The task is in `crates/fibonacci/README.md`.

// These keep `print!` and `println!` in order with `out`.
#[allow(unused_macros)]
macro_rules! print { ($($text:tt)*) => {{ write!(fastio::OrderedStdout, $($text)*); }} }
#[allow(unused_macros)]
macro_rules! println { ($($text:tt)*) => {{ writeln!(fastio::OrderedStdout, $($text)*); }} }

use fastio::{Reader, Writer};

fn main() {
    fastio::run(solve);
}

fn solve(input: &mut Reader, out: &mut Writer) {
    let n = input.read();
    out.line(fibonacci(n));
}

/// The value of `f(n)`.
fn fibonacci(n: usize) -> u64 {
    todo!("work out f({})", n)
}
