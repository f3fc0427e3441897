//! One run of `check.sh`, as the calls that it makes share it through its work folder.

use super::options::Options;
use crate::base::arguments::Arguments;
use crate::base::error::{fail, Result};
use crate::base::{console, files, stop, sys, workspace};
use std::path::{Path, PathBuf};

pub struct Session {
    pub work: PathBuf,
    pub options: Options,
    pub in_colour: bool,
}

/// Stores texts, none of which holds a NUL but the last.
pub fn save(path: &Path, fields: &[&str]) -> Result<()> {
    files::write(path, fields.join("\0"))
}

pub fn load<const N: usize>(path: &Path) -> Result<[String; N]> {
    let fields: Vec<String> = files::read_text(path)?.splitn(N, '\0').map(String::from).collect();
    fields.try_into().or_else(|_| fail!("{} is cut short", path.display()))
}

impl Session {
    /// `call` is the script's process id, its path and its arguments. Only here is stdout the user's.
    pub fn create(work: &Path, call: &[String]) -> Result<Session> {
        let colour: String = console::stdout_wants_colour().to_string();
        let ended: String = call.iter().map(|word| format!("{word}\0")).collect();
        save(&work.join("call"), &[&colour, &ended])?;
        let session = Session::open(work)?;
        session.options.require_compiler().map(|()| session)
    }

    pub fn open(work: &Path) -> Result<Session> {
        let work: PathBuf = std::path::absolute(work).unwrap_or(work.into());
        let [colour, pid, script, arguments] = load(&work.join("call"))?;
        workspace::enter(Path::new(&script))?;
        // The script cannot signal what runs in its pipelines, so it leaves this file instead.
        let (stop_file, pid): (PathBuf, u32) = (work.join("stop"), pid.parse().unwrap_or(1));
        stop::guard(move || stop_file.exists() || !sys::is_alive(pid));
        let options = Options::parse(Arguments(
            arguments.split_terminator('\0').map(String::from).collect(),
        ))?;
        Ok(Session { work, options, in_colour: colour == "true" })
    }

    /// A file about the problem that is being judged.
    pub fn file(&self, name: &str) -> PathBuf {
        self.work.join("problem").join(name)
    }

    /// The folder for the run of a case.
    pub fn run_folder(&self, index: usize) -> PathBuf {
        self.file(&index.to_string())
    }
}
