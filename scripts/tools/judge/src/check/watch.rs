//! `check.sh --watch`: starts a plain `check.sh` after every save, and stops the one before.

use super::changes::Changes;
use super::session::Session;
use crate::base::console::{self, say};
use crate::base::error::{Result, Status};
use crate::base::files::{self, About};
use crate::base::inotify::Inotify;
use crate::base::workspace::{as_typed, in_root, in_target, script};
use crate::base::{stop, sys};
use crate::problem::{crate_of, find, site, Problem};
use std::fs;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, SystemTime};

/// One save can be several changes, so a check starts only after this long without any.
const QUIET: Duration = Duration::from_millis(30);

/// A `check.sh` that is stopped, and waited for, when this is dropped. It shares our process group,
/// so that it may write to the terminal.
struct Check(Child);

impl Drop for Check {
    fn drop(&mut self) {
        if matches!(self.0.try_wait(), Ok(None)) {
            sys::signal_process(self.0.id(), sys::SIGTERM);
        }
        let _its_verdicts_are_printed = self.0.wait();
    }
}

/// Watches until it is stopped. `chosen` are the problems that were named or are in the contest.
pub fn watch(session: &Session, chosen: &[String]) -> Result<Status> {
    let mut changes = Changes::new(Inotify::new().ok());
    for top in ["crates", "io-fixtures"].map(in_root) {
        files::make_folder(&top)?;
        changes.watch(&top);
    }
    // Of a contest, or of the whole workspace, the user works on one problem at a time.
    let follows_saves: bool = session.options.problems.is_empty();
    let mut current: Vec<String> =
        if follows_saves { saved_last(chosen)?.into_iter().collect() } else { chosen.into() };
    let (mut due, mut check): (Vec<String>, Option<Check>) = (current.clone(), None);
    let mut shared_saved = shared_files_saved();
    say!("watching for saves; Ctrl-C stops");
    loop {
        stop::check()?;
        let mut changed: Vec<PathBuf> = changes.take();
        changed.retain(|path| !path.starts_with(in_target("")));
        let is_eligible =
            |name: &String| find::is_problem(name) && (chosen.is_empty() || chosen.contains(name));
        let saved: Option<String> =
            changed.iter().rev().filter_map(|path| find::holder_of(path)).find(is_eligible);
        let is_touched = |name: &String| {
            !changed.is_empty()
                && sources_of(name)
                    .iter()
                    .any(|folder| changed.iter().any(|path| path.starts_with(folder)))
        };
        if let Some(name) = saved.filter(|_| follows_saves && !current.iter().any(is_touched)) {
            current = vec![name];
            due = current.clone();
        } else if current.iter().any(is_touched) || shared_saved != shared_files_saved() {
            shared_saved = shared_files_saved();
            due = current.clone();
        } else if !due.is_empty() {
            drop(check.take());
            check = Some(start(session, &due)?);
            due.drain(..)
                .flat_map(|name| sources_of(&name))
                .for_each(|folder| changes.watch(&folder));
        }
        thread::sleep(QUIET);
    }
}

/// The folders whose files decide a problem's verdicts: its own, and those of its libraries.
fn sources_of(name: &str) -> Vec<PathBuf> {
    let own: Vec<PathBuf> =
        Problem::load(name).map_or_else(|_| vec![crate_of(name)], |problem| problem.folders());
    let sources = manifest::Sources::default();
    let _ = manifest::Package::read(&crate_of(name), &sources)
        .and_then(|package| bundler::bundle(&package, None, false));
    let seen = sources.seen().into_iter().map(|(file, _)| file);
    let manifests =
        seen.filter(|file| file.ends_with("Cargo.toml") && file.with_file_name("src").is_dir());
    own.into_iter().chain(manifests.filter_map(|file| file.parent()?.canonicalize().ok())).collect()
}

/// The times of the files that bear on every problem.
fn shared_files_saved() -> [Option<SystemTime>; 2] {
    ["Cargo.toml", site::FILE].map(|file| modified(in_root(file)))
}

fn modified(file: PathBuf) -> Option<SystemTime> {
    fs::metadata(file).and_then(|file| file.modified()).ok()
}

fn saved_last(chosen: &[String]) -> Result<Option<String>> {
    let candidates: Vec<String> = if chosen.is_empty() { find::all()? } else { chosen.into() };
    let saved = |name: &String| modified(crate_of(name).join("src/main.rs"));
    Ok(candidates.into_iter().max_by_key(saved))
}

fn start(session: &Session, problems: &[String]) -> Result<Check> {
    let options = &session.options;
    console::end_progress();
    say!("\n== {}", problems.join(" "));
    let mut check = Command::new("sh");
    check.arg(script()).current_dir(as_typed("")).stdin(Stdio::null());
    check.args(problems).args(options.way_of_building(options.is_debug));
    check.args(options.jobs.iter().flat_map(|jobs| ["--jobs".into(), jobs.to_string()]));
    check.args(options.case.iter().flat_map(|case| ["--case", case]));
    check.args((options.copies && problems.len() == 1).then_some("--copy"));
    check.spawn().about(script()).map(Check)
}
