//! Plays each game one step at a time.

mod rules;

use rules::{Game, THROWS};

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| {
        let throw = THROWS.iter().position(|&name| name == word);
        throw.map_or_else(|| word.parse().unwrap(), |index| index + 1)
    });
    let mut next = || numbers.next().unwrap();
    for case in 1..=next() {
        let (_pieces, count, sizes) = (next(), next(), [next(), next()]);
        let mut game = Game::default();
        for _ in 0..count {
            game.throw(next());
        }
        let claims = sizes.map(|size| if size == 1 { Some(next()) } else { None });
        let can_be_true = !game.has_throw_after_win && game.squares == claims;
        println!("Case #{case}: {}", if can_be_true { "YES" } else { "NO" });
    }
}
