//! # Number Magic
//!
//! The task is in `crates/number-magic-easy/README.md`.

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
    let answers: Vec<char> = input.read();
    out.line(hidden_number(&answers));
}

/// `answers` holds `'Y'` or `'N'` for each card, from the first to the fourth.
fn hidden_number(answers: &[char]) -> u32 {
    todo!("find the number for {:?}", answers)
}
