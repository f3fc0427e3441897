//! Dropping the library items that the solution cannot reach.
//!
//! `units` cuts the crates into parts and follows their paths, with `outline` for what macros
//! write. `rules` and `guess` say when a part is needed that no path names, and `reach` finds all
//! that are. None of them knows the type of any expression.

use crate::graph::Crate;
use crate::items::{Item, Sort};
use crate::tree::{self, Node};
use crate::units::{Id, Units};
use crate::{guess, reach, uses, Pruning};

struct Fate {
    item: Item,
    is_live: bool,
    children: Vec<Id>,
}

/// Prunes `trees[1..]`, and tells for each crate whether it is needed at all.
pub fn prune(crates: &[Crate], trees: &mut [Vec<Node>], pruning: Pruning) -> Vec<bool> {
    let units = Units::new(crates, trees);
    let guessed: Vec<Id> = if pruning == Pruning::Full { guess::traits(&units) } else { vec![] };
    let live: Vec<bool> = reach::live(&units, &guessed);
    let fates: Vec<Fate> = (units.all.into_iter().zip(live))
        .map(|(unit, is_live)| Fate { item: unit.item, is_live, children: unit.children })
        .collect();
    (1..trees.len()).for_each(|root| sweep(&mut trees[root], root, &fates));
    fates[..trees.len()].iter().map(|root| root.is_live).collect()
}

fn sweep(nodes: &mut Vec<Node>, id: Id, fates: &[Fate]) {
    // What is finished is set aside, last node first, so that no removal has to move it.
    let mut finished: Vec<Node> = Vec::new();
    for &child in fates[id].children.iter().rev() {
        let Fate { item, is_live, children } = &fates[child];
        finished.extend(nodes.drain(item.range.end + 1..).rev());
        if !is_live {
            tree::remove_item(nodes, item.range.clone());
        } else if item.sort == Sort::Use {
            uses::retain(nodes, item, children.iter().map(|&id| fates[id].is_live).collect());
        } else {
            sweep(&mut nodes[item.last()].inside, child, fates);
        }
    }
    nodes.extend(finished.into_iter().rev());
}
