//! `import.sh`.

mod companion;
mod http;
mod json;
mod listen;
mod task;
#[cfg(test)]
mod tests;

use crate::base::arguments::Arguments;
use crate::base::error::{Result, Status};
use crate::base::workspace::wrong_call;
use crate::create::template::Template;
use crate::problem::contest::origin;
use crate::problem::{crate_of, find};
use bundler::Package;

const DEFAULT_PORT: u64 = 10043;
const MAX_TITLE_CHARS: usize = 200;

pub fn main(mut arguments: Arguments) -> Result<Status> {
    let port: Option<u64> = arguments.number("--port", 0..=u16::MAX.into())?;
    let template: Option<String> = arguments.value("--template")?;
    let is_once: bool = arguments.flag("--once");
    if let Some(word) = arguments.rest()?.first() {
        return Err(wrong_call(&format!("there is no option {word}")));
    }
    companion::receive(port.unwrap_or(DEFAULT_PORT) as u16, is_once, &Template::chosen(template)?)
}

/// The problem whose manifest has this title and link, whatever its folder is called by now.
fn imported_before(title: &str, url: &str) -> Result<Option<String>> {
    let has_origin = |name: &String| {
        Package::read(&crate_of(name)).is_ok_and(|package| {
            origin(&package, "title") == title && origin(&package, "url") == url
        })
    };
    Ok(find::all()?.into_iter().find(has_origin).filter(|_| !title.is_empty() || !url.is_empty()))
}

/// Text that is harmless in a line comment and on a terminal. rustc refuses a comment that holds
/// the marks which change the direction of text.
fn one_line(text: &str, most: usize) -> String {
    let is_gap = |letter: char| {
        letter.is_whitespace()
            || letter.is_control()
            || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
    };
    let words: Vec<&str> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
    words.join(" ").chars().take(most).collect::<String>().trim_end().into()
}
