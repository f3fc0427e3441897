//! Answers guesses at the secret in the file that its first argument names.

use std::cmp::Ordering;
use std::io::{self, BufRead};
use std::process::ExitCode;
use std::{env, fs};

const MAX_GUESSES: usize = 10;
/// testlib's exit statuses.
const WRONG: u8 = 1;
const MALFORMED: u8 = 2;
const BAD_FIXTURE: u8 = 3;

fn main() -> ExitCode {
    let Err((status, message)) = play() else {
        return ExitCode::SUCCESS;
    };
    eprintln!("{message}");
    ExitCode::from(status)
}

fn in_range(text: &str) -> Option<u32> {
    text.trim().parse().ok().filter(|number| (1..=1000).contains(number))
}

fn play() -> Result<(), (u8, String)> {
    let fixture: Option<String> = env::args().nth(1).and_then(|path| fs::read_to_string(path).ok());
    let secret: Option<u32> =
        fixture.and_then(|text| in_range(text.trim_start_matches('\u{feff}')));
    let secret: u32 =
        secret.ok_or((BAD_FIXTURE, "the input is not a number in 1..=1000".into()))?;
    let mut lines = io::stdin().lock().lines().map(Result::unwrap_or_default);
    for _ in 0..MAX_GUESSES {
        let line: String = lines.next().ok_or((WRONG, "it ended before guessing right".into()))?;
        let guess: u32 =
            in_range(&line).ok_or((MALFORMED, format!("{line:?} is not in 1..=1000")))?;
        // std flushes standard output at the end of each line.
        match secret.cmp(&guess) {
            Ordering::Less => println!("lower"),
            Ordering::Greater => println!("higher"),
            Ordering::Equal => {
                println!("correct");
                let extra: Option<String> = lines.find(|line| !line.trim().is_empty());
                return extra.map_or(Ok(()), |_| Err((WRONG, "it went on after `correct`".into())));
            }
        }
    }
    Err((WRONG, format!("{MAX_GUESSES} guesses did not find {secret}")))
}
