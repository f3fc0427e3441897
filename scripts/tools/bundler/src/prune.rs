//! Dropping the library items that the solution cannot reach.
//!
//! `units` cuts the crates into parts and follows their paths, with `outline` for what macros
//! write. `rules` says when a part is needed that no path names, and `reach` finds all
//! that are. None of them knows the type of any expression.

use crate::graph::Crate;
use crate::items::{Item, Sort};
use crate::tree::{self, Node};
use crate::units::{Id, Units};
use crate::{reach, uses};
use std::ops::Range;

struct Fate {
    item: Item,
    is_live: bool,
    children: Vec<Id>,
}

/// Prunes `trees[1..]`, and tells for each crate whether it is needed at all.
pub fn prune(crates: &[Crate], trees: &mut [Vec<Node>]) -> Vec<bool> {
    let units = Units::new(crates, trees);
    let live: Vec<bool> = reach::live(&units);
    let fates: Vec<Fate> = (units.all.into_iter().zip(live))
        .map(|(unit, is_live)| Fate { item: unit.item, is_live, children: unit.children })
        .collect();
    (1..trees.len()).for_each(|root| sweep(&mut trees[root], root, &fates));
    fates[..trees.len()].iter().map(|root| root.is_live).collect()
}

fn sweep(nodes: &mut Vec<Node>, id: Id, fates: &[Fate]) {
    let items: &[Id] = &fates[id].children;
    let ranges: Vec<Range<usize>> = items.iter().map(|&id| fates[id].item.range.clone()).collect();
    tree::edit_backwards(nodes, &ranges, &mut |nodes, index| {
        let Fate { item, is_live, children } = &fates[items[index]];
        if !is_live {
            tree::remove_item(nodes, item.range.clone());
        } else if item.sort == Sort::Use {
            uses::retain(nodes, item, children.iter().map(|&id| fates[id].is_live).collect());
        } else {
            sweep(&mut nodes[item.last()].inside, items[index], fates);
        }
    });
}
