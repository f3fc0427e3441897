//! The picture of the calls. It grows to the right, so that long states fit and the calls are read
//! from the top down, in the order in which they were made.

use super::recording::{counted, with_commas, Branch, Recording};
use super::svg::{self, LETTER, MARGIN, TOP};

const MOST_BOXES: usize = 300;
const ROW: usize = 28;
const BOX_HEIGHT: usize = 22;
const BASELINE: usize = 16;
const PADDING: usize = 10;
/// The room for the edges between two levels.
const GAP: usize = 28;

/// The top left corner of a box, and its width.
#[derive(Clone, Copy)]
struct Place {
    x: usize,
    y: usize,
    width: usize,
}

pub fn draw(title: &str, recording: &Recording) -> String {
    let branches = recording.top(MOST_BOXES);
    let places = lay_out(&branches);
    let (mut drawing, mut right, mut bottom) = (String::new(), 0, TOP);
    for (branch, &Place { x, y, width }) in branches.iter().zip(&places) {
        if let Some(parent) = branch.parent {
            drawing += &edge(places[parent], x, y);
        }
        let class = if branch.node.is_repeat { "again" } else { "first" };
        drawing += &format!(
            "<rect class=\"{class}\" x=\"{x}\" y=\"{y}\" width=\"{width}\" \
             height=\"{BOX_HEIGHT}\" rx=\"6\"/>\n"
        );
        drawing += &svg::text("mid", (x + width / 2, y + BASELINE), &label(branch));
        (right, bottom) = (right.max(x + width), y + BOX_HEIGHT);
    }
    if let later @ 1.. = recording.visits_after(&branches) {
        bottom += ROW;
        let words = format!("and {}", counted(later, "more visit"));
        drawing += &svg::text("note", (MARGIN, bottom), &words);
    }
    let mut legend = "blue: first visit; orange: visited before".to_string();
    if branches.iter().any(|branch| branch.hidden > 0) {
        legend += "; [+N]: N more visits below";
    }
    svg::page([title, &recording.headline(), &legend], (right, bottom), &drawing)
}

fn label(branch: &Branch) -> String {
    match branch.hidden {
        0 => branch.node.label.clone(),
        hidden => format!("{} [+{}]", branch.node.label, with_commas(hidden)),
    }
}

/// A level is a column, as wide as its widest box. A first call shares the row of its caller.
fn lay_out(branches: &[Branch]) -> Vec<Place> {
    let mut widths = Vec::new();
    for branch in branches {
        let depth = branch.node.depth;
        widths.resize(widths.len().max(depth + 1), 0);
        widths[depth] = widths[depth].max(svg::columns(&label(branch)) * LETTER + 2 * PADDING);
    }
    let (mut places, mut y) = (Vec::new(), TOP);
    for (index, branch) in branches.iter().enumerate() {
        if index > 0 && branch.parent != Some(index - 1) {
            y += ROW;
        }
        let depth = branch.node.depth;
        let x = MARGIN + widths[..depth].iter().sum::<usize>() + depth * GAP;
        places.push(Place { x, y, width: widths[depth] });
    }
    places
}

/// From the right side of `parent` to the left side of the box at `x` and `y`.
fn edge(parent: Place, x: usize, y: usize) -> String {
    const BEND: usize = 7;
    let (start, from, to) =
        (parent.x + parent.width, parent.y + BOX_HEIGHT / 2, y + BOX_HEIGHT / 2);
    let path = if from == to {
        format!("M{start} {from}H{x}")
    } else {
        format!("M{} {from}V{}q0 {BEND} {BEND} {BEND}H{x}", start + GAP / 2, to - BEND)
    };
    format!("<path class=\"edge\" d=\"{path}\"/>\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::traces::recording::sample;

    #[test]
    fn each_leaf_has_a_row_and_each_level_a_column() {
        let step = LETTER + 2 * PADDING + GAP;
        let cell = |place: &Place| ((place.y - TOP) / ROW, (place.x - MARGIN) / step);
        let cells: Vec<_> = lay_out(&sample().top(5)).iter().map(cell).collect();
        assert_eq!(cells, [(0, 0), (0, 1), (0, 2), (1, 2), (2, 1)]);
        assert_eq!(draw("fib", &sample()).matches("class=\"again\"").count(), 1);
    }

    #[test]
    fn the_largest_tree_is_under_2_mib() {
        let nodes = format!("node 0 1000000000 true {}\n", "&".repeat(49)).repeat(12_000);
        let text = format!("total 12000000000000 1 40 false true\n{nodes}");
        assert!(draw("large", &Recording::parse(&text).unwrap()).len() < 2 << 20);
    }
}
