//! # N queens (Baekjoon 9663)
//!
//! The task is in the `README.md` of this crate.
//!
//! 1. Each row holds exactly one queen. So fill the rows from the top, and choose a column for each.
//! 2. Never put a queen on a square that is attacked: nothing below could mend that. This pruning
//!    leaves about 27 million calls for `N = 14`, where there are 14^14 placements.
//! 3. To know what is attacked in the next row, keep three sets of columns: those attacked from
//!    straight above, and along each kind of diagonal. A set is a number with a bit for each column.
//! 4. One row further down, a diagonal attack has moved one column aside. That is a shift by one bit.
//!    Here `N = 4`, and column 0 is the rightmost, as bit 0 is:
//!
//! ```text
//! row   straight  leftward  rightward   free   queen
//! 0     0000      0000      0000        1111   ..Q.
//! 1     0010      0100      0001        1000   Q...
//! 2     1010      1000      0100        0001   ...Q
//! 3     1011      0010      0010        0100   .Q..
//! ```
//!
//! Each call gets sets of its own, so there is nothing to undo.
//!
//! Time O(N!), and far less in practice. Space O(N).

use fastio::{Reader, Writer};

/// About as large as the time limit allows. The statement stops at 14.
const MAX_SIZE: u32 = 15;

/// Bit `c` tells whether column `c` is in the set.
type Columns = u32;

fn main() {
    fastio::run(solve);
}

fn solve(input: &mut Reader, out: &mut Writer) {
    let size = input.read_in(1..=MAX_SIZE);
    let all: Columns = (1 << size) - 1;
    out.line(count_ways(all, 0, 0, 0));
}

/// The ways to fill the rows that are left, given what is attacked in the first of them.
fn count_ways(all: Columns, straight: Columns, leftward: Columns, rightward: Columns) -> u64 {
    if straight == all {
        return 1;
    }
    let mut ways = 0;
    let mut free = all & !(straight | leftward | rightward);
    while free != 0 {
        let queen = 1 << free.trailing_zeros();
        free -= queen;
        ways +=
            count_ways(all, straight | queen, (leftward | queen) << 1, (rightward | queen) >> 1);
    }
    ways
}
