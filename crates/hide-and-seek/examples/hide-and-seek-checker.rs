//! Accepts any path by the rules that has as few moves as the answer's.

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

fn numbers(text: &str) -> Result<Vec<u64>, String> {
    let number = |word: &str| match word.parse::<u32>() {
        Ok(number) => Ok(u64::from(number)),
        Err(_) => Err(format!("{word:?} is neither a count nor a position")),
    };
    text.split_whitespace().map(number).collect()
}

fn check(input: &str, output: &str, answer: &str) -> Result<(), String> {
    let (ends, output) = (numbers(input).unwrap(), numbers(output)?);
    let (&moves, path) = output.split_first().ok_or("the output is empty")?;
    if path.len() as u64 != moves + 1 {
        return Err(format!("{moves} moves need {} positions, found {}", moves + 1, path.len()));
    }
    if ends != [path[0], path[path.len() - 1]] {
        return Err(format!("the path must begin at {} and end at {}", ends[0], ends[1]));
    }
    for pair in path.windows(2) {
        if pair[0].abs_diff(pair[1]) != 1 && pair[1] != 2 * pair[0] {
            return Err(format!("no move leads from {} to {}", pair[0], pair[1]));
        }
    }
    let fewest = *numbers(answer)?.first().ok_or("there is no answer to compare with")?;
    assert!(moves >= fewest, "the answer has {fewest} moves, but {moves} are enough");
    if moves > fewest {
        return Err(format!("the path has {moves} moves, but {fewest} are enough"));
    }
    Ok(())
}
