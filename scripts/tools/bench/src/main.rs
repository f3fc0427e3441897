//! `bench NAME [SCALE]` prints a large input; `bench NAME --answer` prints a problem's answer to it.
//!
//! A workload's answer is whatever `examples/with-std.rs` prints. A problem's follows from how its
//! input is built, so neither comes from the code that is measured.

mod problems;
mod workloads;

use std::io::{self, BufWriter, Write};
use std::{env, process};

fn main() -> io::Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let name: &str = arguments.first().map_or("", String::as_str);
    let option: &str = arguments.get(1).map_or("1", String::as_str);
    let mut out = BufWriter::new(io::stdout().lock());
    if let Some(case) = problems::worst_case(name) {
        let text: String = if option == "--answer" { case.answer } else { case.input };
        out.write_all(text.as_bytes())?;
    } else if let Ok(scale) = option.parse() {
        workloads::write(name, scale, &mut out)?;
    } else {
        eprintln!("usage: bench NAME [SCALE | --answer]");
        process::exit(2);
    }
    out.flush()
}
