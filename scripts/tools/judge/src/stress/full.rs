//! `stress.sh --full`: every shape at the statement's bounds, with no brute force.

use super::growth::{self, Timing};
use crate::base::console::{self, indented, say};
use crate::base::error::Result;
use crate::base::files::{self, Contents};
use crate::base::workspace::shown;
use crate::build::helper::Helper;
use crate::build::rustc::Rustc;
use crate::build::solution::{self, Pasted};
use crate::build::Program;
use crate::judging::advice::{self, Pass};
use crate::judging::generated::{self, Input, Recipe, SHAPES};
use crate::judging::run::Run;
use crate::judging::trial::{placed, Outcome, Trial};
use crate::judging::verdict::Verdict;
use crate::judging::{report, submit};
use crate::problem::Problem;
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
    pasted: Pasted,
    generator: Program,
    seed: u64,
    work: &'a Path,
}

struct Tried {
    shape: &'static str,
    input: Input,
    run: Run,
    outcome: Outcome,
    /// Whether it failed only with overflow checks.
    overflowed: bool,
}

/// The numbers of shapes that passed and failed.
pub fn search(problem: &Problem, work: &Path, seed: u64) -> Result<(u64, u64)> {
    let full = Full::new(problem, work, seed)?;
    let mut tried: Vec<Tried> = Vec::new();
    for shape in SHAPES {
        console::progress(&format!("trying {shape} values"));
        let input: Input = full.input(shape, 1)?;
        match tried.iter().find(|earlier| earlier.input.checksum == input.checksum) {
            Some(earlier) => {
                say!("--  {}/{shape} is the same input as {}", problem.name, earlier.shape)
            }
            None => tried.push(full.try_shape(shape, input)?),
        }
    }
    let timed = tried.iter().filter(|tried| {
        matches!(tried.outcome.verdict, Some(Verdict::Accepted | Verdict::TimeLimit))
    });
    if let Some(slowest) =
        timed.rev().max_by_key(|tried| (!tried.outcome.is_accepted(), tried.outcome.usage.cpu))
    {
        // Beside a crash, the growth of a shape that ends in time is no news.
        if !slowest.outcome.is_accepted() || tried.iter().all(|tried| tried.outcome.is_accepted()) {
            say!("{}", full.growth(slowest)?);
        }
    }
    let (passed, failed): (Vec<Tried>, Vec<Tried>) =
        tried.into_iter().partition(|tried| tried.outcome.is_accepted());
    match failed.first() {
        Some(failure) => full.save(failure)?,
        None => files::write(&advice::full_size_mark(problem), &full.pasted.stamp)?,
    }
    let passes = passed.iter().map(|tried| Pass {
        name: tried.shape.into(),
        outcome: &tried.outcome,
        stderr_bytes: files::size(&tried.run.stderr()),
    });
    advice::on_runs(problem, &passes.collect::<Vec<Pass>>())
        .iter()
        .for_each(|line| console::warn(line));
    Ok((passed.len() as u64, failed.len() as u64))
}

impl<'a> Full<'a> {
    fn new(problem: &'a Problem, work: &'a Path, seed: u64) -> Result<Full<'a>> {
        let rustc = Rustc::of_site(problem, true);
        rustc.tell_if_untried();
        let (pasted, generator) = thread::scope(|scope| {
            let generator = scope.spawn(|| Helper::Generator.require(problem));
            (
                submit::latest(problem, true, &rustc),
                generator.join().expect("compiling does not panic"),
            )
        });
        let (pasted, generator): (Pasted, Program) = (pasted?, generator?);
        let plain = solution::compile(problem, &pasted, &rustc)?;
        let checked = solution::compile(problem, &pasted, &rustc.with_checks())?;
        let trial: Trial = Trial::new(problem, plain.program)?;
        Ok(Full {
            trial: Trial { checked: Some(checked.program), ..trial },
            pasted,
            generator,
            seed,
            work,
        })
    }

    fn input(&self, shape: &str, divisor: u64) -> Result<Input> {
        let made = generated::input(self.trial.problem, &self.generator, shape, self.seed, divisor);
        made.map_err(|error| placed(error, &format!("on {shape} values"), &[]))
    }

    fn judge(&self, name: &str, input: &Input) -> Result<(Run, Outcome)> {
        let run = Run { folder: self.work.join(name), input: input.path.clone(), answer: None };
        files::make_folder(&run.folder)?;
        self.trial.judge(&run).map(|outcome| (run, outcome))
    }

    fn try_shape(&self, shape: &'static str, input: Input) -> Result<Tried> {
        let problem: &Problem = self.trial.problem;
        let (run, mut outcome) = self.judge(shape, &input)?;
        let overflowed: bool = self.trial.check_overflow(&run, &mut outcome)?;
        let verdict: Verdict = outcome.settle(problem, &run)?;
        if verdict != Verdict::Accepted {
            submit::withdraw_failed(&problem.name, &self.pasted.stamp);
        }
        let [time, memory] = advice::shares(problem, &outcome).map(|share| {
            format!("[{:.<BAR$}]", "#".repeat(((share * BAR as f64).round() as usize).min(BAR)))
        });
        console::end_progress();
        let line: String = verdict.line(
            &format!("{}/{shape}", problem.name),
            outcome.usage,
            console::stdout_wants_colour(),
        );
        say!("{line}  time {time}  memory {memory}");
        Ok(Tried { shape, input, run, outcome, overflowed })
    }

    /// A line on how the time of the slowest shape grows.
    fn growth(&self, slowest: &Tried) -> Result<String> {
        let (shape, ends_in_time) = (slowest.shape, slowest.outcome.is_accepted());
        console::progress(&format!("timing smaller inputs of {shape} values"));
        let mut timings: Vec<Timing> = Vec::new();
        for divisor in (1..=if ends_in_time { FEW_HALVINGS } else { MANY_HALVINGS })
            .rev()
            .map(|halvings| 1 << halvings)
        {
            let input: Input = self.input(shape, divisor)?;
            let Some(seconds) = self.time(&input)? else { break };
            let shrinkage: f64 =
                files::size(&slowest.input.path) as f64 / files::size(&input.path).max(1) as f64;
            timings.push(Timing { divisor: growth::divisor_of_n(divisor, shrinkage), seconds });
        }
        timings.extend(
            ends_in_time.then_some(Timing {
                divisor: 1.0,
                seconds: slowest.outcome.usage.cpu.as_secs_f64(),
            }),
        );
        console::end_progress();
        let limit: f64 = self.trial.problem.settings.limits.time_ms as f64 / 1000.0;
        Ok(
            match growth::estimate(&timings).filter(|&(_, seconds)| ends_in_time || seconds > limit)
            {
                Some((name, seconds)) => format!(
                    "{shape} is slowest: about {name}, some {} at full size, limit {limit} s",
                    growth::roughly(seconds)
                ),
                None => format!(
                    "{shape} is slowest; the timings at smaller sizes are too short or \
                     uneven to show its growth"
                ),
            },
        )
    }

    /// `None` if it fails.
    fn time(&self, input: &Input) -> Result<Option<f64>> {
        let once = || -> Result<Option<f64>> {
            let outcome: Outcome = self.judge("smaller", input)?.1;
            Ok(outcome.is_accepted().then_some(outcome.usage.cpu.as_secs_f64()))
        };
        match once()? {
            Some(first) if first < UNSTEADY => Ok(once()?.map(|second| second.min(first))),
            other => Ok(other),
        }
    }

    fn save(&self, failure: &Tried) -> Result<()> {
        let (problem, Tried { shape, input, run, outcome, overflowed }) =
            (self.trial.problem, failure);
        let mut parts: Vec<String> = report::failure(
            problem,
            run,
            outcome,
            &self.pasted.bundle.text,
            &self.trial.solution.map,
        );
        parts.push(format!("input: {}", shown(&input.path)));
        say!("{shape} fails:\n{}", indented(&parts.join("\n"), 4));
        let recipe = Recipe {
            shape: shape.to_string(),
            seed: self.seed,
            checksum: input.checksum.clone(),
            asks_brute: false,
            checks_overflow: *overflowed,
        };
        let saved: Result<()> = super::save(
            problem,
            "full",
            vec![("gen", Contents::Bytes(recipe.to_text().into()))],
            &[],
        );
        submit::withdraw_failed(&problem.name, &self.pasted.stamp);
        saved
    }
}
