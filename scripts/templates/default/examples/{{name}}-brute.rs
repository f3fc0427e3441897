//! The slowest and most obviously right solution that you can think of.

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
