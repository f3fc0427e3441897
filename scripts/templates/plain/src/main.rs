//! # {{title}}
//!
//! <{{url}}>
//!
//! The task, the input format, the idea and why it is right, time and space.

use std::io::{self, Read, Write};

fn main() -> io::Result<()> {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text)?;
    let mut words = text.split_ascii_whitespace();
    let mut next = || words.next().expect("the input has ended");
    // Each line costs a system call, so join very many into one `String` first.
    let mut out = io::stdout();

    let count: usize = next().parse().unwrap();
    let values: Vec<i64> = (0..count).map(|_| next().parse().unwrap()).collect();
    writeln!(out, "{}", answer(&values))
}

fn answer(values: &[i64]) -> i64 {
    todo!("solve the problem for {} values", values.len())
}
