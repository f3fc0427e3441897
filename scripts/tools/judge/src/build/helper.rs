//! Building a generator, brute force, checker or interactor.

use super::rustc::Rustc;
use super::{foreign, Program};
use crate::base::console;
use crate::base::error::{fail, Error, Result};
use crate::base::workspace::command_line;
use crate::problem::Problem;
use std::path::PathBuf;

#[derive(Clone, Copy, PartialEq)]
pub enum Helper {
    Generator,
    Brute,
    Checker,
    Interactor,
}

impl Helper {
    /// What messages call it.
    pub fn role(self) -> &'static str {
        match self {
            Helper::Generator => "generator",
            Helper::Brute => "brute force",
            Helper::Checker => "checker",
            Helper::Interactor => "interactor",
        }
    }

    /// The stem of its file in a problem called `problem`, unless the manifest names another.
    pub fn usual_name(self, problem: &str) -> String {
        match self {
            Helper::Generator => format!("{problem}-gen"),
            Helper::Brute => format!("{problem}-brute"),
            Helper::Checker | Helper::Interactor => format!("{problem}-{}", self.role()),
        }
    }

    /// The file of that name, if the problem itself has one.
    pub fn usual_source(self, problem: &Problem) -> Option<PathBuf> {
        source(problem, &self.usual_name(&problem.name))
    }

    /// The example that has this part in `problem`, and the problem that holds it. A checker and an
    /// interactor have to be named.
    fn place_in(self, problem: &Problem) -> Option<(&Problem, String)> {
        let name: &String = match self {
            Helper::Checker => problem.settings.checker.as_ref()?,
            Helper::Interactor => problem.settings.interactor.as_ref()?,
            _ => {
                let holder: &Problem =
                    problem.lineage().find(|holder| self.usual_source(holder).is_some())?;
                return Some((holder, self.usual_name(&holder.name)));
            }
        };
        Some((
            problem.lineage().find(|holder| source(holder, name).is_some()).unwrap_or(problem),
            name.clone(),
        ))
    }

    /// `None` if the problem has none.
    pub fn build(self, problem: &Problem) -> Result<Option<Program>> {
        let Some((holder, name)) = self.place_in(problem) else {
            let (key, usual) = (self.role(), self.usual_name(&problem.name));
            if self.usual_source(problem).is_some() {
                console::warn(&format!(
                    "{usual} is not used; to use it, add {key} = \"{usual}\" \
                     to [package.metadata.judge]"
                ));
            }
            return Ok(None);
        };
        match self.compile(holder, &name) {
            Err(Error::Compile(said)) => {
                let said: String = console::indented(&said, 4);
                Err(Error::Helper(format!(
                    "the {} of {} cannot be built\n{said}",
                    self.role(),
                    problem.name
                )))
            }
            built => built.map(Some),
        }
    }

    pub fn require(self, problem: &Problem) -> Result<Program> {
        let name: &str = &problem.name;
        match self.build(problem)? {
            Some(program) => Ok(program),
            None => fail!(
                "{name} has no {}, crates/{name}/examples/{}.rs; create it with: {}",
                self.role(),
                self.usual_name(name),
                command_line("new.sh", &["--add", "--stress", name])
            ),
        }
    }

    fn compile(self, problem: &Problem, name: &str) -> Result<Program> {
        if let Some(foreign) = foreign_source(problem, name) {
            return foreign::build(&foreign, self.role(), name);
        }
        let bundle = bundler::bundle(&problem.package, Some(name), true)?;
        Ok(Rustc::default().with_checks().compile(&bundle, self.role(), name)?.program)
    }
}

fn source(problem: &Problem, name: &str) -> Option<PathBuf> {
    foreign_source(problem, name).or_else(|| problem.package.example(name).ok())
}

/// `None` if there is one in Rust too.
fn foreign_source(problem: &Problem, name: &str) -> Option<PathBuf> {
    let found: Option<PathBuf> = foreign::find(&problem.folder().join("examples"), name);
    found.filter(|_| problem.package.example(name).is_err())
}
