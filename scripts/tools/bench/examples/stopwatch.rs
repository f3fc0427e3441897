//! Runs a command and prints its wall-clock time in microseconds, which POSIX sh cannot measure.

use std::process::{Command, Stdio};
use std::time::Instant;

fn main() {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let started = Instant::now();
    let output = Command::new(&words[0]).args(&words[1..]).stdout(Stdio::null()).output().unwrap();
    assert!(output.status.success(), "{words:?}: {}", String::from_utf8_lossy(&output.stderr));
    println!("{}", started.elapsed().as_micros());
}
