//! Whether a run has the signature of a planted mistake. In doubt it has not, since a wrong hint is
//! worse than none.

use super::marks::{Mark, Signature};

pub struct Suspect<'a> {
    pub hint: &'a str,
    pub signature: &'a Signature,
}

/// The marks of the run and of a mistake, on one case.
type Pair<'a> = (&'a Mark, &'a Mark);

/// The hint of the mistakes that match, if they all have the same one.
pub fn likely_cause<'a>(run: &Signature, suspects: &[Suspect<'a>]) -> Option<&'a str> {
    let mut matching = suspects.iter().filter(|suspect| matches(run, suspect.signature));
    let hint = matching.next()?.hint;
    if matching.all(|other| other.hint == hint) {
        Some(hint)
    } else {
        None
    }
}

fn matches(run: &Signature, planted: &Signature) -> bool {
    let mut pairs: Vec<Pair> =
        planted.iter().filter_map(|(case, mark)| Some((run.get(case)?, mark))).collect();
    // The cases have changed too much since, or only one of them was checked.
    if 2 * pairs.len() <= planted.len() {
        return false;
    }
    pairs.retain(|(_, planted)| **planted != Mark::Unsure);
    // Two programs with one wrong idea need not be equally fast. But where speed is all that is
    // wrong, it is all the evidence that there is.
    if run.values().any(|mark| !matches!(mark, Mark::Right | Mark::Slow)) {
        pairs.retain(|(own, planted)| **own != Mark::Slow && **planted != Mark::Slow);
    }
    pairs.iter().all(|(own, planted)| own == planted) && is_telling(&pairs)
}

/// To fail every case in one way says nothing about why.
fn is_telling(pairs: &[Pair]) -> bool {
    let mut marks = pairs.iter().map(|(own, _)| *own);
    let Some(failure) = marks.clone().find(|mark| **mark != Mark::Right) else {
        return false;
    };
    marks.any(|mark| mark != failure && matches!(mark, Mark::Right | Mark::Wrong(_)))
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
            (". index .", ". index .", true),
            (". crash .", ". index .", false),
            ("a b c", "a b c", true),
            // Failing everywhere in one way, or nowhere.
            ("a a a", "a a a", false),
            ("slow slow", "slow slow", false),
            ("crash index", "crash index", false),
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
                matches(&signature(run), &signature(planted)),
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
}
