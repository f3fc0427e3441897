//! Making a fixture of a failure.

use judge::base::console::say;
use judge::base::error::Result;
use judge::base::workspace::{command_line, shown};
use judge::problem::cases::{self, Draft};
use judge::problem::Problem;
use std::path::PathBuf;

/// Stores it unless it is there already, and says how to run it again with these `options`. Its
/// first files, as many as are `telling`, say whether it is.
pub fn save(
    problem: &Problem,
    prefix: &str,
    draft: Draft,
    telling: usize,
    options: &[&str],
) -> Result<()> {
    let (own, kind) = (problem.fixtures(), draft[0].0);
    let (outcome, (folder, name)) = match find(problem, &draft, telling)? {
        Some(place) => ("it is already", place),
        None => ("saved as", (own.clone(), cases::add(&own, prefix, draft)?)),
    };
    say!("    {outcome} {}", shown(&folder.join(format!("{name}.{kind}"))));
    let mut words = [&[&problem.name, "--case", &name], options].concat();
    if let Some(site) = &problem.site {
        words.extend(["--site", &site.name]);
    }
    say!("    rerun: {}", command_line("check.sh", &words));
    Ok(())
}

fn find(problem: &Problem, draft: &Draft, telling: usize) -> Result<Option<(PathBuf, String)>> {
    for folder in problem.lineage().map(Problem::fixtures) {
        if let Some(name) = cases::find(&folder, &draft[..telling])? {
            return Ok(Some((folder, name)));
        }
    }
    Ok(None)
}
