//! The same sums, read and written by std.

fn main() {
    let text: String = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i128> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    numbers[1..].chunks(2).for_each(|pair| println!("{}", pair[0] + pair[1]));
}
