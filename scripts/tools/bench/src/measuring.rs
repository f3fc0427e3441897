//! Building the measured programs, running them, and taking medians.

use judge::base::console;
use judge::base::error::{fail, Result};
use judge::base::sys::Usage;
use judge::base::workspace::in_root;
use judge::build::program::Program;
use judge::build::rustc::Rustc;
use judge::problem::settings::Limits;
use judge::runner::bounds::Bounds;
use judge::runner::ending::Ending;
use judge::runner::job::Job;
use manifest::{Package, Sources};
use std::path::Path;

const AMPLE: Limits = Limits { time_ms: 60_000, memory_mb: 2048, output_mb: 1024 };

pub struct Bench<'a> {
    pub work: &'a Path,
    pub rounds: u64,
}

impl Bench<'_> {
    /// The median of each of the figures that `round` gives.
    pub fn medians(
        &self,
        label: &str,
        round: &mut dyn FnMut() -> Result<Vec<f64>>,
    ) -> Result<Vec<f64>> {
        console::progress(&format!("measuring {label}"));
        let rounds: Vec<Vec<f64>> = (0..self.rounds).map(|_| round()).collect::<Result<_>>()?;
        console::end_progress();
        let median = |index: usize| {
            let mut figures: Vec<f64> = rounds.iter().map(|figures| figures[index]).collect();
            figures.sort_by(f64::total_cmp);
            figures[(figures.len() - 1) / 2]
        };
        Ok((0..rounds[0].len()).map(median).collect())
    }

    pub fn job<'a>(&'a self, program: &'a Program, argument: &[&str]) -> Job<'a> {
        Job::new(program, Bounds::new(AMPLE), self.work).with(argument)
    }
}

/// The program of `bench-programs` or one of its examples, built as a paste after `edit`.
pub fn build(example: Option<&'static str>, edit: fn(String) -> String) -> Result<Program> {
    let package = Package::read(&in_root("scripts/tools/bench-programs"), &Sources::default())?;
    let mut bundle = bundler::bundle(&package, example, true)?;
    bundle.text = edit(bundle.text);
    let role = example.unwrap_or("workloads");
    Rustc::default().compile(&bundle, role, role)
}

pub fn run(job: &Job, input: &Path) -> Result<Usage> {
    match job.run(input)? {
        (Ending::WELL, usage) => Ok(usage),
        (ending, _) => fail!("{} {}", job.program.role, ending.describe(&job.bounds)),
    }
}
