fn main() {
    draw::run(|draw| {
        let (rows, columns): (usize, usize) =
            (draw.size(1..=draw.bound(7, 50)), draw.size(2..=draw.bound(7, 50)));
        let mut maze: Vec<Vec<char>> =
            draw.list(rows, |draw| draw.list(columns, |draw| draw.choice(&['.', '.', '.', 'X'])));
        let (row, column): (usize, usize) = (draw.int(0..=rows - 1), draw.int(0..=columns - 1));
        // The start and at least one other cell are open.
        maze[row][column] = '.';
        maze[row][(column + 1) % columns] = '.';
        let kinds: usize = draw.size(1..=draw.bound(20, 50));
        let jumps: Vec<(i32, i32)> = draw.list(kinds, |draw| (draw.int(-3..=3), draw.int(-3..=3)));
        println!("{rows}");
        maze.iter().for_each(|cells| println!("{}", String::from_iter(cells)));
        println!("{row}\n{column}");
        println!("{kinds}\n{}", draw::joined(jumps.iter().map(|jump| jump.0)));
        println!("{kinds}\n{}", draw::joined(jumps.iter().map(|jump| jump.1)));
    });
}
