//! What any plain std solution does to the system: it reads, grows a vector, writes, and may panic.
//! With a thread it does so on that. `.ci/run` allows a pasted file no other system call.

use std::io::{self, Read};

const VALUES: usize = 1 << 20;

fn main() {
    match option_env!("WITH_THREAD") {
        Some(_) => std::thread::spawn(solve).join().unwrap(),
        None => solve(),
    }
}

fn solve() {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let mut values: Vec<usize> = Vec::new();
    for value in 0..VALUES {
        values.push(std::hint::black_box(value));
    }
    println!("{}", values.len());
    println!("{}", text.parse::<u64>().unwrap());
}
