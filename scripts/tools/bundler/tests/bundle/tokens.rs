//! The lexer that other tools use too.

use bundler::syntax::{tokens, TokenKind};

fn kinds(source: &str) -> Vec<TokenKind> {
    tokens(source).iter().map(|token| token.kind).collect()
}

#[test]
fn each_awkward_token_is_one_token() {
    let cases: [(TokenKind, &[&str]); 8] = [
        (TokenKind::Character, &[r#"'"'"#, r"'\''", "'a'", "'é'", r"b'\\'"]),
        (TokenKind::String, &[r#""a\"//""#, r#"b"/*""#, "c\"\n\""]),
        (TokenKind::RawString, &[r###"r##""#"##"###, r#"cr"\""#]),
        (TokenKind::Lifetime, &["'a"]),
        (TokenKind::Word, &["r#fn", "값"]),
        (TokenKind::Mark, &["::", "$"]),
        (TokenKind::LineComment, &["//! \"", "//// /*"]),
        (TokenKind::BlockComment, &["/**/", "/***/", "/** a */", "/* /* b */\n*/"]),
    ];
    for (kind, texts) in cases {
        for text in texts {
            assert_eq!(kinds(text), [kind], "{text}");
        }
    }
}

#[test]
fn the_tokens_of_any_text_cover_it() {
    let source = "é} // a\n\"open";
    let found: Vec<_> =
        tokens(source).into_iter().map(|token| (token.kind, &source[token.range])).collect();
    let wanted = [
        (TokenKind::Word, "é"),
        (TokenKind::Close, "}"),
        (TokenKind::Space, " "),
        (TokenKind::LineComment, "// a"),
        (TokenKind::Space, "\n"),
        (TokenKind::Invalid("a string is not closed"), "\"open"),
    ];
    assert_eq!(found, wanted);
}
