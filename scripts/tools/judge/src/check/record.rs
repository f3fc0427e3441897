//! What `run` leaves for `rule` and `finish`.

use super::session::{load, save, Session};
use crate::base::error::Result;
use crate::base::sys::Usage;
use crate::build::source_map::SourceMap;
use crate::judging::run::Run;
use crate::judging::trial::Outcome;
use crate::judging::verdict::Verdict;
use crate::problem::cases::Case;
use std::path::Path;
use std::time::Duration;

/// One case that has been run.
pub struct Record {
    pub case: Case,
    pub run: Run,
    pub outcome: Outcome,
    /// Whether its stderr is shown even if it passes.
    pub shows_stderr: bool,
}

/// The solution that is being judged.
pub struct Built {
    pub text: String,
    pub map: SourceMap,
    pub edition: String,
    /// The states of the source, and of the settings and cases, when judging began.
    pub stamp: String,
    pub conditions: String,
    pub case_count: usize,
    /// rustc's, a line each.
    pub warnings: String,
}

impl Record {
    pub fn save(&self) -> Result<()> {
        let Record { case, run, outcome, shows_stderr } = self;
        let fields: [&str; 9] = [
            &case.source.to_string_lossy(),
            &run.input.to_string_lossy(),
            &run.answer.as_deref().unwrap_or(Path::new("")).to_string_lossy(),
            outcome.verdict.map_or("", Verdict::name),
            &outcome.usage.cpu.as_micros().to_string(),
            &outcome.usage.memory_bytes.to_string(),
            &outcome.needs_more_stack.to_string(),
            &shows_stderr.to_string(),
            &outcome.reason,
        ];
        save(&run.folder.join(".record"), &fields)
    }

    pub fn load(folder: &Path) -> Result<Record> {
        let [source, input, answer, verdict, cpu, memory, needs_more_stack, shows_stderr, reason] =
            load(&folder.join(".record"))?;
        let usage = Usage {
            cpu: Duration::from_micros(cpu.parse().unwrap_or(0)),
            memory_bytes: memory.parse().unwrap_or(0),
        };
        Ok(Record {
            case: Case::at(source.into()),
            run: Run {
                folder: folder.into(),
                input: input.into(),
                answer: (!answer.is_empty()).then(|| answer.into()),
            },
            outcome: Outcome {
                verdict: Verdict::named(&verdict),
                reason,
                usage,
                needs_more_stack: needs_more_stack == "true",
            },
            shows_stderr: shows_stderr == "true",
        })
    }
}

impl Built {
    pub fn save(&self, session: &Session) -> Result<()> {
        let Built { text, map, edition, stamp, conditions, case_count, warnings } = self;
        save(
            &session.file("built"),
            &[&map.0, edition, stamp, conditions, &case_count.to_string(), warnings, text],
        )
    }

    pub fn load(session: &Session) -> Result<Built> {
        let [map, edition, stamp, conditions, case_count, warnings, text] =
            load(&session.file("built"))?;
        let case_count: usize = case_count.parse().unwrap_or(usize::MAX);
        Ok(Built { text, map: SourceMap(map), edition, stamp, conditions, case_count, warnings })
    }
}
