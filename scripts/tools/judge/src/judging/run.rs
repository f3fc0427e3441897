//! The files of one run of a solution.

use crate::base::error::Result;
use crate::base::files::{self, About, Contents};
use crate::base::workspace::shown;
use crate::build::helper::Helper;
use crate::build::SOLUTION;
use crate::problem::cases::Case;
use crate::problem::{encoding, Problem};
use crate::runner::job::{create, file_of, NOTHING};
use compare::Spacing;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

#[derive(Clone)]
pub struct Run {
    /// A folder for it alone.
    pub folder: PathBuf,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

impl Run {
    /// Makes `folder` anew, for a run of a stored case.
    pub fn of(case: &Case, folder: &Path) -> Result<Run> {
        files::remove(folder);
        files::make_folder(folder)?;
        let answer = case.expected().map(|file| encoding::cleaned(&file, &folder.join(".answer")));
        let input: PathBuf = encoding::cleaned(
            case.generated.as_ref().map_or(&case.source, |made| &made.input),
            &folder.join(".input"),
        )?;
        Ok(Run { folder: folder.into(), input, answer: answer.transpose()? })
    }

    /// Notes on how the files of its case were saved, where that may be why it failed.
    pub fn oddities(&self, problem: &Problem, case: &Case) -> Vec<String> {
        let settings = &problem.settings;
        let minds_crlf: bool =
            settings.comparison.spacing == Spacing::Exact || settings.checker.is_some();
        let of_answer = case
            .expected()
            .and_then(|file| encoding::oddity(&file, self.answer_or_nothing(), minds_crlf));
        let is_cleaned: bool = !case.is_generated() && self.input != case.source;
        let cleaning = is_cleaned.then(|| {
            format!(
                "note: {} was given as UTF-8, without its byte order mark or final Ctrl-Z",
                shown(&case.source)
            )
        });
        encoding::oddity(&case.source, &self.input, true)
            .or(cleaning)
            .into_iter()
            .chain(of_answer)
            .collect()
    }

    /// What the solution wrote; for an interactive problem, the end of the conversation.
    pub fn stdout(&self) -> PathBuf {
        file_of(&self.folder, SOLUTION, "out")
    }

    pub fn stderr(&self) -> PathBuf {
        file_of(&self.folder, SOLUTION, "err")
    }

    /// What is checked or compared: the solution's output, or what its interactor passed on.
    pub fn output(&self, problem: &Problem) -> PathBuf {
        match problem.settings.interactor {
            Some(_) => file_of(&self.folder, Helper::Interactor.role(), "result"),
            None => self.stdout(),
        }
    }

    /// Puts the input where the solution looks for it, and gives the file for its stdin.
    pub fn offer_input(&self, problem: &Problem) -> Result<&Path> {
        let settings = &problem.settings;
        settings.output_file.iter().for_each(|name| files::remove(&self.folder.join(name)));
        match &settings.input_file {
            Some(name) => Contents::CopyOf(self.input.clone())
                .write_to(&self.folder.join(name))
                .map(|()| Path::new(NOTHING)),
            None => Ok(&self.input),
        }
    }

    /// Moves the file that the solution had to write into the place of its stdout, or says that it
    /// is missing.
    pub fn collect_output(&self, problem: &Problem) -> Result<Option<String>> {
        let settings = &problem.settings;
        let mut missing: Option<String> = None;
        if let Some(name) = &settings.output_file {
            let file: PathBuf = self.folder.join(name);
            if file.symlink_metadata().is_ok_and(|written| written.is_file()) {
                fs::rename(&file, self.stdout()).about(&file)?;
            } else {
                missing = Some(format!(
                    "The solution did not write the file {name}; its stdout is not judged."
                ));
            }
        }
        settings.input_file.iter().for_each(|name| files::remove(&self.folder.join(name)));
        Ok(missing)
    }

    /// Whether only its limits and crashes can be judged.
    pub fn is_unanswered(&self, problem: &Problem) -> bool {
        self.answer.is_none() && problem.settings.interactor.is_none()
    }

    /// Makes an empty `OUTPUT` for an interactor, dated so that even writing nothing to it shows.
    pub fn offer_output(&self, problem: &Problem) -> Result<()> {
        let output: PathBuf = self.output(problem);
        create(&output)?.set_modified(UNIX_EPOCH).about(&output)
    }

    pub fn is_output_written(&self, problem: &Problem) -> bool {
        let modified = fs::metadata(self.output(problem)).and_then(|file| file.modified());
        modified.is_ok_and(|time| time != UNIX_EPOCH)
    }

    pub fn answer_or_nothing(&self) -> &Path {
        self.answer.as_deref().unwrap_or(Path::new(NOTHING))
    }
}
