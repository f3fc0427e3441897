//! `bench.sh`. Every figure is a ratio of medians from runs that take turns.

mod io;
mod problems;
mod scripts;

use crate::base::arguments::Arguments;
use crate::base::console::{self, say};
use crate::base::error::{fail, Result, Status, SUCCESS};
use crate::base::files::Scratch;
use crate::base::workspace::{in_root, wrong_call};
use crate::build::rustc::{self, Rustc};
use crate::build::Program;
use crate::judging::fault;
use crate::problem::settings::Limits;
use crate::runner::job::{Job, Report};
use std::env::consts;
use std::path::Path;

const DEFAULT_ROUNDS: u64 = 15;
const AMPLE: Limits = Limits { time_ms: 60_000, memory_mb: 2048, output_mb: 1024 };
type Part = fn(&Bench) -> Result<()>;
const PARTS: [(&str, Part); 5] = [
    ("io", io::measure),
    ("problems", problems::measure),
    ("scripts", scripts::measure),
    ("compare", scripts::measure_comparing),
    ("edit", scripts::measure_editing),
];

struct Bench<'a> {
    work: &'a Path,
    rounds: u64,
}

pub fn main(mut arguments: Arguments) -> Result<Status> {
    let rounds: u64 = arguments.number("--rounds", 1..=9999)?.unwrap_or(DEFAULT_ROUNDS);
    let wanted: Vec<String> = arguments.rest()?;
    if let Some(unknown) = wanted.iter().find(|name| !PARTS.iter().any(|part| part.0 == *name)) {
        return Err(wrong_call(&format!("there is no part {unknown}")));
    }
    let version: &str =
        rustc::default_version().and_then(|text| text.lines().next()).unwrap_or_default();
    say!("{version}, {} {}, medians of {rounds} rounds", consts::OS, consts::ARCH);
    for (_, measure) in
        PARTS.iter().filter(|part| wanted.is_empty() || wanted.iter().any(|name| name == part.0))
    {
        // Files in memory keep the disk out of the figures.
        let memory = Path::new("/dev/shm");
        let work: Scratch = if memory.is_dir() { Scratch::within(memory) } else { Scratch::new() }?;
        measure(&Bench { work: &work, rounds })?;
    }
    Ok(SUCCESS)
}

impl Bench<'_> {
    /// The median of each of the figures that `round` gives.
    fn medians(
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

    fn job<'a>(&'a self, program: &'a Program, argument: &[&str]) -> Job<'a> {
        Job::new(program, AMPLE, self.work).with(argument)
    }
}

/// The bench crate's own program or one of its examples, built as a paste after `edit`.
fn build(example: Option<&'static str>, edit: fn(String) -> String) -> Result<Program> {
    let package = manifest::Package::read(&in_root("scripts/tools/bench"), &Default::default())?;
    let mut bundle = bundler::bundle(&package, example, true)?;
    bundle.text = edit(bundle.text);
    let role: &str = example.unwrap_or("workloads");
    Ok(Rustc::default().compile(&bundle, role, role)?.program)
}

fn run(job: &Job, input: &Path) -> Result<Report> {
    let report: Report = job.run(input)?;
    match fault::of(job, &report) {
        Some(fault) => fail!("{} {}", job.program.role, fault.text),
        None => Ok(report),
    }
}
