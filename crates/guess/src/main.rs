//! # Guess the Number (Kattis, guess)
//!
//! Find a secret from 1 to 1000 in at most 10 guesses. The problem is interactive: after each guess
//! the judge says `lower`, `higher` or `correct`, which tells where the secret lies.
//!
//! Binary search: guess the middle of the range that is left, and at most half of it remains. So
//! `k` guesses settle any range of up to 2^k - 1 numbers, and 2^10 - 1 is 1023.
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
