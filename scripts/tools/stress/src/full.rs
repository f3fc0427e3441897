//! `stress.sh --full`: every shape at the statement's bounds, with no brute force.

use crate::growth::{self, Timing};
use crate::{generator, saving};
use judge::base::console::{self, indented, say};
use judge::base::error::Result;
use judge::base::files;
use judge::base::staging::Contents;
use judge::base::workspace::shown;
use judge::build::program::Program;
use judge::build::solution::Solution;
use judge::judging::case_folder::CaseFolder;
use judge::judging::generated::{self, Printed, Recipe, SAVED, SHAPES};
use judge::judging::trial::Trial;
use judge::judging::verdict::{Outcome, Verdict};
use judge::judging::{advice, helpers, submit};
use judge::problem::Problem;
use judge::runner::job::NOTHING;
use std::path::Path;
use std::thread;

const BAR: usize = 10;
/// Smaller sizes start at a 2^n-th: for a solution that ends in time, and for one that does not.
const FEW_HALVINGS: u32 = 3;
const MANY_HALVINGS: u32 = 14;
/// A timing shorter than this is taken twice.
const UNSTEADY: f64 = 0.3;

struct Full<'a> {
    trial: Trial<'a>,
    /// The same with overflow checks.
    checked: Trial<'a>,
    generator: Program,
    seed: u64,
    work: &'a Path,
}

struct Tried {
    shape: &'static str,
    input: Printed,
    case: CaseFolder,
    outcome: Outcome,
}

/// The numbers of shapes that passed and failed.
pub fn search(problem: &Problem, work: &Path, seed: u64) -> Result<(u64, u64)> {
    let full = Full::new(problem, work, seed)?;
    let mut tried: Vec<Tried> = Vec::new();
    for shape in SHAPES {
        console::progress(&format!("trying {shape} values"));
        let input = full.input(shape, 1)?;
        match tried.iter().find(|earlier| earlier.input.checksum == input.checksum) {
            Some(earlier) => {
                say!("--  {}/{shape} is the same input as {}", problem.name, earlier.shape)
            }
            None => tried.push(full.try_shape(shape, input)?),
        }
    }
    let (failed, passed): (Vec<&Tried>, _) =
        tried.iter().partition(|tried| tried.outcome.has_failed());
    if failed.is_empty() && full.prints_only(&tried)? {
        return Err(generator::always_the_same(problem));
    }
    // Beside a crash, the growth of a shape that ends in time is no news.
    let is_timed =
        |tried: &&Tried| failed.is_empty() || tried.outcome.verdict == Some(Verdict::TimeLimit);
    if let Some(slowest) =
        tried.iter().rev().filter(is_timed).max_by_key(|tried| tried.outcome.usage.cpu)
    {
        say!("{}", full.growth(slowest)?);
    }
    match failed.first() {
        Some(failure) => full.save(failure)?,
        None => advice::note_full_size(problem, &full.trial.solution)?,
    }
    if passed.iter().any(|tried| tried.outcome.verdict == Some(Verdict::Ran)) {
        say!("RAN means within the limits and with no overflow. No answer was compared.");
    }
    let passes: Vec<_> =
        passed.iter().map(|tried| (tried.shape.into(), tried.outcome.clone())).collect();
    for line in advice::on_runs(problem, &passes) {
        console::warn(&line);
    }
    Ok((passed.len() as u64, failed.len() as u64))
}

impl<'a> Full<'a> {
    fn new(problem: &'a Problem, work: &'a Path, seed: u64) -> Result<Full<'a>> {
        let (solution, generator) = thread::scope(|scope| {
            let generator = scope.spawn(|| generator::build(problem));
            (Solution::of(problem, false), generator.join().expect("compiling does not panic"))
        });
        let (generator, trial) = (generator?, Trial::new(problem, solution?)?);
        Ok(Full { checked: trial.with_checks(true)?, trial, generator, seed, work })
    }

    fn input(&self, shape: &str, divisor: u64) -> Result<Printed> {
        let made = generated::input(self.trial.problem, &self.generator, shape, self.seed, divisor);
        made.map_err(|error| error.placed(&format!("on {shape} values"), &[]))
    }

    /// Whether the generator has but one input. One that is only a size has no shapes, so a small
    /// case is asked for too.
    fn prints_only(&self, tried: &[Tried]) -> Result<bool> {
        let [only] = tried else {
            return Ok(false);
        };
        let (problem, nothing) = (self.trial.problem, Path::new(NOTHING));
        let small = helpers::run(problem, &self.generator, &["1", "1"], nothing, self.work)?;
        Ok(files::are_equal(&small, &only.input.path))
    }

    fn try_shape(&self, shape: &'static str, input: Printed) -> Result<Tried> {
        let (problem, case) = (self.trial.problem, CaseFolder::of(self.work, &input.path, None)?);
        let mut outcome = self.trial.judge(&case)?;
        self.checked.look_for_overflow(&case, &mut outcome)?;
        if outcome.has_failed() {
            submit::reject(problem)?;
        }
        let [time, memory] = advice::shares(problem, &outcome).map(|share| {
            format!("[{:.<BAR$}]", "#".repeat(((share * BAR as f64).round() as usize).min(BAR)))
        });
        console::end_progress();
        let verdict = outcome.verdict.expect("it has been judged");
        let line = verdict.line(&format!("{}/{shape}", problem.name), outcome.usage);
        say!("{line}  time {time}  memory {memory}");
        Ok(Tried { shape, input, case, outcome })
    }

    /// A line on how the time of the slowest shape grows.
    fn growth(&self, slowest: &Tried) -> Result<String> {
        let (shape, ends_in_time) = (slowest.shape, !slowest.outcome.has_failed());
        console::progress(&format!("timing smaller inputs of {shape} values"));
        let mut timings = Vec::new();
        for halvings in (1..=if ends_in_time { FEW_HALVINGS } else { MANY_HALVINGS }).rev() {
            let divisor = 1 << halvings;
            let input = self.input(shape, divisor)?;
            let Some(seconds) = self.time(&input)? else { break };
            let shrinkage =
                files::size(&slowest.input.path) as f64 / files::size(&input.path).max(1) as f64;
            timings.push(Timing { divisor: growth::divisor_of_n(divisor, shrinkage), seconds });
        }
        if ends_in_time {
            timings.push(Timing { divisor: 1.0, seconds: slowest.outcome.usage.cpu.as_secs_f64() });
        }
        console::end_progress();
        let limit = self.trial.problem.settings.limits.time_ms as f64 / 1000.0;
        Ok(match growth::estimate(&timings) {
            Some((name, seconds)) if ends_in_time || seconds > limit => format!(
                "{shape} is slowest: about {name}, some {} at full size, limit {limit} s",
                growth::roughly(seconds)
            ),
            _ => format!(
                "{shape} is slowest; the timings at smaller sizes are too short or uneven to show \
                 its growth"
            ),
        })
    }

    /// `None` if it fails.
    fn time(&self, input: &Printed) -> Result<Option<f64>> {
        let once = || -> Result<Option<f64>> {
            let outcome = self.trial.judge(&CaseFolder::of(self.work, &input.path, None)?)?;
            Ok(if outcome.has_failed() { None } else { Some(outcome.usage.cpu.as_secs_f64()) })
        };
        match once()? {
            Some(first) if first < UNSTEADY => Ok(once()?.map(|second| second.min(first))),
            other => Ok(other),
        }
    }

    fn save(&self, Tried { shape, input, case, outcome }: &Tried) -> Result<()> {
        let (problem, mut parts) = (self.trial.problem, self.trial.explain(case, outcome)?);
        parts.push(format!("input: {}", shown(&input.path)));
        say!("{shape} fails:\n{}", indented(&parts.join("\n"), 4));
        let recipe = Recipe {
            shape,
            seed: self.seed,
            checksum: input.checksum.clone(),
            asks_brute: false,
            checks_overflow: outcome.has_overflowed,
        };
        let recipe = Contents::Bytes(recipe.to_text().into());
        let draft = vec![("gen", recipe), ("rs", generated::generator_to_keep(problem)?)];
        saving::save(problem, SAVED, draft, 1, &[])
    }
}
