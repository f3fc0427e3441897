//! Each problem's worst case, against an empty program and against its time limit.

use super::{build, run, Bench};
use crate::base::console::say;
use crate::base::error::{fail, Result};
use crate::build::rustc::Rustc;
use crate::build::{solution, Program};
use crate::judging::trial::Trial;
use crate::judging::verdict::{mebibytes, Verdict};
use crate::judging::{generated, submit};
use crate::problem::cases::{self, Case};
use crate::problem::{find, Problem};
use crate::runner::job::NOTHING;
use std::path::Path;

pub fn measure(bench: &Bench) -> Result<()> {
    let empty: Program = build(Some("empty"), std::convert::identity)?;
    say!(
        "\n{:<20} {:>10} {:>12} {:>10} {:>10}",
        "worst case of",
        "CPU",
        "over empty",
        "of limit",
        "memory"
    );
    for name in find::all()? {
        let problem = Problem::load(&name)?;
        let compiled = solution::compile(
            &problem,
            &submit::latest(&problem, true, &Rustc::default())?,
            &Rustc::default(),
        )?;
        let (trial, mut cases): (Trial, Vec<Case>) =
            (Trial::new(&problem, compiled.program)?, cases::list(&problem)?);
        cases.iter_mut().try_for_each(generated::prepare)?;
        let mut memory: f64 = 0.0;
        // Every case is run, and the slowest taken: the largest input need not be the worst.
        let times: Vec<f64> = bench.medians(&name, &mut || {
            let mut times: Vec<f64> = vec![run(&bench.job(&empty, &[]), Path::new(NOTHING))?
                .ending
                .usage
                .cpu
                .as_secs_f64()];
            for case in &cases {
                let (run, mut outcome) = trial.run_case(case, &bench.work.join("run"))?;
                if outcome.settle(&problem, &run)? != Verdict::Accepted {
                    fail!("{name} fails on {}", case.name());
                }
                memory = memory.max(mebibytes(outcome.usage));
                times.push(outcome.usage.cpu.as_secs_f64());
            }
            Ok(times)
        })?;
        let worst: f64 = times[1..].iter().copied().fold(0.0, f64::max);
        let (worst_ms, limit_ms) = (worst * 1000.0, problem.settings.limits.time_ms as f64);
        say!(
            "{name:<20} {worst_ms:>7.1} ms {:>12.1} {:>9.1}% {memory:>6.1} MiB",
            worst / times[0],
            100.0 * worst_ms / limit_ms
        );
    }
    Ok(())
}
