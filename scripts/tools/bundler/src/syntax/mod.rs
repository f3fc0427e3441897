//! Reading Rust source. `tokens` is for other tools too.

mod lexer;

pub(crate) use lexer::is_word_letter;
pub use lexer::{tokens, Token, TokenKind};
