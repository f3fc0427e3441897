//! The file to paste, and the program that a judge would make of it.

use super::rustc::{Compiled, Rustc};
use super::SOLUTION;
use crate::base::error::{Error, Result};
use crate::base::workspace::{command_line, in_target};
use crate::base::{console, stop};
use crate::problem::Problem;
use bundler::Bundle;
use std::process::Command;

/// So many of the solution's own warnings are shown with a failure.
const SHOWN_WARNINGS: usize = 3;

pub struct Pasted {
    pub bundle: Bundle,
    /// Tells this state of the source from any other, however it is pruned.
    pub stamp: String,
}

fn bundle_anew(problem: &Problem, prunes: bool) -> manifest::Result<Bundle> {
    bundler::bundle(&manifest::Package::read(&problem.folder(), &Default::default())?, None, prunes)
}

pub fn paste(problem: &Problem, prunes: bool) -> Result<Pasted> {
    let pruned: Bundle = bundle_anew(problem, true)?;
    let stamp: String = compare::checksum(pruned.text.as_bytes());
    let bundle: Bundle = if prunes { pruned } else { bundle_anew(problem, false)? };
    Ok(Pasted { bundle, stamp })
}

/// `pruned`, or the smallest file that compiles where that does not. What `rustc` builds on the way
/// is cached, and any other failure of it is for whoever needs the program to report.
pub fn compilable(problem: &Problem, pruned: Bundle, rustc: &Rustc) -> Bundle {
    let compile = |bundle: &Bundle| rustc.compile(bundle, SOLUTION, &problem.name);
    let attempt = |prunes: bool, kept: &str| {
        let mut bundle: Bundle = bundle_anew(problem, prunes).ok()?;
        bundle
            .warnings
            .push(format!("{} does not compile when fully pruned, so {kept}", problem.name));
        (bundle.text != pruned.text && compile(&bundle).is_ok()).then_some(bundle)
    };
    if !pruned.has_library() || !matches!(compile(&pruned), Err(Error::Compile(_))) {
        return pruned;
    }
    // Nearly always the source is at fault, which the whole file shows at once.
    attempt(false, "its libraries are pasted whole").unwrap_or(pruned)
}

pub fn compile(problem: &Problem, pasted: &Pasted, rustc: &Rustc) -> Result<Compiled> {
    let (bytes, most_kb) = (pasted.bundle.text.len() as u64, problem.settings.source_kb);
    if bytes > most_kb * 1024 {
        return Err(Error::Compile(format!(
            "the pasted file has {bytes} bytes; source-limit-kb allows {most_kb} KiB"
        )));
    }
    match rustc.compile(&pasted.bundle, SOLUTION, &problem.name) {
        Err(Error::Compile(said)) => {
            let opinion: String = second_opinion(problem, &pasted.bundle, rustc);
            stop::check().and(Err(Error::Compile(format!("{}\n{opinion}", said.trim_end()))))
        }
        other => other,
    }
}

/// Tells when the fault is not in the source, but in the compiler chosen or in the bundler.
fn second_opinion(problem: &Problem, bundle: &Bundle, rustc: &Rustc) -> String {
    let is_chosen: bool = rustc.path.is_some() || rustc.edition_for(bundle) != bundle.edition;
    if is_chosen && Rustc::default().compile(bundle, SOLUTION, &problem.name).is_ok() {
        return format!(
            "It compiles with the default rustc under edition {}, but not with the one you chose.",
            bundle.edition
        );
    }
    console::progress(&format!(
        "making sure that the bundler is not at fault for {}",
        problem.name
    ));
    let mut cargo = Command::new("cargo");
    cargo.args(["check", "--quiet", "--offline", "--bins", "--manifest-path"]);
    cargo.arg(problem.folder().join("Cargo.toml")).env("CARGO_TARGET_DIR", in_target(""));
    let is_sound: bool = stop::output(&mut cargo).is_ok_and(|output| output.status.success());
    console::end_progress();
    if !is_sound {
        return String::new();
    }
    format!(
        "cargo builds this crate and the pasted file does not compile, so the bundler is at fault.\n\
         See what it made with: {}",
        command_line("bundle.sh", &[&problem.name])
    )
}

/// A line for each of the first warnings that rustc has about the problem's own files.
pub fn own_warnings(problem: &Problem, compiled: &Compiled) -> Vec<String> {
    let own: String = format!("crates/{}/", problem.name);
    let lines: Vec<&str> = compiled.warnings.lines().collect();
    let brief = |pair: &[&str]| {
        let (message, place) =
            (pair[0].strip_prefix("warning: ")?, pair[1].trim().strip_prefix("--> ")?);
        place.starts_with(&own).then(|| format!("{place}: {message}"))
    };
    lines.windows(2).filter_map(brief).take(SHOWN_WARNINGS).collect()
}
