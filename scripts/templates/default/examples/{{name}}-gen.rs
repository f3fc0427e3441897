//! Prints one valid input, small enough for the brute force. Take all randomness from `draw`, so
//! that a failure can be shrunk: `size` for counts, and `int`, `choice`, `list` and `shuffle`.

fn main() {
    draw::run(|draw| {
        let count: usize = draw.size(1..=10);
        let values: Vec<i64> = draw.list(count, |draw| draw.int(-100..=100));
        println!("{count}");
        println!("{}", draw::joined(values));
    });
}
