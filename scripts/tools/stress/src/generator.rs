//! Calling a problem's generator for an input that is not at full size.

use crate::setup::Setup;
use judge::base::error::{Error, Result};
use judge::base::staging::Scratch;
use judge::build::program::Program;
use judge::judging::generated::{self, Recipe, SHAPES};
use judge::judging::helpers;
use judge::problem::Problem;
use judge::runner::job::NOTHING;
use std::path::{Path, PathBuf};

/// One input, as `draw` makes it again from these numbers.
#[derive(Clone, Copy)]
pub struct Origin {
    pub seed: u64,
    pub case: u64,
    /// `None` for a small case.
    pub rung: Option<Rung>,
}

/// How large the inputs of a climb are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rung {
    /// Of every `bound`, from 0 for its small value to `draw::TOP_LEVEL`.
    pub level: u32,
    /// How far a size may be above the start of its range.
    pub reach: usize,
}

impl Origin {
    /// A generator in another language gets a seed that fits its `int`.
    pub fn arguments(&self, generator: &Program) -> Vec<String> {
        const STRIDE: u64 = 1_000_003;
        let Origin { seed, case, rung } = *self;
        match rung {
            Some(Rung { level, reach }) => {
                vec!["--climb".into(), format!("{seed},{case},{level},{reach}")]
            }
            None if generator.is_foreign => {
                vec![(seed.wrapping_mul(STRIDE).wrapping_add(case) % i32::MAX as u64).to_string()]
            }
            None => vec![seed.to_string(), case.to_string()],
        }
    }

    pub fn name(&self) -> String {
        let larger = if self.rung.is_some() { "larger " } else { "" };
        format!("{larger}case {} of seed {}", self.case, self.seed)
    }
}

/// Gives the file in `folder` that holds the input.
pub fn run(setup: &Setup, arguments: &[String], folder: &Path) -> Result<PathBuf> {
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    helpers::run(setup.problem, &setup.generator, &arguments, Path::new(NOTHING), folder)
}

/// Whether it can make larger inputs than the small ones. It is asked for the smallest of those.
pub fn has_bounds(setup: &Setup) -> bool {
    let recipe = Recipe { shape: SHAPES[0], ..Recipe::default() };
    let printed = Scratch::within(&setup.work).and_then(|folder| {
        generated::print(setup.problem, &setup.generator, &recipe, u64::MAX, &folder)
    });
    printed.is_ok()
}

pub fn always_the_same(problem: &Problem) -> Error {
    Error::Broken(format!(
        "the generator of {} printed the same input every time, and one input is no test; draw \
         what it prints",
        problem.name
    ))
}
