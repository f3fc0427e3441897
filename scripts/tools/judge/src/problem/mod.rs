//! A problem: its crate, its settings and its cases.

pub mod cases;
pub mod contest;
pub mod encoding;
pub mod find;
pub mod layouts;
pub mod link;
pub mod settings;

use crate::base::error::{fail, Result};
use crate::base::workspace::in_root;
use bundler::Package;
use settings::Settings;
use std::path::PathBuf;

pub struct Problem {
    pub name: String,
    pub settings: Settings,
    pub package: Package,
}

pub fn crate_of(name: &str) -> PathBuf {
    in_root("crates").join(name)
}

pub fn fixtures_of(name: &str) -> PathBuf {
    in_root("io-fixtures").join(name)
}

impl Problem {
    pub fn load(name: &str) -> Result<Problem> {
        let mut problem = Problem::without_settings(name)?;
        problem.settings.apply_manifest(&problem.package)?;
        Ok(problem)
    }

    /// For what judges nothing, and so need not mind a wrong setting.
    pub fn without_settings(name: &str) -> Result<Problem> {
        if !find::is_problem(name) {
            if crate_of(name).is_dir() && !crate_of(name).join("Cargo.toml").is_file() {
                fail!(
                    "crates/{name}/ has no Cargo.toml, which breaks every cargo command; remove it"
                );
            }
            fail!("io-fixtures/{name}/ has no problem in crates/{name}/");
        }
        Ok(Problem {
            name: name.into(),
            settings: Settings::default(),
            package: Package::read(&crate_of(name))?,
        })
    }

    pub fn folder(&self) -> PathBuf {
        crate_of(&self.name)
    }

    /// All that hold its files.
    pub fn folders(&self) -> Vec<PathBuf> {
        vec![self.folder(), self.fixtures()]
    }

    pub fn fixtures(&self) -> PathBuf {
        fixtures_of(&self.name)
    }
}
