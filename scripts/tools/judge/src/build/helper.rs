//! Building a generator, brute force, checker or interactor.

use super::rustc::Rustc;
use super::Program;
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

    /// The file of that name, if the problem has one.
    pub fn usual_source(self, problem: &Problem) -> Option<PathBuf> {
        problem.package.example(&self.usual_name(&problem.name)).ok()
    }

    /// The example that has this part in `problem`. A checker and an interactor have to be named.
    fn name_in(self, problem: &Problem) -> Option<String> {
        match self {
            Helper::Checker => problem.settings.checker.clone(),
            Helper::Interactor => problem.settings.interactor.clone(),
            _ => Some(self.usual_name(&problem.name))
                .filter(|name| problem.package.example(name).is_ok()),
        }
    }

    /// `None` if the problem has none.
    pub fn build(self, problem: &Problem) -> Result<Option<Program>> {
        let Some(name) = self.name_in(problem) else {
            let (key, usual) = (self.role(), self.usual_name(&problem.name));
            if self.usual_source(problem).is_some() {
                console::warn(&format!("{usual} is not used; to use it, add {key} = \"{usual}\" to [package.metadata.judge]"));
            }
            return Ok(None);
        };
        match self.compile(problem, &name) {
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
        let bundle = bundler::bundle(&problem.folder(), Some(name), true)?;
        Ok(Rustc::default().with_checks().compile(&bundle, self.role(), name)?.program)
    }
}
