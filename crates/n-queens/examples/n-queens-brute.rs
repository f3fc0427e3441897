//! Tries every column in every row, and compares the new queen with each one above it.

fn count_ways(size: usize, queens: &mut Vec<usize>) -> u64 {
    let row = queens.len();
    if row == size {
        return 1;
    }
    let mut ways = 0;
    for column in 0..size {
        let attacks = |above: usize| [0, row - above].contains(&queens[above].abs_diff(column));
        if !(0..row).any(attacks) {
            queens.push(column);
            ways += count_ways(size, queens);
            queens.pop();
        }
    }
    ways
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", count_ways(text.trim().parse().unwrap(), &mut Vec::new()));
}
