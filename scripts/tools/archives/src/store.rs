//! Turning pairs into fixtures: flat names that cannot collide, and no case stored twice.

use crate::pairs::Pair;
use crate::tree::{Tally, Tree};
use judge::base::error::Result;
use judge::base::files::{self, About};
use judge::base::folders::names_in;
use judge::base::signals;
use judge::base::staging::{self, Contents};
use judge::problem::Problem;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// This leaves room for a number and an ending, within what disks allow.
const MAX_NAME_BYTES: usize = 200;

pub struct Case {
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    /// The checksums of the input and of the answer.
    pub sums: [String; 2],
}

impl Case {
    fn new(name: String, input: PathBuf, answer: Option<PathBuf>) -> Result<Case> {
        let sum = |path: &Path| {
            signals::check().and_then(|()| compare::checksum_of_file(path).about(path))
        };
        let sums = [sum(&input)?, answer.as_deref().map(sum).transpose()?.unwrap_or_default()];
        Ok(Case { name, input, answer, sums })
    }
}

pub fn cases_of(tree: &Tree, pairs: &[Pair]) -> Result<Vec<Case>> {
    // A package's list may name one file many times.
    let mut tally = Tally::default();
    let mut take = |path: &String| -> Result<PathBuf> {
        let place = tree.take(path)?;
        tally.add(path, files::size(&place)).map(|()| place)
    };
    let case = |pair: &Pair| {
        let answer = pair.answer.as_ref().map(&mut take).transpose()?;
        Case::new(flat(&pair.name), take(&pair.input)?, answer)
    };
    pairs.iter().map(case).collect()
}

fn flat(name: &str) -> String {
    let plain = |letter: char| match letter {
        '/' => '-',
        _ if letter.is_alphanumeric() || "-_.+".contains(letter) => letter,
        _ => '_',
    };
    let fitting = name.char_indices().take_while(|&(at, _)| at < MAX_NAME_BYTES);
    let flat: String = fitting.map(|(_, letter)| plain(letter)).collect();
    match flat.trim_start_matches(['.', '-']) {
        "" => "1".into(),
        rest => rest.into(),
    }
}

/// The files of `cases`, by names that differ from each other and from the files `present`, also on
/// a disk that ignores letter case.
pub fn fixtures(cases: &[&Case], present: &[String]) -> Vec<(String, Contents)> {
    let stem = |name: &String| name.rsplit_once('.').unwrap_or((name, "")).0.to_lowercase();
    // With each name that is in use, the last number that was tried after it.
    let mut used: BTreeMap<String, u64> = present.iter().map(|name| (stem(name), 1)).collect();
    let mut files = Vec::new();
    for case in cases {
        let mut name = case.name.clone();
        while used.contains_key(&name.to_lowercase()) {
            let number = used.entry(case.name.to_lowercase()).or_default();
            *number += 1;
            name = format!("{}-{number}", case.name);
        }
        used.insert(name.to_lowercase(), 1);
        files.push((format!("{name}.in"), Contents::CopyOf(case.input.clone())));
        files.extend(
            case.answer.clone().map(|path| (format!("{name}.out"), Contents::CopyOf(path))),
        );
    }
    files
}

#[derive(Default)]
pub struct Added {
    pub count: usize,
    /// The stored cases that have an input of the archive, but another answer.
    pub differing: Vec<String>,
}

/// The cases of `problem`, and of any whose cases it borrows, that could be among `cases`.
fn stored_cases(problem: &Problem, cases: &[Case]) -> Result<BTreeMap<[String; 2], Case>> {
    let sizes: BTreeSet<u64> = cases.iter().map(|case| files::size(&case.input)).collect();
    let mut stored: BTreeMap<[String; 2], Case> = BTreeMap::new();
    for folder in problem.lineage().map(Problem::fixtures) {
        for stem in names_in(&folder)?.iter().filter_map(|name| name.strip_suffix(".in")) {
            let [input, answer] = ["in", "out"].map(|kind| folder.join(format!("{stem}.{kind}")));
            if input.is_file() && sizes.contains(&files::size(&input)) {
                let case =
                    Case::new(stem.into(), input, Some(answer).filter(|path| path.is_file()))?;
                stored.insert(case.sums.clone(), case);
            }
        }
    }
    Ok(stored)
}

/// Adds the cases that `problem` lacks. They are known by their input, whatever their name; but an
/// interactor may take the secret from the answer, so then that counts too.
pub fn add_missing(problem: &Problem, cases: &[Case]) -> Result<Added> {
    let stored: BTreeMap<[String; 2], Case> = stored_cases(problem, cases)?;
    let is_interactive = problem.settings.interactor.is_some();
    let (mut new, mut differing) = (Vec::new(), Vec::new());
    for case in cases.iter().filter(|case| !stored.contains_key(&case.sums)) {
        match stored.range([case.sums[0].clone(), String::new()]..).next() {
            Some((sums, old)) if sums[0] == case.sums[0] && !is_interactive => {
                differing.push(old.name.clone())
            }
            _ => new.push(case),
        }
    }
    if !new.is_empty() {
        let mut present = Vec::new();
        for holder in problem.lineage() {
            present.extend(names_in(&holder.fixtures())?);
        }
        staging::add_all(&problem.fixtures(), &fixtures(&new, &present))?;
    }
    Ok(Added { count: new.len(), differing })
}
