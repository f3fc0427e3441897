//! One run of one program, through a supervisor.

use super::bounds::{Bounds, UNLIMITED};
use super::ending::{Ending, SIGSEGV, SIGXFSZ};
use super::{elf, supervisor};
use crate::base::error::{fail, Result};
use crate::base::files::{self, create, About, MIB};
use crate::base::signals::{self, Tracked};
use crate::base::sys::{self, Usage};
use crate::build::program::Program;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{self, Command, Stdio};
use std::{env, io};

/// What stands in for an input that there is not.
pub const NOTHING: &str = "/dev/null";
/// Rust's runtime has its say within so many last bytes of stderr.
const LAST_WORDS: u64 = 1000;
const SIGXCPU: i32 = 24;
/// No program sends these to itself.
const FROM_OUTSIDE: [i32; 5] = [SIGXCPU, sys::SIGKILL, sys::SIGTERM, sys::SIGINT, sys::SIGHUP];
/// The status of a program whose libraries do not fit in its address space.
const UNLOADABLE: i32 = 127;
/// About what those libraries need.
const LIBRARY_BYTES: u64 = 8 * MIB;

#[derive(Clone)]
pub struct Job<'a> {
    pub program: &'a Program,
    pub arguments: Vec<OsString>,
    pub bounds: Bounds,
    /// Where its files go, as `ROLE.out` and `ROLE.err`.
    pub folder: &'a Path,
}

impl<'a> Job<'a> {
    pub fn new(program: &'a Program, bounds: Bounds, folder: &'a Path) -> Job<'a> {
        Job { program, arguments: Vec::new(), bounds, folder }
    }

    pub fn with(mut self, arguments: &[impl AsRef<OsStr>]) -> Job<'a> {
        self.arguments.extend(arguments.iter().map(OsString::from));
        self
    }

    pub fn stdout(&self) -> PathBuf {
        self.file("out")
    }

    pub fn stderr(&self) -> PathBuf {
        self.file("err")
    }

    fn file(&self, kind: &str) -> PathBuf {
        self.folder.join(format!("{}.{kind}", self.program.role))
    }

    /// Makes the folder that it runs in, apart from our own files.
    pub fn working_folder(&self) -> Result<PathBuf> {
        let folder = self.folder.join("cwd");
        files::make_folder(&folder).map(|()| folder)
    }

    /// Runs it from the file `input` to its `stdout` and `stderr`.
    pub fn run(&self, input: &Path) -> Result<(Ending, Usage)> {
        let streams =
            [File::open(input).about(input)?, create(&self.stdout())?, create(&self.stderr())?];
        self.wait(self.start(streams.map(Stdio::from))?, 0)
    }

    /// Starts its supervisor. Terminating that ends the program as `Asleep`.
    pub fn start(&self, [stdin, stdout, stderr]: [Stdio; 3]) -> Result<Tracked> {
        signals::check()?;
        let tool = env::current_exe().about(Path::new("the running tool"))?;
        let _absent_is_fine = fs::remove_file(self.file("ending"));
        let mut command = Command::new(&tool);
        command.arg(supervisor::FLAG).arg(self.file("ending")).arg(self.working_folder()?);
        command.args([process::id().to_string(), self.bounds.to_text()]);
        command.args(&self.program.command).args(&self.arguments);
        // No judge gives threads more stack, and a backtrace would push a panic out of sight.
        command.env_remove("RUST_MIN_STACK").env("RUST_BACKTRACE", "0");
        command.envs(self.program.variables.clone());
        Tracked::spawn(command.stdin(stdin).stdout(stdout).stderr(stderr)).about(&tool)
    }

    /// What its supervisor has recorded, once the program has ended.
    pub fn recorded(&self) -> Option<(Ending, Usage)> {
        supervisor::parse_record(&fs::read_to_string(self.file("ending")).ok()?)
    }

    /// `piped_bytes` is what it wrote, if its stdout was no file.
    pub fn wait(&self, mut supervisor: Tracked, piped_bytes: u64) -> Result<(Ending, Usage)> {
        let status = supervisor.child.wait().about(self.folder)?;
        signals::check()?;
        let role = self.program.role;
        let Some((ending, usage)) = self.recorded() else {
            let error = io::Error::from_raw_os_error(status.code().unwrap_or_default());
            match status.code() {
                _ if sys::is_disk_full(&error) => return Err(files::full_disk(self.folder)),
                Some(1..) => fail!("the {role} could not be run: {error}"),
                _ => fail!("the {role} could not be run: its supervisor was killed"),
            }
        };
        let ending = if piped_bytes.max(files::size(&self.stdout())) > self.bounds.stdout_bytes {
            Ending::TooMuchStdout
        } else if supervisor.was_terminated && ending == Ending::Signalled(sys::SIGTERM) {
            Ending::Asleep
        } else {
            self.first_cause(ending, usage)?
        };
        Ok((ending, usage))
    }

    /// Running into one limit often breaks another on the way, so the order matters. What the
    /// machine did to the program is an error, and no ending of its own.
    fn first_cause(&self, ending: Ending, usage: Usage) -> Result<Ending> {
        let (bounds, role) = (&self.bounds, self.program.role);
        let last_words = match ending {
            Ending::Signalled(_) => files::tail(&self.stderr(), LAST_WORDS),
            _ => Vec::new(),
        };
        let last_words = String::from_utf8_lossy(&last_words);
        let has_overflowed = last_words.contains("has overflowed its stack");
        Ok(match ending {
            _ if files::size(&self.stderr()) > bounds.stderr_bytes => Ending::TooMuchStderr,
            Ending::Signalled(SIGXFSZ) if sys::most_file_bytes() <= bounds.stdout_bytes => {
                fail!("the {role} wrote a larger file than this system allows (ulimit -Hf)")
            }
            Ending::Signalled(SIGXFSZ) => Ending::TooMuchStdout,
            Ending::TooManyProcesses => ending,
            _ if has_overflowed && last_words.contains("thread 'main'") => Ending::StackOverflow,
            _ if has_overflowed => Ending::ThreadStackOverflow,
            _ if usage.memory_bytes > bounds.memory_bytes => Ending::TooMuchMemory,
            _ if usage.cpu > bounds.cpu() => Ending::TooMuchCpu,
            Ending::Signalled(SIGSEGV) | Ending::Exited(UNLOADABLE) if self.cannot_be_loaded() => {
                Ending::MemoryRefused
            }
            Ending::Signalled(signal) if FROM_OUTSIDE.contains(&signal) => fail!(
                "the {role} was killed from outside, by signal {signal}; the machine may be out \
                 of memory"
            ),
            _ => match refused_bytes(&last_words) {
                None => ending,
                Some(bytes) if self.could_have_given(bytes.saturating_add(usage.memory_bytes)) => {
                    fail!("the machine refused the {role} memory that its limit allows")
                }
                Some(_) => Ending::MemoryRefused,
            },
        })
    }

    fn cannot_be_loaded(&self) -> bool {
        let bytes = elf::static_bytes(Path::new(&self.program.command[0])).unwrap_or(0);
        bytes + LIBRARY_BYTES > self.bounds.reservable_bytes()
    }

    fn could_have_given(&self, bytes: u64) -> bool {
        self.bounds.reservable_bytes() == UNLIMITED && bytes <= self.bounds.memory_bytes
    }
}

/// The size of the allocation that Rust's runtime says has failed.
fn refused_bytes(last_words: &str) -> Option<u64> {
    last_words.rsplit_once("memory allocation of ")?.1.split(' ').next()?.parse().ok()
}
