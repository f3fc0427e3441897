//! What a script asks for. Every field is a line of its own, so a path needs no quoting.
//!
//! ```text
//! run   STDIN JOB
//! talk  JOB JOB      a solution and its interactor; the first STDOUT receives the transcript
//! JOB = TIME_MS MEMORY_MB OUTPUT_MB STDOUT STDERR PROGRAM ARGUMENT... and an empty line
//! ```

use std::ffi::OsString;
use std::io::{self, BufRead};
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;
use std::time::Duration;

pub const MIB: u64 = 1 << 20;

pub enum Request {
    Run { job: Job, stdin: PathBuf },
    Talk { solution: Job, interactor: Job },
}

pub struct Job {
    pub cpu: Duration,
    pub memory_bytes: u64,
    pub output_bytes: u64,
    pub stdout: PathBuf,
    pub stderr: PathBuf,
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
}

impl Request {
    /// The next request, or `None` when the script has closed its end.
    pub fn read(input: &mut impl BufRead) -> io::Result<Option<Request>> {
        match field(input)?.to_str() {
            Some("") => Ok(None),
            Some("run") => {
                Ok(Some(Request::Run { stdin: field(input)?.into(), job: Job::read(input)? }))
            }
            Some("talk") => Ok(Some(Request::Talk {
                solution: Job::read(input)?,
                interactor: Job::read(input)?,
            })),
            _ => Err(io::Error::other("the runner got an unknown request")),
        }
    }
}

impl Job {
    fn read(input: &mut impl BufRead) -> io::Result<Job> {
        let mut job = Job {
            cpu: Duration::from_millis(number(input)?),
            memory_bytes: number(input)? * MIB,
            output_bytes: number(input)? * MIB,
            stdout: field(input)?.into(),
            stderr: field(input)?.into(),
            program: field(input)?.into(),
            arguments: Vec::new(),
        };
        loop {
            match field(input)? {
                end if end.is_empty() => return Ok(job),
                argument => job.arguments.push(argument),
            }
        }
    }

    /// Wide enough that a busy machine does not fail a program within its CPU time.
    pub fn deadline(&self) -> Duration {
        2 * self.cpu + Duration::from_secs(1)
    }
}

fn field(input: &mut impl BufRead) -> io::Result<OsString> {
    let mut line: Vec<u8> = Vec::new();
    input.read_until(b'\n', &mut line)?;
    line.pop();
    Ok(OsString::from_vec(line))
}

fn number(input: &mut impl BufRead) -> io::Result<u64> {
    let text = field(input)?;
    let parsed = text.to_str().and_then(|text| text.parse::<u32>().ok());
    parsed
        .map(u64::from)
        .ok_or_else(|| io::Error::other(format!("the runner got {text:?} for a limit")))
}
