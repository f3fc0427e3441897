//! How much memory a Linux program claims before it has even started.

use crate::base::files;
use std::path::Path;

/// Where a 64-bit file tells of its table of segments, and an entry of that table of its size.
const TABLE_AT: usize = 32;
const COUNT_AT: usize = 56;
const ENTRY_BYTES: usize = 56;
const MEMORY_SIZE_AT: usize = 40;
const LOADED: usize = 1;
const HEADER_BYTES: u64 = 4096;

/// The size of its code and static data. `None` for any other kind of file.
pub fn static_bytes(program: &Path) -> Option<u64> {
    let header = files::head(program, HEADER_BYTES);
    if !header.starts_with(b"\x7fELF") {
        return None;
    }
    let number = |at: usize, length: usize| {
        let bytes = header.get(at..)?.get(..length)?;
        Some(bytes.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte)))
    };
    let mut total = 0;
    for index in 0..number(COUNT_AT, 2)? {
        let entry = number(TABLE_AT, 8)? + index * ENTRY_BYTES;
        if number(entry, 4)? == LOADED {
            total += number(entry + MEMORY_SIZE_AT, 8)? as u64;
        }
    }
    Some(total)
}
