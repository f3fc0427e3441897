//! The folders in `scripts/templates`, from which a problem starts.

use super::fill::{fill, Language, Values};
use judge::base::console::listed;
use judge::base::error::{fail, Error, Result};
use judge::base::files::{self};
use judge::base::staging::Contents;
use judge::base::workspace::{in_root, shown};
use judge::build::helper::Helper;
use judge::problem::values::described;
use std::collections::BTreeMap;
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
        let known: Vec<String> = judge::base::folders::names_in(&shelf())?;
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
    for name in judge::base::folders::names_in(folder)? {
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
