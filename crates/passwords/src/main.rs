//! # Passwords (Baekjoon 1759)
//!
//! The task is in the `README.md` of this crate.
//!
//! 1. Sort the letters. A word is then a choice of positions from left to right.
//! 2. Build it one letter at a time: add a letter, go on with the letters after it, and take it off
//!    again. That is backtracking. For words of 3 of the letters `a b c d`:
//!
//! ```text
//! "" -+- a -+- ab -+- abc     printed
//!     |     |      +- abd     printed
//!     |     +- ac --- acd     printed
//!     |     +- ad             no letter is left
//!     +- b -+- bc --- bcd     no vowel
//!     |     +- bd
//!     +- c --- cd
//!     +- d
//! ```
//!
//! 3. Every call tries its smallest letter first, so the words come out in dictionary order.
//!
//! Time O(2^C L), since each set of letters is built at most once. Space O(C).

use fastio::{Reader, Writer};

const VOWELS: &str = "aeiou";
const ALPHABET_SIZE: usize = 26;

fn main() {
    fastio::run(solve);
}

fn solve(input: &mut Reader, out: &mut Writer) {
    let length = input.read_in(3..=ALPHABET_SIZE);
    let count = input.read_in(length..=ALPHABET_SIZE);
    let mut letters: Vec<char> = input.read_vec(count);
    letters.sort_unstable();
    let mut passwords = Vec::new();
    extend(&mut String::new(), &letters, length, &mut passwords);
    out.lines(&passwords);
}

/// Finds the passwords that begin with `word` and go on with some of `letters`.
fn extend(word: &mut String, letters: &[char], length: usize, passwords: &mut Vec<String>) {
    if word.len() == length {
        if is_password(word) {
            passwords.push(word.clone());
        }
        return;
    }
    for (index, &letter) in letters.iter().enumerate() {
        word.push(letter);
        extend(word, &letters[index + 1..], length, passwords);
        word.pop();
    }
}

fn is_password(word: &str) -> bool {
    let vowels = word.chars().filter(|&letter| VOWELS.contains(letter)).count();
    let consonants = word.len() - vowels;
    vowels >= 1 && consonants >= 2
}
