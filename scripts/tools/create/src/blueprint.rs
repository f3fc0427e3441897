//! What a new problem is made of. It is put together in a hidden folder and then moved into place,
//! so that a failed or interrupted run leaves either all of it or nothing.

use super::fill::Values;
use super::manifest::{needed_by, quoted, Entry};
use super::template::Template;
use judge::base::error::{fail, Error, Result};
use judge::base::files::{self, About};
use judge::base::signals;
use judge::base::staging::{Contents, Scratch};
use judge::base::workspace::{in_root, shown};
use judge::build::helper::Helper;
use judge::problem::contest::ORIGIN;
use judge::problem::places::{crate_of, fixtures_of};
use judge::problem::settings::{Limits, Settings};
use manifest::Package;
use std::fs;
use std::path::{Component, Path, PathBuf};

#[derive(Default)]
pub struct Blueprint {
    pub name: String,
    /// Single lines without control characters. By these an imported problem is known again.
    pub title: String,
    pub url: String,
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    /// The problem whose cases and settings it borrows, and whether that is interactive.
    pub original: Option<(String, bool)>,
    /// Further entries of the manifest. They win over the template's.
    pub entries: Vec<Entry>,
    /// To be filled in by the user.
    pub helpers: Vec<Helper>,
    /// Further files of the crate.
    pub files: Vec<(String, Contents)>,
    pub fixtures: Vec<(String, Contents)>,
}

impl Blueprint {
    pub fn named(name: &str) -> Blueprint {
        Blueprint { name: name.into(), ..Blueprint::default() }
    }

    pub fn values(&self) -> Values {
        Values {
            name: self.name.clone(),
            title: if self.title.is_empty() { &self.name } else { &self.title }.clone(),
            url: self.url.clone(),
            input_file: self.input_file.clone(),
            output_file: self.output_file.clone(),
        }
    }

    pub fn create(&self, template: &Template) -> Result<()> {
        let staging = Scratch::within(&in_root(""))?;
        let (draft, fixtures) = (staging.join("crate"), staging.join("fixtures"));
        self.draft(template, &draft)?;
        files::make_folder(&fixtures)?;
        for (folder, files) in [(&draft, &self.files), (&fixtures, &self.fixtures)] {
            files.iter().try_for_each(|(name, contents)| {
                signals::check().and(contents.write_to(&folder.join(name)))
            })?;
        }
        signals::check()?;
        install(&draft, &crate_of(&self.name))?;
        install(&fixtures, &fixtures_of(&self.name))
            .inspect_err(|_| files::remove(&crate_of(&self.name)))
    }

    /// Writes the crate in `folder`, and fails if the template does not make a sound one.
    pub fn draft(&self, template: &Template, folder: &Path) -> Result<()> {
        let (template, values) = (template.starting_as(self.special_template()), self.values());
        let mut files: Vec<(String, Contents)> = template.base(&values)?;
        for &helper in &self.helpers {
            files.push(template.helper(helper, &values)?);
        }
        files.iter().try_for_each(|(name, contents)| contents.write_to(&folder.join(name)))?;
        self.complete_manifest(folder).map_err(|error| match error {
            Error::Broken(reason) if reason.contains("Cargo.toml") => {
                let after_path: &str = reason.split_once("Cargo.toml").unwrap_or_default().1;
                Error::Broken(format!(
                    "the template '{}' is broken: its Cargo.toml{after_path}",
                    template.name
                ))
            }
            other => other,
        })
    }

    /// The template whose solution stands in for the default's, which reads stdin to its end.
    fn special_template(&self) -> Option<&'static str> {
        let is_interactive: bool = self.helpers.contains(&Helper::Interactor)
            || self.entries.iter().any(|entry| entry.key == "interactor")
            || matches!(self.original, Some((_, true)));
        let uses_files: bool = self.input_file.is_some() || self.output_file.is_some();
        is_interactive.then_some("interactive").or(uses_files.then_some("files"))
    }

    fn complete_manifest(&self, folder: &Path) -> Result<()> {
        let (path, package) =
            (folder.join("Cargo.toml"), Package::read(folder, &Default::default())?);
        let mut text: String = files::read_text(&path)?;
        for entry in self.all_entries(&package) {
            text = entry
                .set_in(&text)
                .ok_or_else(|| package.broken(&format!("{} cannot be added to it", entry.key)))?;
        }
        files::write(&path, text)?;
        let package = Package::read(folder, &Default::default())?;
        Settings::default().apply_manifest(&package)?;
        if package.name != self.name {
            return Err(package.broken("the package's name must be \"{{name}}\"").into());
        }
        for dependency in package.dependencies("dependencies")? {
            let library: Option<PathBuf> =
                dependency.folder.map(|path| moved(&path, &package.folder, &crate_of(&self.name)));
            if let Some(library) = library.filter(|library| !library.join("Cargo.toml").is_file()) {
                return Err(package
                    .broken(&format!("there is no library in {}", shown(&library)))
                    .into());
            }
        }
        Ok(package.program().map(drop)?)
    }

    /// The judge table comes last, so that a key added at the end of the file lands in it.
    fn all_entries(&self, template: &Package) -> Vec<Entry> {
        let mut entries: Vec<Entry> = Vec::new();
        if !self.title.is_empty() || !self.url.is_empty() {
            let origin = |(key, text): (&'static str, &String)| Entry {
                table: &ORIGIN,
                key,
                value: quoted(text),
            };
            entries.extend([("title", &self.title), ("url", &self.url)].map(origin));
        }
        if let Some((original, _)) = &self.original {
            return vec![Entry::judge("cases-of", quoted(original))];
        }
        let Limits { time_ms, memory_mb, .. } = Limits::DEFAULT;
        let defaults =
            [Entry::judge("time-limit-ms", time_ms), Entry::judge("memory-limit-mb", memory_mb)];
        entries.extend(defaults.into_iter().filter(|entry| !entry.is_in(&template.manifest)));
        entries.extend(self.entries.clone());
        for (key, file) in [("input-file", &self.input_file), ("output-file", &self.output_file)] {
            entries.extend(file.as_deref().map(|name| Entry::judge(key, quoted(name))));
        }
        entries.extend(
            self.helpers
                .iter()
                .filter_map(|&helper| needed_by(helper, &self.name, &template.manifest)),
        );
        entries.sort_by_key(|entry| (entry.table.len(), entry.table != ORIGIN));
        entries
    }
}

/// Where `path`, which may start from the folder `from`, leads once that folder is `to`.
fn moved(path: &Path, from: &Path, to: &Path) -> PathBuf {
    let mut moved: PathBuf = to.into();
    for part in path.strip_prefix(from).unwrap_or(path).components() {
        match part {
            Component::ParentDir => drop(moved.pop()),
            _ => moved.push(part),
        }
    }
    moved
}

/// A folder cannot be renamed over one that holds anything, so nothing is ever replaced.
fn install(draft: &Path, place: &Path) -> Result<()> {
    files::make_folder(place.parent().unwrap_or(place))?;
    match fs::rename(draft, place) {
        Err(_) if files::is_taken(place) => {
            fail!("{} has appeared meanwhile, and is left as it is", shown(place))
        }
        outcome => outcome.about(place),
    }
}
