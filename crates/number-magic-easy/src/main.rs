//! # NumberMagicEasy (TopCoder SRM 484)
//!
//! The task is in the `README.md` of this crate.
//!
//! 1. Whatever the earlier answers were, the next card holds the lower half of the numbers that are
//!    left. So the answers are a path down a binary tree whose leaves are 1 to 16 in order.
//! 2. Follow `YNYY`, going left for `Y` and right for `N`:
//!
//! ```text
//!                1..16
//!              Y /   \
//!             1..8   9..16
//!             /  \ N
//!          1..4  5..8
//!              Y /  \
//!             5..6  7..8
//!           Y /  \
//!            5    6
//! ```
//!
//! 3. A turn to the right passes over 8, 4, 2 or 1 leaves, depending on the card. Those are the
//!    values of four binary digits.
//! 4. So write `Y` as 0 and `N` as 1. `YNYY` is 0100, which is 4. Four leaves lie before ours, and
//!    the number is 5. No search is needed at all.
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
