//! What one manifest says: its targets, its dependencies and what it inherits from its workspace.

use crate::error::{shown, Error, Result};
use crate::platform;
use crate::sources::Sources;
use crate::toml::Value;
use std::collections::BTreeMap;
use std::fs;
use std::path::{self, Component, Path, PathBuf};

#[derive(Clone)]
pub struct Package {
    /// Absolute, with its symbolic links not resolved.
    pub folder: PathBuf,
    pub name: String,
    pub manifest: Value,
    pub sources: Sources,
}

pub struct Dependency {
    /// Its key in the manifest.
    pub key: String,
    /// Whether the key, rather than the library's own name, is what the source calls it.
    pub renamed: bool,
    /// `None` for a package from a registry or from git.
    pub folder: Option<PathBuf>,
    pub optional: bool,
    pub features: Vec<String>,
}

/// Takes `..` out of an absolute path as cargo does, without resolving symbolic links.
fn normalised(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        if component == Component::ParentDir {
            normal.pop();
        } else {
            normal.push(component);
        }
    }
    normal
}

impl Package {
    pub fn read(folder: &Path, sources: &Sources) -> Result<Package> {
        let absolute = path::absolute(folder)
            .map_err(|error| Error::Broken(format!("{}: {error}", folder.display())))?;
        let folder = normalised(&absolute);
        let manifest = sources.read_toml(&folder.join("Cargo.toml"))?;
        let name = manifest.text(&["package", "name"]).unwrap_or("").to_string();
        let package = Package { folder, name, manifest, sources: sources.clone() };
        if package.name.is_empty() {
            return Err(package.broken("the package has no name"));
        }
        Ok(package)
    }

    pub fn broken(&self, reason: &str) -> Error {
        Error::Broken(format!("{}: {reason}", shown(&self.folder.join("Cargo.toml"))))
    }

    pub fn refuse(&self, reason: &str) -> Error {
        Error::Refused(format!("{}: {reason}", shown(&self.folder.join("Cargo.toml"))))
    }

    /// Refuses a package whose build does more than compile its source.
    pub fn require_pastable(&self) -> Result<()> {
        let manifest = &self.manifest;
        let script: &str = manifest.text(&["package", "build"]).unwrap_or("build.rs");
        if manifest.flag(&["package", "build"]) != Some(false)
            && self.sources.is_file(&self.folder.join(script))
        {
            let script = shown(&self.folder.join(script));
            return Err(Error::Refused(format!(
                "{script}: a build script cannot be pasted, because a judge only runs rustc"
            )));
        }
        let flagged = |key: &str| manifest.flag(&["lib", key]) == Some(true);
        let kinds = manifest.texts(&["lib", "crate-type"]);
        if flagged("proc-macro") || flagged("proc_macro") || kinds.contains(&"proc-macro".into()) {
            return Err(self.refuse("a procedural macro cannot be pasted; use macro_rules!"));
        }
        Ok(())
    }

    /// A key of `[package]`, such as the edition, wherever it is given.
    pub fn field(&self, key: &str) -> Result<Option<String>> {
        if self.manifest.flag(&["package", key, "workspace"]) != Some(true) {
            return Ok(self.manifest.text(&["package", key]).map(String::from));
        }
        let (_, inherited) = self.inherit(&["workspace", "package", key])?;
        Ok(inherited.text(&[]).map(String::from))
    }

    /// The folder of the workspace, and the value at `path` in its manifest.
    fn inherit(&self, path: &[&str]) -> Result<(PathBuf, Value)> {
        let start = self.manifest.text(&["package", "workspace"]).unwrap_or("");
        for folder in normalised(&self.folder.join(start)).ancestors() {
            let file = folder.join("Cargo.toml");
            if self.sources.is_file(&file) {
                if let Some(value) = self.sources.read_toml(&file)?.at(path) {
                    return Ok((folder.into(), value.clone()));
                }
            }
        }
        Err(self.broken(&format!("the workspace has no `{}`", path.join("."))))
    }

    /// The name and root file of its library, if it has one.
    pub fn library(&self) -> Option<(String, PathBuf)> {
        let name: &str = self.manifest.text(&["lib", "name"]).unwrap_or(&self.name);
        let root = self.manifest.text(&["lib", "path"]).unwrap_or("src/lib.rs");
        let root: PathBuf = self.folder.join(root);
        self.sources.is_file(&root).then(|| (name.replace('-', "_"), root))
    }

    /// The root file of each of its programs, by name: those declared, and those that cargo finds.
    pub fn programs(&self) -> BTreeMap<String, PathBuf> {
        let mut found: BTreeMap<String, PathBuf> = BTreeMap::new();
        for entry in fs::read_dir(self.folder.join("src/bin")).into_iter().flatten().flatten() {
            let name: String = entry.file_name().to_string_lossy().into();
            match name.strip_suffix(".rs") {
                _ if name.starts_with('.') => None,
                Some(stem) => found.insert(stem.into(), entry.path()),
                None => found.insert(name, entry.path().join("main.rs")),
            };
        }
        found.insert(self.name.clone(), self.folder.join("src/main.rs"));
        found.retain(|_, root| self.sources.is_file(root));
        let mut programs: BTreeMap<String, PathBuf> = BTreeMap::new();
        for bin in self.manifest.list(&["bin"]) {
            let name: &str = bin.text(&["name"]).unwrap_or(&self.name);
            let root = bin.text(&["path"]).map(|path| self.folder.join(path));
            programs.extend(root.or(found.get(name).cloned()).map(|root| (name.into(), root)));
        }
        if self.manifest.flag(&["package", "autobins"]) != Some(false) {
            found.retain(|name, root| {
                !programs.contains_key(name) && !programs.values().any(|other| other == root)
            });
            programs.extend(found);
        }
        programs
    }

    /// The root file of the program that `cargo run` runs. Where cargo would ask which, it is
    /// `src/main.rs`.
    pub fn program(&self) -> Result<PathBuf> {
        let programs: BTreeMap<String, PathBuf> = self.programs();
        let main: PathBuf = self.folder.join("src/main.rs");
        let root: Option<&PathBuf> = match self.manifest.text(&["package", "default-run"]) {
            Some(name) => programs.get(name),
            None if programs.len() > 1 => programs.values().find(|root| **root == main),
            None => programs.values().next(),
        };
        let advice =
            "a problem needs one program: put it in src/main.rs, or name it in default-run";
        root.cloned().ok_or_else(|| self.broken(advice))
    }

    /// The root file of its example `name`.
    pub fn example(&self, name: &str) -> Result<PathBuf> {
        let declared = self.manifest.list(&["example"]).iter();
        let declared = declared.filter(|example| example.text(&["name"]) == Some(name));
        let declared = declared.filter_map(|example| example.text(&["path"]).map(String::from));
        let usual: [String; 2] =
            [format!("examples/{name}.rs"), format!("examples/{name}/main.rs")];
        let mut roots = declared.chain(usual).map(|path| self.folder.join(path));
        roots.find(|root| self.sources.is_file(root)).ok_or_else(|| {
            Error::Broken(format!("{}/examples/{name}.rs is missing", shown(&self.folder)))
        })
    }

    /// The entries of a section such as `dependencies`, those for this platform included.
    pub fn dependencies(&self, section: &str) -> Result<Vec<Dependency>> {
        let platforms = self.manifest.at(&["target"]).map(Value::entries).unwrap_or_default();
        let platforms =
            platforms.into_iter().filter(|(name, _)| platform::may_be_this_machine(name));
        let holders = platforms.map(|(_, table)| table).chain([&self.manifest]);
        let entries = holders.filter_map(|holder| holder.at(&[section])).flat_map(Value::entries);
        entries.map(|(key, entry)| self.dependency(key, entry)).collect()
    }

    fn dependency(&self, key: &str, entry: &Value) -> Result<Dependency> {
        let (base, source): (PathBuf, Value) = match entry.flag(&["workspace"]) {
            Some(true) => self.inherit(&["workspace", "dependencies", key])?,
            _ => (self.folder.clone(), entry.clone()),
        };
        let defaults =
            |entry: &Value| entry.flag(&["default-features"]).or(entry.flag(&["default_features"]));
        let mut features: Vec<String> = entry.texts(&["features"]);
        features.extend(source.texts(&["features"]));
        if defaults(&source) != Some(false) || defaults(entry) == Some(true) {
            features.push("default".into());
        }
        Ok(Dependency {
            key: key.into(),
            renamed: source.at(&["package"]).is_some(),
            folder: source.text(&["path"]).map(|path| normalised(&base.join(path))),
            optional: entry.flag(&["optional"]) == Some(true),
            features,
        })
    }
}
