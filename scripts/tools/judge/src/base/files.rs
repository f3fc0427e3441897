//! Reading and writing files, with errors that name them. A user's file is written whole or not
//! at all.

use super::error::{fail, Error, Result};
use super::sys;
use super::workspace::shown;
use std::fs::{self, DirBuilder, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::{env, process};

pub const MIB: u64 = 1 << 20;
const STAGING: &str = ".staging";

pub trait About<T> {
    /// Names `path` in the error.
    fn about(self, path: &Path) -> Result<T>;
}

impl<T> About<T> for io::Result<T> {
    fn about(self, path: &Path) -> Result<T> {
        self.map_err(|error| named(error, path))
    }
}

fn named(error: io::Error, path: &Path) -> Error {
    if sys::is_disk_full(&error) {
        full_disk(path.parent().unwrap_or(path))
    } else {
        Error::Broken(format!("{}: {error}", shown(path)))
    }
}

pub fn full_disk(folder: &Path) -> Error {
    let lasting: PathBuf =
        folder.iter().take_while(|part| !part.to_string_lossy().starts_with(STAGING)).collect();
    Error::Broken(format!("the disk that holds {} is full", shown(&lasting)))
}

/// Fails if `folder` cannot take so many more bytes. A full disk makes sound programs fail.
pub fn require_room(folder: &Path, bytes: u64) -> Result<()> {
    let probe: PathBuf = folder.join(unique_name(".probe"));
    let written: io::Result<()> = fs::write(&probe, vec![0; bytes as usize]);
    remove(&probe);
    written.about(&probe)
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).about(path)
}

pub fn read_text(path: &Path) -> Result<String> {
    fs::read_to_string(path).about(path)
}

/// For a file of our own.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    make_folder(path.parent().unwrap_or(path))?;
    fs::write(path, bytes).about(path)
}

pub fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).about(path)
}

/// 0 if there is no such file.
pub fn size(path: &Path) -> u64 {
    fs::metadata(path).map_or(0, |file| file.len())
}

/// Whether the name is in use, if only by a link that leads nowhere.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Up to `most` bytes from the start; none if the file cannot be read.
pub fn head(path: &Path, most: u64) -> Vec<u8> {
    part(path, 0, most).unwrap_or_default()
}

pub fn tail(path: &Path, most: u64) -> Vec<u8> {
    part(path, size(path).saturating_sub(most), most).unwrap_or_default()
}

fn part(path: &Path, start: u64, most: u64) -> io::Result<Vec<u8>> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    file.seek(SeekFrom::Start(start))?;
    file.take(most).read_to_end(&mut bytes).map(|_| bytes)
}

pub fn are_equal(a: &Path, b: &Path) -> bool {
    let exact = compare::Rules { spacing: compare::Spacing::Exact, ..Default::default() };
    let difference = || exact.first_difference(&mut File::open(a)?, &mut File::open(b)?);
    size(a) == size(b) && matches!(difference(), Ok(None))
}

/// The names in a folder that are not hidden, in order, with numbers in numeric order.
pub fn names_in(folder: &Path) -> Result<Vec<String>> {
    let mut names: Vec<String> = Vec::new();
    if folder.is_dir() {
        for entry in fs::read_dir(folder).about(folder)? {
            names.push(entry.about(folder)?.file_name().to_string_lossy().into());
        }
    }
    names.retain(|name| !name.starts_with('.'));
    names.sort_by_cached_key(|name| numeric_order(name));
    Ok(names)
}

/// A key by which `a-2` comes before `a-10`: each number stands behind its length.
pub fn numeric_order(name: &str) -> Vec<u8> {
    let mut key: Vec<u8> = Vec::new();
    for run in name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        let zeros: usize = run.iter().take_while(|&&byte| byte == b'0').count();
        if run[0].is_ascii_digit() {
            key.extend([b'0', (run.len() - zeros) as u8]);
        }
        key.extend(&run[zeros..]);
    }
    [&key, &b"\0"[..], name.as_bytes()].concat()
}

/// Removes a file or a folder of our own, if it is there.
pub fn remove(path: &Path) {
    let _absent_is_fine = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
}

fn unique_name(prefix: &str) -> String {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    format!("{prefix}-{}-{}", process::id(), COUNT.fetch_add(1, Ordering::Relaxed))
}

/// A folder that is removed when this is dropped.
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> Result<Scratch> {
        Scratch::make(&super::workspace::as_typed(env::temp_dir()), "judge")
    }

    /// A hidden one in `folder`, so that moving something from it to there is a rename.
    pub fn within(folder: &Path) -> Result<Scratch> {
        make_folder(folder)?;
        Scratch::make(folder, STAGING)
    }

    fn make(parent: &Path, prefix: &str) -> Result<Scratch> {
        const OWNER_ONLY: u32 = 0o700;
        loop {
            let path: PathBuf = parent.join(unique_name(prefix));
            match DirBuilder::new().mode(OWNER_ONLY).create(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                made => return made.about(&path).map(|()| Scratch(path)),
            }
        }
    }
}

impl std::ops::Deref for Scratch {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        remove(&self.0);
    }
}

/// What a file is to hold.
pub enum Contents {
    Bytes(Vec<u8>),
    CopyOf(PathBuf),
}

impl Contents {
    pub fn write_to(&self, path: &Path) -> Result<()> {
        make_folder(path.parent().unwrap_or(path))?;
        match self {
            Contents::Bytes(bytes) => fs::write(path, bytes).about(path),
            // Unlike `fs::copy`, this leaves the source's permissions behind.
            Contents::CopyOf(source) => {
                let mut source = File::open(source).about(source)?;
                io::copy(&mut source, &mut File::create(path).about(path)?).about(path).map(drop)
            }
        }
    }

    pub fn is_in(&self, path: &Path) -> bool {
        match self {
            Contents::Bytes(bytes) => {
                size(path) == bytes.len() as u64 && fs::read(path).is_ok_and(|held| held == *bytes)
            }
            Contents::CopyOf(source) => are_equal(source, path),
        }
    }
}

/// Adds files to `folder`: all of them or none, and never over one that is there.
pub fn add_all(folder: &Path, files: &[(String, Contents)]) -> Result<()> {
    let staging = Scratch::within(folder)?;
    for (name, contents) in files {
        super::stop::check()?;
        contents.write_to(&staging.join(name))?;
    }
    for (done, (name, _)) in files.iter().enumerate() {
        if let Err(error) = move_to_free_name(&staging.join(name), &folder.join(name)) {
            files[..done].iter().for_each(|(added, _)| remove(&folder.join(added)));
            return Err(error);
        }
    }
    Ok(())
}

fn move_to_free_name(from: &Path, to: &Path) -> Result<()> {
    make_folder(to.parent().unwrap_or(to))?;
    // Unlike a rename, a link fails if the name is taken. But not every disk has links.
    match fs::hard_link(from, to) {
        Ok(()) => Ok(()),
        Err(_) if is_taken(to) => {
            fail!("{} has appeared meanwhile, and is left as it is", shown(to))
        }
        Err(_) => fs::rename(from, to).about(to),
    }
}

/// Gives `path` new contents by one rename. A link to it and its permissions stay.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let path: PathBuf = path.canonicalize().unwrap_or(path.into());
    let staging = Scratch::within(path.parent().unwrap_or(&path))?;
    let draft: PathBuf = staging.join("draft");
    write(&draft, bytes)?;
    if let Ok(old) = fs::metadata(&path) {
        fs::set_permissions(&draft, old.permissions()).about(&path)?;
    }
    fs::rename(&draft, &path).about(&path)
}
