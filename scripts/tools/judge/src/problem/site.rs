//! `scripts/sites.toml`: what each online judge does.

use super::link;
use super::settings::{described, flag, texts, Settings, Taken};
use crate::base::console::listed;
use crate::base::error::{fail, Error, Result};
use crate::base::files::MIB;
use crate::base::workspace::in_root;
use manifest::toml::Value;

pub const FILE: &str = "scripts/sites.toml";
const KEYS: &str = "hosts, rustc, editions, flags, cfgs, variables, stack-mb, \
    address-space-extra-mb, threads, judge, source";
pub const EDITIONS: [&str; 3] = ["2018", "2021", "2024"];

#[derive(Clone, Debug, Default)]
pub struct Site {
    pub name: String,
    hosts: Vec<String>,
    /// Such as `1.89`.
    pub rustc: Option<String>,
    /// The first is used unless the crate's own is among them.
    pub editions: Vec<String>,
    pub flags: Option<Vec<String>>,
    pub cfgs: Vec<String>,
    pub variables: Vec<(String, String)>,
    /// `u64::MAX` where there is no limit but that of memory.
    pub stack_bytes: Option<u64>,
    /// How far the address space may exceed the memory limit, if it is limited.
    pub address_space_extra_mb: Option<u64>,
    pub forbids_threads: bool,
    /// Defaults for a problem's judge table.
    pub judge: Option<Value>,
}

fn all() -> Result<Vec<Site>> {
    let read = |(name, entry): (&String, &Value)| {
        let broken = |reason: String| Error::Broken(format!("{FILE}: [{name}] {reason}"));
        let mut site = Site { name: name.clone(), ..Site::default() };
        if !matches!(entry, Value::Table(_)) {
            return Err(broken("must be a table".into()));
        }
        for (key, value) in entry.entries() {
            site.set(key, value).map_err(|wanted| {
                broken(format!("{key} must be {wanted}, not {}", described(value)))
            })?;
        }
        site.judge
            .iter()
            .try_for_each(|table| Settings::default().apply(table))
            .map_err(|reason| broken(format!("judge {reason}")))?;
        Ok(site)
    };
    manifest::Sources::default()
        .read_toml(&in_root(FILE))?
        .entries()
        .into_iter()
        .map(read)
        .collect()
}

impl Site {
    pub fn named(name: &str) -> Result<Site> {
        let sites: Vec<Site> = all()?;
        let names: Vec<String> = sites.iter().map(|site| site.name.clone()).collect();
        match sites.into_iter().find(|site| site.name == name) {
            Some(site) => Ok(site),
            None => fail!("there is no site '{name}' in {FILE}; there are: {}", listed(&names)),
        }
    }

    pub fn of_link(url: &str) -> Result<Option<Site>> {
        let host: String = format!(".{}", link::split(url).0);
        Ok(all()?
            .into_iter()
            .find(|site| site.hosts.iter().any(|own| host.ends_with(&format!(".{own}")))))
    }

    fn set(&mut self, key: &str, value: &Value) -> Taken<()> {
        let text = |value: &Value| value.text(&[]).map(String::from).ok_or("text".to_string());
        let mebibytes = || {
            value
                .integer()
                .filter(|&number| number < u64::from(u32::MAX))
                .ok_or("a whole number".to_string())
        };
        match (key, value) {
            ("hosts", _) => self.hosts = texts(value)?,
            ("rustc", _) => self.rustc = Some(text(value)?),
            ("editions", _) => self.editions = texts(value)?,
            ("flags", _) => self.flags = Some(texts(value)?),
            ("cfgs", _) => self.cfgs = texts(value)?,
            ("variables", Value::Table(table)) => {
                self.variables = table
                    .iter()
                    .map(|(name, value)| Ok((name.clone(), text(value)?)))
                    .collect::<Taken<_>>()?;
            }
            ("stack-mb", Value::Text(word)) if word == "unlimited" => {
                self.stack_bytes = Some(u64::MAX)
            }
            ("stack-mb", _) => self.stack_bytes = Some(mebibytes()?.max(1) * MIB),
            ("address-space-extra-mb", _) => self.address_space_extra_mb = Some(mebibytes()?),
            ("threads", _) => self.forbids_threads = !flag(value)?,
            ("judge", Value::Table(_)) => self.judge = Some(value.clone()),
            ("variables" | "judge", _) => return Err("a table".into()),
            ("source", _) => drop(text(value)?),
            _ => return Err(format!("left out, since the keys are {KEYS}")),
        }
        let are_known: bool =
            self.editions.iter().all(|edition| EDITIONS.contains(&edition.as_str()));
        are_known.then_some(()).ok_or(format!("some of {EDITIONS:?}"))
    }
}
