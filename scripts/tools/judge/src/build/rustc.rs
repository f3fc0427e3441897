//! Compiling one pasted file alone, as a judge does.

use super::cache;
use super::source_map::{SourceMap, PASTED};
use super::{toolchain, Program};
use crate::base::error::{fail, Error, Result};
use crate::base::{console, files, stop};
use crate::problem::Problem;
use bundler::Bundle;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::{env, fs};

const CHECKS: [&str; 4] = ["-C", "overflow-checks=on", "-C", "debug-assertions=on"];

/// A compiler, and how it is called.
#[derive(Clone)]
pub struct Rustc {
    /// `None` for the `rustc` on the path.
    pub path: Option<PathBuf>,
    /// The first is used, unless the crate's own is among them or there are none.
    pub editions: Vec<String>,
    /// Set while it compiles, and while the program runs.
    pub variables: Vec<(String, String)>,
    pub flags: Vec<String>,
    /// A line on the site's own version, if this is another.
    pub untried: Option<String>,
}

pub struct Compiled {
    pub program: Program,
    /// rustc's warnings in full, naming the user's files.
    pub warnings: String,
}

impl Default for Rustc {
    fn default() -> Rustc {
        Rustc {
            path: None,
            editions: Vec::new(),
            variables: Vec::new(),
            untried: None,
            flags: vec!["-O".into()],
        }
    }
}

/// What `rustc -vV` prints, if that runs.
pub fn version_of(rustc: &Path) -> Option<String> {
    let output = stop::output(Command::new(rustc).arg("-vV")).ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into())
}

/// The same for the `rustc` on the path. Through rustup that takes a while, so it is asked once.
pub fn default_version() -> Option<&'static str> {
    static VERSION: OnceLock<Option<String>> = OnceLock::new();
    VERSION.get_or_init(|| version_of(Path::new("rustc"))).as_deref()
}

impl Rustc {
    /// As the problem's site would call it. If it `wants_version`, it takes the site's own rustc
    /// where that is at hand.
    pub fn of_site(problem: &Problem, wants_version: bool) -> Rustc {
        let Some(site) = &problem.site else {
            return Rustc::default();
        };
        let mut flags: Vec<String> = site.flags.clone().unwrap_or(Rustc::default().flags);
        flags.extend(site.cfgs.iter().flat_map(|name| ["--cfg".into(), name.clone()]));
        let version =
            site.rustc.as_ref().filter(|version| wants_version && !toolchain::is_default(version));
        let path: Option<PathBuf> = version.and_then(|version| toolchain::installed(version));
        let untried: Option<String> = version.filter(|_| path.is_none()).map(|version| {
            format!(
                "note: {}'s rustc {version} was not tried; to get it: rustup toolchain \
                 install {version}",
                site.name
            )
        });
        Rustc {
            path,
            editions: site.editions.clone(),
            variables: site.variables.clone(),
            flags,
            untried,
        }
    }

    pub fn tell_if_untried(&self) {
        self.untried.iter().for_each(|line| console::note(line));
    }

    /// The same with overflow checks and debug assertions.
    pub fn with_checks(&self) -> Rustc {
        Rustc {
            flags: [self.flags.clone(), CHECKS.map(String::from).into()].concat(),
            ..self.clone()
        }
    }

    pub fn edition_for<'a>(&'a self, bundle: &'a Bundle) -> &'a str {
        self.editions
            .first()
            .filter(|_| !self.editions.contains(&bundle.edition))
            .unwrap_or(&bundle.edition)
    }

    /// `label` is what the progress line calls it.
    pub fn compile(&self, bundle: &Bundle, role: &'static str, label: &str) -> Result<Compiled> {
        let map = SourceMap(bundle.map.clone());
        let edition: &str = self.edition_for(bundle);
        let recipe = format!(
            "{}\n{edition} {:?}\n{}\n{}",
            self.identity()?,
            (&self.flags, &self.variables),
            environment(bundle),
            bundle.text
        );
        let slot = cache::slot("programs", recipe.as_bytes(), "program", &|folder| {
            console::progress(&format!("compiling {label}"));
            let source: PathBuf = folder.join("main.rs");
            files::write(&source, &bundle.text)?;
            let mut rustc = Command::new(self.path.as_deref().unwrap_or(Path::new("rustc")));
            rustc.envs(self.variables.clone()).args(&self.flags).args([
                "--color",
                "never",
                "--edition",
                edition,
            ]);
            let renaming = format!("{}={}", folder.display(), PASTED.trim_end_matches("/main.rs"));
            rustc
                .args(["--remap-path-prefix", &renaming])
                .arg(&source)
                .arg("-o")
                .arg(folder.join("program"));
            files::write(&folder.join("warnings"), cache::run_compiler(&mut rustc, folder)?)
        });
        let slot: PathBuf = slot.map_err(|error| match error {
            Error::Compile(said) => Error::Compile(map.rewrite(&without_warnings(&said))),
            other => other,
        })?;
        let warnings: String = map.rewrite(&files::read_text(&slot.join("warnings"))?);
        Ok(Compiled {
            program: Program {
                role,
                command: vec![slot.join("program").into()],
                variables: self.variables.clone(),
                map,
                is_foreign: false,
            },
            warnings,
        })
    }

    fn identity(&self) -> Result<String> {
        let identity: Option<String> = match &self.path {
            None => default_version().map(String::from),
            // It may be a script that adds flags of its own.
            Some(path) => version_of(path).map(|version| {
                format!(
                    "{path:?} {version} {}",
                    compare::checksum(&fs::read(path).unwrap_or_default())
                )
            }),
        };
        stop::check()?;
        match identity {
            Some(identity) => Ok(identity),
            None => fail!("rustc is needed, and does not run; install Rust first"),
        }
    }
}

/// The one way in which a pasted file can depend on more than its text.
fn environment(bundle: &Bundle) -> String {
    if !bundle.text.contains("option_env") {
        return String::new();
    }
    let mut variables: Vec<String> =
        env::vars_os().map(|variable| format!("{variable:?}")).collect();
    variables.sort();
    compare::checksum(variables.concat().as_bytes())
}

fn without_warnings(said: &str) -> String {
    let kept: Vec<&str> =
        said.split("\n\n").filter(|message| !message.starts_with("warning")).collect();
    kept.join("\n\n")
}
