//! How a solution's time grows with the bounds, as far as a few timings show it.

use crate::runs::{self, Run};
use crate::setup::Setup;
use judge::base::error::Result;

/// Smaller sizes start at a 2^n-th: for a solution that ends in time, and for one that does not.
const FEW_HALVINGS: u32 = 3;
const MANY_HALVINGS: u32 = 14;
/// A timing shorter than this is taken twice.
const UNSTEADY: f64 = 0.3;
/// Below this, starting the program and the clock's noise are too much of a timing.
const MEASURABLE: f64 = 0.005;
/// What an empty program takes.
const START: f64 = 0.001;
/// How far the powers that two steps suggest may differ, and how far a power may be from its name.
const DISAGREEMENT: f64 = 0.5;
const NEARNESS: f64 = 0.3;
const POWERS: [(f64, &str); 5] =
    [(1.0, "n or n log n"), (1.5, "n√n"), (2.0, "n²"), (3.0, "n³"), (4.0, "n⁴")];

/// An input that shrinks by more than this power of the divisor has several bounds multiplied in it.
const PRODUCT: f64 = 1.4;

/// The seconds that it took with n `divisor` times smaller.
#[derive(Clone, Copy)]
struct Timing {
    divisor: f64,
    seconds: f64,
}

/// How the time of that input grows with its bounds, in words, if the timings agree on it.
pub fn measure(setup: &Setup, full: &Run) -> Result<Option<String>> {
    let (ends_in_time, seconds) =
        (!full.outcome.has_failed(), full.outcome.usage.cpu.as_secs_f64());
    if seconds < MEASURABLE * f64::from(1 << FEW_HALVINGS) {
        return Ok(None);
    }
    let mut timings = Vec::new();
    for halvings in (1..=if ends_in_time { FEW_HALVINGS } else { MANY_HALVINGS }).rev() {
        let Some(mut timing) = time(setup, full, 1 << halvings)? else { break };
        if (MEASURABLE..UNSTEADY).contains(&timing.seconds) {
            let Some(again) = time(setup, full, 1 << halvings)? else { break };
            timing.seconds = timing.seconds.min(again.seconds);
        }
        timings.push(timing);
    }
    if ends_in_time {
        timings.push(Timing { divisor: 1.0, seconds });
    }
    let limit = setup.problem.settings.limits.time_ms as f64 / 1000.0;
    Ok(match estimate(&timings) {
        Some((name, seconds)) if ends_in_time || seconds > limit => {
            Some(format!("about {name}: some {} at full size, limit {limit} s", roughly(seconds)))
        }
        _ => None,
    })
}

/// `None` if it fails.
fn time(setup: &Setup, full: &Run, divisor: u64) -> Result<Option<Timing>> {
    Ok(match runs::unless_skipped(runs::plain(setup, &full.plan, divisor))? {
        Ok((run, _)) if !run.outcome.has_failed() => Some(Timing {
            divisor: divisor_of_n(divisor, full.bytes as f64 / run.bytes.max(1) as f64),
            seconds: run.outcome.usage.cpu.as_secs_f64(),
        }),
        _ => None,
    })
}

/// How many times smaller n is when every bound is `divisor` times smaller, and the input `shrinkage`
/// times. For a grid, or many cases of many values, n is their product.
fn divisor_of_n(divisor: u64, shrinkage: f64) -> f64 {
    if shrinkage > (divisor as f64).powf(PRODUCT) {
        shrinkage
    } else {
        divisor as f64
    }
}

/// The name of the growth, and the seconds at full size. `timings` are from small to large.
fn estimate(timings: &[Timing]) -> Option<(&'static str, f64)> {
    let &[small, middle, large] = timings.last_chunk()?;
    let power = |from: Timing, to: Timing| {
        ((to.seconds - START) / (from.seconds - START)).ln() / (from.divisor / to.divisor).ln()
    };
    if small.seconds < MEASURABLE
        || (power(small, middle) - power(middle, large)).abs() > DISAGREEMENT
    {
        return None;
    }
    let distance = |entry: &(f64, &str)| (entry.0 - power(small, large)).abs();
    let (power, name) = POWERS
        .into_iter()
        .filter(|entry| distance(entry) <= NEARNESS)
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    Some((name, large.seconds * large.divisor.powf(power)))
}

/// To one or two digits, since an estimate has no more.
fn roughly(seconds: f64) -> String {
    match seconds {
        ..0.95 => format!("{:.0} ms", (seconds * 100.0).round() * 10.0),
        ..3.0 => format!("{} s", (seconds * 10.0).round() / 10.0),
        ..120.0 => format!("{seconds:.0} s"),
        ..7200.0 => format!("{:.0} minutes", seconds / 60.0),
        _ => format!("{:.0} hours", seconds / 3600.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_timings_that_agree_give_an_estimate() {
        let told = |seconds: &[f64]| {
            let timings: Vec<Timing> = [8.0, 4.0, 2.0]
                .into_iter()
                .zip(seconds)
                .map(|(divisor, &seconds)| Timing { divisor, seconds })
                .collect();
            estimate(&timings).map(|(name, seconds)| format!("{name} {}", roughly(seconds)))
        };
        assert_eq!(told(&[0.11, 0.45, 1.75]).unwrap(), "n² 7 s");
        assert_eq!(told(&[0.02, 0.042, 0.09]).unwrap(), "n or n log n 180 ms");
        for unsteady in
            [&[0.002, 0.005, 0.017][..], &[0.01, 0.02, 0.5], &[0.1, 0.1, 0.1], &[0.1, 0.4]]
        {
            assert_eq!(told(unsteady), None);
        }
    }
}
