//! Each workload with fastio's ordinary calls.

use fastio::{Fixed, Readable, Reader, Writable, Writer};
use std::ops::Add;

fn main() {
    fastio::run(solve);
}

fn solve(input: &mut Reader, out: &mut Writer) {
    let count: usize = input.read();
    match std::env::args().nth(1).unwrap_or_default().as_str() {
        "w1" | "w2" | "crlf" | "small-pairs" => sums::<u64>(input, out, count),
        "w5" => sums::<i128>(input, out, count),
        "w3" | "one-digit" => out.line((0..count).map(|_| input.read::<i64>()).sum::<i64>()),
        "w4" => (1..=count).for_each(|number| out.line(number)),
        "read-vec" => {
            let values: Vec<i32> = input.read_vec(count);
            out.line(values.into_iter().map(i64::from).sum::<i64>());
        }
        "words" => (0..count).for_each(|_| out.line(input.read::<String>())),
        "read-str" => (0..count).for_each(|_| out.line(input.read_str())),
        "grid" => {
            let grid: Vec<Vec<u8>> = input.read_grid(count, None, ".#");
            let diagonal = grid.iter().zip(0..).filter(|(row, at)| row[at % row.len()] == b'#');
            out.line(diagonal.count());
        }
        "read-floats" => out.line(Fixed((0..2 * count).map(|_| input.read::<f64>()).sum(), 6)),
        "write-floats" => {
            (0..count).for_each(|_| out.line(Fixed(input.read::<f64>() + input.read::<f64>(), 6)))
        }
        other => panic!("there is no workload called {other}"),
    }
}

fn sums<T: Readable + Add<Output: Writable>>(input: &mut Reader, out: &mut Writer, count: usize) {
    for _ in 0..count {
        let (a, b): (T, T) = input.read();
        out.line(a + b);
    }
}
