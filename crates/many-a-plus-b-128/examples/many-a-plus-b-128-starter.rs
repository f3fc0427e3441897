//! # Many A + B, 128 bit
//!
//! The task is in `crates/many-a-plus-b-128/README.md`.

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
    let pairs: usize = input.read();
    for _ in 0..pairs {
        let (a, b): (String, String) = input.read();
        out.line(sum(&a, &b));
    }
}

/// The numbers come as text, since the type that holds them is yours to choose. Change `solve` to
/// read that type, as in `let (a, b): (u8, u8) = input.read();`.
fn sum(a: &str, b: &str) -> String {
    todo!("add {} and {}", a, b)
}
