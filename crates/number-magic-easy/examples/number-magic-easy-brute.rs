//! Holds each number against the cards.

const CARDS: [[u32; 8]; 4] = [
    [1, 2, 3, 4, 5, 6, 7, 8],
    [1, 2, 3, 4, 9, 10, 11, 12],
    [1, 2, 5, 6, 9, 10, 13, 14],
    [1, 3, 5, 7, 9, 11, 13, 15],
];

fn main() {
    let text: String = std::io::read_to_string(std::io::stdin()).unwrap();
    for number in 1..=16 {
        let answers = CARDS.iter().map(|card| if card.contains(&number) { 'Y' } else { 'N' });
        if answers.eq(text.trim().chars()) {
            println!("{number}");
        }
    }
}
