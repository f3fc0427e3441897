//! A problem's `mistakes.txt`, and planting one of them in its model solution.

use judge::base::error::{fail, Error, Result};
use judge::base::files::{self, About};
use judge::base::workspace::shown;
use judge::problem::Problem;
use manifest::Sources;
use std::collections::BTreeMap;
use std::path::PathBuf;

pub const FILE: &str = "mistakes.txt";
const SOLUTION: &str = "src/main.rs";

pub struct Mistake {
    pub title: String,
    /// Empty if no learner could make this mistake.
    pub hint: String,
    /// The lines that plant it, each as its sign and its text.
    edits: Vec<(char, String)>,
}

fn file_of(problem: &Problem) -> PathBuf {
    problem.folder().join(FILE)
}

/// Those that have a hint.
pub fn read(problem: &Problem) -> Result<Vec<Mistake>> {
    let file = file_of(problem);
    let mut mistakes = parse(&files::read_text(&file)?);
    mistakes.retain(|mistake| !mistake.hint.is_empty());
    Ok(mistakes)
}

fn parse(text: &str) -> Vec<Mistake> {
    let lines: Vec<&str> = text.lines().collect();
    let mut mistakes = Vec::new();
    for paragraph in lines.split(|line| line.trim().is_empty()) {
        let [title, rest @ ..] = paragraph else { continue };
        let (mut hint, mut edits) = (Vec::new(), Vec::new());
        for line in rest {
            let mut letters = line.chars();
            match (letters.next().unwrap_or_default(), letters.as_str().trim()) {
                ('>', text) => hint.push(text),
                (sign, text) => edits.push((sign, text.into())),
            }
        }
        mistakes.push(Mistake { title: title.to_string(), hint: hint.join("\n"), edits });
    }
    mistakes
}

impl Mistake {
    /// It changes with the edits, and not with the words around them.
    pub fn key(&self) -> String {
        let edits: Vec<String> =
            self.edits.iter().map(|(sign, text)| format!("{sign} {text}")).collect();
        super::marks::digest(edits.join("\n").as_bytes())
    }

    /// The problem as it would be with this mistake. No file is changed.
    pub fn planted_in(&self, model: &Problem) -> Result<Problem> {
        let read = |name: &str| files::read_text(&model.folder().join(name));
        let edited = self.edited_files(&read).map_err(|error| match error {
            Error::Broken(reason) => {
                Error::Broken(format!("{}: {}: {reason}", shown(&file_of(model)), self.title))
            }
            other => other,
        })?;
        let sources = Sources::default();
        for (name, text) in edited {
            let path = model.folder().join(name);
            sources.assume(&path, text.into()).about(&path)?;
        }
        Problem::load(&model.name, None, &sources)
    }

    fn edited_files(
        &self,
        read: &dyn Fn(&str) -> Result<String>,
    ) -> Result<BTreeMap<&str, String>> {
        let mut edited = BTreeMap::new();
        let (mut file, mut old) = (SOLUTION, "");
        for (sign, text) in &self.edits {
            match sign {
                '@' => file = text,
                '-' => old = text,
                '=' => _ = edited.insert(file, read(text)?),
                '+' => {
                    let before = edited.remove(file).map_or_else(|| read(file), Ok)?;
                    if !before.contains(old) {
                        fail!("{file} lacks `{old}`");
                    }
                    edited.insert(file, before.replacen(old, text, 1));
                }
                _ => fail!("no line may begin with `{sign}`"),
            }
        }
        Ok(edited)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIST: &str = "a WA: one\n- x\n+ y\n- y x\n+\n> First.\n> Second.\n\n\n\
        b TLE: two\r\n= brute\r\n@ other\r\n- x\r\n+ z\r\n\r\nc RE: three\n- absent\n+ x";

    #[test]
    fn edits_apply_in_order_and_each_once() {
        let (mistakes, read) = (parse(LIST), |name: &str| Ok(format!("{name}: x x x")));
        let files = |index: usize| Vec::from_iter(mistakes[index].edited_files(&read).unwrap());
        assert_eq!(mistakes[0].hint, "First.\nSecond.");
        assert_eq!(files(0), [(SOLUTION, "src/main.rs:  x".into())]);
        assert_eq!(files(1), [("other", "other: z x x".into()), (SOLUTION, "brute: x x x".into())]);
        assert!(mistakes[2].edited_files(&read).is_err());
    }

    #[test]
    fn only_its_edits_decide_a_mistakes_key() {
        let key = |text| parse(text)[0].key();
        assert_eq!(key("a WA: one\n- x\n+ y\n> Hint."), key("b WA: two\n- x\n+ y\n> Other."));
        assert_ne!(key("a WA: one\n- x\n+ y"), key("a WA: one\n- x\n+ z"));
    }
}
