//! Plays a real game, since a random claim is nearly always false, and then may falsify it a little.

mod rules;

use draw::{joined, Draw};
use rules::{Game, THROWS};

fn main() {
    draw::run(|draw| {
        let cases: usize = draw.size(1..=draw.bound(2, 50));
        println!("{cases}");
        draw.list(cases, print_case);
    });
}

fn print_case(draw: &mut Draw) {
    let pieces: usize = draw.choice(&[1, 2, 2]);
    let count: usize = draw.size(1..=if pieces == 1 { 20 } else { draw.bound(14, 50) });
    let mut game = Game::new(pieces);
    let throws: Vec<&str> = draw.list(count, |draw| {
        let steps: usize = draw.choice(&[1, 2, 3, 4, 5]);
        let games: Vec<Game> = game.after(steps);
        let chosen: usize = draw.choice(&[0, 1]);
        game = games.get(chosen).or(games.first()).unwrap_or(&game).clone();
        THROWS[steps - 1]
    });
    let [a, b]: [Vec<u32>; 2] = [0, 1].map(|team| {
        let mut claim: Vec<u32> = game.board(team);
        match draw.choice(&["true", "true", "true", "true", "missing", "moved"]) {
            "missing" => claim.truncate(claim.len() / 2),
            "moved" if !claim.is_empty() => claim[0] = draw.int(0..=28),
            _ => draw.shuffle(&mut claim),
        }
        claim
    });
    println!("{pieces} {count} {} {}", a.len(), b.len());
    println!("{}\n{}\n{}", joined(throws), joined(a), joined(b));
}
