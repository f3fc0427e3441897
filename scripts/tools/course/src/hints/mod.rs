//! Hints for the mistake that was made.
//!
//! Many mistakes fail the same case, so a case proves no cause. But each planted mistake has a
//! signature: how it does on every case. A run with the same signature most likely has the same
//! mistake. Any other run is told only what is certain.

mod facts;
mod marks;
mod matching;
mod mistakes;
mod run;
mod signatures;

pub use signatures::sign;

use judge::base::console::{indented, say};
use judge::base::error::Result;
use judge::problem::Problem;
use marks::Mark;
use matching::Suspect;
use run::Run;
use signatures::Signatures;
use std::path::Path;

/// Follows the check of `practice`, which has left its verdicts in `work`.
pub fn show(practice: &Problem, original: &Problem, work: &Path) -> Result<()> {
    let Some(run) = Run::of(practice, work)? else {
        return Ok(());
    };
    if let Some(hint) = likely_cause(&run, original)? {
        tell("likely cause", &hint);
    } else if let Some(overflow) = facts::overflow(&run)? {
        tell("likely cause", &overflow);
    } else if let Some(offset) = facts::constant_offset(&run) {
        tell("pattern", &offset);
    }
    if run.first(&Mark::StackOverflow).is_some() {
        tell("stack overflow", &facts::recursion(practice)?);
    }
    if let Some(slow) = run.first(&Mark::Slow) {
        tell("what to count", &facts::what_to_count(practice, &slow.case));
    }
    Ok(())
}

fn likely_cause(run: &Run, original: &Problem) -> Result<Option<String>> {
    if run.prints_one_answer() {
        return Ok(None);
    }
    let (signatures, mistakes) = (Signatures::read(original)?, mistakes::read(original)?);
    let mut suspects = Vec::new();
    for mistake in &mistakes {
        if let Some(signature) = signatures.of(mistake) {
            suspects.push(Suspect { hint: &mistake.hint, signature });
        }
    }
    Ok(matching::likely_cause(&run.signature(), &suspects).map(String::from))
}

fn tell(heading: &str, text: &str) {
    say!("\n{heading}:\n{}", indented(text, 4));
}
