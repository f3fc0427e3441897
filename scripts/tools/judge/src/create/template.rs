//! The folders in `scripts/templates`, from which a problem starts.

use super::fill::{fill, Language, Values};
use crate::base::console::listed;
use crate::base::error::{fail, Error, Result};
use crate::base::files::{self, Contents};
use crate::base::workspace::{in_root, shown};
use crate::build::helper::Helper;
use crate::problem::contest::origin;
use crate::problem::settings::described;
use crate::problem::Problem;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

const DEFAULT: &str = "default";
const MAIN: &str = "src/main.rs";
const HELPERS: [Helper; 4] =
    [Helper::Generator, Helper::Brute, Helper::Checker, Helper::Interactor];
/// Deeper folders in a template can only be a link to itself.
const MAX_DEPTH: usize = 16;

pub struct Template {
    pub name: String,
    /// Where each file of the crate comes from.
    files: BTreeMap<String, PathBuf>,
}

fn shelf() -> PathBuf {
    in_root("scripts/templates")
}

impl Template {
    /// The template `name`, or else the workspace's.
    pub fn chosen(name: Option<String>) -> Result<Template> {
        Template::named(&name.map_or_else(of_workspace, Ok)?)
    }

    /// A file that it lacks comes from the default.
    pub fn named(name: &str) -> Result<Template> {
        let known: Vec<String> = files::names_in(&shelf())?;
        if !known.iter().any(|other| other == name) || !shelf().join(name).is_dir() {
            fail!(
                "there is no template '{name}' in scripts/templates; there are: {}",
                listed(&known)
            );
        }
        let (mut files, mut own) = (BTreeMap::new(), BTreeMap::new());
        gather(&shelf().join(DEFAULT), "", &mut files)?;
        gather(&shelf().join(name), "", &mut own)?;
        // A helper of its own takes the default's place in whatever language it is.
        files.retain(|path, _| {
            helper_at(path).is_none()
                || !own.keys().any(|other| helper_at(other) == helper_at(path))
        });
        files.extend(own);
        Ok(Template { name: name.into(), files })
    }

    /// The same with the solution of the template `starter`, unless it has one of its own.
    pub fn starting_as(&self, starter: Option<&str>) -> Template {
        let mut files: BTreeMap<String, PathBuf> = self.files.clone();
        let is_default = |source: &PathBuf| source.starts_with(shelf().join(DEFAULT));
        if let Some(starter) = starter.filter(|_| files.get(MAIN).is_some_and(is_default)) {
            files.insert(MAIN.into(), shelf().join(starter).join(MAIN));
        }
        Template { name: self.name.clone(), files }
    }

    /// Its files but for the helpers, filled in.
    pub fn base(&self, values: &Values) -> Result<Vec<(String, Contents)>> {
        self.files
            .keys()
            .filter(|path| helper_at(path).is_none())
            .map(|path| self.file(path, values))
            .collect()
    }

    pub fn helper(&self, helper: Helper, values: &Values) -> Result<(String, Contents)> {
        match self.files.keys().find(|path| helper_at(path) == Some(helper)) {
            Some(path) => self.file(path, values),
            None => fail!("the template '{}' has no {}", self.name, helper.role()),
        }
    }

    fn file(&self, path: &str, values: &Values) -> Result<(String, Contents)> {
        let source: &Path = &self.files[path];
        let language: Language = match path.rsplit('.').next() {
            Some("rs" | "c" | "cpp") => Language::Rust,
            Some("toml" | "py") => Language::Toml,
            _ => Language::Prose,
        };
        let bytes: Vec<u8> = match String::from_utf8(files::read(source)?) {
            Ok(text) => fill(&text, language, values)
                .map_err(|(line, reason)| {
                    Error::Broken(format!("{}:{line}: {reason}", shown(source)))
                })?
                .into(),
            Err(_) if language != Language::Prose => {
                fail!("{} is not UTF-8; save it as that", shown(source))
            }
            Err(other) => other.into_bytes(),
        };
        Ok((path.replace("{{name}}", &values.name), Contents::Bytes(bytes)))
    }
}

fn helper_at(path: &str) -> Option<Helper> {
    let stem: &str = path.strip_prefix("examples/")?.rsplit_once('.')?.0;
    HELPERS.into_iter().find(|helper| helper.usual_name("{{name}}") == stem)
}

fn gather(folder: &Path, prefix: &str, files: &mut BTreeMap<String, PathBuf>) -> Result<()> {
    if prefix.matches('/').count() > MAX_DEPTH {
        fail!("{} is nested too deeply for a template", shown(folder));
    }
    for name in files::names_in(folder)? {
        let (source, path) = (folder.join(&name), format!("{prefix}{name}"));
        match path.as_str() {
            "target" | "Cargo.lock" => {}
            _ if source.is_dir() => gather(&source, &format!("{path}/"), files)?,
            _ => drop(files.insert(path, source)),
        }
    }
    Ok(())
}

fn of_workspace() -> Result<String> {
    let manifest = manifest::Sources::default().read_toml(&in_root("Cargo.toml"))?;
    let mut name: &str = DEFAULT;
    for (key, value) in manifest
        .at(&["workspace", "metadata", "judge"])
        .map(|table| table.entries())
        .unwrap_or_default()
    {
        name = match (key.as_str(), value.text(&[])) {
            ("template", Some(text)) => text,
            ("template", None) => fail!(
                "Cargo.toml: [workspace.metadata.judge] template must be a name, not {}",
                described(value)
            ),
            _ => fail!(
                "Cargo.toml: [workspace.metadata.judge] has no key '{key}'; its only key \
                 is template"
            ),
        };
    }
    Ok(name.into())
}

/// Whether the solution is still as some template made it, the comment at its top aside.
pub fn is_untouched(problem: &Problem) -> bool {
    let code = |text: &str| -> String {
        text.lines().skip_while(|line| line.starts_with("//!")).collect()
    };
    let (title, url) = (origin(&problem.package, "title"), origin(&problem.package, "url"));
    let values = Values {
        name: problem.name.clone(),
        title: if title.is_empty() { &problem.name } else { title }.into(),
        url: url.into(),
        input_file: problem.settings.input_file.clone(),
        output_file: problem.settings.output_file.clone(),
    };
    let Ok(own) = fs::read_to_string(problem.folder().join(MAIN)) else {
        return false;
    };
    let made_by = |template: &String| {
        fill(&fs::read_to_string(shelf().join(template).join(MAIN)).ok()?, Language::Rust, &values)
            .ok()
    };
    // With modules of its own, the work may be in those.
    let is_alone: bool =
        files::names_in(&problem.folder().join("src")).is_ok_and(|names| names.len() == 1);
    is_alone
        && files::names_in(&shelf())
            .unwrap_or_default()
            .iter()
            .filter_map(made_by)
            .any(|text| code(&text) == code(&own))
}
