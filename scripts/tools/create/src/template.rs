//! The folders in `scripts/templates`, from which a problem starts.

use crate::fill::{fill, Language, Values};
use judge::base::console::listed;
use judge::base::error::{fail, Error, Result};
use judge::base::files;
use judge::base::folders::{files_below, is_hidden, names_in};
use judge::base::staging::Contents;
use judge::base::workspace::{in_root, shown};
use judge::build::helper::Helper;
use judge::problem::templates;
use judge::problem::values::described;
use manifest::toml::Value;
use manifest::Sources;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const DEFAULT: &str = "default";
const MAIN: &str = "src/main.rs";
const HELPERS: [Helper; 4] =
    [Helper::Generator, Helper::Brute, Helper::Checker, Helper::Interactor];
/// What cargo leaves in a template that it has built.
const BUILT: [&str; 2] = ["target", "Cargo.lock"];

pub struct Template {
    pub name: String,
    /// Where each file of the crate comes from.
    files: BTreeMap<String, PathBuf>,
}

impl Template {
    /// The template `name`, or else the workspace's.
    pub fn chosen(name: Option<String>) -> Result<Template> {
        match name {
            Some(name) => Template::named(&name),
            None => Template::named(&of_workspace()?),
        }
    }

    /// A file that it lacks comes from the default.
    pub fn named(name: &str) -> Result<Template> {
        let known = names_in(&templates::folder())?;
        if !known.iter().any(|other| other == name) || !folder_of(name).is_dir() {
            fail!(
                "there is no template '{name}' in scripts/templates; there are: {}",
                listed(&known)
            );
        }
        let (mut files, own) = (files_of(&folder_of(DEFAULT))?, files_of(&folder_of(name))?);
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
        let mut files = self.files.clone();
        if let (Some(starter), false) = (starter, self.has_own_solution()) {
            files.insert(MAIN.into(), folder_of(starter).join(MAIN));
        }
        Template { name: self.name.clone(), files }
    }

    /// Such a template may lack the libraries that another solution would use.
    pub fn has_own_solution(&self) -> bool {
        self.files.get(MAIN).is_some_and(|main| !main.starts_with(folder_of(DEFAULT)))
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
        let source = &self.files[path];
        let language = match path.rsplit('.').next() {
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
    let stem = path.strip_prefix("examples/")?.rsplit_once('.')?.0;
    HELPERS.into_iter().find(|helper| helper.usual_name("{{name}}") == stem)
}

fn folder_of(name: &str) -> PathBuf {
    templates::folder().join(name)
}

/// By their paths in a crate.
fn files_of(folder: &Path) -> Result<BTreeMap<String, PathBuf>> {
    let skips = |path: &Path| is_hidden(path) || BUILT.iter().any(|name| path == folder.join(name));
    let within = |file: &Path| file.strip_prefix(folder).unwrap_or(file).display().to_string();
    Ok(files_below(folder, &skips)?.into_iter().map(|file| (within(&file), file)).collect())
}

fn of_workspace() -> Result<String> {
    let manifest = Sources::default().read_toml(&in_root("Cargo.toml"))?;
    let mut name = DEFAULT;
    let table = manifest.at(&["workspace", "metadata", "judge"]);
    for (key, value) in table.map(Value::entries).unwrap_or_default() {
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
