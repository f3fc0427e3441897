//! Judging one generated input, by the brute force and whatever else judges the problem.

use crate::generator;
use judge::base::error::{Error, Result};
use judge::base::files::{self, About};
use judge::build::helper::Helper;
use judge::build::program::Program;
use judge::build::solution::Solution;
use judge::judging::case_folder::CaseFolder;
use judge::judging::trial::Trial;
use judge::judging::verdict::Outcome;
use judge::judging::{helpers, report};
use judge::problem::Problem;
use judge::runner::job::NOTHING;
use std::path::{Path, PathBuf};

pub struct Tester<'a> {
    pub trial: Trial<'a>,
    pub work: &'a Path,
    pub generator: Program,
    /// A checker or an interactor can do without.
    brute: Option<Program>,
}

/// A failure keeps its files, because one that depends on timing may not happen again.
pub struct Tried {
    pub case: CaseFolder,
    /// As the generator and the brute force printed them. No checker gets these.
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
    pub outcome: Outcome,
}

impl Tried {
    pub fn input_hash(&self) -> Result<String> {
        compare::hash_of_file(&self.input).about(&self.input)
    }
}

impl<'a> Tester<'a> {
    pub fn new(problem: &'a Problem, work: &'a Path) -> Result<Tester<'a>> {
        let generator = generator::build(problem)?;
        let brute = if !problem.settings.has_judging_helper() {
            Some(Helper::Brute.require(problem)?)
        } else if Helper::Brute.untouched_source(problem).is_none() {
            Helper::Brute.build(problem)?
        } else {
            None
        };
        let trial = Trial::new(problem, Solution::of(problem, true)?)?;
        Ok(Tester { trial, work, generator, brute })
    }

    /// Judges the input that the generator makes of these arguments, in a folder of its own.
    pub fn try_input(&self, arguments: &[String]) -> Result<Tried> {
        let (problem, mut case) = (self.trial.problem, CaseFolder::new(self.work)?);
        let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
        let input =
            helpers::run(problem, &self.generator, &arguments, Path::new(NOTHING), case.path())?;
        case.set_input(&input)?;
        match self.judge(&mut case) {
            Ok((answer, outcome)) => Ok(Tried { case, input, answer, outcome }),
            Err(Error::Helper { fault, mut details }) => {
                details.push(report::file("input", &input));
                Err(Error::Helper { fault, details })
            }
            Err(other) => Err(other),
        }
    }

    fn judge(&self, case: &mut CaseFolder) -> Result<(Option<PathBuf>, Outcome)> {
        let mut answer = None;
        if let Some(brute) = &self.brute {
            let printed = helpers::run(self.trial.problem, brute, &[], &case.input(), case.path())?;
            case.set_answer(&printed)?;
            answer = Some(printed);
        }
        Ok((answer, self.trial.judge(case)?))
    }

    pub fn explain(&self, failure: &Tried) -> Result<String> {
        let mut parts = vec![report::file("input", &failure.input)];
        parts.extend(failure.answer.iter().map(|answer| report::file("brute force", answer)));
        if self.trial.problem.settings.interactor.is_none() {
            parts.push(report::file("solution", &failure.case.output()));
        }
        parts.extend(self.trial.explain(&failure.case, &failure.outcome)?);
        Ok(parts.join("\n"))
    }

    /// A file that the generator and the shrinker share, which is not there yet.
    pub fn fresh_file(&self, name: &str) -> String {
        // Truncating the old one would make ext4 write it to disk every time.
        files::remove(&self.work.join(name));
        self.work.join(name).to_string_lossy().into()
    }
}
