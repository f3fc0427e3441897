//! `bundle.sh`.

use crate::base::arguments::Arguments;
use crate::base::console;
use crate::base::error::{Result, Status, SUCCESS};
use crate::clipboard;
use crate::judging::submit;
use crate::problem::{find, Problem};

pub fn main(mut arguments: Arguments) -> Result<Status> {
    let (copies, prunes) = (arguments.flag("--copy"), !arguments.flag("--no-prune"));
    let problem = Problem::without_settings(&find::by_argument(&arguments.one_problem()?)?)?;
    let bundle = submit::latest(&problem, prunes)?.bundle;
    bundle.warnings.iter().for_each(|warning| console::warn(warning));
    if copies {
        clipboard::copy(&problem.name, &bundle.text)?;
    } else {
        console::print(bundle.text.as_bytes());
    }
    Ok(SUCCESS)
}
