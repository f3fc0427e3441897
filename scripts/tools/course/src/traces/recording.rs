//! What the recorder has saved. `trace/src/record.rs` describes the file.

#[derive(Default)]
pub struct Recording {
    pub visits: u64,
    pub distinct: u64,
    pub deepest: u64,
    /// If not, the program was killed some time after this was saved.
    pub has_ended: bool,
    pub has_all_states: bool,
    /// The top of the tree, in the order of the calls.
    pub nodes: Vec<Node>,
    /// In the order of their first visits, and not all if they are many.
    pub states: Vec<State>,
}

pub struct Node {
    /// It is 0 at the top.
    pub depth: usize,
    /// Its own visit and all below it.
    pub size: u64,
    pub is_repeat: bool,
    pub label: String,
}

pub struct State {
    pub count: u64,
    pub label: String,
}

/// A node that is to be shown.
pub struct Branch<'a> {
    pub node: &'a Node,
    /// Its place among the branches.
    pub parent: Option<usize>,
    /// The visits below it that no branch below it stands for.
    pub hidden: u64,
}

impl Recording {
    pub fn parse(text: &str) -> Option<Recording> {
        let mut recording = Recording::default();
        for line in text.lines() {
            let (kind, rest) = line.split_once(' ')?;
            let words = |count| rest.splitn(count, ' ').collect::<Vec<_>>();
            match kind {
                "total" => {
                    let [visits, distinct, deepest, has_ended, has_all] = words(5)[..] else {
                        return None;
                    };
                    recording.visits = visits.parse().ok()?;
                    recording.distinct = distinct.parse().ok()?;
                    recording.deepest = deepest.parse().ok()?;
                    recording.has_ended = has_ended.parse().ok()?;
                    recording.has_all_states = has_all.parse().ok()?;
                }
                "node" => {
                    let [depth, size, is_repeat, label] = words(4)[..] else { return None };
                    recording.nodes.push(Node {
                        depth: depth.parse().ok()?,
                        size: size.parse().ok()?,
                        is_repeat: is_repeat.parse().ok()?,
                        label: label.into(),
                    });
                }
                _ => {
                    let (count, label) = rest.split_once(' ')?;
                    recording
                        .states
                        .push(State { count: count.parse().ok()?, label: label.into() });
                }
            }
        }
        Some(recording)
    }

    /// As many whole levels as have `most` nodes in all. If that would show no call at all, or
    /// would still be too many, it is the first nodes of the top two levels.
    pub fn top(&self, most: usize) -> Vec<Branch<'_>> {
        const FEWEST_LEVELS: usize = 2;
        let within = |levels: usize| self.nodes.iter().filter(move |node| node.depth < levels);
        let mut levels = FEWEST_LEVELS;
        while within(levels).count() < self.nodes.len() && within(levels + 1).count() <= most {
            levels += 1;
        }
        let mut branches: Vec<Branch> = Vec::new();
        let mut ancestors: Vec<usize> = Vec::new();
        for node in within(levels).take(most) {
            ancestors.truncate(node.depth);
            let parent = ancestors.last().copied();
            if let Some(parent) = parent {
                branches[parent].hidden -= node.size;
            }
            ancestors.push(branches.len());
            branches.push(Branch { node, parent, hidden: node.size - 1 });
        }
        branches
    }

    /// The visits that came after those of `branches`, and below none of them.
    pub fn visits_after(&self, branches: &[Branch]) -> u64 {
        let roots = branches.iter().filter(|branch| branch.parent.is_none());
        self.visits - roots.map(|root| root.node.size).sum::<u64>()
    }

    /// As in `177 visits, 11 distinct states`.
    pub fn headline(&self) -> String {
        let start = if self.has_ended { "" } else { "at least " };
        let more = if self.has_all_states { "" } else { "more than " };
        let states = counted(self.distinct, "distinct state");
        format!("{start}{}, {more}{states}", counted(self.visits, "visit"))
    }
}

pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", with_commas(count), if count == 1 { "" } else { "s" })
}

pub fn with_commas(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}

/// The calls of `fib(3)`, and one of `fib(0)` that the recorder had no room for.
#[cfg(test)]
pub fn sample() -> Recording {
    let text = "total 6 4 3 true true\nnode 0 5 false 3\nnode 1 3 false 2\nnode 2 1 false 1\n\
        node 2 1 false 0\nnode 1 1 true 1\nstate 1 3\nstate 1 2\nstate 2 1\nstate 2 0\n";
    Recording::parse(text).unwrap()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_top_is_whole_levels_and_accounts_for_every_visit() {
        let recording = sample();
        let shape = |most| -> Vec<_> {
            recording.top(most).iter().map(|branch| (branch.parent, branch.hidden)).collect()
        };
        assert_eq!(shape(5), [(None, 0), (Some(0), 0), (Some(1), 0), (Some(1), 0), (Some(0), 0)]);
        assert_eq!(shape(4), [(None, 0), (Some(0), 2), (Some(0), 0)]);
        assert_eq!(shape(2), [(None, 1), (Some(0), 2)]);
        assert_eq!(recording.visits_after(&recording.top(2)), 1);
    }

    #[test]
    fn a_count_that_was_cut_short_says_so() {
        let recording = Recording::parse("total 1048576 100000 9 false false").unwrap();
        let wanted = "at least 1,048,576 visits, more than 100,000 distinct states";
        assert_eq!(recording.headline(), wanted);
        assert!(Recording::parse("total 1").is_none());
    }
}
