//! A problem's fixtures. Whatever looks like a case and would go unjudged is an error.

use super::{layouts, Problem};
use crate::base::console::{listed, printable, warn};
use crate::base::error::{fail, Result};
use crate::base::files::{self, Contents};
use crate::base::workspace::{command_line, shown};
use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Case {
    /// `NAME.in` or `NAME.gen`.
    pub source: PathBuf,
    /// What a `NAME.gen` stands for, once that has been made.
    pub generated: Option<Generated>,
}

#[derive(Clone)]
pub struct Generated {
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    /// Whether it is also run with overflow checks, since it has no answer that would show one.
    pub checks_overflow: bool,
}

impl Case {
    pub fn at(source: PathBuf) -> Case {
        Case { source, generated: None }
    }

    /// What `NAME.md` says of the case.
    pub fn hint(&self) -> Option<String> {
        const MOST_BYTES: u64 = 2000;
        Some(
            printable(&files::head(&self.source.with_extension("md"), MOST_BYTES))
                .trim_matches(['\u{feff}', '\n'])
                .to_string(),
        )
        .filter(|text| !text.is_empty())
    }

    pub fn is_generated(&self) -> bool {
        self.source.extension().is_some_and(|extension| extension == "gen")
    }

    pub fn name(&self) -> String {
        self.source.file_stem().unwrap_or_default().to_string_lossy().into()
    }

    /// `NAME.out` or the generated answer, if there is one.
    pub fn expected(&self) -> Option<PathBuf> {
        Some(self.source.with_extension("out"))
            .filter(|path| path.exists())
            .or_else(|| self.generated.as_ref()?.answer.clone())
    }
}

/// The cases of `problem`, in order. Those that it borrows come first. There may be none.
pub fn list(problem: &Problem) -> Result<Vec<Case>> {
    let lists = problem.lineage().map(|holder| list_in(problem, holder.fixtures()));
    Ok(lists.collect::<Result<Vec<Vec<Case>>>>()?.into_iter().rev().flatten().collect())
}

fn list_in(problem: &Problem, folder: PathBuf) -> Result<Vec<Case>> {
    let (mut cases, mut flaws, mut strays) = (Vec::new(), Vec::<String>::new(), Vec::new());
    for name in files::names_in(&folder)? {
        let path: PathBuf = folder.join(&name);
        let flaw: Option<String> = match name.rsplit_once('.').unwrap_or_default() {
            _ if name.contains('\n') => Some("has a line break in its name".into()),
            (_, "in" | "gen" | "out") if !path.is_file() || File::open(&path).is_err() => {
                Some("is not a readable file".into())
            }
            (_, "gen") => {
                cases.push(Case::at(path.clone()));
                path.with_extension("in")
                    .exists()
                    .then(|| "has a .in of the same name; remove one".into())
            }
            (_, "in") => {
                let case = Case::at(path.clone());
                // An interactor decides alone.
                let is_lone: bool =
                    case.expected().is_none() && problem.settings.interactor.is_none();
                cases.push(case);
                let try_it = || command_line("run.sh", &[&problem.name, &shown(&path)]);
                is_lone.then(|| format!("has no .out beside it; to see its output: {}", try_it()))
            }
            (_, "out") => (!["in", "gen"].iter().any(|kind| path.with_extension(kind).exists()))
                .then(|| "has no .in beside it".into()),
            _ if path.is_dir() => {
                Some("is a folder; move its cases up, or they would go unjudged".into())
            }
            (_, "md") => None,
            (stem, "txt") if is_sample(stem) => None,
            _ => {
                strays.push(name);
                None
            }
        };
        flaws.extend(flaw.map(|flaw| format!("{} {flaw}", shown(&path))));
    }
    flaws.extend(misnamed(&folder, &strays));
    if !flaws.is_empty() {
        fail!("{}", flaws.join("\nerror: "));
    }
    for stray in strays {
        warn(&format!(
            "{} is not judged; a case is NAME.in and NAME.out",
            shown(&folder.join(stray))
        ));
    }
    Ok(cases)
}

/// Whether this is what the importer calls an example.
fn is_sample(name: &str) -> bool {
    name.strip_prefix("sample-").is_some_and(|number| number.parse::<u32>().is_ok())
}

/// Complains of the files among `strays` that are cases by another convention.
fn misnamed(folder: &Path, strays: &[String]) -> Option<String> {
    let by_lower_case: BTreeMap<String, &String> =
        strays.iter().map(|name| (name.to_lowercase(), name)).collect();
    let mut names: Vec<String> = Vec::new();
    for (lower, &name) in &by_lower_case {
        let answer =
            layouts::answer_names(lower).iter().find_map(|answer| by_lower_case.get(answer));
        if answer.is_some() || layouts::is_named_as_input(lower) {
            names.extend([name].into_iter().chain(answer.copied()).cloned());
        }
    }
    let complaint =
        format!("{} has cases that would go unjudged: {}", shown(folder), listed(&names));
    (!names.is_empty()).then(|| complaint + "; name them NAME.in and NAME.out")
}

/// A case that is about to be stored: each file's extension and contents, the input first.
pub type Draft = Vec<(&'static str, Contents)>;

/// The name of a case in `folder` that has just these files.
pub fn find(folder: &Path, draft: &[(&str, Contents)]) -> Result<Option<String>> {
    let names: Vec<String> = files::names_in(folder)?;
    let mut stems = names.iter().filter_map(|name| name.strip_suffix(&format!(".{}", draft[0].0)));
    let holds = |stem: &&str| {
        draft.iter().all(|(kind, contents)| contents.is_in(&folder.join(format!("{stem}.{kind}"))))
    };
    Ok(stems.find(holds).map(String::from))
}

/// Stores a case as `PREFIX-N`, with the first number that is free, and gives that name.
pub fn add(folder: &Path, prefix: &str, draft: Draft) -> Result<String> {
    let is_free = |name: &String| {
        !["in", "gen", "out", "txt"]
            .iter()
            .any(|kind| files::is_taken(&folder.join(format!("{name}.{kind}"))))
    };
    let name: String =
        (1..).map(|number: u64| format!("{prefix}-{number}")).find(is_free).unwrap_or_default();
    let named: Vec<(String, Contents)> =
        draft.into_iter().map(|(kind, contents)| (format!("{name}.{kind}"), contents)).collect();
    files::add_all(folder, &named).map(|()| name)
}
