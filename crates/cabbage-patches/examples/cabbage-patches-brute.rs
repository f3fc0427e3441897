//! Gives each cabbage a label of its own, and joins the labels of every two that touch.

use std::collections::BTreeSet;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    for _ in 0..next() {
        let (_width, _height, count) = (next(), next(), next());
        let cells: Vec<(usize, usize)> = (0..count).map(|_| (next(), next())).collect();
        let mut labels: Vec<usize> = (0..count).collect();
        for (first, a) in cells.iter().enumerate() {
            for (second, b) in cells.iter().enumerate() {
                if a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1 {
                    let (old, new) = (labels[first], labels[second]);
                    for label in labels.iter_mut().filter(|label| **label == old) {
                        *label = new;
                    }
                }
            }
        }
        println!("{}", BTreeSet::from_iter(labels).len());
    }
}
