//! The programs that every way of stressing a problem shares.

use judge::base::error::{fail, Result};
use judge::base::staging::Scratch;
use judge::base::workspace::shown;
use judge::build::helper::Helper;
use judge::build::program::Program;
use judge::build::solution::{self, Solution};
use judge::commands::options::Options;
use judge::judging::schedule;
use judge::judging::trial::Trial;
use judge::problem::Problem;
use std::sync::OnceLock;
use std::thread;

#[derive(Clone, Copy)]
pub enum Brute {
    Needed,
    /// One that is as the template made it counts as none.
    Optional,
    Unused,
}

/// How many inputs have passed and failed.
#[derive(Clone, Copy)]
pub struct Tally {
    pub passed: u64,
    pub failed: u64,
}

pub struct Setup<'a> {
    pub problem: &'a Problem,
    pub options: &'a Options,
    pub work: Scratch,
    pub jobs: usize,
    pub generator: Program,
    pub brute: Option<Program>,
    /// The solution with overflow checks.
    pub checked: Trial<'a>,
    plain: OnceLock<Trial<'a>>,
}

impl<'a> Setup<'a> {
    pub fn new(problem: &'a Problem, options: &'a Options, brute: Brute) -> Result<Setup<'a>> {
        if let Some(file) = Helper::Generator.untouched_source(problem) {
            fail!(
                "fill in the generator, {}: it is as the template made it, and knows nothing of \
                 this problem's input",
                shown(&file)
            );
        }
        let (generator, brute, solution) = thread::scope(|scope| {
            let generator = scope.spawn(|| Helper::Generator.require(problem));
            let brute = scope.spawn(|| build_brute(problem, brute));
            let solution = solution::bundle(problem, options.prunes).and_then(|bundle| {
                Solution::build(problem, bundle, options.compiler(problem).with_checks(true))
            });
            let no_panic = "compiling does not panic";
            (generator.join().expect(no_panic), brute.join().expect(no_panic), solution)
        });
        Ok(Setup {
            problem,
            options,
            generator: generator?,
            brute: brute?,
            checked: Trial::new(problem, solution?)?,
            plain: OnceLock::new(),
            work: Scratch::new()?,
            jobs: schedule::jobs(problem, options.jobs, true),
        })
    }

    /// The solution as a judge builds it. Small cases that pass never need it.
    pub fn plain(&self) -> Result<&Trial<'a>> {
        if let Some(plain) = self.plain.get() {
            return Ok(plain);
        }
        let plain = self.checked.with_checks(false)?;
        Ok(self.plain.get_or_init(|| plain))
    }
}

fn build_brute(problem: &Problem, brute: Brute) -> Result<Option<Program>> {
    match brute {
        Brute::Needed => Helper::Brute.require(problem).map(Some),
        Brute::Optional if Helper::Brute.untouched_source(problem).is_none() => {
            Helper::Brute.build(problem)
        }
        Brute::Optional | Brute::Unused => Ok(None),
    }
}
