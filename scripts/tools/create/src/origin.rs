//! Where an imported problem came from.

use ::manifest::Package;
use judge::base::error::Result;
use judge::problem::contest::origin;
use judge::problem::places::{all_problems, crate_of};

pub const MAX_TITLE_CHARS: usize = 200;

/// The problem whose manifest has this title and link, whatever its folder is called by now.
pub fn imported_before(title: &str, url: &str) -> Result<Option<String>> {
    let has_origin = |name: &String| {
        Package::read(&crate_of(name), &Default::default()).is_ok_and(|package| {
            origin(&package, "title") == title && origin(&package, "url") == url
        })
    };
    Ok(all_problems()?
        .into_iter()
        .find(has_origin)
        .filter(|_| !title.is_empty() || !url.is_empty()))
}

/// Text that is harmless in a line comment and on a terminal. rustc refuses a comment that holds
/// the marks which change the direction of text.
pub fn one_line(text: &str, most: usize) -> String {
    let is_gap = |letter: char| {
        letter.is_whitespace()
            || letter.is_control()
            || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
    };
    let words: Vec<&str> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
    words.join(" ").chars().take(most).collect::<String>().trim_end().into()
}
