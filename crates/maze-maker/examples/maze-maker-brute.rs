//! Grows the set of cells within k jumps, k by k, until it holds every open cell or stops growing.

use std::collections::BTreeSet;

fn main() {
    let text: String = std::io::read_to_string(std::io::stdin()).unwrap();
    let words: Vec<&str> = text.split_whitespace().collect();
    let (maze, rest) = words[1..].split_at(words[0].parse().unwrap());
    let numbers: Vec<i64> = rest.iter().map(|word| word.parse().unwrap()).collect();
    let kinds: usize = numbers[2] as usize;
    let mut open: BTreeSet<(i64, i64)> = BTreeSet::new();
    for (row, cells) in maze.iter().enumerate() {
        open.extend(cells.match_indices('.').map(|(column, _)| (row as i64, column as i64)));
    }
    let mut within: BTreeSet<(i64, i64)> = BTreeSet::from([(numbers[0], numbers[1])]);
    for jumps in 0..open.len() {
        if within == open {
            return println!("{jumps}");
        }
        for (row, column) in within.clone() {
            let ends = (0..kinds).map(|k| (row + numbers[3 + k], column + numbers[4 + kinds + k]));
            within.extend(ends.filter(|end| open.contains(end)));
        }
    }
    println!("-1");
}
