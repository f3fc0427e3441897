//! The four calls of `check.sh`. Each gets the script's work folder, and all but the first a problem.
//!
//! ```text
//! begin  WORK PID SCRIPT ARGUMENT...   reads the call, and lists its problems in WORK/problems
//! run    WORK PROBLEM                  builds, runs every case, and prints three lines for each
//! rule   WORK PROBLEM RUN FAILED       rules on a run whose output `cmp` did not accept
//! finish WORK PROBLEM PASSED FAILED    sums up, and leaves the file to paste
//! ```

mod changes;
mod finish;
mod options;
mod record;
mod rule;
mod run;
mod session;
mod watch;

use crate::base::error::{fail, Result, Status, SUCCESS};
use crate::base::files::{self, names_in};
use crate::base::workspace::in_root;
use crate::problem::{contest, crate_of, find, fixtures_of};
use session::Session;
use std::path::Path;

pub fn main(verb: &str, arguments: &[String]) -> Result<Status> {
    let count = |text: &str| -> usize { text.parse().unwrap_or_default() };
    match (verb, arguments) {
        ("begin", [work, call @ ..]) => begin(&Session::create(Path::new(work), call)?),
        ("run", [work, problem]) => run::run(&Session::open(Path::new(work))?, problem),
        ("rule", [work, problem, run, failed]) => {
            rule::rule(&Session::open(Path::new(work))?, problem, Path::new(run), count(failed))
        }
        ("finish", [work, problem, passed, failed]) => {
            finish::finish(&Session::open(Path::new(work))?, problem, count(passed), count(failed))
        }
        _ => fail!("the judge was called wrongly; run one of the scripts instead"),
    }
}

fn begin(session: &Session) -> Result<Status> {
    let named: &[String] = &session.options.problems;
    let problems: Vec<String> = match named {
        [] if session.options.is_contest => contest_problems()?,
        [] if session.options.watches => Vec::new(),
        [] => all_problems()?,
        _ => named.iter().map(|name| find::by_argument(name)).collect::<Result<_>>()?,
    };
    if let Some(name) = &session.options.case {
        options::chosen_cases(&session.options.load(&problems[0])?, name)?;
    }
    if session.options.watches {
        return watch::watch(session, &problems);
    }
    files::write(&session.work.join("problems"), problems.join("\n") + "\n").map(|()| SUCCESS)
}

fn contest_problems() -> Result<Vec<String>> {
    let members: Vec<String> = contest::problems()?.into_iter().map(|(_, name)| name).collect();
    if members.is_empty() {
        fail!("there is no contest to judge; import one with import.sh");
    }
    Ok(members)
}

/// The folders that should be a problem's and are not come too, so that `run` complains of them.
fn all_problems() -> Result<Vec<String>> {
    let mut names: Vec<String> = names_in(&in_root("crates"))?;
    names.retain(|name| {
        find::is_problem(name)
            || (crate_of(name).is_dir() && !crate_of(name).join("Cargo.toml").is_file())
    });
    for name in names_in(&in_root("io-fixtures"))? {
        if fixtures_of(&name).is_dir() && !names.contains(&name) {
            names.push(name);
        }
    }
    if names.is_empty() {
        fail!("crates/ holds no problem; make one with new.sh");
    }
    Ok(names)
}
