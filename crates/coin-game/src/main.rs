//! # Coin game (Baekjoon 1103; TopCoder JumpingBoard)
//!
//! A coin starts at the top left of a board, and jumps as many cells as its cell shows, up, down,
//! left or right, until it lands in a hole (`H`) or off the board. Find the most moves that it can
//! make, or -1 if it can go on for ever. Input: `N M`, then `N` rows of `1` to `9` and `H`.
//!
//! Memoised DFS: the most moves from a cell do not depend on how the coin got there, so each cell
//! is solved once. A cell is unseen, on the current path, or solved. Meeting one that is on the
//! path closes a cycle; meeting a solved one is only a second route to it.
//!
//! Each cell is entered once and looks at four others, so time and space are O(NM). A BFS that
//! re-queues a cell whenever its depth improves has no such bound: the longest route to a cell is
//! the last to arrive, so a cell can improve once for each length of route, up to NM times, and
//! passes every improvement on. That is O((NM)^2).

use fastio::{Reader, Writer};

const HOLE: u8 = b'H';
/// The recursion can be as deep as the board has cells. The statement allows only 50 by 50.
const MAX_CELLS: usize = 500_000;
const STACK_BYTES: usize = 256 * MAX_CELLS;

#[derive(Clone, Copy)]
enum State {
    Unseen,
    OnPath,
    Solved(u32),
}

fn main() {
    fastio::run_with_stack(STACK_BYTES, solve);
}

fn solve(input: &mut Reader, out: &mut Writer) {
    let rows = input.read_in(1..=MAX_CELLS);
    let columns = input.read_in(1..=MAX_CELLS / rows);
    let board = input.read_grid(rows, columns, "123456789H");
    if board[0][0] == HOLE {
        input.reject("a board with a digit at its top left", "a hole there");
    }
    let mut states = vec![vec![State::Unseen; columns]; rows];
    match most_moves(&board, &mut states, 0, 0) {
        Some(moves) => out.line(moves),
        None => out.line(-1),
    }
}

/// The most moves from a cell, which may be off the board; `None` if they need never end.
fn most_moves(
    board: &[Vec<u8>],
    states: &mut [Vec<State>],
    row: usize,
    column: usize,
) -> Option<u32> {
    let jump = match board.get(row).and_then(|cells| cells.get(column)) {
        None | Some(&HOLE) => return Some(0),
        Some(digit) => usize::from(digit - b'0'),
    };
    match states[row][column] {
        State::OnPath => return None,
        State::Solved(moves) => return Some(moves),
        State::Unseen => states[row][column] = State::OnPath,
    }
    // Going below zero wraps to a huge index, which is off the board as it should be.
    let landings = [
        (row.wrapping_sub(jump), column),
        (row + jump, column),
        (row, column.wrapping_sub(jump)),
        (row, column + jump),
    ];
    let mut moves = 0;
    for (next_row, next_column) in landings {
        moves = moves.max(1 + most_moves(board, states, next_row, next_column)?);
    }
    states[row][column] = State::Solved(moves);
    Some(moves)
}
