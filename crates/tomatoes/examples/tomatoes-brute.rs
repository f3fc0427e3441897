//! Plays the days one by one, until a day changes nothing.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let columns = numbers[0] as usize;
    let distance = |a: usize, b: usize| {
        (a / columns).abs_diff(b / columns) + (a % columns).abs_diff(b % columns)
    };
    let mut cells = numbers[2..].to_vec();
    let mut days = 0;
    while cells.contains(&0) {
        let before = cells.clone();
        for (at, cell) in cells.iter_mut().enumerate() {
            let ripens_it = |other: usize| before[other] == 1 && distance(at, other) == 1;
            if *cell == 0 && (0..before.len()).any(ripens_it) {
                *cell = 1;
            }
        }
        if cells == before {
            return println!("-1");
        }
        days += 1;
    }
    println!("{days}");
}
