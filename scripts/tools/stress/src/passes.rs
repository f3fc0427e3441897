//! The ways of making draws simpler, tried until none helps.

use crate::tape::{List, Tape};
use std::ops::Range;

/// The longest run of draws that is removed without knowing that it is an element of a list.
const MAX_RUN: usize = 4;
/// How far apart two draws may be, to be changed together.
const MAX_PAIR_DISTANCE: usize = 6;
/// How many smaller inputs are tried at random when nothing else helps.
const GAMBLES: usize = 200;
const SMALL_OFFSETS: usize = 10;

pub trait Search {
    /// The simplest draws that are known to fail.
    fn best(&self) -> &Tape;
    /// Whether no further attempt will be made.
    fn is_over(&self) -> bool;
    /// Replays `offsets`, and tells whether that gave a new best.
    fn attempt(&mut self, offsets: Vec<i128>) -> bool;
}

/// Cheap passes that remove much come first, and a later one runs only when those before are stuck.
pub fn shrink<S: Search>(search: &mut S) {
    let passes: [fn(&mut S); 6] =
        [remove_elements, lower_sizes, lower_values, remove_runs, change_pairs, gamble];
    let mut next = 0;
    while let Some(pass) = passes.get(next).filter(|_| !search.is_over()) {
        let before = search.best().complexity();
        pass(search);
        next = if search.best().complexity() < before { 0 } else { next + 1 };
    }
}

/// The best offsets with the count at `count` lowered `by` so much, and without the `removed` draws.
fn shortened(tape: &Tape, count: usize, by: usize, removed: &[Range<usize>]) -> Vec<i128> {
    let mut offsets: Vec<Option<i128>> = tape.offsets.iter().copied().map(Some).collect();
    offsets[count] = Some(tape.offsets[count] - by as i128);
    for range in removed {
        offsets[range.clone()].fill(None);
    }
    offsets.into_iter().flatten().collect()
}

/// The sets of lists whose length the draw at `count` may have given: all of one depth (the rows of
/// a grid, or lists side by side), or just the first of those.
fn lists_counted_by(tape: &Tape, count: usize) -> Vec<Vec<&List>> {
    let fits = |list: &&List| {
        list.bounds[0] > count && list.bounds.len() as i128 - 1 == tape.values[count]
    };
    let mut lists: Vec<&List> = tape.lists.iter().filter(fits).collect();
    lists.sort_by_key(|list| list.depth);
    let by_depth = lists.chunk_by(|a, b| a.depth == b.depth);
    by_depth.flat_map(|alike| [alike.to_vec(), alike[..1].to_vec()]).collect()
}

/// Removes halves of a list, then quarters, and so on down to single elements.
fn remove_elements(search: &mut impl Search) {
    let mut count = 0;
    while count < search.best().offsets.len() && !search.is_over() {
        let spare = search.best().offsets[count];
        let is_count = spare > 0 && !lists_counted_by(search.best(), count).is_empty();
        let mut width = if is_count { spare as usize } else { 0 };
        while width > 0 {
            let mut first = 0;
            while let Some(candidates) = without(search.best(), count, first..first + width) {
                if search.is_over() {
                    return;
                }
                let is_removed: bool =
                    candidates.into_iter().any(|offsets| search.attempt(offsets));
                first += if is_removed { 0 } else { width };
            }
            width /= 2;
        }
        count += 1;
    }
}

/// The ways to do without those elements of the lists that the draw at `count` counts; `None` if
/// there are no such elements to spare.
fn without(tape: &Tape, count: usize, elements: Range<usize>) -> Option<Vec<Vec<i128>>> {
    if *tape.offsets.get(count)? < elements.len() as i128
        || tape.values[count] < elements.end as i128
    {
        return None;
    }
    let candidate = |lists: Vec<&List>| {
        let ranges =
            lists.iter().map(|list| list.bounds[elements.start]..list.bounds[elements.end]);
        shortened(tape, count, elements.len(), &ranges.collect::<Vec<_>>())
    };
    Some(lists_counted_by(tape, count).into_iter().map(candidate).collect())
}

/// Some failures need every part that they have, though a quite different input would need fewer.
/// So this looks for one: it drops an element, and redraws much of what was drawn after the sizes.
fn gamble(search: &mut impl Search) {
    let tape = search.best().clone();
    let smaller: Vec<Vec<i128>> =
        tape.sizes.iter().filter_map(|&size| without(&tape, size, 0..1)).flatten().collect();
    let fixed: usize = tape.sizes.last().map_or(0, |last| last + 1);
    let mut state: u64 = 1;
    let mut below = |bound: usize| {
        // Knuth's linear congruential generator, so that a seed shrinks alike everywhere.
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % bound
    };
    for mut offsets in smaller.into_iter().cycle().take(GAMBLES) {
        for offset in offsets.iter_mut().skip(fixed) {
            *offset = match below(3) {
                0 => *offset,
                1 => tape.offsets[below(tape.offsets.len())],
                _ => below(SMALL_OFFSETS) as i128,
            };
        }
        if search.attempt(offsets) {
            return;
        }
    }
}

/// For generators that loop by themselves: removes a few draws, and one from a size before them.
fn remove_runs(search: &mut impl Search) {
    for length in (1..=MAX_RUN).rev() {
        let mut start = 1;
        while start + length <= search.best().offsets.len() && !search.is_over() {
            let tape = search.best();
            let run = start..start + length;
            let run: &[Range<usize>] = std::slice::from_ref(&run);
            let sizes =
                tape.sizes.iter().rev().filter(|&&size| size < start && tape.offsets[size] > 0);
            let lowered = sizes.take(2).map(|&size| shortened(tape, size, 1, run));
            let candidates: Vec<Vec<i128>> = lowered.chain([shortened(tape, 0, 0, run)]).collect();
            start += usize::from(!candidates.into_iter().any(|offsets| search.attempt(offsets)));
        }
    }
}

fn lower_sizes(search: &mut impl Search) {
    for size in search.best().sizes.clone() {
        lower(search, &[size]);
    }
}

fn lower_values(search: &mut impl Search) {
    for at in 0..search.best().offsets.len() {
        if search.is_over() {
            return;
        }
        // A failure often depends on two values being equal, so equal ones go down together first.
        let offsets = &search.best().offsets;
        let equal = (0..offsets.len()).filter(|&other| offsets.get(other) == offsets.get(at));
        let equal: Vec<usize> = equal.collect();
        if equal.len() > 1 && equal[0] == at {
            lower(search, &equal);
        }
        lower(search, &[at]);
    }
}

/// Gives all of `positions` the smallest offset that bisection finds, positive if that fails too.
fn lower(search: &mut impl Search, positions: &[usize]) {
    let Some(&offset) = search.best().offsets.get(positions[0]) else {
        return;
    };
    let mut attempt = |new: i128| {
        let mut offsets = search.best().offsets.clone();
        positions.iter().for_each(|&at| offsets.get_mut(at).into_iter().for_each(|old| *old = new));
        search.attempt(offsets)
    };
    let smaller =
        [0, 1, -1, 2].into_iter().filter(|new: &i128| new.unsigned_abs() < offset.unsigned_abs());
    if smaller.chain((offset < 0).then(|| offset.saturating_neg())).any(&mut attempt) {
        return;
    }
    let (mut passes, mut fails): (i128, i128) = (0, offset);
    while passes.abs_diff(fails) > 1 {
        let middle = passes + (fails - passes) / 2;
        if attempt(middle) {
            fails = middle;
        } else {
            passes = middle;
        }
    }
}

/// Lowers a draw while keeping its sum with another, or their difference, or by swapping the two.
fn change_pairs(search: &mut impl Search) {
    for first in 0..search.best().offsets.len() {
        if search.is_over() {
            return;
        }
        for second in first + 1..=first + MAX_PAIR_DISTANCE {
            let offsets = search.best().offsets.clone();
            let (Some(&a), Some(&b)) = (offsets.get(first), offsets.get(second)) else {
                break;
            };
            let steps = [a, a / 2, a.signum()].into_iter().filter(|&step| step != 0);
            let moved = steps.flat_map(|step| {
                [(a - step, b.saturating_add(step)), (a - step, b.saturating_sub(step))]
            });
            let swapped = (b.unsigned_abs() < a.unsigned_abs()).then_some((b, a));
            moved.chain(swapped).any(|pair| {
                let mut changed = offsets.clone();
                (changed[first], changed[second]) = pair;
                search.attempt(changed)
            });
        }
    }
}
