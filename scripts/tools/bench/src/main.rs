//! `bench.sh`. Every figure is a ratio of medians from runs that take turns.

mod io;
mod measuring;
mod problems;
mod scripts;

use judge::base::arguments::Arguments;
use judge::base::console::say;
use judge::base::error::{Result, Status, SUCCESS};
use judge::base::staging::Scratch;
use judge::base::workspace::wrong_call;
use judge::build::toolchain;
use measuring::Bench;
use std::env::consts;
use std::path::Path;

const DEFAULT_ROUNDS: u64 = 15;
type Part = fn(&Bench) -> Result<()>;
const PARTS: [(&str, Part); 5] = [
    ("io", io::measure),
    ("problems", problems::measure),
    ("scripts", scripts::measure),
    ("compare", scripts::measure_comparing),
    ("edit", scripts::measure_editing),
];

fn main() -> std::process::ExitCode {
    judge::start(bench)
}

fn bench(mut arguments: Arguments) -> Result<Status> {
    let rounds = arguments.number("--rounds", 1..=9999)?.unwrap_or(DEFAULT_ROUNDS);
    let wanted = arguments.rest()?;
    if let Some(unknown) = wanted.iter().find(|name| !PARTS.iter().any(|part| part.0 == *name)) {
        return Err(wrong_call(&format!("there is no part {unknown}")));
    }
    let version =
        toolchain::default_version().and_then(|text| text.lines().next()).unwrap_or_default();
    say!("{version}, {} {}, medians of {rounds} rounds", consts::OS, consts::ARCH);
    for (_, measure) in
        PARTS.iter().filter(|part| wanted.is_empty() || wanted.iter().any(|name| name == part.0))
    {
        // Files in memory keep the disk out of the figures.
        let memory = Path::new("/dev/shm");
        let work = if memory.is_dir() { Scratch::within(memory) } else { Scratch::new() }?;
        measure(&Bench { work: &work, rounds })?;
    }
    Ok(SUCCESS)
}
