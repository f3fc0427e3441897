//! # Coin game (Baekjoon 1103; TopCoder JumpingBoard)
//!
//! The task is in the `README.md` of this crate.
//!
//! 1. The most moves from a cell are 1 plus the best of its four landings. A hole or a place off
//!    the board is worth 0.
//! 2. That does not depend on how the coin got there. So search depth first, and solve each cell
//!    only once.
//! 3. A cell is unseen, on the current path, or solved. Meeting a solved cell is only a second
//!    route to it. Below, cells are (row, column), and moves that end the game are left out:
//!
//! ```text
//! board      search                  most moves
//! 1 2 H      (0,0)                   4
//! 2 9 1       +- (1,0)               3
//! H 1 H       |   +- (1,2)           2
//!             |       +- (1,1)       1
//!             +- (0,1)               3
//!                 +- (2,1)           2
//!                     +- (1,1)       solved before: 1
//! ```
//!
//! 4. Meeting a cell on the current path closes a cycle, and the answer is -1. On the board `11`,
//!    the search goes from (0,0) to (0,1), and meets (0,0) while that is still on the path.
//!
//! Each cell is entered once and looks at four others, so time and space are O(NM).
//!
//! A BFS that queues a cell again whenever its depth improves has no such bound. The longest route
//! to a cell is the last to arrive. So a cell can improve up to NM times, and it passes every
//! improvement on. That is O((NM)^2).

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
