const HOLE: usize = 0;

fn main() {
    draw::run(|draw| {
        let (rows, columns): (usize, usize) =
            (draw.size(1..=draw.bound(6, 50)), draw.size(1..=draw.bound(6, 50)));
        // Long jumps would leave a small board at once.
        let cells: [usize; 10] = [HOLE, 1, 1, 1, 2, 2, 2, 3, 4, 9];
        let mut board: Vec<Vec<usize>> =
            draw.list(rows, |draw| draw.list(columns, |draw| draw.choice(&cells)));
        board[0][0] = board[0][0].max(1);
        // Nearly every random board has two cells that jump to each other, and so the answer -1.
        if draw.choice(&[true, true, true, false]) {
            for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |c| (row, c))) {
                let jump: usize = board[row][column];
                let returns_up: bool = jump <= row && board[row - jump][column] == jump;
                let returns_left: bool = jump <= column && board[row][column - jump] == jump;
                if jump != HOLE && (returns_up || returns_left) {
                    board[row][column] = 9;
                }
            }
        }
        println!("{rows} {columns}");
        for cells in board {
            println!("{}", draw::joined(cells).replace(' ', "").replace('0', "H"));
        }
    });
}
