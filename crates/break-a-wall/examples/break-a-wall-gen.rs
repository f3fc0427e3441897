fn main() {
    draw::run(|draw| {
        let (rows, columns) =
            (draw.size(1..=draw.bound(7, 1000)), draw.size(1..=draw.bound(7, 1000)));
        let mut grid =
            draw.list(rows, |draw| draw.list(columns, |draw| draw.choice(&['0', '0', '1'])));
        grid[0][0] = '0';
        grid[rows - 1][columns - 1] = '0';
        println!("{rows} {columns}");
        for cells in grid {
            println!("{}", String::from_iter(cells));
        }
    });
}
