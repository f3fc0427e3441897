//! # NumberMagicEasy (TopCoder SRM 484)
//!
//! A number from 1 to 16 is hidden. Find it from whether it is on each of four cards:
//!
//! ```text
//! card 1: 1 2 3 4 5 6 7 8        card 3: 1 2 5 6 9 10 13 14
//! card 2: 1 2 3 4 9 10 11 12     card 4: 1 3 5 7 9 11 13 15
//! ```
//!
//! Input: one word of four letters, `Y` or `N` for each card.
//!
//! Whatever the earlier answers were, the next card holds the lower half of the numbers that are
//! left. So the answers are a path down a binary tree whose leaves are 1 to 16 in order, `Y` to
//! the left and `N` to the right. Write left as 0 and right as 1, and the path spells in binary how
//! many leaves lie before the one that it ends on. No search is needed at all.
//!
//! Time and space O(cards).

use fastio::{Reader, Writer};

const CARDS: usize = 4;

fn main() {
    fastio::run(solve);
}

fn solve(input: &mut Reader, out: &mut Writer) {
    let answers = input.read_word(CARDS, "YN");
    out.line(hidden_number(&answers));
}

fn hidden_number(answers: &[u8]) -> u32 {
    let mut leaves_before = 0;
    for &answer in answers {
        leaves_before = 2 * leaves_before + u32::from(answer == b'N');
    }
    leaves_before + 1
}
