//! The lexer on awkward and on damaged source. Whole crates are tested through `bundle.sh`.

use crate::graph::Crate;
use crate::lex::lex;
use crate::print::print;
use crate::tree::Kind::{self, *};
use draw::Random;
use manifest::Error;
use std::{env, fs, process};

const AWKWARD: &str = r####"//! Inner.
#![allow(unused)]
use lib::{self, a::{B as C, *}};
/* outer /* nested " */ ' */
/// Outer.
#[cfg(all(test, feature = "x"))] mod tests { }
#[macro_export] macro_rules! m { ($($a:ty),*) => { $(impl T for $a {})* $crate::f::<{ 1 }>() } }
extern crate lib as other;
pub(crate) struct S<'a>(&'a str); trait T {} m!(u8);
impl<'a> S<'a> { const fn f<T>() -> ! { 'x: loop { let r#type = ('"', '\'', 'é', b'{', "// \" /*"); } } }
fn main() { r##"a "# b"##; br"\"; c"x"; 1.5e-3; 0..1; ::lib::g(env!("CARGO_PKG_NAME")); 값; m!(u8); }
"####;

fn tokens(source: &str) -> Vec<(Kind, String)> {
    let mut nodes = lex(source, "f.rs").unwrap();
    nodes.pop();
    nodes.into_iter().map(|node| (node.kind, node.text)).collect()
}

#[test]
fn each_awkward_token_is_one_token() {
    let literals =
        [r#"'"'"#, r"'\''", "'a'", "'é'", r"b'\\'", r#""a\"//""#, r###"r##""#"##"###, r#"cr"\""#];
    let others = [
        ("'a", Lifetime),
        ("r#fn", Word),
        ("값", Word),
        ("/** a */", OuterDoc),
        ("//! a", InnerDoc),
    ];
    for (text, kind) in literals.map(|text| (text, Literal)).into_iter().chain(others) {
        assert_eq!(tokens(text), [(kind, text.to_string())]);
    }
    assert_eq!(tokens("/**/ /***/ //// a\n/* /* b */ */"), []);
}

#[test]
fn an_error_names_the_line_on_which_the_fault_begins() {
    for bad in ["\"a\n", "r#\"a\"", "/* /* */", "'\\\n", "(]", "{\n", ")", "\\", "\0"] {
        let Err(Error::Refused(message)) = lex(&format!("a\n{bad}"), "f.rs") else {
            panic!("{bad:?} was accepted");
        };
        assert!(message.starts_with("f.rs:2: "), "{message}");
    }
    assert!(lex(&"(".repeat(100_000), "f.rs").is_err());
}

/// Every truncation of the awkward source, and seeded mutations of it.
fn damaged_sources(mutations: usize) -> Vec<String> {
    let letters: Vec<char> = AWKWARD.chars().collect();
    let mut random = Random::new(1);
    let mutate = |_| {
        let mut mutant = letters.clone();
        for _ in 0..=random.below(3) {
            let (at, from) = (random.below(mutant.len() - 12), random.below(letters.len() - 12));
            mutant
                .splice(at..at + random.below(12), letters[from..from + random.below(12)].to_vec());
        }
        String::from_iter(mutant)
    };
    let truncations = (0..=letters.len()).map(|length| String::from_iter(&letters[..length]));
    truncations.chain((0..mutations).map(mutate)).collect()
}

#[test]
fn damaged_source_is_refused_or_printed_back_unchanged() {
    let (mut refused, mut accepted) = (0, 0);
    for source in damaged_sources(5000) {
        match lex(&source, "f.rs") {
            Ok(nodes) => {
                assert_eq!(print(&nodes).text, source);
                accepted += 1;
            }
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 500 && accepted > 500, "{refused} refused, {accepted} accepted");
}

#[test]
fn whatever_lexes_goes_through_every_pass_and_lexes_again() {
    let root = env::temp_dir().join(format!("bundler-test-{}.rs", process::id()));
    let member = |name: &str, dependencies: &[(String, usize)]| Crate {
        name: name.into(),
        root: root.clone(),
        edition: "2021".into(),
        any_edition: false,
        licence: None,
        remote: Vec::new(),
        features: ["x".into()].into(),
        variables: [("CARGO_PKG_NAME", name.into())].into(),
        folder: env::temp_dir(),
        sources: Default::default(),
        dependencies: dependencies.iter().cloned().collect(),
    };
    let mut bundled = 0;
    for source in damaged_sources(6000).iter().filter(|source| lex(source, "f.rs").is_ok()) {
        fs::write(&root, source).unwrap();
        let crates = [member("main", &[("lib".into(), 1)]), member("lib", &[])];
        if let Ok(bundle) = crate::assemble::assemble(&crates, true) {
            assert!(lex(&bundle.text, "f.rs").is_ok(), "{source}\n{}", bundle.text);
            bundled += 1;
        }
        fs::remove_file(&root).unwrap();
    }
    assert!(bundled > 500, "{bundled}");
}
