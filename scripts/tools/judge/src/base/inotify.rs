//! Linux's word of changed files. Elsewhere, making one fails.

use std::collections::HashMap;
use std::ffi::{c_int, OsStr};
use std::fs::File;
use std::io::{self, Read};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

/// An event is four such numbers, and a name of the length that the last gives.
const FIELD: usize = 4;
const HEADER: usize = 4 * FIELD;

pub struct Inotify {
    events: File,
    /// By the number that its events carry.
    folders: HashMap<c_int, PathBuf>,
}

impl Inotify {
    pub fn new() -> io::Result<Inotify> {
        Ok(Inotify { events: calls::open()?, folders: HashMap::new() })
    }

    /// Asks for word of the entries of `folder`, but not of those further down.
    pub fn add(&mut self, folder: &Path) -> io::Result<()> {
        self.folders.insert(calls::add(&self.events, folder)?, folder.into());
        Ok(())
    }

    /// What has been written, made, moved or removed since the last call. It never waits.
    pub fn take(&mut self) -> Vec<PathBuf> {
        let (mut bytes, mut paths) = (Vec::new(), Vec::new());
        let _always_ends_in_would_block = self.events.read_to_end(&mut bytes);
        let mut rest: &[u8] = &bytes;
        while let Some((header, after)) = rest.split_first_chunk::<HEADER>() {
            let field = |index: usize| {
                c_int::from_ne_bytes(
                    header[index * FIELD..][..FIELD].try_into().expect("it has four bytes"),
                )
            };
            let (padded, later) = after.split_at(field(3) as usize);
            let name =
                OsStr::from_bytes(padded.split(|&byte| byte == 0).next().unwrap_or_default());
            paths.extend(
                self.folders
                    .get(&field(0))
                    .filter(|_| !name.is_empty())
                    .map(|folder| folder.join(name)),
            );
            rest = later;
        }
        paths
    }
}

#[cfg(target_os = "linux")]
mod calls {
    use super::*;
    use std::ffi::{c_char, CString};
    use std::os::fd::{AsRawFd, FromRawFd};

    const NONBLOCK: c_int = 0o4000;
    const CLOEXEC: c_int = 0o2_000_000;
    const CLOSE_WRITE: u32 = 0x8;
    const MOVE: u32 = 0xc0;
    const CREATE: u32 = 0x100;
    const DELETE: u32 = 0x200;

    extern "C" {
        fn inotify_init1(flags: c_int) -> c_int;
        fn inotify_add_watch(events: c_int, path: *const c_char, mask: u32) -> c_int;
    }

    fn checked(result: c_int) -> io::Result<c_int> {
        (result >= 0).then_some(result).ok_or_else(io::Error::last_os_error)
    }

    pub fn open() -> io::Result<File> {
        // SAFETY: the call touches no memory, and nothing else owns the descriptor that it gives.
        unsafe {
            checked(inotify_init1(NONBLOCK | CLOEXEC)).map(|number| File::from_raw_fd(number))
        }
    }

    pub fn add(events: &File, folder: &Path) -> io::Result<c_int> {
        let path = CString::new(folder.as_os_str().as_bytes())?;
        // SAFETY: `path` is a live string that ends in a NUL.
        checked(unsafe {
            inotify_add_watch(
                events.as_raw_fd(),
                path.as_ptr(),
                CLOSE_WRITE | MOVE | CREATE | DELETE,
            )
        })
    }
}

#[cfg(not(target_os = "linux"))]
mod calls {
    use super::*;

    pub fn open() -> io::Result<File> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn add(_: &File, _: &Path) -> io::Result<c_int> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
