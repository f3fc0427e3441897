//! Reads all its input and writes as many bytes as its argument says, looking at none of them: the
//! part of each workload that belongs to the system, and that no library can save.

use std::io::{self, Read, Write};

const CHUNK: usize = 1 << 16;

fn main() -> io::Result<()> {
    let bytes: usize = std::env::args().nth(1).and_then(|bytes| bytes.parse().ok()).unwrap_or(0);
    let mut buffer: Vec<u8> = vec![0; CHUNK];
    while io::stdin().read(&mut buffer)? > 0 {}
    buffer.fill(b'\n');
    (0..bytes)
        .step_by(CHUNK)
        .try_for_each(|sent| io::stdout().write_all(&buffer[..CHUNK.min(bytes - sent)]))
}
