//! Walks each of the 4^n sequences of steps, and adds up the odds of those with no repeated cell.

const STEPS: [(i32, i32); 4] = [(1, 0), (-1, 0), (0, -1), (0, 1)];

fn main() {
    let text: String = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<u32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut total: f64 = 0.0;
    for sequence in 0..4_usize.pow(numbers[0]) {
        let mut cells: Vec<(i32, i32)> = vec![(0, 0)];
        let mut chance: f64 = 1.0;
        for step in 0..numbers[0] {
            let way: usize = sequence / 4_usize.pow(step) % 4;
            let (x, y) = cells[cells.len() - 1];
            let next: (i32, i32) = (x + STEPS[way].0, y + STEPS[way].1);
            chance *= if cells.contains(&next) { 0.0 } else { f64::from(numbers[1 + way]) / 100.0 };
            cells.push(next);
        }
        total += chance;
    }
    println!("{total:.12}");
}
