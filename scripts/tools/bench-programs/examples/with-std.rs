//! The baseline: each workload in plain std, as a careful contestant would write it.

use std::fmt::{Debug, Display};
use std::io::{self, BufWriter, Read, Write};
use std::ops::Add;
use std::str::{FromStr, SplitAsciiWhitespace};

fn main() -> io::Result<()> {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text)?;
    let input = &mut text.split_ascii_whitespace();
    let out = &mut BufWriter::new(io::stdout().lock());
    let count: usize = read(input);
    match std::env::args().nth(1).unwrap_or_default().as_str() {
        "w1" | "w2" | "crlf" | "small-pairs" => sums::<u64>(input, out, count),
        "w5" => sums::<i128>(input, out, count),
        "w3" | "one-digit" => {
            writeln!(out, "{}", (0..count).map(|_| read::<i64>(input)).sum::<i64>())
        }
        "w4" => (1..=count).try_for_each(|number| writeln!(out, "{number}")),
        "read-vec" => {
            let values: Vec<i32> = (0..count).map(|_| read(input)).collect();
            writeln!(out, "{}", values.into_iter().map(i64::from).sum::<i64>())
        }
        "words" => (0..count).try_for_each(|_| writeln!(out, "{}", read::<String>(input))),
        "read-str" => input.take(count).try_for_each(|word| writeln!(out, "{word}")),
        "grid" => {
            let grid: Vec<Vec<u8>> = input.take(count).map(|row| row.as_bytes().to_vec()).collect();
            let diagonal = grid.iter().zip(0..).filter(|(row, at)| row[at % row.len()] == b'#');
            writeln!(out, "{}", diagonal.count())
        }
        "read-floats" => {
            writeln!(out, "{:.6}", (0..2 * count).map(|_| read::<f64>(input)).sum::<f64>())
        }
        "write-floats" => (0..count)
            .try_for_each(|_| writeln!(out, "{:.6}", read::<f64>(input) + read::<f64>(input))),
        other => panic!("there is no workload called {other}"),
    }?;
    out.flush()
}

fn read<T: FromStr<Err: Debug>>(input: &mut SplitAsciiWhitespace) -> T {
    input.next().unwrap().parse().unwrap()
}

fn sums<T>(input: &mut SplitAsciiWhitespace, out: &mut impl Write, count: usize) -> io::Result<()>
where
    T: FromStr<Err: Debug> + Add<Output: Display>,
{
    (0..count).try_for_each(|_| writeln!(out, "{}", read::<T>(input) + read::<T>(input)))
}
