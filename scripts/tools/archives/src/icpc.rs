//! ICPC and Kattis packages, in the legacy format and in that of 2025-09.

use crate::icpc_flags::default_validator;
use crate::pairs::Pair;
use crate::program::Program;
use crate::terms::{at_line, Terms, MS_PER_SECOND, NO_SCORES};
use crate::tree::{split, Tree, TIME_LIMIT_FILE};
use crate::yaml;
use create::entry::quoted;
use judge::base::error::{fail, Result};
use judge::build::helper::Helper;
use manifest::toml::Value;
use std::collections::BTreeMap;

pub const DESCRIPTION: &str = "problem.yaml";
const DOMJUDGE_SETTINGS: &str = "domjudge-problem.ini";
const GROUP_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];
const KEYS: &str =
    "problem_format_version type name uuid version credits author source source_url \
     license rights_owner embargo_until limits keywords languages allow_file_writing constants \
     validation validator_flags grading scoring libraries";
const LIMIT_KEYS: &str = "time_limit memory output code time_multiplier time_multipliers \
    time_safety_margin time_resolution compilation_time compilation_memory validation_time \
    validation_memory validation_output validation_passes";
/// Folders by which a judge does more to a solution than run it, and what that is.
const UNSUPPORTED: [(&str, &str); 3] = [
    ("include/rust/", "adds files to the solution"),
    ("include/default/", "adds files to the solution"),
    ("static_validator/", "judges the solution's source"),
];
/// What problemtools takes where a package states nothing.
const USUAL_MEMORY_MB: u64 = 1024;
const USUAL_SOURCE_KB: u64 = 128;
const USUAL_OUTPUT_MB: u64 = 8;

pub fn cases(tree: &Tree) -> Result<Vec<Pair>> {
    let mut pairs = Vec::new();
    for group in ["data", "data/sample", "data/secret"].into_iter().filter(|path| tree.has(path)) {
        tree.take(group)?;
    }
    for folder in ["data/sample/", "data/secret/"] {
        tree.require_readable(folder)?;
        for path in tree.below(folder) {
            if path.contains(".files/") {
                fail!("{path}: files that a case gives to the solution are not supported");
            } else if let Some(stem) = path.strip_suffix(".in") {
                let answer = Some(format!("{stem}.ans")).filter(|answer| tree.has(answer));
                pairs.push(Pair { name: stem["data/".len()..].into(), input: path.into(), answer });
            }
        }
    }
    require_generated(tree)?;
    Ok(pairs)
}

/// A package does not list its cases. But it must have secret ones, each group must have some, and
/// each answer its input.
fn require_generated(tree: &Tree) -> Result<()> {
    const REMEDY: &str = "tests are not generated here, so run the package's own tools first, or \
        import the folder data/sample alone";
    const SECRET: &str = "data/secret/";
    let group_files = tree.below(SECRET).map(split).filter(|(_, name)| GROUP_FILES.contains(name));
    for group in [SECRET].into_iter().chain(group_files.map(|(folder, _)| folder)) {
        if !tree.below(group).any(|path| path.ends_with(".in")) {
            fail!("it has no case in {group}; {REMEDY}");
        }
    }
    let answers = tree.below("data/sample/").chain(tree.below(SECRET));
    for stem in answers.filter_map(|path| path.strip_suffix(".ans")) {
        // The sample of an interactive problem may be a conversation.
        if !tree.has(&format!("{stem}.in")) && !tree.has(&format!("{stem}.interaction")) {
            fail!("{stem}.ans has no {stem}.in; add that, or remove the answer");
        }
    }
    Ok(())
}

pub fn terms(tree: &Tree, pairs: &[Pair]) -> Result<Terms> {
    let about = yaml::parse(&tree.text(DESCRIPTION)?).map_err(at_line(DESCRIPTION))?;
    let is_legacy = match words(&about, "problem_format_version", DESCRIPTION)?.join(" ").as_str() {
        "" | "legacy" | "legacy-icpc" => true,
        "2023-07-draft" | "2023-07" | "2025-09-draft" | "2025-09" => false,
        other => fail!("{DESCRIPTION}: the format {other} is not known; legacy and 2025-09 are"),
    };
    for (folder, deed) in UNSUPPORTED {
        if tree.below(folder).next().is_some() {
            fail!(
                "{folder} {deed}, which is not supported; to judge without it, remove that folder"
            );
        }
    }
    let package = Package { tree, constants: constants(&about), about, is_legacy };
    let mut terms = Terms { title: package.title(), ..Terms::default() };
    package.warn_of_unread(&mut terms);
    package.limits(&mut terms)?;
    terms.set("protocol", quoted("icpc"));
    let helper = package.kind(&mut terms)?;
    let flags = package.flags(pairs)?;
    match package.validator(helper)? {
        None => default_validator(&flags, &mut terms)?,
        Some(program) => {
            if !flags.is_empty() {
                let flags: Vec<String> = flags.iter().map(|flag| quoted(flag)).collect();
                terms.set("checker-args", format!("[{}]", flags.join(", ")));
            }
            terms.programs.push((helper.unwrap_or(Helper::Checker), program));
        }
    }
    Ok(terms)
}

struct Package<'a> {
    tree: &'a Tree,
    about: Value,
    is_legacy: bool,
    /// What each `{{name}}` stands for, in validators and in the settings of groups.
    constants: Vec<(String, String)>,
}

impl Package<'_> {
    fn title(&self) -> String {
        let by_language = self.about.at(&["name"]).map(Value::entries).unwrap_or_default();
        let any = by_language.first().and_then(|(_, name)| name.text(&[]));
        let title = self.about.text(&["name"]).or(self.about.text(&["name", "en"])).or(any);
        title.unwrap_or_default().into()
    }

    fn warn_of_unread(&self, terms: &mut Terms) {
        for (table, known) in [(Some(&self.about), KEYS), (self.about.at(&["limits"]), LIMIT_KEYS)]
        {
            for (key, _) in table.map(Value::entries).unwrap_or_default() {
                if !known.split(' ').any(|other| other == key) {
                    terms.warnings.push(format!(
                        "{DESCRIPTION}: the key '{key}' is not known, and has no effect"
                    ));
                }
            }
        }
    }

    fn limits(&self, terms: &mut Terms) -> Result<()> {
        terms.set("memory-limit-mb", USUAL_MEMORY_MB);
        terms.set("source-limit-kb", USUAL_SOURCE_KB);
        terms.usual_output_mb = Some(USUAL_OUTPUT_MB);
        if !matches!(self.about.at(&["limits"]), None | Some(Value::Table(_))) {
            fail!("{DESCRIPTION}: limits must be a map, with lines such as `memory: 512`");
        }
        for (name, key, scale) in [
            ("time_limit", "time-limit-ms", MS_PER_SECOND),
            ("memory", "memory-limit-mb", 1.0),
            ("output", "output-limit-mb", 1.0),
            ("code", "source-limit-kb", 1.0),
        ] {
            if let Some(value) = self.about.at(&["limits", name]) {
                let origin = format!("{DESCRIPTION}: limits.{name}");
                terms.limit(key, value.text(&[]).unwrap_or("..."), scale, &origin)?;
            }
        }
        self.time_limit_of_domjudge(terms)
    }

    /// The legacy format states no time, so contests that ran on DOMjudge put it beside.
    fn time_limit_of_domjudge(&self, terms: &mut Terms) -> Result<()> {
        let mut take = |seconds: &str, path: &str| {
            let seconds = seconds.trim().trim_matches(['"', '\'']);
            terms.limit("time-limit-ms", seconds, MS_PER_SECOND, path)
        };
        if self.tree.has(TIME_LIMIT_FILE) {
            take(&self.tree.text(TIME_LIMIT_FILE)?, TIME_LIMIT_FILE)?;
        }
        if self.tree.has(DOMJUDGE_SETTINGS) {
            let text = self.tree.text(DOMJUDGE_SETTINGS)?;
            for (key, seconds) in text.lines().filter_map(|line| line.split_once('=')) {
                if key.trim() == "timelimit" {
                    take(seconds, DOMJUDGE_SETTINGS)?;
                }
            }
        }
        Ok(())
    }

    /// The validator that the description asks for, if it asks for one.
    fn kind(&self, terms: &mut Terms) -> Result<Option<Helper>> {
        let (mut helper, mut is_scored) = (None, false);
        for key in ["type", "validation"] {
            for word in words(&self.about, key, DESCRIPTION)? {
                match word.as_str() {
                    "pass-fail" | "default" => {}
                    "custom" => helper = helper.or(Some(Helper::Checker)),
                    "interactive" => helper = Some(Helper::Interactor),
                    "scoring" | "score" => is_scored = true,
                    "multi-pass" => {
                        fail!("it runs the solution in several passes, which is not supported")
                    }
                    _ => fail!("{DESCRIPTION}: the {key} '{word}' is not supported"),
                }
            }
        }
        if is_scored {
            terms.warnings.push(NO_SCORES.into());
        }
        Ok(helper)
    }

    fn validator(&self, wanted: Option<Helper>) -> Result<Option<Program>> {
        let mut found = Vec::new();
        for (top, is_one_program) in [("output_validator/", true), ("output_validators/", false)] {
            if self.tree.has(top.trim_end_matches('/')) {
                self.tree.take(top.trim_end_matches('/'))?;
            }
            let mut members: Vec<&str> =
                self.tree.below(top).map(|path| member(path, top)).collect();
            members.dedup();
            found.extend(if is_one_program && members.len() > 1 { vec![top] } else { members });
        }
        // Headers and notes may lie beside a validator that is one file.
        found.retain(|path| ![".h", ".hpp", ".md", ".txt"].iter().any(|end| path.ends_with(end)));
        let mut program = match found[..] {
            [] if wanted.is_none() => return Ok(None),
            [] => fail!("{DESCRIPTION} asks for an output validator, and the package has none"),
            [path, ..] if wanted.is_none() && self.is_legacy => {
                fail!(
                    "it has {path}, but {DESCRIPTION} lacks `validation: custom`; add that, \
                     or remove the validator"
                )
            }
            [folder] if folder.ends_with('/') => Program::of_folder(self.tree, folder)?,
            [file] => Program::of_file(self.tree, file)?,
            _ => fail!("several output validators are not supported: {}", found.join(", ")),
        };
        for bytes in program.files.values_mut() {
            if let Ok(text) = std::str::from_utf8(bytes) {
                *bytes = self.filled(text)?.into();
            }
        }
        Ok(Some(program))
    }

    fn filled(&self, text: &str) -> Result<String> {
        const MAX_GROWTH_BYTES: usize = 1 << 16;
        let mut pieces = text.split("{{");
        let mut filled: String = pieces.next().unwrap_or_default().into();
        for piece in pieces {
            // In `{{{size}}}` the first brace is the language's own.
            let inner = piece.strip_prefix('{').unwrap_or(piece);
            let (name, rest) = inner.split_once("}}").unwrap_or_default();
            match self.constants.iter().find(|(known, _)| known == name) {
                Some((_, value)) => {
                    filled.extend([&piece[..piece.len() - inner.len()], value, rest])
                }
                None => filled.extend(["{{", piece]),
            }
            if filled.len() > text.len() + MAX_GROWTH_BYTES {
                fail!("{DESCRIPTION}: its constants are too long");
            }
        }
        Ok(filled)
    }

    /// The validator's arguments, which must be the same for all cases.
    fn flags(&self, pairs: &[Pair]) -> Result<Vec<String>> {
        let mut stated: BTreeMap<String, Option<Vec<String>>> = BTreeMap::new();
        let mut first: Option<(&str, Vec<String>)> = None;
        for Pair { input, .. } in pairs {
            let mut paths = Vec::new();
            if !self.is_legacy {
                paths.push(format!("{}yaml", &input[..input.len() - "in".len()]));
            }
            for (slash, _) in input.rmatch_indices('/') {
                paths.extend(GROUP_FILES.map(|name| format!("{}{name}", &input[..=slash])));
            }
            let mut nearest = None;
            for path in paths.into_iter().filter(|path| self.tree.has(path)) {
                if !stated.contains_key(&path) {
                    stated.insert(path.clone(), self.flags_in(&path)?);
                }
                nearest = nearest.or(stated[&path].clone());
            }
            let flags = nearest.unwrap_or_default();
            let (other, usual) = first.get_or_insert_with(|| (input, flags.clone()));
            if *usual != flags {
                fail!(
                    "validator flags that differ between cases are not supported: {other} has \
                     {usual:?}, and {input} has {flags:?}"
                );
            }
        }
        let of_cases = first.unwrap_or_default().1;
        Ok([words(&self.about, "validator_flags", DESCRIPTION)?, of_cases].concat())
    }

    fn flags_in(&self, path: &str) -> Result<Option<Vec<String>>> {
        let settings = yaml::parse(&self.filled(&self.tree.text(path)?)?).map_err(at_line(path))?;
        if !words(&settings, "args", path)?.is_empty() {
            fail!("{path}: arguments for the solution are not supported");
        }
        let mut keys = ["output_validator_args", "output_validator_flags"].into_iter();
        keys.find(|key| settings.at(&[key]).is_some())
            .map(|key| words(&settings, key, path))
            .transpose()
    }
}

/// The file or the folder directly in `top` that `path` belongs to.
fn member<'a>(path: &'a str, top: &str) -> &'a str {
    path[top.len()..].find('/').map_or(path, |slash| &path[..=top.len() + slash])
}

/// The words of a text, or the texts of a list.
fn words(map: &Value, key: &str, path: &str) -> Result<Vec<String>> {
    match map.at(&[key]) {
        None => Ok(Vec::new()),
        Some(Value::Text(text)) => Ok(text.split_whitespace().map(String::from).collect()),
        Some(Value::List(items)) if items.iter().all(|item| item.text(&[]).is_some()) => {
            Ok(map.texts(&[key]))
        }
        _ => fail!("{path}: {key} is read only as a text or a list of texts"),
    }
}

fn constants(about: &Value) -> Vec<(String, String)> {
    let mut constants = Vec::new();
    for (name, constant) in about.at(&["constants"]).map(Value::entries).unwrap_or_default() {
        let plain = constant.at(&["value"]).unwrap_or(constant);
        let mut forms = vec![(name.clone(), plain), (format!("{name}.value"), plain)];
        forms.extend(
            constant.entries().into_iter().map(|(form, value)| (format!("{name}.{form}"), value)),
        );
        constants.extend(
            forms.into_iter().filter_map(|(name, value)| Some((name, value.text(&[])?.into()))),
        );
    }
    constants
}
