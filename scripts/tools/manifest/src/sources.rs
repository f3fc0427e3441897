//! The one way to read manifests and source files, which remembers what it has read.

use crate::error::{shown, Error, Result};
use crate::toml::{self, Value};
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};
use std::{fs, io};

/// In the order of their paths.
type Files = Vec<(PathBuf, io::Result<Vec<u8>>)>;

/// Each file as it was when it was first asked for. Clones share one record.
#[derive(Clone, Default)]
pub struct Sources {
    files: Arc<Mutex<Files>>,
}

impl Sources {
    /// Opens a file only the first time. Later calls give the same bytes, or the same error.
    pub fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut files = self.files();
        let path = path::absolute(path)?;
        let at = files.binary_search_by(|(known, _)| known.cmp(&path)).unwrap_or_else(|at| {
            let read = fs::read(&path);
            files.insert(at, (path, read));
            at
        });
        match &files[at].1 {
            Ok(bytes) => Ok(bytes.clone()),
            Err(error) => Err(io::Error::new(error.kind(), error.to_string())),
        }
    }

    /// From now on `path` reads as `bytes`. So a variant of a crate is built without touching it.
    pub fn assume(&self, path: &Path, bytes: Vec<u8>) -> io::Result<()> {
        let mut files = self.files();
        let path = path::absolute(path)?;
        match files.binary_search_by(|(known, _)| known.cmp(&path)) {
            Ok(at) => files[at].1 = Ok(bytes),
            Err(at) => files.insert(at, (path, Ok(bytes))),
        }
        Ok(())
    }

    /// Records the file too, present or absent. One that may not be read still counts as a file,
    /// so that reading it gives the real cause.
    pub fn is_file(&self, path: &Path) -> bool {
        match self.read(path) {
            Ok(_) => true,
            Err(error) => error.kind() == io::ErrorKind::PermissionDenied,
        }
    }

    /// A TOML file, or an error that names it.
    pub fn read_toml(&self, path: &Path) -> Result<Value> {
        let broken = |rest: String| Error::Broken(format!("{}:{rest}", shown(path)));
        let bytes = self.read(path).map_err(|error| broken(format!(" {error}")))?;
        match String::from_utf8(bytes) {
            Ok(text) if !text.contains('\0') => {
                toml::parse(&text).map_err(|(line, reason)| broken(format!("{line}: {reason}")))
            }
            _ => Err(broken(" it is in another encoding, such as UTF-16; save it as UTF-8".into())),
        }
    }

    /// Every file that was asked for, in the order of their paths, with `None` for one that could
    /// not be read. Paths are absolute, and symbolic links in them are not resolved.
    pub fn seen(&self) -> Vec<(PathBuf, Option<Vec<u8>>)> {
        let files = self.files();
        files.iter().map(|(path, read)| (path.clone(), read.as_ref().ok().cloned())).collect()
    }

    fn files(&self) -> MutexGuard<'_, Files> {
        self.files.lock().expect("nothing panics while it holds the record")
    }
}
