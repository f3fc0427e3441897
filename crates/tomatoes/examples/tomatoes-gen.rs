fn main() {
    draw::run(|draw| {
        let (columns, rows) =
            (draw.size(2..=draw.bound(7, 1000)), draw.size(2..=draw.bound(7, 1000)));
        let mut cells =
            draw.list(rows, |draw| draw.list(columns, |draw| draw.choice(&[0, 0, 0, 0, 0, -1, 1])));
        // There is at least one tomato.
        let (row, column) = (draw.int(0..=rows - 1), draw.int(0..=columns - 1));
        cells[row][column] = draw.choice(&[1, 1, 0]);
        println!("{columns} {rows}");
        for values in cells {
            println!("{}", draw::joined(values));
        }
    });
}
