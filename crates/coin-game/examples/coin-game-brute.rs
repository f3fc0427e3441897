//! Follows the set of cells on which the coin can be after each move. If it can still be on the
//! board after as many moves as there are cells, it has been somewhere twice, and can go on for ever.

use std::collections::{BTreeMap, BTreeSet};

fn main() {
    let text: String = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut digits: BTreeMap<(i32, i32), i32> = BTreeMap::new();
    for (word, row) in text.split_whitespace().skip(2).zip(0..) {
        for (letter, column) in word.chars().zip(0..) {
            digits.extend(letter.to_digit(10).map(|digit| ((row, column), digit as i32)));
        }
    }
    let mut places: BTreeSet<(i32, i32)> = BTreeSet::from([(0, 0)]);
    for moves in 1..=digits.len() {
        let landings = places.iter().flat_map(|&(row, column)| {
            let d: i32 = digits[&(row, column)];
            [(row + d, column), (row - d, column), (row, column + d), (row, column - d)]
        });
        places = landings.filter(|place| digits.contains_key(place)).collect();
        if places.is_empty() {
            return println!("{moves}");
        }
    }
    println!("-1");
}
