//! Plays a real game, since a random claim is nearly always false, and then may falsify it a little.

mod rules;

use draw::{joined, Draw};
use rules::{Game, THROWS};

fn main() {
    draw::run(|draw| {
        let cases = draw.size(1..=draw.bound(2, 50));
        println!("{cases}");
        draw.list(cases, print_case);
    });
}

fn print_case(draw: &mut Draw) {
    let count = draw.size(1..=20);
    let mut game = Game::default();
    let throws = draw.list(count, |draw| {
        let steps = draw.choice(&[1, 2, 3, 4, 5]);
        game.throw(steps);
        THROWS[steps - 1]
    });
    let [a, b] = game.squares.map(|square| {
        match draw.choice(&["true", "true", "true", "true", "missing", "moved"]) {
            "missing" => None,
            "moved" => Some(draw.int(0..=28)),
            _ => square,
        }
    });
    println!("1 {count} {} {}", usize::from(a.is_some()), usize::from(b.is_some()));
    println!("{}\n{}\n{}", joined(throws), joined(a), joined(b));
}
