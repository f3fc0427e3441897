//! The picture of states that are `(row, column)`: when each cell was first visited, and how often.

use super::recording::Recording;
use super::svg::{self, MARGIN, TOP};
use std::ops::RangeInclusive;

/// With more, the picture could pass 2 MiB.
const MOST_CELLS: i64 = 6400;
const SIDE: usize = 38;
/// The room for the numbers of the rows and the columns.
const LEFT: usize = MARGIN + 30;
const ABOVE: usize = TOP + 16;
/// The colours of the first, the middle and the last cell. Dark text can be read on all.
const SCALE: [[usize; 3]; 3] = [[255, 243, 176], [126, 211, 178], [112, 150, 232]];

struct Cell {
    row: i64,
    column: i64,
    count: u64,
}

pub struct Grid {
    /// In the order of their first visits.
    cells: Vec<Cell>,
    rows: RangeInclusive<i64>,
    columns: RangeInclusive<i64>,
}

impl Grid {
    /// `None` unless every state is a pair of integers, and they lie close enough together.
    pub fn of(recording: &Recording) -> Option<Grid> {
        let mut cells = Vec::new();
        for state in &recording.states {
            let (row, column) =
                state.label.strip_prefix('(')?.strip_suffix(')')?.split_once(", ")?;
            let (row, column): (i32, i32) = (row.parse().ok()?, column.parse().ok()?);
            cells.push(Cell { row: row.into(), column: column.into(), count: state.count });
        }
        let span =
            |of: fn(&Cell) -> i64| Some(cells.iter().map(of).min()?..=cells.iter().map(of).max()?);
        let (rows, columns) = (span(|cell| cell.row)?, span(|cell| cell.column)?);
        let length = |span: &RangeInclusive<i64>| span.end() - span.start() + 1;
        if length(&rows).saturating_mul(length(&columns)) > MOST_CELLS {
            return None;
        }
        Some(Grid { cells, rows, columns })
    }

    pub fn draw(&self, title: &str, recording: &Recording) -> String {
        let (right, bottom) = (self.x(self.columns.end() + 1), self.y(self.rows.end() + 1));
        let mut drawing = format!(
            "<rect x=\"{LEFT}\" y=\"{ABOVE}\" width=\"{}\" height=\"{}\" fill=\"#3e4c59\"/>\n",
            right - LEFT,
            bottom - ABOVE
        );
        for row in self.rows.clone() {
            drawing += &svg::text("note end", (LEFT - 8, self.y(row) + 23), &row.to_string());
        }
        for column in self.columns.clone() {
            let place = (self.x(column) + SIDE / 2, ABOVE - 7);
            drawing += &svg::text("note mid", place, &column.to_string());
        }
        for order in 0..self.cells.len() {
            drawing += &self.draw_cell(order);
        }
        let mut legend = "order of first visits; dark: never visited".to_string();
        if self.cells.iter().any(|cell| cell.count > 1) {
            legend += "; ×N: visited N times";
        }
        svg::page([title, &recording.headline(), &legend], (right, bottom), &drawing)
    }

    fn draw_cell(&self, order: usize) -> String {
        let Cell { row, column, count } = self.cells[order];
        let (x, y, fill) = (self.x(column), self.y(row), colour(order, self.cells.len()));
        let square = format!(
            "<rect x=\"{x}\" y=\"{y}\" width=\"{SIDE}\" height=\"{SIDE}\" fill=\"{fill}\" \
             stroke=\"#fff\"/>\n"
        );
        let (middle, number) = (x + SIDE / 2, (order + 1).to_string());
        if count == 1 {
            return square + &svg::text("mid", (middle, y + 24), &number);
        }
        square
            + &svg::text("mid", (middle, y + 18), &number)
            + &svg::text("mid small", (middle, y + 32), &times(count))
    }

    fn x(&self, column: i64) -> usize {
        LEFT + (column - self.columns.start()) as usize * SIDE
    }

    fn y(&self, row: i64) -> usize {
        ABOVE + (row - self.rows.start()) as usize * SIDE
    }
}

/// Short enough for a cell.
fn times(count: u64) -> String {
    match count {
        0..10_000 => format!("×{count}"),
        10_000..10_000_000 => format!("×{}k", count / 1000),
        _ => format!("×{}M", count / 1_000_000),
    }
}

fn colour(order: usize, count: usize) -> String {
    const STEPS: usize = 100;
    let position = 2 * STEPS * order / (count - 1).max(1);
    let half = usize::from(position > STEPS);
    let (from, to, share) = (SCALE[half], SCALE[half + 1], position - half * STEPS);
    let mixed = |part: usize| (from[part] * (STEPS - share) + to[part] * share) / STEPS;
    format!("#{:02x}{:02x}{:02x}", mixed(0), mixed(1), mixed(2))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn recording(states: &str) -> Recording {
        Recording::parse(&format!("total 9 2 1 true true\n{states}")).unwrap()
    }

    #[test]
    fn only_pairs_that_lie_close_make_a_grid() {
        let grid = Grid::of(&recording("state 1 (0, 3)\nstate 8 (-1, 2)")).unwrap();
        assert_eq!((grid.rows.clone(), grid.columns.clone()), (-1..=0, 2..=3));
        let second = grid.draw_cell(1);
        assert!(second.starts_with(&format!("<rect x=\"{LEFT}\" y=\"{ABOVE}\"")));
        assert!(second.contains(">2</text>") && second.contains(">×8</text>"));
        for other in ["7", "(1, 2, 3)", "(1, true)", "(80, 79)", "(-2147483648, 2147483647)"] {
            assert!(Grid::of(&recording(&format!("state 1 (0, 0)\nstate 1 {other}"))).is_none());
        }
    }

    #[test]
    fn the_largest_grid_is_under_2_mib() {
        // One row needs the most numbers along its edge, and the longest coordinates.
        let state = |column| format!("state 9999999999 (0, {})\n", -2_000_000_000 + column);
        let recording = recording(&(0..MOST_CELLS).map(state).collect::<String>());
        assert!(Grid::of(&recording).unwrap().draw("large", &recording).len() < 2 << 20);
    }
}
