//! # Travelling Salesman
//!
//! The task is in `crates/salesman/README.md`.

// These keep `print!` and `println!` in order with `out`.
#[allow(unused_macros)]
macro_rules! print { ($($text:tt)*) => {{ write!(fastio::OrderedStdout, $($text)*); }} }
#[allow(unused_macros)]
macro_rules! println { ($($text:tt)*) => {{ writeln!(fastio::OrderedStdout, $($text)*); }} }

use fastio::{Reader, Writer};

fn main() {
    fastio::run(solve);
}

fn solve(input: &mut Reader, out: &mut Writer) {
    let cities = input.read();
    let costs = input.read_matrix(cities, cities);
    out.line(cheapest_tour(&costs));
}

/// `costs[from][to]` is the cost of a road, or 0 if there is none.
fn cheapest_tour(costs: &[Vec<u64>]) -> u64 {
    todo!("find the cheapest tour of {} cities", costs.len())
}
