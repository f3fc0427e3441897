//! Called as `checker INPUT OUTPUT ANSWER`. Exit 0 accepts the output, 1 rejects it, 2 finds its
//! format wrong, and 3 blames the checker or the answer. The message goes to stderr.

use std::{env, fs, process};

const WRONG: i32 = 1;

fn main() {
    let read = |path: String| String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
    let texts: Vec<String> = env::args().skip(1).map(read).collect();
    if let Err(reason) = check(&texts[0], &texts[1], &texts[2]) {
        eprintln!("{reason}");
        process::exit(WRONG);
    }
}

/// Return an error for any output that is wrong. A panic counts as the checker's own fault.
fn check(_input: &str, _output: &str, _answer: &str) -> Result<(), String> {
    todo!("say whether the output is a right answer to the input")
}
