//! The verdicts, and the line that tells one.

use crate::base::files::MIB;
use crate::base::sys::Usage;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
}

const NAMES: [(Verdict, &str); 7] = [
    (Verdict::Accepted, "AC"),
    (Verdict::WrongAnswer, "WA"),
    (Verdict::TimeLimit, "TLE"),
    (Verdict::MemoryLimit, "MLE"),
    (Verdict::OutputLimit, "OLE"),
    (Verdict::RuntimeError, "RE"),
    (Verdict::CompileError, "CE"),
];

impl Verdict {
    pub fn name(self) -> &'static str {
        NAMES[self as usize].1
    }

    pub fn named(name: &str) -> Option<Verdict> {
        NAMES.iter().find(|entry| entry.1 == name).map(|entry| entry.0)
    }

    /// Its name, and for one of two letters a space.
    pub fn padded(self, in_colour: bool) -> String {
        const GREEN: u8 = 32;
        const RED: u8 = 31;
        let colour: u8 = if self == Verdict::Accepted { GREEN } else { RED };
        if in_colour {
            format!("\x1b[1;{colour}m{:<3}\x1b[0m", self.name())
        } else {
            format!("{:<3}", self.name())
        }
    }

    pub fn line(self, label: &str, usage: Usage, in_colour: bool) -> String {
        format!(
            "{} {label:<34} {:>5} ms {:>6.1} MiB",
            self.padded(in_colour),
            milliseconds(usage),
            mebibytes(usage)
        )
    }
}

pub fn milliseconds(usage: Usage) -> u64 {
    (usage.cpu.as_micros() as u64 + 500) / 1000
}

pub fn mebibytes(usage: Usage) -> f64 {
    usage.memory_bytes as f64 / MIB as f64
}
