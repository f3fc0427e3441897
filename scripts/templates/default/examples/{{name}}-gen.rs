//! Prints one valid input. Take all randomness from `draw`, so that a failure can be shrunk: `size`
//! for counts, and `int`, `choice`, `list` and `shuffle`.

fn main() {
    draw::run(|draw| {
        // Small enough for the brute force, or with `stress.sh --full` the statement's own bound.
        let count = draw.size(1..=draw.bound(10, 200_000));
        let values: Vec<i64> = draw.list(count, |draw| draw.int(-100..=100));
        println!("{count}");
        println!("{}", draw::joined(values));
    });
}
