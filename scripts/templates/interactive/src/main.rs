//! # {{title}}
//!
//! <{{url}}>
//!
//! The task, the conversation, the idea and why it is right, time and space.

// With fastio's `print!` and `println!`, those and `out` keep their order.
#[allow(unused_imports)]
#[macro_use]
extern crate fastio;

use fastio::{Reader, Writer};

fn main() {
    fastio::run(solve);
}

fn solve(input: &mut Reader, out: &mut Writer) {
    out.line(1);
    // Without this the line stays in the buffer, and both sides wait for ever.
    out.flush();
    let reply: String = input.read();
    todo!("act on the reply {}", reply)
}
