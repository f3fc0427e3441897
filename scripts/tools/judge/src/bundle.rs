//! `bundle.sh`.

use crate::base::arguments::Arguments;
use crate::base::console;
use crate::base::error::{Result, Status, SUCCESS};
use crate::build::rustc::Rustc;
use crate::clipboard;
use crate::judging::submit;
use crate::problem::{find, Problem};

pub fn main(mut arguments: Arguments) -> Result<Status> {
    let (copies, prunes) = (arguments.flag("--copy"), !arguments.flag("--no-prune"));
    let name: String = find::by_argument(&arguments.one_problem()?)?;
    // The settings only choose the compiler that `check.sh` has cached, so wrong ones stop nothing.
    let problem: Problem = Problem::load(&name).or_else(|_| Problem::without_settings(&name))?;
    let bundle = submit::latest(&problem, prunes, &Rustc::of_site(&problem, true))?.bundle;
    if copies {
        clipboard::copy(&problem.name, &bundle.text)?;
    } else {
        console::print(bundle.text.as_bytes());
    }
    Ok(SUCCESS)
}
