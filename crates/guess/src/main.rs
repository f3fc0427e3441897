//! # Guess the Number (Kattis, guess)
//!
//! The task is in the `README.md` of this crate.
//!
//! 1. The numbers that can still be the secret always form one range. At first it is 1 to 1000.
//! 2. Guess its middle. Whatever the reply, at most half of the range remains. That is binary
//!    search. With the secret 42:
//!
//! ```text
//! range      guess  reply
//!  1..1000   500    lower
//!  1..499    250    lower
//!  1..249    125    lower
//!  1..124     62    lower
//!  1..61      31    higher
//! 32..61      46    lower
//! 32..45      38    higher
//! 39..45      42    correct
//! ```
//!
//! 3. One guess settles a range of 1 number, two settle 3, and `k` settle 2^k - 1. Ten guesses
//!    settle 1023 numbers, which is enough.
//!
//! Each guess must be flushed. Otherwise it stays in the buffer, and both sides wait for ever.
//!
//! Time O(log n), space O(1).

use fastio::{Reader, Writer};

const LARGEST: u32 = 1000;
const REPLIES: [&str; 3] = ["lower", "higher", "correct"];

fn main() {
    fastio::run(solve);
}

fn solve(input: &mut Reader, out: &mut Writer) {
    let (mut low, mut high) = (1, LARGEST);
    while low <= high {
        let guess = (low + high) / 2;
        out.line(guess);
        out.flush();
        match REPLIES[input.read_choice(&REPLIES)] {
            "lower" => high = guess - 1,
            "higher" => low = guess + 1,
            _ => return,
        }
    }
    input.reject("replies that fit some secret", "a contradiction");
}
