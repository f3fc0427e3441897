//! The crates of one build, with the features that cargo would turn on for each.

use manifest::Result;
use manifest::{Dependency, Package, Sources};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io;
use std::path::{Path, PathBuf};

pub struct Crate {
    pub name: String,
    pub root: PathBuf,
    pub edition: String,
    /// Whether its manifest promises that it means the same under every edition.
    pub any_edition: bool,
    pub licence: Option<String>,
    /// Its dependencies from a registry or from git, which no pasted code may use.
    pub remote: Vec<String>,
    pub features: BTreeSet<String>,
    /// What cargo would set for `env!`.
    pub variables: HashMap<&'static str, String>,
    pub folder: PathBuf,
    pub sources: Sources,
    /// The crates that it uses, by the names that it uses for them.
    pub dependencies: BTreeMap<String, usize>,
}

impl Crate {
    pub fn read_text(&self, path: &Path) -> io::Result<String> {
        String::from_utf8(self.sources.read(path)?).map_err(|_| io::Error::other("it is not UTF-8"))
    }
}

struct Member {
    package: Package,
    dependencies: Vec<Dependency>,
    /// Everything switched on so far, in cargo's syntax: `name`, `dep:name`, `name/feature`.
    switches: BTreeSet<String>,
    /// The member that each dependency in use resolves to, by its place in `dependencies`.
    links: BTreeMap<usize, usize>,
}

/// The program (the package's own, or its `example`) and then every library that it depends on.
pub fn resolve(package: &Package, example: Option<&str>) -> Result<Vec<Crate>> {
    let mut members = vec![Member::new(package.clone())?];
    members[0].switch_on("default");
    if example.is_some() {
        let extra = members[0].package.dependencies("dev-dependencies")?;
        members[0].dependencies.extend(extra);
    }
    // Features only ever get switched on, so this ends.
    let progress = |members: &[Member]| -> usize {
        members.iter().map(|m| m.switches.len() + m.links.len()).sum()
    };
    loop {
        let before: usize = progress(&members);
        for index in 0..members.len() {
            link(&mut members, index)?;
        }
        if progress(&members) == before {
            return crates_of(&members, example);
        }
    }
}

/// The place among `members` of the package in `folder`, which is added if it is new.
fn join(members: &mut Vec<Member>, folder: &Path) -> Result<usize> {
    if let Some(index) = members.iter().position(|member| member.package.folder == folder) {
        return Ok(index);
    }
    members.push(Member::new(Package::read(folder, &members[0].package.sources)?)?);
    Ok(members.len() - 1)
}

/// Brings in the dependencies that a member uses, and passes on the features that it asks of them.
fn link(members: &mut Vec<Member>, index: usize) -> Result<()> {
    for place in 0..members[index].dependencies.len() {
        let member: &Member = &members[index];
        let dependency: &Dependency = &member.dependencies[place];
        let key: &str = &dependency.key;
        let Some(folder) = dependency.folder.clone().filter(|_| member.uses(dependency)) else {
            continue;
        };
        let passed_on = member.switches.iter().filter_map(|switch| {
            let (target, feature) = switch.split_once('/')?;
            (target.trim_end_matches('?') == key).then(|| feature.to_string())
        });
        let features: Vec<String> = passed_on.chain(dependency.features.clone()).collect();
        let target: usize = join(members, &folder)?;
        members[index].links.insert(place, target);
        for feature in features {
            members[target].switch_on(&feature);
        }
    }
    Ok(())
}

impl Member {
    fn new(package: Package) -> Result<Member> {
        package.require_pastable()?;
        let dependencies = package.dependencies("dependencies")?;
        Ok(Member { package, dependencies, switches: BTreeSet::new(), links: BTreeMap::new() })
    }

    fn declares(&self, feature: &str) -> bool {
        self.package.manifest.at(&["features", feature]).is_some()
    }

    fn uses(&self, dependency: &Dependency) -> bool {
        !dependency.optional || self.switches.contains(&format!("dep:{}", dependency.key))
    }

    fn is_optional(&self, key: &str) -> bool {
        self.dependencies.iter().any(|d| d.optional && d.key == key)
    }

    /// An optional dependency is a feature too, unless some feature names it with `dep:`.
    fn has_feature(&self, name: &str) -> bool {
        let features = self.package.manifest.at(&["features"]);
        let mut lists = features.into_iter().flat_map(|table| table.entries());
        let hidden = lists.any(|(_, list)| list.texts(&[]).contains(&format!("dep:{name}")));
        self.declares(name) || (self.is_optional(name) && !hidden)
    }

    fn switch_on(&mut self, switch: &str) {
        if !self.switches.insert(switch.into()) {
            return;
        }
        let mut implied: Vec<String> = self.package.manifest.texts(&["features", switch]);
        match switch.split_once('/') {
            Some((key, _)) if self.is_optional(key) => {
                implied.extend([key.into(), format!("dep:{key}")]);
            }
            None if self.is_optional(switch) && !self.declares(switch) => {
                implied.push(format!("dep:{switch}"));
            }
            _ => {}
        }
        for next in implied {
            self.switch_on(&next);
        }
    }

    fn to_crate(&self, name: String, root: PathBuf) -> Result<Crate> {
        let package: &Package = &self.package;
        let edition = package.field("edition")?.filter(|edition| edition != "2015");
        let Some(edition) = edition else {
            return Err(package.refuse("edition 2015 cannot be pasted; set edition = \"2021\""));
        };
        let promise = ["package", "metadata", "bundle", "any-edition"];
        let features = self.switches.iter().filter(|switch| self.has_feature(switch));
        let remote = self.dependencies.iter().filter(|d| d.folder.is_none() && self.uses(d));
        Ok(Crate {
            edition,
            licence: package.field("license")?,
            remote: remote.map(|dependency| dependency.key.clone()).collect(),
            any_edition: package.manifest.flag(&promise) == Some(true),
            features: features.cloned().collect(),
            variables: HashMap::from([
                ("CARGO_CRATE_NAME", name.clone()),
                ("CARGO_PKG_NAME", package.name.clone()),
                ("CARGO_PKG_VERSION", package.field("version")?.unwrap_or("0.0.0".into())),
            ]),
            folder: package.folder.clone(),
            sources: package.sources.clone(),
            dependencies: BTreeMap::new(),
            name,
            root,
        })
    }
}

/// Member 0 gives the program, and its library too if it has one; any other gives its library.
fn crates_of(members: &[Member], example: Option<&str>) -> Result<Vec<Crate>> {
    let own: &Package = &members[0].package;
    let root = example.map_or_else(|| own.program(), |name| own.example(name))?;
    let name: String = example.unwrap_or(&own.name).replace('-', "_");
    let mut crates: Vec<Crate> = vec![members[0].to_crate(name, root)?];
    for member in &members[1..] {
        let library = member.package.library();
        let (name, root) = library.ok_or_else(|| member.package.broken("it has no library"))?;
        crates.push(member.to_crate(name, root)?);
    }
    let own_library: usize = crates.len();
    if let Some((name, root)) = own.library() {
        crates.push(members[0].to_crate(name, root)?);
    }
    for (index, member) in members.iter().enumerate() {
        for (&place, &target) in &member.links {
            let dependency: &Dependency = &member.dependencies[place];
            let target: usize = if target == 0 { own_library } else { target };
            let Some(library) = crates.get(target) else {
                return Err(own.broken("it is depended on, but has no library"));
            };
            let name: &str = if dependency.renamed { &dependency.key } else { &library.name };
            let name: String = name.replace('-', "_");
            crates[index].dependencies.insert(name, target);
        }
    }
    if let Some((name, _)) = own.library() {
        crates[own_library].dependencies = crates[0].dependencies.clone();
        crates[0].dependencies.insert(name, own_library);
    }
    Ok(crates)
}
