//! Fixtures as editors save them. What can only be an editor's doing is undone. What a real test
//! might hold on purpose, such as CRLF, is kept, and pointed out when its case fails.

use crate::base::error::Result;
use crate::base::files::{self, About};
use crate::base::workspace::shown;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::iter;
use std::path::{Path, PathBuf};

/// DOS editors end a file with this byte.
const CTRL_Z: u8 = 0x1a;
/// Oddities are looked for in so many first bytes.
const INSPECTED: u64 = 1 << 16;

/// `file`, or a `copy` of it in UTF-8, without a byte order mark and a final Ctrl-Z.
pub fn cleaned(file: &Path, copy: &Path) -> Result<PathBuf> {
    let start: Vec<u8> = files::head(file, 3);
    let has_ctrl_z: bool = files::tail(file, 1) == [CTRL_Z];
    let rewritten: io::Result<()> = match start.as_slice() {
        [0xff, 0xfe, ..] => from_utf16(file, copy, u16::from_le_bytes),
        [0xfe, 0xff, ..] => from_utf16(file, copy, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf] => trimmed(file, copy, 3, has_ctrl_z.into()),
        _ if has_ctrl_z => trimmed(file, copy, 0, 1),
        _ => return Ok(file.into()),
    };
    match rewritten {
        // It only began like UTF-16.
        Err(error) if error.kind() == io::ErrorKind::InvalidData => Ok(file.into()),
        _ => rewritten.about(copy).map(|()| copy.into()),
    }
}

fn trimmed(file: &Path, copy: &Path, before: u64, after: u64) -> io::Result<()> {
    let mut source = File::open(file)?;
    source.seek(SeekFrom::Start(before))?;
    io::copy(&mut source.take(files::size(file) - before - after), &mut File::create(copy)?)
        .map(drop)
}

fn from_utf16(file: &Path, copy: &Path, unit: fn([u8; 2]) -> u16) -> io::Result<()> {
    if files::size(file) % 2 == 1 {
        return Err(io::ErrorKind::InvalidData.into());
    }
    let (mut source, mut out) =
        (BufReader::new(File::open(file)?), BufWriter::new(File::create(copy)?));
    let mut pair: [u8; 2] = [0; 2];
    let units = iter::from_fn(|| source.read_exact(&mut pair).ok().map(|()| unit(pair)));
    for letter in char::decode_utf16(units.skip(1)) {
        let letter: char = letter.map_err(|_| io::ErrorKind::InvalidData)?;
        if letter != char::from(CTRL_Z) {
            out.write_all(letter.encode_utf8(&mut [0; 4]).as_bytes())?;
        }
    }
    out.flush()
}

/// A note on what is odd about `contents`, the cleaned form of `file`. CRLF is odd if it `minds_crlf`.
pub fn oddity(file: &Path, contents: &Path, minds_crlf: bool) -> Option<String> {
    let bytes: Vec<u8> = files::head(contents, INSPECTED);
    let text = String::from_utf8_lossy(&bytes);
    let oddity: &str = if text.contains('\0') {
        "holds NUL bytes, so it may be UTF-16; save it as UTF-8"
    } else if std::str::from_utf8(&bytes).is_err_and(|error| error.error_len().is_some()) {
        "is not UTF-8; save it as that"
    } else if text.contains(['\u{a0}', '\u{2007}', '\u{202f}']) {
        "holds a no-break space, as text from a web page may; replace it with a space"
    } else if text.contains(['\u{200b}', '\u{feff}']) {
        "holds a character of no width; type it afresh"
    } else if text.contains(['\u{2212}', '\u{2013}']) {
        "holds a typeset minus or dash; replace it with -"
    } else if text.contains('\r') && !text.contains('\n') {
        "ends its lines with CR alone; save it with LF"
    } else if minds_crlf && text.contains("\r\n") {
        "ends its lines with CRLF; unless the judge's files do too, save it with LF"
    } else {
        return None;
    };
    Some(format!("note: {} {oddity}", shown(file)))
}
