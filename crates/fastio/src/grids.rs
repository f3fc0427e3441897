//! Reading words over an alphabet, and grids of them.

use super::Reader;

/// Bytes of a row that are compared with a letter at once. The compiler makes vectors of them.
const STRIDE: usize = 64;
/// Up to this many letters, comparing with each beats looking every byte up.
const FEW_LETTERS: usize = 12;

impl Reader {
    /// The next token, which must be made of the ASCII characters in `alphabet`, and have `length`
    /// of them if that is given.
    pub fn read_word(&mut self, length: impl Into<Option<usize>>, alphabet: &str) -> Vec<u8> {
        self.row(length.into(), &Alphabet::new(alphabet))
    }

    /// `rows` words over `alphabet`, each `columns` long; with `None`, as long as the first.
    pub fn read_grid(
        &mut self,
        rows: usize,
        columns: impl Into<Option<usize>>,
        alphabet: &str,
    ) -> Vec<Vec<u8>> {
        let mut columns = columns.into();
        let alphabet = Alphabet::new(alphabet);
        self.read_list(rows, |input| {
            let row = input.row(columns, &alphabet);
            columns = Some(row.len());
            row
        })
    }

    fn row(&mut self, length: Option<usize>, alphabet: &Alphabet) -> Vec<u8> {
        let place = self.token();
        let row = self.at(&place);
        if row.is_empty() || !alphabet.spells(row) {
            self.reject_token(&format_args!("a word made of {:?}", alphabet.letters), place);
        }
        match length {
            Some(length) if length != row.len() => {
                self.reject_token(&format_args!("a word of length {}", length), place)
            }
            _ => row.to_vec(),
        }
    }
}

struct Alphabet<'a> {
    letters: &'a str,
    holds: [bool; 256],
}

impl<'a> Alphabet<'a> {
    fn new(letters: &'a str) -> Self {
        let mut holds = [false; 256];
        for letter in letters.bytes() {
            holds[usize::from(letter)] = true;
        }
        Alphabet { letters, holds }
    }

    fn spells(&self, mut word: &[u8]) -> bool {
        while word.len() >= STRIDE && self.letters.len() <= FEW_LETTERS {
            if !self.spells_stride(&word[..STRIDE]) {
                return false;
            }
            word = &word[STRIDE..];
        }
        word.iter().all(|&byte| self.holds[usize::from(byte)])
    }

    #[inline(always)]
    fn spells_stride(&self, stride: &[u8]) -> bool {
        // A byte differs from its own letter by nothing, so every least difference must be 0.
        let mut least = [u8::MAX; STRIDE];
        for letter in self.letters.bytes() {
            for at in 0..STRIDE {
                least[at] = least[at].min(stride[at] ^ letter);
            }
        }
        least.iter().fold(0, |any, difference| any | difference) == 0
    }
}
