//! Judging one generated input against the brute force.

use crate::base::console::indented;
use crate::base::error::{Error, Result};
use crate::base::files::{self, Scratch};
use crate::build::helper::Helper;
use crate::build::rustc::Rustc;
use crate::build::solution::{self, Pasted};
use crate::build::Program;
use crate::judging::run::Run;
use crate::judging::trial::{run_helper, Outcome, Trial};
use crate::judging::verdict::Verdict;
use crate::judging::{report, submit};
use crate::problem::Problem;
use crate::runner::job::{Job, NOTHING};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone)]
pub struct Tester<'a> {
    pub trial: Trial<'a>,
    pub pasted: Arc<Pasted>,
    pub work: &'a Path,
    pub generator: Program,
    /// An interactor needs no answer.
    brute: Option<Program>,
}

/// All of a failure is kept at once, because one that depends on timing may not happen again.
pub struct Failure {
    pub verdict: Verdict,
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
    pub report: String,
}

impl<'a> Tester<'a> {
    pub fn new(problem: &'a Problem, work: &'a Path) -> Result<Tester<'a>> {
        let rustc: Rustc = Rustc::of_site(problem, true).with_checks();
        rustc.tell_if_untried();
        let pasted: Pasted = submit::latest(problem, true, &rustc)?;
        let generator: Program = Helper::Generator.require(problem)?;
        let brute: Option<Program> = match problem.settings.interactor {
            Some(_) => Helper::Brute.build(problem)?,
            None => Some(Helper::Brute.require(problem)?),
        };

        let compiled = solution::compile(problem, &pasted, &rustc)?;
        Ok(Tester {
            trial: Trial::new(problem, compiled.program)?,
            pasted: pasted.into(),
            work,
            generator,
            brute,
        })
    }

    /// A generator in another language gets one seed for each case, which fits its `int`.
    fn arguments_for(&self, seed: u64, case: u64) -> Vec<String> {
        const STRIDE: u64 = 1_000_003;
        if self.generator.is_foreign {
            vec![(seed.wrapping_mul(STRIDE).wrapping_add(case) % i32::MAX as u64).to_string()]
        } else {
            vec![seed.to_string(), case.to_string()]
        }
    }

    /// Tries one case in a folder of its own, so that others can run beside it.
    pub fn try_case(&self, seed: u64, case: u64) -> Result<Option<Failure>> {
        let work = Scratch::within(self.work)?;
        Tester { work: &work, ..self.clone() }.try_input(&self.arguments_for(seed, case))
    }

    /// The file that the generator fills when it gets these arguments.
    pub fn generate(&self, arguments: &[String]) -> Result<PathBuf> {
        self.run_helper(&self.generator, arguments, Path::new(NOTHING))
    }

    fn run_helper(&self, helper: &Program, arguments: &[String], input: &Path) -> Result<PathBuf> {
        let problem: &Problem = self.trial.problem;
        run_helper(
            problem,
            &Job::new(helper, problem.settings.limits.for_helpers(), self.work).with(arguments),
            input,
        )
    }

    /// `None` if the solution passes the input that the generator makes of these arguments.
    pub fn try_input(&self, arguments: &[String]) -> Result<Option<Failure>> {
        let input: PathBuf = self.generate(arguments)?;
        self.judge(&input).map_err(|error| match error {
            Error::Helper(message) => {
                Error::Helper(format!("{message}\n{}", indented(&report::file("input", &input), 4)))
            }
            other => other,
        })
    }

    fn judge(&self, input: &Path) -> Result<Option<Failure>> {
        let answer = self.brute.as_ref().map(|brute| self.run_helper(brute, &[], input));
        let run =
            Run { folder: self.work.into(), input: input.into(), answer: answer.transpose()? };
        let outcome: Outcome = self.trial.judge(&run)?;
        let Some(verdict) = outcome.verdict.filter(|_| !outcome.is_accepted()) else {
            return Ok(None);
        };
        let mut parts: Vec<String> = vec![report::file("input", input)];
        parts.extend(run.answer.iter().map(|answer| report::file("brute force", answer)));
        parts.extend(
            self.trial.interactor.is_none().then(|| report::file("solution", &run.stdout())),
        );
        parts.extend(report::failure(
            self.trial.problem,
            &run,
            &outcome,
            &self.pasted.bundle.text,
            &self.trial.solution.map,
        ));
        let answer: Option<Vec<u8>> = run.answer.as_deref().map(files::read).transpose()?;
        Ok(Some(Failure { verdict, input: files::read(input)?, answer, report: parts.join("\n") }))
    }
}
