//! What `check.sh`, `run.sh` and `bundle.sh` call. `check.sh` makes these calls, in this order:
//!
//! ```text
//! list ARGUMENT...                   prints the problems that its arguments mean
//! run WORK PROBLEM ARGUMENT...       builds one, runs its cases, and prints the folder of each
//! compare FOLDER                     rules on a case that `cmp` did not accept
//! publish WORK PROBLEM ARGUMENT...   puts the file to paste in place
//! ```

mod bundle;
mod case_report;
mod clipboard;
mod compare;
pub mod handover;
mod list;
pub mod options;
mod publish;
mod run_cases;
pub mod try_input;
mod watch;

use crate::base::arguments::Arguments;
use crate::base::error::{fail, Result, Status};

pub fn dispatch(mut arguments: Arguments) -> Result<Status> {
    match arguments.shift()?.as_str() {
        "list" => list::main(arguments),
        "run" => run_cases::main(arguments),
        "compare" => compare::main(arguments),
        "publish" => publish::main(arguments),
        "watch" => watch::main(arguments),
        "try" => try_input::main(arguments),
        "bundle" => bundle::main(arguments),
        other => fail!("the judge has no command {other}; run one of the scripts instead"),
    }
}
