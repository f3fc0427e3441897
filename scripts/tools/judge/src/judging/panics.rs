//! Finding the user's line for a panic that began in std or in a library.
//!
//! A program as a judge builds it cannot tell. So it is built again with its line numbers, and run
//! once more for a backtrace. Only a panic that is explained pays for that.

use crate::base::error::Result;
use crate::base::files;
use crate::build::program::Program;
use crate::build::solution::Solution;
use crate::build::source_map::SourceMap;
use crate::problem::Problem;
use crate::runner::bounds::Bounds;
use std::path::Path;

const BACKTRACE_BYTES: u64 = 1 << 16;

/// A sentence on where `solution` was when it panicked, unless its `stderr` names that place.
/// `rerun` runs a program as that was run, and gives the end of what it wrote to stderr.
pub fn own_line(
    problem: &Problem,
    solution: &Solution,
    stderr: &Path,
    rerun: &dyn Fn(&Program, Bounds) -> Result<String>,
) -> Result<Option<String>> {
    let (own, map) = (format!("crates/{}/", problem.name), &solution.program.map);
    if map.rewrite(&last_part(stderr)).lines().rev().take(8).any(|line| line.contains(&own)) {
        return Ok(None);
    }
    let mut traced =
        solution.rebuilt(problem, solution.rustc.with_flags(&["-C", "debuginfo=1"]))?;
    traced.program.variables.push(("RUST_BACKTRACE".into(), "1".into()));
    // Printing a backtrace takes time and memory.
    let backtrace = rerun(&traced.program, Bounds::of_helper(problem))?;
    Ok(first_frame_in(&own, &backtrace, map).map(|place| format!("It began in a call at {place}.")))
}

pub fn last_part(stderr: &Path) -> String {
    String::from_utf8_lossy(&files::tail(stderr, BACKTRACE_BYTES)).into()
}

fn first_frame_in(folder: &str, stderr: &str, map: &SourceMap) -> Option<String> {
    let frames = map.rewrite(stderr.rsplit_once("stack backtrace:")?.1);
    frames.lines().find_map(|line| Some(line[line.find(folder)?..].to_string()))
}
