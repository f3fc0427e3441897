//! Tries to improve every cell from every other, as often as there are cells.

fn touch(a: usize, b: usize, columns: usize) -> bool {
    (a / columns).abs_diff(b / columns) + (a % columns).abs_diff(b % columns) == 1
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let rows: Vec<&str> = text.split_whitespace().skip(2).collect();
    let walls: Vec<usize> = rows.concat().bytes().map(|cell| usize::from(cell - b'0')).collect();
    let count = walls.len();
    let mut costs = vec![count; count];
    costs[0] = 0;
    for _ in 0..count {
        for from in 0..count {
            for to in (0..count).filter(|&to| touch(from, to, rows[0].len())) {
                costs[to] = costs[to].min(costs[from] + walls[to]);
            }
        }
    }
    println!("{}", costs[count - 1]);
}
