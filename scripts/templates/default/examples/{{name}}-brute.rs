//! The slowest and most obviously right solution that you can think of.

// With fastio's `print!` and `println!`, those and `out` keep their order.
#[allow(unused_imports)]
#[macro_use]
extern crate fastio;

fn main() {
    fastio::run(|input, out| {
        let count = input.read();
        let values: Vec<i64> = input.read_vec(count);
        out.line(answer(&values));
    });
}

fn answer(values: &[i64]) -> i64 {
    todo!("try everything for {} values", values.len())
}
