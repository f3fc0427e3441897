//! `bench NAME [SCALE]` prints a large input. Its answer is whatever `examples/with-std.rs` prints.

mod workloads;

use std::env;
use std::io::{self, BufWriter, Write};

fn main() -> io::Result<()> {
    let name: String = env::args().nth(1).unwrap_or_default();
    let scale: usize = env::args().nth(2).and_then(|scale| scale.parse().ok()).unwrap_or(1);
    let mut out = BufWriter::new(io::stdout().lock());
    workloads::write(&name, scale, &mut out)?;
    out.flush()
}
