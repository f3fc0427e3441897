//! Running a generator or a brute force, and blaming any helper that breaks down.

use super::report;
use crate::base::error::{Error, Result};
use crate::build::program::Program;
use crate::problem::Problem;
use crate::runner::bounds::Bounds;
use crate::runner::ending::Ending;
use crate::runner::job::Job;
use std::path::{Path, PathBuf};

/// Gives the file in `folder` that holds its output.
pub fn run(
    problem: &Problem,
    helper: &Program,
    arguments: &[&str],
    input: &Path,
    folder: &Path,
) -> Result<PathBuf> {
    let job = Job::new(helper, Bounds::of_helper(problem), folder).with(arguments);
    match job.run(input)? {
        (Ending::WELL, _) => Ok(job.stdout()),
        (ending, _) => Err(blame(problem, &job, &ending.describe(&job.bounds))),
    }
}

/// `fault` is a sentence without its subject.
pub fn blame(problem: &Problem, job: &Job, fault: &str) -> Error {
    Error::Helper {
        fault: format!("the {} of {} {fault}", job.program.role, problem.name),
        details: report::stderr(&job.stderr(), &job.program.map).into_iter().collect(),
    }
}
