//! A problem: its crate, its settings and its cases.

pub mod cases;
pub mod contest;
pub mod encoding;
pub mod find;
pub mod layouts;
pub mod link;
pub mod settings;
pub mod site;

use crate::base::error::{fail, Result};
use crate::base::workspace::in_root;
use manifest::Package;
use settings::Settings;
use site::Site;
use std::path::PathBuf;

pub struct Problem {
    pub name: String,
    pub package: Package,
    pub settings: Settings,
    pub site: Option<Site>,
    /// The problem that `cases-of` names.
    pub original: Option<Box<Problem>>,
}

pub fn crate_of(name: &str) -> PathBuf {
    in_root("crates").join(name)
}

pub fn fixtures_of(name: &str) -> PathBuf {
    in_root("io-fixtures").join(name)
}

impl Problem {
    pub fn load(name: &str) -> Result<Problem> {
        Problem::load_for(name, None)
    }

    /// With `site` in the place of the manifest's. A problem's own keys win over those of its
    /// original, and both over the site's.
    pub fn load_for(name: &str, site: Option<&str>) -> Result<Problem> {
        let mut problem = Problem::with_originals(name, &[])?;
        let site: Option<&str> =
            site.or(problem.lineage().find_map(|holder| holder.settings.site.as_deref()));
        problem.site = site.map(Site::named).transpose()?;
        let mut settings = Settings::default();
        if let Some(table) = problem.site.as_ref().and_then(|site| site.judge.as_ref()) {
            settings.apply(table).map_err(|reason| problem.package.broken(&reason))?;
        }
        for holder in problem.lineage().collect::<Vec<&Problem>>().into_iter().rev() {
            settings.apply_manifest(&holder.package)?;
        }
        Ok(Problem { settings, ..problem })
    }

    /// Each has only its own settings. `borrowers` are the problems that lead to this one.
    fn with_originals(name: &str, borrowers: &[&str]) -> Result<Problem> {
        let mut problem = Problem::without_settings(name)?;
        problem.settings.apply_manifest(&problem.package)?;
        if let Some(original) = &problem.settings.cases_of {
            let chain: Vec<&str> = [borrowers, &[name]].concat();
            if chain.contains(&original.as_str()) {
                let circle: String =
                    format!("cases-of goes in a circle: {} -> {original}", chain.join(" -> "));
                return Err(problem.package.broken(&circle).into());
            } else if !find::is_problem(original) {
                return Err(problem
                    .package
                    .broken(&format!("cases-of names '{original}', and there is no such problem"))
                    .into());
            }
            problem.original = Some(Box::new(Problem::with_originals(original, &chain)?));
        }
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
        let package = Package::read(&crate_of(name), &Default::default())?;
        Ok(Problem {
            name: name.into(),
            package,
            settings: Settings::default(),
            site: None,
            original: None,
        })
    }

    /// The problem itself, and then those whose cases and helpers it borrows.
    pub fn lineage(&self) -> impl Iterator<Item = &Problem> {
        std::iter::successors(Some(self), |problem| problem.original.as_deref())
    }

    pub fn folder(&self) -> PathBuf {
        crate_of(&self.name)
    }

    /// Where its own cases are, and where new ones go.
    pub fn fixtures(&self) -> PathBuf {
        fixtures_of(&self.name)
    }

    /// All that hold its files.
    pub fn folders(&self) -> Vec<PathBuf> {
        self.lineage().flat_map(|holder| [holder.folder(), holder.fixtures()]).collect()
    }
}
