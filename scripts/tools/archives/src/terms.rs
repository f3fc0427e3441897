//! How a package wants its problem judged, in the words of a manifest.

use super::program::Program;
use create::manifest::Entry;
use judge::base::error::{fail, Error, Result};
use judge::build::helper::Helper;
use judge::problem::values::MAX_LIMIT;

pub const MS_PER_SECOND: f64 = 1000.0;
pub const NO_SCORES: &str = "scoring is not supported: no points are counted, a case passes or \
    fails, and the problem passes only if all of its cases do";

#[derive(Default)]
pub struct Terms {
    pub title: String,
    /// What the package calls itself, if its folder does not tell.
    pub short_name: String,
    pub entries: Vec<Entry>,
    pub programs: Vec<(Helper, Program)>,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    /// In MiB, for a package that states no output limit.
    pub usual_output_mb: Option<u64>,
    /// Where our verdicts may differ from the package's.
    pub warnings: Vec<String>,
}

impl Terms {
    pub fn set(&mut self, key: &'static str, value: impl ToString) {
        self.entries.retain(|entry| entry.key != key);
        self.entries.push(Entry::judge(key, value));
    }

    pub fn has(&self, key: &str) -> bool {
        self.entries.iter().any(|entry| entry.key == key)
    }

    /// Sets `key` to `scale` times the number `text`, which stands at `origin`.
    pub fn limit(&mut self, key: &'static str, text: &str, scale: f64, origin: &str) -> Result<()> {
        let number: f64 = text.trim().parse().unwrap_or(f64::NAN);
        let scaled: f64 = (number * scale).round();
        if !(1.0..=MAX_LIMIT as f64).contains(&scaled) {
            fail!(
                "{origin} must be a plain number that gives a {key} from 1 to {MAX_LIMIT}, \
                 not '{text}'"
            );
        }
        self.set(key, scaled);
        Ok(())
    }
}

/// For what a parser gives when it stops.
pub fn at_line(path: &str) -> impl Fn((usize, String)) -> Error + '_ {
    move |(line, reason)| Error::Broken(format!("{path}:{line}: {reason}"))
}
