//! The program behind every script. `scripts/ARCHITECTURE.md` is its map.

#![deny(unsafe_code)]

mod base;
mod bench;
mod build;
mod bundle;
mod check;
mod clipboard;
mod create;
mod import;
mod judging;
mod problem;
mod run;
mod runner;
mod stress;

use base::arguments::Arguments;
use base::error::{fail, Result, Status};
use base::{stop, workspace};
use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

pub fn main() -> ExitCode {
    let words: Vec<OsString> = env::args_os().skip(1).collect();
    if words.first().is_some_and(|verb| verb == "supervise") {
        return runner::supervise::main(&words[1..])
            .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    let words: Vec<String> = words.iter().map(|word| word.to_string_lossy().into()).collect();
    let status: Result<Status> = dispatch(&words);
    // What a stopped command has met since is only an effect of that.
    ExitCode::from(stop::check().and(status).unwrap_or_else(|error| error.report()))
}

/// `judge COMMAND SCRIPT [ARGUMENT...]`, or one of the calls of `check.sh`.
fn dispatch(words: &[String]) -> Result<Status> {
    let [command, second, rest @ ..] = words else {
        fail!("the judge was called wrongly; run one of the scripts instead");
    };
    let main: fn(Arguments) -> Result<Status> = match command.as_str() {
        "check" => return check::main(second, rest),
        "bench" => bench::main,
        "bundle" => bundle::main,
        "import" => import::main,
        "new" => create::main,
        "run" => run::main,
        "stress" => stress::main,
        _ => fail!("the judge has no command {command}"),
    };
    workspace::enter(Path::new(second))?;
    stop::guard(|| false);
    main(Arguments(rest.to_vec()))
}
