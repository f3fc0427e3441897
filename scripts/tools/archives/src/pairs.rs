//! Finding each input's answer in a plain folder of tests, and what to call the case.

use crate::layouts;
use crate::tree::{split, Tree};
use judge::base::console::listed;
use judge::base::error::{fail, Result};
use std::collections::{BTreeMap, BTreeSet};

/// A case, by its paths in the tree.
pub struct Pair {
    /// With `/` after each group.
    pub name: String,
    pub input: String,
    pub answer: Option<String>,
}

impl Pair {
    fn paths(&self) -> impl Iterator<Item = &str> {
        [self.input.as_str()].into_iter().chain(self.answer.as_deref())
    }
}

/// Every input of `tree`, with its answer if it has one.
pub fn find(tree: &Tree) -> Result<Vec<Pair>> {
    tree.require_readable("")?;
    let mut by_lower_case: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for path in tree.below("") {
        by_lower_case.entry(path.to_ascii_lowercase()).or_default().push(path);
    }
    let (mut pairs, mut owners) = (Vec::new(), BTreeMap::<&str, &str>::new());
    for input in tree.below("") {
        let lower = input.to_ascii_lowercase();
        let candidates = layouts::answer_paths(&lower);
        let answers: Vec<&str> = candidates
            .iter()
            .filter_map(|path| by_lower_case.get(path))
            .flatten()
            .copied()
            .collect();
        match answers[..] {
            [] if !layouts::is_input_path(&lower) => continue,
            [] => {}
            [answer] => {
                if let Some(other) = owners.insert(answer, input) {
                    fail!("{answer} could be the answer to {other} or to {input}; remove one");
                }
            }
            _ => fail!("the answer to {input} could be {}; keep one", answers.join(" or ")),
        }
        let answer = answers.first().copied();
        let name = name_of(input, answer.unwrap_or(input));
        pairs.push(Pair { name, input: input.into(), answer: answer.map(String::from) });
    }
    // As `in/1.out` is, beside `in/1.in`.
    pairs.retain(|pair| !owners.contains_key(pair.input.as_str()));
    require_inputs(tree, &pairs)?;
    drop_common_folders(&mut pairs);
    Ok(pairs)
}

/// An answer with no input is a case that would go unjudged.
fn require_inputs(tree: &Tree, pairs: &[Pair]) -> Result<()> {
    let paired: BTreeSet<&str> = pairs.iter().flat_map(Pair::paths).collect();
    // A folder that holds the inputs too, as `out/` may, says nothing of the files in it.
    let top = pairs.first().map_or("", |pair| split(&pair.input).0);
    let is_lone = |path: &&str| {
        let shared =
            path.match_indices('/').take_while(|(slash, _)| top.starts_with(&path[..=*slash]));
        let start = shared.last().map_or(0, |(slash, _)| slash + 1);
        !paired.contains(path) && layouts::is_answer_path(&path[start..].to_ascii_lowercase())
    };
    let lone: Vec<String> = tree.below("").filter(is_lone).map(String::from).collect();
    if !lone.is_empty() {
        fail!("no input was found for {}; add it, or remove what is no answer", listed(&lone));
    }
    Ok(())
}

/// The input's path without the words that only tell it from its answer.
fn name_of(input: &str, answer: &str) -> String {
    let (folder, file) = split(input);
    let shared = folder.split_terminator('/').zip(answer.split('/')).map(|(own, other)| {
        if own == other {
            own
        } else {
            layouts::without_input_word(own)
        }
    });
    let mut stem = file;
    for ending in [".txt", ".in"] {
        if stem.to_ascii_lowercase().ends_with(ending) {
            stem = &stem[..stem.len() - ending.len()];
        }
    }
    if !split(answer).1.starts_with(stem) {
        stem = layouts::without_input_word(stem);
    }
    shared.chain([stem]).filter(|part| !part.is_empty()).collect::<Vec<&str>>().join("/")
}

fn drop_common_folders(pairs: &mut [Pair]) {
    while let Some(slash) = pairs.first().and_then(|first| first.name.find('/')) {
        let top: String = pairs[0].name[..=slash].into();
        if !pairs.iter().all(|pair| pair.name.starts_with(&top)) {
            return;
        }
        for pair in pairs.iter_mut() {
            pair.name.replace_range(..top.len(), "");
        }
    }
}

pub fn require_answers(pairs: &[Pair]) -> Result<()> {
    let lone: Vec<String> =
        pairs.iter().filter(|pair| pair.answer.is_none()).map(|pair| pair.input.clone()).collect();
    if !lone.is_empty() {
        fail!("no answer was found for {}", listed(&lone));
    }
    Ok(())
}

/// For a package that lists its cases. `remedy` tells how its own tools make them.
pub fn require_generated(tree: &Tree, pairs: &[Pair], remedy: &str) -> Result<()> {
    let paths = pairs.iter().flat_map(Pair::paths);
    let missing: Vec<String> = paths.filter(|path| !tree.has(path)).map(String::from).collect();
    if !missing.is_empty() {
        fail!("it lacks {}; tests are not generated here, so {remedy}", listed(&missing));
    }
    Ok(())
}
