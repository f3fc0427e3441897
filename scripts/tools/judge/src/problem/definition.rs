//! Reading a problem's manifest, and those that it borrows from.

use super::misplaced;
use super::places::{crate_of, fixtures_of, is_problem};
use super::settings::Settings;
use super::site::Site;
use crate::base::error::{fail, Error, Result};
use manifest::{Package, Sources};
use std::path::PathBuf;

pub struct Problem {
    pub name: String,
    pub package: Package,
    pub settings: Settings,
    /// That of the settings, unless the command names another.
    pub site: Option<Site>,
    /// The problem that `cases-of` names.
    pub original: Option<Box<Problem>>,
}

impl Problem {
    /// With `site` in the place of the manifest's. A problem's own keys win over those of its
    /// original, and both over the site's.
    pub fn load(name: &str, site: Option<&str>, sources: &Sources) -> Result<Problem> {
        let mut problem = Problem::with_originals(name, &[], sources)?;
        let mut settings = Settings::default();
        if let Some(site) = site.or(problem.settings.site.as_deref()) {
            problem.site = Some(Site::named(site, sources)?);
        }
        if let Some(site) = &problem.site {
            settings = site.defaults.clone();
        }
        for holder in problem.lineage().collect::<Vec<_>>().into_iter().rev() {
            settings.apply_manifest(&holder.package)?;
        }
        Ok(Problem { settings, ..problem })
    }

    /// None has a site's settings yet. `borrowers` are the problems that lead to this one.
    fn with_originals(name: &str, borrowers: &[&str], sources: &Sources) -> Result<Problem> {
        let mut problem = Problem::without_settings(name, sources)?;
        misplaced::refuse(&problem.package)?;
        problem.settings.apply_manifest(&problem.package)?;
        let Some(lender) = problem.settings.cases_of.clone() else {
            return Ok(problem);
        };
        let chain = [borrowers, &[name]].concat();
        let broken = |reason: String| Error::from(problem.package.broken(&reason));
        if chain.contains(&lender.as_str()) {
            let circle = chain.join(" -> ");
            return Err(broken(format!("cases-of goes in a circle: {circle} -> {lender}")));
        } else if !is_problem(&lender) {
            return Err(broken(format!("cases-of names '{lender}', and there is no such problem")));
        }
        let original = Problem::with_originals(&lender, &chain, sources)?;
        problem.settings = original.settings.clone();
        problem.settings.apply_manifest(&problem.package)?;
        problem.original = Some(Box::new(original));
        Ok(problem)
    }

    /// For what judges nothing, and so need not mind a wrong setting.
    pub fn without_settings(name: &str, sources: &Sources) -> Result<Problem> {
        let folder = crate_of(name);
        if folder.is_dir() && !sources.is_file(&folder.join("Cargo.toml")) {
            fail!("crates/{name}/ has no Cargo.toml, which breaks every cargo command; remove it");
        } else if !is_problem(name) {
            fail!("io-fixtures/{name}/ has no problem in crates/{name}/");
        }
        Ok(Problem {
            name: name.into(),
            package: Package::read(&folder, sources)?,
            settings: Settings::default(),
            site: None,
            original: None,
        })
    }

    /// The problem itself, and then those whose cases and helpers it borrows.
    pub fn lineage(&self) -> impl Iterator<Item = &Problem> {
        std::iter::successors(Some(self), |problem| problem.original.as_deref())
    }

    /// Every file that has been read for it so far.
    pub fn sources(&self) -> &Sources {
        &self.package.sources
    }

    pub fn folder(&self) -> PathBuf {
        crate_of(&self.name)
    }

    /// Where its own cases are, and where new ones go.
    pub fn fixtures(&self) -> PathBuf {
        fixtures_of(&self.name)
    }
}
