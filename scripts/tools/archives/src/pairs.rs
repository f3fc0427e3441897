//! Finding each input's answer in a plain folder of tests, and what to call the case.

use super::tree::{split, Tree};
use crate::layouts;
use judge::base::console::listed;
use judge::base::error::{fail, Result};
use std::collections::BTreeMap;

/// A case, by its paths in the tree.
pub struct Pair {
    /// With `/` after each group.
    pub name: String,
    pub input: String,
    pub answer: Option<String>,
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
        let lower: String = input.to_ascii_lowercase();
        let candidates: Vec<String> = layouts::answer_paths(&lower);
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
        let answer: Option<&str> = answers.first().copied();
        let name: String = name_of(input, answer.unwrap_or(input));
        pairs.push(Pair { name, input: input.into(), answer: answer.map(String::from) });
    }
    // As `in/1.out` is, beside `in/1.in`.
    pairs.retain(|pair| !owners.contains_key(pair.input.as_str()));
    drop_common_folders(&mut pairs);
    Ok(pairs)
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
    let mut stem: &str = file;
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
        pairs.iter_mut().for_each(|pair| pair.name.replace_range(..top.len(), ""));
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
    let paths = pairs.iter().flat_map(|pair| [&pair.input].into_iter().chain(&pair.answer));
    let missing: Vec<String> = paths.filter(|path| !tree.has(path)).cloned().collect();
    if !missing.is_empty() {
        fail!("it lacks {}; tests are not generated here, so {remedy}", listed(&missing));
    }
    Ok(())
}
