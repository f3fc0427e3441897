//! The definition, word for word.

fn f(n: u32) -> u64 {
    match n {
        0 | 1 => 1,
        _ => f(n - 1) + f(n - 2),
    }
}

fn main() {
    let text: String = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", f(text.trim().parse().unwrap()));
}
