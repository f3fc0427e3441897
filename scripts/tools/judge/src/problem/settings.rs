//! The judge table of a manifest: its keys, their defaults and what values they take.

use crate::base::console;
use crate::base::error::Result;
use compare::{Rules, Spacing};
use manifest::toml::Value;
use manifest::Package;

pub const TABLE: [&str; 3] = ["package", "metadata", "judge"];
pub const MAX_LIMIT: u64 = 9_999_999;

/// In another table, one of the first `OWN_KEYS` is an error. The others only earn a warning there,
/// since a stored manifest may have its own use for them.
const KEYS: [&str; 17] = [
    "time-limit-ms",
    "memory-limit-mb",
    "output-limit-mb",
    "source-limit-kb",
    "compare",
    "tolerance",
    "checker",
    "interactor",
    "ignore-case",
    "absolute-tolerance",
    "relative-tolerance",
    "input-file",
    "output-file",
    "site",
    "cases-of",
    "protocol",
    "checker-args",
];
const OWN_KEYS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// CPU time.
    pub time_ms: u64,
    pub memory_mb: u64,
    /// For stdout, and for stderr.
    pub output_mb: u64,
}

impl Limits {
    pub const DEFAULT: Limits = Limits { time_ms: 2000, memory_mb: 256, output_mb: 64 };
    const LEAST_FOR_HELPERS: Limits = Limits { time_ms: 5000, memory_mb: 1024, output_mb: 256 };

    /// The limits of a generator, brute force, checker or interactor.
    pub fn for_helpers(self) -> Limits {
        let least: Limits = Limits::LEAST_FOR_HELPERS;
        Limits {
            time_ms: self.time_ms.max(least.time_ms),
            memory_mb: self.memory_mb.max(least.memory_mb),
            output_mb: self.output_mb.max(least.output_mb),
        }
    }
}

/// How a checker and an interactor are called.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Protocol {
    Testlib,
    Icpc,
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub limits: Limits,
    pub source_kb: u64,
    pub comparison: Rules,
    pub checker: Option<String>,
    pub interactor: Option<String>,
    /// The solution opens these itself, instead of the standard streams.
    pub input_file: Option<String>,
    pub output_file: Option<String>,
    pub protocol: Protocol,
    /// Further arguments for the checker and the interactor.
    pub checker_args: Vec<String>,
    pub site: Option<String>,
    pub cases_of: Option<String>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            limits: Limits::DEFAULT,
            source_kb: 64,
            comparison: Rules::default(),
            checker: None,
            interactor: None,
            input_file: None,
            output_file: None,
            protocol: Protocol::Testlib,
            checker_args: Vec::new(),
            site: None,
            cases_of: None,
        }
    }
}

/// What a value should have been.
pub type Taken<T> = std::result::Result<T, String>;

impl Settings {
    pub fn apply_manifest(&mut self, package: &Package) -> Result<()> {
        let broken = |reason: String| package.broken(&format!("[package.metadata.judge] {reason}"));
        if let Some((key, table)) = misplaced(&package.manifest, "", &KEYS[..OWN_KEYS]) {
            return Err(broken(format!("is where {key} belongs, not [{table}]")).into());
        }
        match package.manifest.at(&TABLE) {
            None => Ok(()),
            Some(table @ Value::Table(_)) => Ok(self.apply(table).map_err(broken)?),
            Some(_) => Err(broken("must be a table".into()).into()),
        }
    }

    /// Takes in the keys of a judge table, or says what is wrong with one.
    pub fn apply(&mut self, table: &Value) -> Taken<()> {
        let mut entries: Vec<(&String, &Value)> = table.entries();
        // Its two halves refine it.
        entries.sort_by_key(|(key, _)| *key != "tolerance");
        for (key, value) in entries {
            if !KEYS.contains(&key.as_str()) {
                return Err(format!(
                    "has no key '{}'; its keys are {}",
                    key.escape_debug(),
                    KEYS.join(", ")
                ));
            }
            self.set(key, value)
                .map_err(|wanted| format!("{key} must be {wanted}, not {}", described(value)))?;
        }
        if self.interactor.is_some() && (self.input_file.is_some() || self.output_file.is_some()) {
            return Err("cannot have both an interactor and input-file or output-file".into());
        }
        Ok(())
    }

    fn set(&mut self, key: &str, value: &Value) -> Taken<()> {
        let comparison: &mut Rules = &mut self.comparison;
        match key {
            "time-limit-ms" => self.limits.time_ms = limit(value)?,
            "memory-limit-mb" => self.limits.memory_mb = limit(value)?,
            "output-limit-mb" => self.limits.output_mb = limit(value)?,
            "source-limit-kb" => self.source_kb = limit(value)?,
            "compare" => {
                let choices = [
                    ("lines", Spacing::Lines),
                    ("tokens", Spacing::Tokens),
                    ("exact", Spacing::Exact),
                ];
                comparison.spacing = one_of(value, &choices)?;
            }
            "ignore-case" => comparison.ignores_case = flag(value)?,
            "tolerance" => {
                comparison.tolerance.absolute = Some(tolerance(value)?);
                comparison.tolerance.relative = comparison.tolerance.absolute;
            }
            "absolute-tolerance" => comparison.tolerance.absolute = Some(tolerance(value)?),
            "relative-tolerance" => comparison.tolerance.relative = Some(tolerance(value)?),
            "checker" => self.checker = Some(name(value, "an example")?),
            "interactor" => self.interactor = Some(name(value, "an example")?),
            "input-file" => self.input_file = Some(file_name(value)?),
            "output-file" => self.output_file = Some(file_name(value)?),
            "site" => self.site = Some(name(value, "a site")?),
            "cases-of" => self.cases_of = Some(name(value, "a problem")?),
            "checker-args" => self.checker_args = texts(value)?,
            "protocol" => {
                self.protocol =
                    one_of(value, &[("testlib", Protocol::Testlib), ("icpc", Protocol::Icpc)])?;
                comparison.tolerance.is_icpc = self.protocol == Protocol::Icpc;
            }
            _ => unreachable!("{key} is in KEYS"),
        }
        Ok(())
    }
}

/// Warns of a key that has no effect where it stands.
pub fn warn_if_misplaced(package: &Package) {
    if let Some((key, table)) = misplaced(&package.manifest, "", &KEYS[OWN_KEYS..]) {
        console::warn(&format!(
            "{key} has no effect in [{table}] of {}; it belongs in [package.metadata.judge]",
            package.name
        ));
    }
}

/// One of `keys` with a plain value outside the judge table, and the table that it is in.
fn misplaced(table: &Value, path: &str, keys: &[&str]) -> Option<(String, String)> {
    table.entries().into_iter().find_map(|(key, value)| {
        let inner: String = format!("{path}.{}", key.escape_debug());
        match value {
            Value::Table(_) if inner != ".package.metadata.judge" => misplaced(value, &inner, keys),
            Value::Text(_) | Value::Bare(_) if keys.contains(&key.as_str()) => {
                Some((key.clone(), path.trim_start_matches('.').into()))
            }
            _ => None,
        }
    })
}

pub fn described(value: &Value) -> String {
    match value {
        Value::Text(text) => format!("{text:?}"),
        Value::Bare(word) => word.clone(),
        Value::List(_) => "this list".into(),
        Value::Table(_) => "a table".into(),
    }
}

pub fn limit(value: &Value) -> Taken<u64> {
    let number: Option<u64> = value.integer().filter(|number| (1..=MAX_LIMIT).contains(number));
    number.ok_or(format!("a whole number from 1 to {MAX_LIMIT}"))
}

pub fn flag(value: &Value) -> Taken<bool> {
    value.flag(&[]).ok_or("true or false".into())
}

fn tolerance(value: &Value) -> Taken<f64> {
    match value.float() {
        Some(number) if (0.0..1.0).contains(&number) => Ok(number),
        Some(1.0..) => Err("a number such as 1e-6 (1 or more would accept nearly anything)".into()),
        _ => Err("a number such as 1e-6".into()),
    }
}

fn one_of<T: Copy>(value: &Value, choices: &[(&str, T)]) -> Taken<T> {
    let chosen = choices.iter().find(|(word, _)| value.text(&[]) == Some(word));
    let words: Vec<String> = choices.iter().map(|(word, _)| format!("{word:?}")).collect();
    chosen.map(|&(_, choice)| choice).ok_or(words.join(" or "))
}

fn name(value: &Value, what: &str) -> Taken<String> {
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    let name = value.text(&[]).filter(|name| !name.is_empty() && name.chars().all(is_allowed));
    name.map(String::from).ok_or(format!("the name of {what}"))
}

/// Whether a file of this name stays in its folder, and clear of the judge's own, which are hidden.
pub fn is_file_name(name: &str) -> bool {
    const MAX_BYTES: usize = 255;
    let is_barred = |letter: char| letter.is_control() || "/\\".contains(letter);
    (1..=MAX_BYTES).contains(&name.len()) && !name.starts_with('.') && !name.contains(is_barred)
}

fn file_name(value: &Value) -> Taken<String> {
    let name = value.text(&[]).filter(|name| is_file_name(name));
    name.map(String::from).ok_or("a plain file name, with no folder and no dot at its start".into())
}

pub fn texts(value: &Value) -> Taken<Vec<String>> {
    let texts: Vec<String> = value.texts(&[]);
    let is_whole: bool = matches!(value, Value::List(all) if all.len() == texts.len());
    is_whole.then_some(texts).ok_or("a list of texts".into())
}
