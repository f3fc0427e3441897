//! `import.sh`.

mod archive;
mod companion;
mod from_path;
mod http;
mod icpc;
mod json;
mod library_checker;
mod listen;
mod pairs;
mod polygon;
mod program;
mod store;
mod task;
mod terms;
#[cfg(test)]
mod tests;
mod tree;
mod xml;
mod yaml;
mod zip;

use crate::base::arguments::Arguments;
use crate::base::error::{Result, Status, SUCCESS};
use crate::base::workspace::wrong_call;
use crate::create::template::Template;
use crate::problem::contest::origin;
use crate::problem::{crate_of, find, Problem};
use from_path::Goal;
use manifest::Package;

const DEFAULT_PORT: u64 = 10043;
const MAX_TITLE_CHARS: usize = 200;

pub fn main(mut arguments: Arguments) -> Result<Status> {
    let port: Option<u64> = arguments.number("--port", 0..=u16::MAX.into())?;
    let template: Option<String> = arguments.value("--template")?;
    let (name, into) = (arguments.value("--name")?, arguments.value("--into")?);
    let is_once: bool = arguments.flag("--once");
    match arguments.rest()?.as_slice() {
        [] if name.is_some() || into.is_some() => {
            Err(wrong_call("--name and --into need the path of a folder or a zip"))
        }
        [] => companion::receive(
            port.unwrap_or(DEFAULT_PORT) as u16,
            is_once,
            &Template::chosen(template)?,
        ),
        [_] if port.is_some() || is_once => {
            Err(wrong_call("--port and --once do not go with a path"))
        }
        [path] if !path.is_empty() => {
            from_path::import(path, goal(name, into, template)?).map(|()| SUCCESS)
        }
        _ => Err(wrong_call("give one folder or zip")),
    }
}

fn goal(name: Option<String>, into: Option<String>, template: Option<String>) -> Result<Goal> {
    match into {
        None => Ok(Goal::New { name, template: Template::chosen(template)? }),
        Some(_) if name.is_some() || template.is_some() => {
            Err(wrong_call("--into goes with neither --name nor --template"))
        }
        Some(problem) => Ok(Goal::Into(Box::new(Problem::load(&find::by_argument(&problem)?)?))),
    }
}

/// The problem whose manifest has this title and link, whatever its folder is called by now.
fn imported_before(title: &str, url: &str) -> Result<Option<String>> {
    let has_origin = |name: &String| {
        Package::read(&crate_of(name), &Default::default()).is_ok_and(|package| {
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
