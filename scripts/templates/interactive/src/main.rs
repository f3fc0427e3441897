//! # {{title}}
//!
//! <{{url}}>
//!
//! The task, the conversation, the idea and why it is right, time and space.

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
    out.line(1);
    // Without this the line stays in the buffer, and both sides wait for ever.
    out.flush();
    let reply: String = input.read();
    todo!("act on the reply {}", reply)
}
