//! The ways of making draws simpler, tried until none helps.

use crate::tape::{List, Tape};
use draw::Random;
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
/// a grid, or lists side by side), or just the first of those. Last come sets with lists that are one
/// shorter, as the edges of a tree are.
fn lists_counted_by(tape: &Tape, count: usize) -> Vec<Vec<&List>> {
    let mut sets = Vec::new();
    for shortfall in [0, 1] {
        let lengths = tape.values[count].saturating_sub(shortfall)..=tape.values[count];
        let fits = |list: &&List| list.bounds[0] > count && lengths.contains(&(list.len() as i128));
        let mut lists: Vec<&List> = tape.lists.iter().filter(fits).collect();
        lists.sort_by_key(|list| list.depth);
        let by_depth = lists.chunk_by(|a, b| a.depth == b.depth);
        sets.extend(by_depth.flat_map(|alike| [alike.to_vec(), alike[..1].to_vec()]));
    }
    sets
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
        let ranges = lists.iter().map(|list| {
            // A list that is one shorter has no element for the first of those counted.
            let missing = tape.values[count] as usize - list.len();
            let bound = |element: usize| list.bounds[element.saturating_sub(missing)];
            bound(elements.start)..bound(elements.end)
        });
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
    let mut random = Random::new(1);
    for mut offsets in smaller.into_iter().cycle().take(GAMBLES) {
        for offset in offsets.iter_mut().skip(fixed) {
            *offset = match random.below(3) {
                0 => *offset,
                1 => *random.pick(&tape.offsets),
                _ => random.below(SMALL_OFFSETS) as i128,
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
        for &at in positions {
            if let Some(old) = offsets.get_mut(at) {
                *old = new;
            }
        }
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

#[cfg(test)]
mod tests {
    use super::*;
    use draw::Draw;

    struct InProcess<T> {
        generate: fn(&mut Draw) -> T,
        fails: fn(&T) -> bool,
        best: Tape,
    }

    impl<T> InProcess<T> {
        fn failing(&self, mut draw: Draw) -> Option<Tape> {
            let input = (self.generate)(&mut draw);
            if (self.fails)(&input) {
                Tape::parse(&draw.record())
            } else {
                None
            }
        }
    }

    impl<T> Search for InProcess<T> {
        fn best(&self) -> &Tape {
            &self.best
        }

        fn is_over(&self) -> bool {
            false
        }

        fn attempt(&mut self, offsets: Vec<i128>) -> bool {
            match self.failing(Draw::replaying(offsets)) {
                Some(tape) if tape.complexity() < self.best.complexity() => self.best = tape,
                _ => return false,
            }
            true
        }
    }

    /// What the first failure among the fully grown cases shrinks to, for each of three seeds.
    fn shrunk<T>(generate: fn(&mut Draw) -> T, fails: fn(&T) -> bool) -> [T; 3] {
        [1, 2, 3].map(|seed| {
            let mut search = InProcess { generate, fails, best: Tape::default() };
            let first = (200..2000).find_map(|case| search.failing(Draw::seeded(seed, case)));
            search.best = first.unwrap();
            shrink(&mut search);
            generate(&mut Draw::replaying(search.best.offsets))
        })
    }

    fn size(draw: &mut Draw) -> usize {
        draw.size(1..=16)
    }

    fn has_fork(edges: &[(usize, usize)]) -> bool {
        (1..=16).any(|at| edges.iter().filter(|(u, v)| at == *u || at == *v).count() >= 3)
    }

    #[test]
    fn graphs_shrink_to_the_edges_that_matter() {
        let generators: [fn(&mut Draw) -> _; 4] = [
            |draw| {
                let n = size(draw);
                draw.tree(n)
            },
            |draw| {
                let n = size(draw);
                let m = draw.size(0..=n * (n - 1) / 2);
                draw.graph(n, m)
            },
            |draw| {
                let n = size(draw);
                let m = draw.size(n - 1..=n * (n - 1) / 2);
                draw.connected_graph(n, m)
            },
            |draw| {
                let n = size(draw);
                let m = draw.size(0..=n * (n - 1) / 2);
                draw.dag(n, m)
            },
        ];
        for generate in generators {
            assert_eq!(shrunk(generate, |edges| has_fork(edges)).map(|edges| edges.len()), [3; 3]);
        }
    }

    #[test]
    fn sequences_shrink_to_the_least_that_fails() {
        let permutation = |draw: &mut Draw| {
            let n = size(draw);
            draw.permutation(n)
        };
        assert_eq!(shrunk(permutation, |values| !values.is_sorted()), [[2, 1]; 3]);
        let distinct = |draw: &mut Draw| {
            let n = size(draw);
            draw.distinct(n, 1..=999)
        };
        assert_eq!(shrunk(distinct, |values| values.iter().any(|&v| v > 500)), [[501]; 3]);
        assert_eq!(shrunk(|draw| draw.interval(1..=99), |(l, r)| r - l >= 7), [(1, 8); 3]);
        let tests = |draw: &mut Draw| draw.tests(9, 99, |draw, n| draw.word(n, "abc"));
        assert_eq!(
            shrunk(tests, |words| words.iter().any(|word| word.contains("cb"))),
            [["cb"]; 3]
        );
        let grid = |draw: &mut Draw| {
            let (rows, columns) = (size(draw), size(draw));
            draw.grid(rows, columns, ".#")
        };
        assert_eq!(shrunk(grid, |rows| rows.iter().any(|row| row.contains("#."))), [["#."]; 3]);
    }

    #[test]
    fn a_generator_with_plain_loops_shrinks_too() {
        let values = |draw: &mut Draw| -> Vec<i32> {
            (0..draw.size(0..=50)).map(|_| draw.int(-999..=999)).collect()
        };
        assert_eq!(shrunk(values, |values| values.iter().any(|&v| v < -499)), [[-500]; 3]);
    }
}
