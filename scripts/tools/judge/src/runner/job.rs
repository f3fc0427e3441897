//! One run of one program, through a supervisor.

use super::supervise::{Ending, Orders};
use crate::base::error::{fail, Result};
use crate::base::files::{self, About, MIB};
use crate::base::stop::{self, Tracked};
use crate::base::sys;
use crate::build::Program;
use crate::problem::settings::Limits;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{self, Command, Stdio};
use std::time::Duration;

/// What stands in for an input or an answer that there is not.
pub const NOTHING: &str = "/dev/null";

#[derive(Clone)]
pub struct Job<'a> {
    pub program: &'a Program,
    pub arguments: Vec<OsString>,
    pub limits: Limits,
    pub stack_bytes: u64,
    pub address_space_bytes: Option<u64>,
    pub forbids_threads: bool,
    /// Where it runs, and where its files go.
    pub folder: &'a Path,
}

pub struct Report {
    pub ending: Ending,
    pub stdout_bytes: u64,
}

/// A file of the program in `role`. It is hidden, so that it cannot meet one of the program's own.
pub fn file_of(folder: &Path, role: &str, kind: &str) -> PathBuf {
    folder.join(format!(".{role}.{kind}"))
}

impl<'a> Job<'a> {
    pub fn new(program: &'a Program, limits: Limits, folder: &'a Path) -> Job<'a> {
        let stack_bytes: u64 = (limits.memory_mb * MIB).min(sys::most_stack_bytes());
        Job {
            program,
            arguments: Vec::new(),
            limits,
            stack_bytes,
            address_space_bytes: None,
            forbids_threads: false,
            folder,
        }
    }

    pub fn with(mut self, arguments: &[impl AsRef<std::ffi::OsStr>]) -> Job<'a> {
        self.arguments.extend(arguments.iter().map(OsString::from));
        self
    }

    pub fn stdout(&self) -> PathBuf {
        file_of(self.folder, self.program.role, "out")
    }

    pub fn stderr(&self) -> PathBuf {
        file_of(self.folder, self.program.role, "err")
    }

    fn report_file(&self) -> PathBuf {
        file_of(self.folder, self.program.role, "ending")
    }

    /// Wide enough that a busy machine does not fail a program within its CPU time.
    pub fn deadline(&self) -> Duration {
        Duration::from_millis(2 * self.limits.time_ms) + Duration::from_secs(1)
    }

    /// Runs it from the file `input` to its `stdout` and `stderr`.
    pub fn run(&self, input: &Path) -> Result<Report> {
        let streams: [File; 3] =
            [File::open(input).about(input)?, create(&self.stdout())?, create(&self.stderr())?];
        let ending: Ending =
            self.wait(self.start(streams.map(Stdio::from), Some(self.deadline()))?)?;
        Ok(Report { ending, stdout_bytes: files::size(&self.stdout()) })
    }

    /// Starts its supervisor. Terminating that is as if the deadline had passed.
    pub fn start(
        &self,
        [stdin, stdout, stderr]: [Stdio; 3],
        deadline: Option<Duration>,
    ) -> Result<Tracked> {
        stop::check()?;
        let orders = Orders {
            parent: process::id().into(),
            cpu_ms: self.limits.time_ms,
            deadline_ms: deadline.map_or(u64::MAX, |time| time.as_millis() as u64),
            memory_bytes: self.limits.memory_mb * MIB,
            stack_bytes: self.stack_bytes,
            address_bytes: self.address_space_bytes.unwrap_or(0),
            no_threads: self.forbids_threads.into(),
            output_bytes: self.limits.output_mb * MIB,
        };
        let judge: PathBuf = std::env::current_exe().about(Path::new("the judge"))?;
        let _absent_is_fine = fs::remove_file(self.report_file());
        let mut command = Command::new(&judge);
        command.arg("supervise").arg(self.report_file()).arg(orders.to_text());
        command.args(&self.program.command).args(&self.arguments).current_dir(self.folder);
        command.envs(self.program.variables.clone());
        Tracked::spawn(command.stdin(stdin).stdout(stdout).stderr(stderr)).about(&judge)
    }

    pub fn has_ended_well(&self) -> bool {
        let ending =
            fs::read_to_string(self.report_file()).ok().and_then(|said| Ending::parse(&said));
        ending.is_some_and(|ending| ending.status.success())
    }

    pub fn wait(&self, mut supervisor: Tracked) -> Result<Ending> {
        supervisor.0.wait().about(self.folder)?;
        stop::check()?;
        let said: String = fs::read_to_string(self.report_file()).unwrap_or_default();
        let Some(ending) = Ending::parse(&said) else {
            files::require_room(self.folder, MIB)?;
            let cause: &str = if said.is_empty() { "its supervisor was killed" } else { &said };
            fail!("the {} could not be run: {cause}", self.program.role);
        };
        Ok(ending)
    }
}

/// A new, empty file. Truncating the old one would make ext4 write it to disk on every close.
pub fn create(path: &Path) -> Result<File> {
    let _absent_is_fine = fs::remove_file(path);
    File::create(path).about(path)
}
