//! What may yet go wrong at the judge although every case has passed. Each is one line.

use super::trial::Outcome;
use crate::base::files::{self, MIB};
use crate::base::workspace::{command_line, in_target};
use crate::build::helper::Helper;
use crate::build::source_map::SourceMap;
use crate::problem::Problem;
use std::path::PathBuf;

/// A case is near a limit from this share of it on.
const NEAR: f64 = 0.75;
const MUCH_STDERR: u64 = 64 << 10;

/// One run that passed.
pub struct Pass<'a> {
    pub name: String,
    pub outcome: &'a Outcome,
    pub stderr_bytes: u64,
}

/// The shares of the time limit and of the memory limit that a run used.
pub fn shares(problem: &Problem, outcome: &Outcome) -> [f64; 2] {
    let (limits, usage) = (problem.settings.limits, outcome.usage);
    [
        usage.cpu.as_secs_f64() * 1000.0 / limits.time_ms as f64,
        usage.memory_bytes as f64 / (limits.memory_mb * MIB) as f64,
    ]
}

pub fn on_runs(problem: &Problem, passes: &[Pass]) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    let label = |pass: &Pass| format!("{}/{}", problem.name, pass.name);
    if let Some(pass) = passes.iter().find(|pass| pass.stderr_bytes > MUCH_STDERR) {
        lines.push(format!(
            "{} wrote {} KiB to stderr, which costs time at the judge",
            label(pass),
            pass.stderr_bytes >> 10
        ));
    }
    if let Some(pass) = passes
        .iter()
        .filter(|pass| pass.outcome.needs_more_stack)
        .max_by_key(|pass| pass.outcome.usage.memory_bytes)
    {
        lines.push(format!("{} needs {}", label(pass), stack_advice(problem, pass.outcome)));
    }
    for (index, limit) in ["time", "memory"].into_iter().enumerate() {
        let near = passes
            .iter()
            .map(|pass| (shares(problem, pass.outcome)[index], pass))
            .filter(|&(share, _)| share >= NEAR);
        if let Some((share, pass)) = near.max_by(|a, b| a.0.total_cmp(&b.0)) {
            lines.push(format!(
                "{} used {:.0}% of the {limit} limit; the judge's machine may differ",
                label(pass),
                100.0 * share
            ));
        }
    }
    lines
}

fn stack_advice(problem: &Problem, outcome: &Outcome) -> String {
    let given: u64 = super::trial::stack_of_site(problem) / MIB;
    let known = problem.site.as_ref().filter(|site| site.stack_bytes.is_some());
    let giver: String =
        known.map_or("many judges give".into(), |site| format!("{} gives", site.name));
    // The stack is part of the peak memory, so twice that is ample.
    let ample: u64 = (2 * outcome.usage.memory_bytes / MIB)
        .next_power_of_two()
        .min(problem.settings.limits.memory_mb);
    let remedy: String = match &problem.site {
        Some(site) if site.forbids_threads => "with no threads there, recurse less deeply".into(),
        _ => format!("in main, write fastio::run_with_stack({ample} << 20, solve);"),
    };
    format!("more than the {given} MiB of stack that {giver}; {remedy}")
}

/// A `dbg!` of std's that is not in a comment, a string or under a condition.
pub fn on_source(text: &str, map: &SourceMap) -> Option<String> {
    let lines: Vec<&str> = text.lines().collect();
    let calls = |line: &str| {
        line.split_once("dbg!").is_some_and(|(before, _)| {
            let is_longer_name: bool =
                before.ends_with(|letter: char| letter.is_alphanumeric() || letter == '_');
            !is_longer_name && !before.contains("//") && before.matches('"').count() % 2 == 0
        })
    };
    let is_live = |&at: &usize| {
        calls(lines[at])
            && !lines[at.saturating_sub(1)..=at].iter().any(|line| line.contains("cfg"))
    };
    let at: usize =
        (0..lines.len()).find(is_live).filter(|_| !text.contains("macro_rules! dbg"))?;
    let (file, line) = map.origin(at + 1)?;
    Some(format!("{file}:{line}: dbg! is left in, and is slow at the judge too"))
}

/// Holds the stamp of the source that last passed `stress.sh --full`.
pub fn full_size_mark(problem: &Problem) -> PathBuf {
    in_target("judge/full").join(&problem.name)
}

pub fn on_samples(problem: &Problem, passes: &[Pass], stamp: &str) -> Option<String> {
    let is_tried: bool =
        files::read_text(&full_size_mark(problem)).is_ok_and(|passed| passed == stamp);
    if is_tried || !passes.iter().all(|pass| pass.name.starts_with("sample")) {
        return None;
    }
    let mut commands: String = command_line("stress.sh", &["--full", &problem.name]);
    if !problem.lineage().any(|holder| Helper::Generator.usual_source(holder).is_some()) {
        commands = format!(
            "{}, fill in the generator, and {commands}",
            command_line("new.sh", &["--add", "--stress", &problem.name])
        );
    }
    Some(format!("only samples were tried; for full size, run {commands}"))
}
