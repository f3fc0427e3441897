//! What a learner's solution has just done on each case.

use super::marks::{self, Attempt, Mark, Signature, OVER_LIMITS};
use judge::base::error::Result;
use judge::base::files;
use judge::base::staging::Scratch;
use judge::base::workspace::in_root;
use judge::build::solution::Solution;
use judge::commands::handover;
use judge::judging::trial::Trial;
use judge::judging::verdict::Verdict;
use judge::problem::cases::Case;
use judge::problem::Problem;
use std::path::Path;

const PASSES: [Verdict; 2] = [Verdict::Accepted, Verdict::Ran];

pub struct Run<'a> {
    pub trial: Trial<'a>,
    pub work: Scratch,
    /// In the order of the check: the examples, and then the smallest first.
    pub cases: Vec<Marked>,
}

pub struct Marked {
    pub case: Case,
    key: String,
    pub mark: Mark,
    /// Only a case that failed within the limits is run again for this.
    pub attempt: Option<Attempt>,
}

impl<'a> Run<'a> {
    /// `None` if no case has failed.
    pub fn of(practice: &'a Problem, check: &Path) -> Result<Option<Run<'a>>> {
        let text = files::read_text(&handover::verdicts_file(check))?;
        let verdicts: Vec<_> = text.lines().filter_map(|line| line.split_once(' ')).collect();
        let is_among = |word: &str, kind: &[Verdict]| kind.iter().any(|one| one.name() == word);
        if verdicts.iter().all(|(word, _)| is_among(word, &PASSES)) {
            return Ok(None);
        }
        let trial = Trial::new(practice, Solution::of(practice, false)?)?;
        let (work, mut cases) = (Scratch::within(check)?, Vec::new());
        for (word, path) in verdicts {
            let case = Case { source: in_root(path) };
            let (mark, attempt) = if is_among(word, &PASSES) {
                (Mark::Right, None)
            } else if is_among(word, &OVER_LIMITS) {
                (Mark::Slow, None)
            } else {
                let attempt = Attempt::of(&trial, &case, &work)?;
                (attempt.mark(), Some(attempt))
            };
            cases.push(Marked { key: marks::key_of(&case)?, case, mark, attempt });
        }
        Ok(Some(Run { trial, work, cases }))
    }

    pub fn signature(&self) -> Signature {
        self.cases.iter().map(|marked| (marked.key.clone(), marked.mark.clone())).collect()
    }

    pub fn first(&self, mark: &Mark) -> Option<&Marked> {
        self.cases.iter().find(|marked| marked.mark == *mark)
    }

    pub fn wrong_answers(&self) -> impl Iterator<Item = &Marked> {
        self.cases.iter().filter(|marked| matches!(marked.mark, Mark::Wrong(_)))
    }

    /// Whether it prints the same whatever the input is, as countless mistakes do.
    pub fn prints_one_answer(&self) -> bool {
        let Some(Marked { mark: Mark::Wrong(digest), .. }) = self.wrong_answers().next() else {
            return false;
        };
        self.cases.iter().all(|marked| match (&marked.mark, marked.case.expected()) {
            (Mark::Wrong(other), _) => other == digest,
            (Mark::Right, Some(answer)) => {
                marks::digest_of_output(&marks::start_of(&answer)) == *digest
            }
            (Mark::Right, None) => marked.case.is_generated(),
            _ => true,
        })
    }
}
