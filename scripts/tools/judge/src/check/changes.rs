//! Noticing saved files below some folders: by the system's word where it gives that, and else by
//! looking at them all in turn.

use crate::base::inotify::Inotify;
use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

/// Between two looks at every file, it rests so many times as long as one took.
const REST: u32 = 50;
const LEAST_REST: Duration = Duration::from_millis(100);

/// Each file's time and size.
type Snapshot = BTreeMap<PathBuf, (Option<SystemTime>, u64)>;

pub struct Changes {
    roots: Vec<PathBuf>,
    /// `None` if the system has none, or has run out of watches.
    inotify: Option<Inotify>,
    snapshot: Snapshot,
    next_look: Instant,
}

impl Changes {
    pub fn new(inotify: Option<Inotify>) -> Changes {
        Changes { roots: Vec::new(), inotify, snapshot: Snapshot::new(), next_look: Instant::now() }
    }

    pub fn watch(&mut self, folder: &Path) {
        if !self.roots.iter().any(|root| folder.starts_with(root)) {
            self.roots.push(folder.into());
            self.subscribe(folder);
            if self.inotify.is_none() {
                self.snapshot = self.look();
            }
        }
    }

    /// The files and folders that have changed since the last call. It never waits.
    pub fn take(&mut self) -> Vec<PathBuf> {
        let Some(inotify) = &mut self.inotify else {
            return self.take_by_looking();
        };
        let mut changed: Vec<PathBuf> = inotify.take();
        changed.retain(|path| !is_ignored(path));
        changed.iter().filter(|path| path.is_dir()).for_each(|folder| self.subscribe(folder));
        changed
    }

    fn subscribe(&mut self, folder: &Path) {
        walk(folder, &mut |path, is_folder| {
            let fails = |inotify: &mut Inotify| {
                inotify.add(path).is_err_and(|error| error.kind() != ErrorKind::NotFound)
            };
            self.inotify.take_if(|inotify| is_folder && fails(inotify));
        });
    }

    fn take_by_looking(&mut self) -> Vec<PathBuf> {
        let started = Instant::now();
        if started < self.next_look {
            return Vec::new();
        }
        let now: Snapshot = self.look();
        let before: Snapshot = std::mem::replace(&mut self.snapshot, now);
        let differing = before
            .keys()
            .chain(self.snapshot.keys())
            .filter(|path| before.get(*path) != self.snapshot.get(*path));
        // An empty snapshot means that the watches have just run out, not that every file is new.
        let changed: Vec<PathBuf> = differing.filter(|_| !before.is_empty()).cloned().collect();
        self.next_look = Instant::now() + LEAST_REST.max(REST * started.elapsed());
        changed
    }

    fn look(&self) -> Snapshot {
        let mut snapshot = Snapshot::new();
        for root in &self.roots {
            walk(root, &mut |path, is_folder| {
                let file = fs::metadata(path).ok().filter(|_| !is_folder);
                snapshot.extend(file.map(|file| (path.into(), (file.modified().ok(), file.len()))));
            });
        }
        snapshot
    }
}

/// Visits `folder` and all below it, and tells of each whether it is a folder.
fn walk(folder: &Path, visit: &mut dyn FnMut(&Path, bool)) {
    visit(folder, true);
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        match entry.file_type() {
            _ if is_ignored(&entry.path()) => {}
            Ok(kind) if kind.is_dir() => walk(&entry.path(), visit),
            _ => visit(&entry.path(), false),
        }
    }
}

/// What editors and builds leave lying about. Vim tries out the name `4913` before it saves.
fn is_ignored(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_draft: bool = name.starts_with(['.', '#'])
        || ["~", ".swp", ".tmp", ".bak"].iter().any(|end| name.ends_with(end));
    is_draft
        || ["4913", "Cargo.lock", "__pycache__"].contains(&&*name)
        || path.join("CACHEDIR.TAG").exists()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ways_notice_a_save_by_renaming_and_not_its_draft() {
        for inotify in [Inotify::new().ok(), None] {
            let root = crate::base::files::Scratch::within(&std::env::temp_dir()).unwrap();
            let (file, draft) = (root.join("src/main.rs"), root.join("src/.main.rs.swp"));
            crate::base::files::write(&file, "old").unwrap();
            let mut changes = Changes::new(inotify);
            changes.watch(&root);
            fs::write(&draft, "newer").and_then(|()| fs::rename(&draft, &file)).unwrap();
            let mut changed = changes.take();
            changed.dedup();
            assert_eq!((changed, changes.take()), (vec![file], vec![]));
        }
    }
}
