//! Opens each cell in turn, and grows the set of cells in reach one step at a time.

fn touch(a: usize, b: usize, columns: usize) -> bool {
    (a / columns).abs_diff(b / columns) + (a % columns).abs_diff(b % columns) == 1
}

fn route_length(cells: &[u8], columns: usize) -> Option<usize> {
    let mut reached = vec![0];
    for length in 1..=cells.len() {
        if reached.contains(&(cells.len() - 1)) {
            return Some(length);
        }
        let is_near =
            |at: usize| reached.iter().any(|&from| at == from || touch(at, from, columns));
        reached = (0..cells.len()).filter(|&at| cells[at] == b'0' && is_near(at)).collect();
    }
    None
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let rows: Vec<&str> = text.split_whitespace().skip(2).collect();
    let cells = rows.concat().into_bytes();
    let lengths = (0..cells.len()).filter_map(|opened| {
        let mut changed = cells.clone();
        changed[opened] = b'0';
        route_length(&changed, rows[0].len())
    });
    println!("{}", lengths.min().map_or(-1, |length| length as i64));
}
