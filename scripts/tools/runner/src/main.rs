//! Runs programs under limits and reports what they used. It judges nothing.
//!
//! One runner serves a whole script, because starting one per case would cost as much as the case.
//! It reads requests on standard input (see `request.rs`) and answers each with one line per
//! program: `ENDING CODE CPU_MICROSECONDS PEAK_KIB STDOUT_BYTES STDERR_BYTES OUTLIVED`. When the
//! script dies or is interrupted, the runner kills whatever is running and exits.

mod conversation;
mod family;
mod request;
mod supervise;
mod sys;

use request::{Job, Request};
use std::fs::File;
use std::io::{self, Write};
use std::process::ExitCode;
use supervise::Report;

fn main() -> ExitCode {
    sys::become_supervisor();
    match serve() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

fn serve() -> io::Result<()> {
    let mut requests = io::stdin().lock();
    while let Some(request) = Request::read(&mut requests)? {
        let reports: Vec<Report> = match request {
            Request::Run { job, stdin } => vec![run(&job, &stdin)?],
            Request::Talk { solution, interactor } => conversation::run(&solution, &interactor)?,
        };
        if sys::must_stop() {
            break;
        }
        for report in reports {
            writeln!(io::stdout(), "{report}")?;
        }
    }
    Ok(())
}

fn run(job: &Job, stdin: &std::path::Path) -> io::Result<Report> {
    let input = File::open(stdin).map_err(|error| supervise::about(stdin, error))?;
    let output = supervise::create(&job.stdout)?;
    let child = supervise::start(job, input.into(), output.try_clone()?.into())?;
    let mut report = supervise::wait(job, child.id(), None)?;
    family::sweep(&mut report.usage);
    report.stdout_bytes = output.metadata()?.len();
    Ok(report)
}
