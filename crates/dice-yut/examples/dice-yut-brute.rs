//! Tries every piece for every roll. A piece is the list of squares that lie ahead of it, its own
//! first. A square is its points, plus 100 if the statement marks it with a prime.

const RIM: [u32; 21] =
    [0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38, 40];

fn best(rolls: &[usize], pieces: [&[u32]; 4]) -> u32 {
    let Some((&roll, later)) = rolls.split_first() else {
        return 0;
    };
    let mut most: u32 = 0;
    for (index, piece) in pieces.into_iter().enumerate() {
        let route: &[u32] = match piece.first() {
            None => continue,
            Some(10) => &[10, 13, 116, 19, 25, 130, 35, 40],
            Some(20) => &[20, 122, 124, 25, 130, 35, 40],
            Some(30) => &[30, 128, 27, 126, 25, 130, 35, 40],
            Some(_) => piece,
        };
        let ahead: &[u32] = route.get(roll..).unwrap_or(&[]);
        if ahead.is_empty() || pieces.iter().all(|other| other.first() != ahead.first()) {
            let mut moved: [&[u32]; 4] = pieces;
            moved[index] = ahead;
            most = most.max(ahead.first().map_or(0, |square| square % 100) + best(later, moved));
        }
    }
    most
}

fn main() {
    let text: String = std::io::read_to_string(std::io::stdin()).unwrap();
    let rolls: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    println!("{}", best(&rolls, [&RIM; 4]));
}
