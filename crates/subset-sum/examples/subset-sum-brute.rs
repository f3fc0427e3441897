//! Lists the sum of every non-empty set: each value stands alone, or joins any earlier set.

fn main() {
    let text: String = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut sums: Vec<i64> = Vec::new();
    for &value in &numbers[2..] {
        let joined: Vec<i64> = sums.iter().map(|sum| sum + value).collect();
        sums.extend(joined);
        sums.push(value);
    }
    println!("{}", sums.iter().filter(|&&sum| sum == numbers[1]).count());
}
