//! The file to paste, and the program that a judge would make of it.

use super::rustc::{self, Compiled, Rustc};
use super::SOLUTION;
use crate::base::error::{Error, Result};
use crate::base::workspace::{command_line, in_target};
use crate::base::{console, stop};
use crate::problem::Problem;
use bundler::{Bundle, Pruning};
use std::process::Command;
use std::thread;

/// So many of the solution's own warnings are shown with a failure.
const SHOWN_WARNINGS: usize = 3;
/// What is tried when the fully pruned file does not compile, and how that is told.
const FALLBACKS: [(Pruning, &str); 2] = [
    (Pruning::Cautious, "the impls for types that it does not name are pasted too"),
    (Pruning::Off, "its libraries are pasted whole"),
];

pub struct Pasted {
    pub bundle: Bundle,
    /// Tells this state of the source from any other, however it is pruned.
    pub stamp: String,
}

/// The file to paste. The default compiler alone decides how far it is pruned, so that every command
/// gets the same file; what it builds is cached for `compile`.
pub fn paste(problem: &Problem, prunes: bool) -> Result<Pasted> {
    // The compiler's version is needed next, and takes about as long to get.
    thread::spawn(rustc::default_version);
    let pruned: Bundle = bundler::bundle_with(&problem.folder(), None, Pruning::Full)?;
    let stamp: String = compare::checksum(pruned.text.as_bytes());
    let bundle: Bundle = if !prunes {
        bundler::bundle_with(&problem.folder(), None, Pruning::Off)?
    } else if pruned.has_library() && is_rejected(problem, &pruned) {
        less_pruned(problem, &pruned).unwrap_or(pruned)
    } else {
        pruned
    };
    stop::check().and(Ok(Pasted { bundle, stamp }))
}

/// Any other failure, such as a full disk, is for whoever needs the program to report.
fn is_rejected(problem: &Problem, bundle: &Bundle) -> bool {
    matches!(Rustc::default().compile(bundle, SOLUTION, &problem.name), Err(Error::Compile(_)))
}

/// The smallest file that compiles, where `rejected` does not. If none does, the source is at fault.
fn less_pruned(problem: &Problem, rejected: &Bundle) -> Option<Bundle> {
    FALLBACKS.iter().find_map(|&(pruning, kept)| {
        let mut bundle: Bundle = bundler::bundle_with(&problem.folder(), None, pruning).ok()?;
        if bundle.text == rejected.text {
            return None;
        }
        Rustc::default().compile(&bundle, SOLUTION, &problem.name).ok()?;
        let name: &str = &problem.name;
        bundle.warnings.push(format!("{name} does not compile when fully pruned, so {kept}"));
        Some(bundle)
    })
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
    console::progress(&format!("asking cargo about {}", problem.name));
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
