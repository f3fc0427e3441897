//! With std alone, and so independent of fastio.

fn main() {
    let text: String = std::io::read_to_string(std::io::stdin()).unwrap();
    let terms: Vec<u128> =
        text.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect();
    let sums: String = terms.chunks(2).map(|pair| (pair[0] + pair[1]).to_string() + "\n").collect();
    print!("{sums}");
}
