//! # {{title}}
//!
//! <{{url}}>
//!
//! The task, the input format, the idea and why it is right, time and space.

// With fastio's `print!` and `println!`, those and `out` keep their order.
#[allow(unused_imports)]
#[macro_use]
extern crate fastio;

use fastio::{Reader, Writer};

fn main() {
    fastio::run(solve);
}

fn solve(input: &mut Reader, out: &mut Writer) {
    let count = input.read();
    let values: Vec<i64> = input.read_vec(count);
    out.line(answer(&values));
}

fn answer(values: &[i64]) -> i64 {
    todo!("solve the problem for {} values", values.len())
}
