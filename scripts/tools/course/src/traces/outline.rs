//! A recording in words, for the terminal.

use super::recording::{counted, with_commas, Branch, Recording};
use std::cmp::Reverse;

const MOST_LINES: usize = 32;
const MOST_REPEATED: usize = 5;

/// The top of the tree, with a line for each visit.
pub fn top(recording: &Recording) -> String {
    let (branches, mut text) = (recording.top(MOST_LINES), String::new());
    for (place, Branch { node, hidden, .. }) in branches.iter().enumerate() {
        text += &(margin(&branches, place) + &node.label);
        if node.is_repeat {
            text += "  (again)";
        }
        if *hidden > 0 {
            text += &format!("  +{} below", with_commas(*hidden));
        }
        text += "\n";
    }
    match recording.visits_after(&branches) {
        0 => text,
        later => format!("{text}and {}\n", counted(later, "more visit")),
    }
}

/// The lines that lead to a branch.
fn margin(branches: &[Branch], mut place: usize) -> String {
    let mut margin = String::new();
    while let Some(parent) = branches[place].parent {
        let is_last = branches[place + 1..].iter().all(|later| later.parent != Some(parent));
        let piece = match (margin.is_empty(), is_last) {
            (true, true) => "└─ ",
            (true, false) => "├─ ",
            (false, true) => "   ",
            (false, false) => "│  ",
        };
        margin.insert_str(0, piece);
        place = parent;
    }
    margin
}

pub fn summary(recording: &Recording) -> String {
    let mut lines = vec![recording.headline(), format!("deepest level: {}", recording.deepest)];
    let mut repeated: Vec<_> = recording.states.iter().filter(|state| state.count > 1).collect();
    repeated.sort_by_key(|state| Reverse(state.count));
    if !repeated.is_empty() {
        lines.push("most repeated:".into());
    }
    for state in repeated.iter().take(MOST_REPEATED) {
        let width = with_commas(repeated[0].count).len();
        lines.push(format!("  {:>width$} times  {}", with_commas(state.count), state.label));
    }
    if !recording.has_ended {
        lines.push("It was stopped, and went on for a while after these counts were saved.".into());
    }
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use crate::traces::recording::sample;

    #[test]
    fn the_tree_and_its_repeats_are_told() {
        let tree = "3\n├─ 2\n│  ├─ 1\n│  └─ 0\n└─ 1  (again)\nand 1 more visit\n";
        assert_eq!(super::top(&sample()), tree);
        let summary = "6 visits, 4 distinct states\ndeepest level: 3\nmost repeated:\n  \
            2 times  1\n  2 times  0";
        assert_eq!(super::summary(&sample()), summary);
    }
}
