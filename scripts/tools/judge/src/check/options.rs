//! What `check.sh` was asked for.

use crate::base::arguments::Arguments;
use crate::base::error::{fail, Result};
use crate::base::workspace::{as_typed, command_line, shown, wrong_call};
use crate::build::rustc::{self, Rustc};
use crate::problem::cases::Case;
use crate::problem::site::{Site, EDITIONS};
use crate::problem::Problem;
use std::env;
use std::path::PathBuf;

const MAX_JOBS: u64 = 1024;

pub struct Options {
    pub problems: Vec<String>,
    pub case: Option<String>,
    pub jobs: Option<u64>,
    pub is_debug: bool,
    pub prunes: bool,
    pub copies: bool,
    pub is_contest: bool,
    pub watches: bool,
    site: Option<String>,
    edition: Option<String>,
    rustc: Option<String>,
}

impl Options {
    pub fn parse(mut arguments: Arguments) -> Result<Options> {
        let options = Options {
            case: arguments.value("--case")?,
            jobs: arguments.number("--jobs", 1..=MAX_JOBS)?,
            site: arguments.value("--site")?,
            edition: arguments.value("--edition")?,
            rustc: arguments.value("--rustc")?,
            is_debug: arguments.flag("--debug"),
            prunes: !arguments.flag("--no-prune"),
            copies: arguments.flag("--copy"),
            is_contest: arguments.flag("--contest"),
            watches: arguments.flag("--watch"),
            problems: arguments.rest()?,
        };
        if let Some(edition) =
            options.edition.as_deref().filter(|chosen| !EDITIONS.contains(chosen))
        {
            return Err(wrong_call(&format!(
                "--edition must be 2018, 2021 or 2024, not {edition}"
            )));
        } else if options.case.is_some() && options.problems.len() != 1 {
            return Err(wrong_call("--case needs exactly one problem"));
        } else if options.is_contest && !options.problems.is_empty() {
            return Err(wrong_call("--contest chooses the problems itself, so name none"));
        } else if options.copies && options.case.is_some() {
            return Err(wrong_call(
                "--copy needs all cases to pass, so it does not go with --case",
            ));
        } else if options.copies && !options.watches && options.problems.len() != 1 {
            return Err(wrong_call("--copy needs exactly one problem, or --watch"));
        }
        Ok(options)
    }

    /// With no problem named, there is a line for each problem instead of each case.
    pub fn is_brief(&self) -> bool {
        self.problems.is_empty()
    }

    /// The compiler as the judge would call it, so without `--debug`.
    pub fn compiler(&self, problem: &Problem) -> Rustc {
        let of_site = Rustc::of_site(problem, self.rustc.is_none());
        Rustc {
            path: self.rustc.as_deref().map(program_path).or(of_site.path),
            editions: self.edition.clone().map_or(of_site.editions, |edition| vec![edition]),
            ..of_site
        }
    }

    pub fn load(&self, problem: &str) -> Result<Problem> {
        Problem::load_for(problem, self.site.as_deref())
    }

    pub fn require_compiler(&self) -> Result<()> {
        self.site.as_deref().map(Site::named).transpose()?;
        match &self.rustc {
            Some(name) if rustc::version_of(&program_path(name)).is_none() => {
                fail!("--rustc {name} is not a compiler that runs")
            }
            _ => Ok(()),
        }
    }

    /// The command that judges one case again in the same way.
    pub fn rerun(&self, problem: &str, case: &str, is_debug: bool) -> String {
        command_line(
            "check.sh",
            &[&[problem, "--case", case], &self.way_of_building(is_debug)[..]].concat(),
        )
    }

    /// The options that decide how a solution is built.
    pub fn way_of_building(&self, is_debug: bool) -> Vec<&str> {
        let mut words: Vec<&str> = Vec::new();
        words.extend(is_debug.then_some("--debug"));
        for (name, value) in
            [("--site", &self.site), ("--edition", &self.edition), ("--rustc", &self.rustc)]
        {
            words.extend(value.iter().flat_map(|value| [name, value]));
        }
        words.extend((!self.prunes).then_some("--no-prune"));
        words
    }
}

/// The file that a shell would run for `name`.
fn program_path(name: &str) -> PathBuf {
    let on_path = env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .map(|folder| as_typed(folder).join(name))
        .find(|path| path.is_file());
    on_path.filter(|_| !name.contains('/')).unwrap_or_else(|| as_typed(name))
}

/// The cases that `--case` names, by name or by the path of an input. A problem's own may share
/// its name with one that is borrowed.
pub fn chosen_cases(problem: &Problem, argument: &str) -> Result<Vec<Case>> {
    let name: &str = argument.rsplit('/').next().unwrap_or(argument);
    let stem: &str = name.trim_end_matches(".in").trim_end_matches(".gen");
    let files: [String; 4] =
        [format!("{name}.in"), format!("{name}.gen"), format!("{stem}.in"), format!("{stem}.gen")];
    let found_with = |holder: &Problem| {
        files.iter().map(|file| holder.fixtures().join(file)).find(|source| source.is_file())
    };
    let cases: Vec<Case> = problem.lineage().filter_map(found_with).map(Case::at).collect();
    if cases.is_empty() {
        fail!("{} does not exist", shown(&problem.fixtures().join(&files[2])));
    }
    Ok(cases)
}
