//! `bundle.sh`.

use super::clipboard;
use crate::base::arguments::Arguments;
use crate::base::console;
use crate::base::error::{Result, Status, SUCCESS};
use crate::build::rustc::Rustc;
use crate::build::solution::{self, Solution};
use crate::judging::submit;
use crate::problem::{find, Problem};
use manifest::Sources;

pub fn main(mut arguments: Arguments) -> Result<Status> {
    let (copies, prunes) = (arguments.flag("--copy"), !arguments.flag("--no-prune"));
    let (name, sources) = (find::by_argument(&arguments.one_problem()?)?, Sources::default());
    // The settings only choose the compiler, so wrong ones stop nothing.
    let problem = submit::open(&name, None, &sources)
        .or_else(|_| submit::review(&name).and(Problem::without_settings(&name, &sources)))?;
    let bundle = solution::bundle(&problem, prunes)?;
    let text = &Solution::compile(&problem, bundle, Rustc::of_site(&problem))?.bundle.text;
    if copies {
        clipboard::copy(&name, text)?;
    } else {
        console::print(text.as_bytes());
    }
    Ok(SUCCESS)
}
