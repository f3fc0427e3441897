//! A checksum that is the same on every machine and in every release, since fixtures store it.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

/// The constants of FNV-1a in 64 bits.
const BASIS: u64 = 0xcbf2_9ce4_8422_2325;
const PRIME: u64 = 0x0000_0100_0000_01b3;

fn extended(sum: u64, bytes: &[u8]) -> u64 {
    bytes.iter().fold(sum, |sum, &byte| (sum ^ u64::from(byte)).wrapping_mul(PRIME))
}

pub fn checksum(bytes: &[u8]) -> String {
    format!("{:016x}", extended(BASIS, bytes))
}

pub fn checksum_of_file(path: &Path) -> io::Result<String> {
    let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
    let mut sum: u64 = BASIS;
    loop {
        let bytes: &[u8] = file.fill_buf()?;
        if bytes.is_empty() {
            return Ok(format!("{sum:016x}"));
        }
        sum = extended(sum, bytes);
        let length: usize = bytes.len();
        file.consume(length);
    }
}
