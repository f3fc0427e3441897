//! Whether a run has the signature of a planted mistake. In doubt it has not, since a wrong hint is
//! worse than none.

use super::marks::{Mark, Signature};
use std::collections::BTreeSet;

pub struct Suspect<'a> {
    pub hint: &'a str,
    pub signature: &'a Signature,
}

/// So many different wrong outputs are not the same by chance.
const CONVINCING_OUTPUTS: usize = 3;

/// The marks of the run and of a mistake, on one case.
type Pair<'a> = (&'a Mark, &'a Mark);

#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
enum Match {
    /// The same cases fail, and most in the very same way.
    Close,
    Exact,
}

/// The hint of the mistakes that match best, if they all have the same one.
pub fn likely_cause<'a>(run: &Signature, suspects: &[Suspect<'a>]) -> Option<&'a str> {
    let best = suspects.iter().filter_map(|suspect| compare(run, suspect.signature)).max()?;
    let mut rivals =
        suspects.iter().filter(|suspect| compare(run, suspect.signature) == Some(best));
    let hint = rivals.next()?.hint;
    if rivals.all(|other| other.hint == hint) {
        Some(hint)
    } else {
        None
    }
}

fn compare(run: &Signature, planted: &Signature) -> Option<Match> {
    let mut pairs: Vec<Pair> =
        planted.iter().filter_map(|(case, mark)| Some((run.get(case)?, mark))).collect();
    // The cases have changed too much since, or only one of them was checked.
    if 2 * pairs.len() <= planted.len() {
        return None;
    }
    pairs.retain(|(_, planted)| **planted != Mark::Unsure);
    // Two programs with one wrong idea need not be equally fast. But where speed is all that is
    // wrong, it is all the evidence that there is.
    if run.values().any(|mark| !matches!(mark, Mark::Right | Mark::Slow)) {
        pairs.retain(|(own, planted)| **own != Mark::Slow && **planted != Mark::Slow);
    }
    if !is_telling(&pairs) {
        None
    } else if pairs.iter().all(|(own, planted)| own == planted) {
        Some(Match::Exact)
    } else if is_close(&pairs) {
        Some(Match::Close)
    } else {
        None
    }
}

fn is_close(pairs: &[Pair]) -> bool {
    let (mut outputs, mut alike, mut unlike) = (BTreeSet::new(), 0, 0);
    for &pair in pairs {
        match pair {
            (Mark::Right, Mark::Right) => {}
            (Mark::Right, _) | (_, Mark::Right) => return false,
            (Mark::Wrong(own), Mark::Wrong(planted)) if own == planted => {
                outputs.insert(own);
                alike += 1;
            }
            _ => unlike += 1,
        }
    }
    outputs.len() >= CONVINCING_OUTPUTS && alike > unlike
}

/// To fail more than two cases in three in one way, or to fail them all without an output, says
/// little about why.
fn is_telling(pairs: &[Pair]) -> bool {
    let marks = || pairs.iter().map(|(own, _)| *own);
    let is_rare =
        |failure: &Mark| 3 * marks().filter(|mark| *mark == failure).count() <= 2 * pairs.len();
    let failures: Vec<&Mark> = marks().filter(|mark| **mark != Mark::Right).collect();
    !failures.is_empty()
        && failures.into_iter().all(is_rare)
        && marks().any(|mark| matches!(mark, Mark::Right | Mark::Wrong(_)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A `-` stands for a case that the signature does not have.
    fn signature(words: &str) -> Signature {
        let present = words.split(' ').enumerate().filter(|(_, word)| *word != "-");
        present.map(|(case, word)| (case.to_string(), Mark::parse(word))).collect()
    }

    #[test]
    fn only_the_same_failures_on_the_same_cases_match() {
        for (run, planted, is_match) in [
            (". a . b", ". a . b", true),
            (". a . c", ". a . b", false),
            (". a . .", ". a . b", false),
            (". a c b", ". a . b", false),
            (". crash .", ". crash .", true),
            (". crash .", ". stack .", false),
            ("a b c", "a b c", true),
            // Most wrong outputs are the same.
            (". a b c d", ". a b c crash", true),
            (". a b c d", ". a b c .", false),
            (". a b b d", ". a b b e", false),
            ("a b c d e f", "a b c x y z", false),
            // Failing nearly everywhere in one way, or nowhere.
            ("a a a", "a a a", false),
            (". a a a", ". a a a", false),
            ("slow slow", "slow slow", false),
            ("crash stack", "crash stack", false),
            (". . .", ". . ?", false),
            // Speed counts only where nothing else is wrong.
            (". a slow .", ". a b slow", true),
            (". . slow", ". . slow", true),
            (". slow slow", ". ? slow", true),
            (". slow slow", ". . slow", false),
            (". . slow", ". . ?", false),
            (". . slow", ". a slow", false),
            (". a slow", ". slow slow", false),
            // Cases that only one of the two has.
            (". a . c", ". a . -", true),
            (". a - -", ". a . .", false),
            (". . . -", ". . . a", false),
        ] {
            assert_eq!(
                compare(&signature(run), &signature(planted)).is_some(),
                is_match,
                "{run} / {planted}"
            );
        }
    }

    #[test]
    fn two_mistakes_that_match_give_a_hint_only_if_they_share_it() {
        let (run, other) = (signature(". a"), signature(". b"));
        let suspect = |hint, signature| Suspect { hint, signature };
        let shared = [suspect("one", &run), suspect("two", &other), suspect("one", &run)];
        assert_eq!(likely_cause(&run, &shared), Some("one"));
        assert_eq!(likely_cause(&run, &[suspect("one", &run), suspect("two", &run)]), None);
    }

    #[test]
    fn an_exact_match_wins_over_a_close_one() {
        let (run, close) = (signature("a b c d"), signature("a b c e"));
        let suspect = |hint, signature| Suspect { hint, signature };
        assert_eq!(
            likely_cause(&run, &[suspect("close", &close), suspect("same", &run)]),
            Some("same")
        );
    }
}
