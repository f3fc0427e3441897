//! Plays out every game, merging none.

mod rules;

use rules::{Game, THROWS};

fn can_reach(game: &Game, throws: &[usize], claims: &[Vec<u32>; 2]) -> bool {
    match throws.split_first() {
        None => game.board(0) == claims[0] && game.board(1) == claims[1],
        Some((&steps, later)) => {
            game.after(steps).iter().any(|next| can_reach(next, later, claims))
        }
    }
}

fn main() {
    let text: String = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| {
        let throw: Option<usize> = THROWS.iter().position(|&name| name == word);
        throw.map_or_else(|| word.parse().unwrap(), |index| index + 1)
    });
    let mut next = || numbers.next().unwrap();
    for case in 1..=next() {
        let (pieces, count, sizes): (usize, usize, [usize; 2]) = (next(), next(), [next(), next()]);
        let throws: Vec<usize> = (0..count).map(|_| next()).collect();
        let mut claims: [Vec<u32>; 2] =
            sizes.map(|size| (0..size).map(|_| next() as u32).collect());
        claims.iter_mut().for_each(|claim| claim.sort());
        let is_possible: bool = can_reach(&Game::new(pieces), &throws, &claims);
        println!("Case #{case}: {}", if is_possible { "YES" } else { "NO" });
    }
}
