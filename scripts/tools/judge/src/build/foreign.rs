//! Helpers in C++, C and Python.

use super::cache;
use super::source_map::SourceMap;
use super::Program;
use crate::base::error::{fail, Result};
use crate::base::files::{self, Contents};
use crate::base::workspace::{as_typed, shown};
use crate::base::{console, stop};
use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

const EXTENSIONS: [&str; 4] = ["cpp", "cc", "c", "py"];
const CHECK_SYNTAX: &str =
    "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
/// Deeper folders in a helper can only be a link to itself.
const MAX_DEPTH: usize = 16;

/// Every file that a build depends on, with its contents.
type Sources = BTreeMap<PathBuf, Vec<u8>>;

/// `examples/STEM` with one of the extensions, or as a folder.
pub fn find(examples: &Path, stem: &str) -> Option<PathBuf> {
    let mut files = EXTENSIONS.iter().map(|extension| examples.join(format!("{stem}.{extension}")));
    files.find(|file| file.is_file()).or(Some(examples.join(stem)).filter(|folder| folder.is_dir()))
}

pub fn build(source: &Path, role: &'static str, label: &str) -> Result<Program> {
    let (folder, own): (&Path, Vec<PathBuf>) = match source.parent() {
        Some(examples) if source.is_file() => (examples, vec![source.into()]),
        _ => (source, files::names_in(source)?.iter().map(|name| source.join(name)).collect()),
    };
    let ending_in = |extensions: &[&str]| -> Vec<PathBuf> {
        own.iter()
            .filter(|file| {
                extensions.iter().any(|&wanted| file.extension().is_some_and(|own| own == wanted))
            })
            .cloned()
            .collect()
    };
    let (units, scripts) = (ending_in(&["cpp", "cc", "c"]), ending_in(&["py"]));
    let is_main = |script: &&PathBuf| {
        scripts.len() == 1 || script.ends_with("main.py") || script.ends_with("__main__.py")
    };
    let command: Vec<OsString> = if !ending_in(&["cpp", "cc"]).is_empty() {
        compile(&Tool::find("CXX", "c++", label)?, &["-std=gnu++20"], folder, &units, label)?
    } else if !units.is_empty() {
        compile(&Tool::find("CC", "cc", label)?, &[], folder, &units, label)?
    } else if let Some(script) = scripts.iter().find(is_main) {
        prepare_python(&Tool::find("PYTHON", "python3", label)?, folder, script, source.is_dir())?
    } else {
        fail!("{} holds no main.rs, no C or C++ source, and no main.py", shown(source));
    };
    Ok(Program {
        role,
        command,
        variables: Vec::new(),
        map: SourceMap::default(),
        is_foreign: true,
    })
}

/// A compiler or an interpreter.
struct Tool {
    /// Its program, and any arguments that the user gave with it.
    words: Vec<OsString>,
    version: Vec<u8>,
}

impl Tool {
    fn find(variable: &str, usual: &str, label: &str) -> Result<Tool> {
        let chosen: String =
            env::var(variable).ok().filter(|text| !text.trim().is_empty()).unwrap_or(usual.into());
        let given: Vec<&str> = if chosen.contains('/') && as_typed(&chosen).is_file() {
            vec![&chosen]
        } else {
            chosen.split_whitespace().collect()
        };
        let mut words: Vec<OsString> = given.iter().map(OsString::from).collect();
        if given[0].contains('/') {
            words[0] = as_typed(given[0]).into();
        }
        let mut tool = Tool { words, version: Vec::new() };
        match stop::output(tool.command().arg("--version")) {
            Ok(output) if output.status.success() => tool.version = output.stdout,
            _ => fail!(
                "{label} needs `{chosen}`, which does not run; install it, or name \
                 another in {variable}"
            ),
        }
        Ok(tool)
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]);
        command
    }

    fn recipe(&self, task: &str, folder: &Path, sources: &Sources) -> Vec<u8> {
        let mut recipe: Vec<u8> =
            [format!("{:?} {task}\n", self.words).as_bytes(), &self.version].concat();
        for (path, bytes) in sources {
            recipe.extend_from_slice(
                format!("{:?} {}\n", path.strip_prefix(folder).unwrap_or(path), bytes.len())
                    .as_bytes(),
            );
            recipe.extend_from_slice(bytes);
        }
        recipe
    }
}

fn compile(
    compiler: &Tool,
    flags: &[&str],
    folder: &Path,
    units: &[PathBuf],
    label: &str,
) -> Result<Vec<OsString>> {
    let mut sources = Sources::new();
    units.iter().try_for_each(|unit| gather_includes(unit, folder, &mut sources))?;
    let slot: PathBuf = cache::slot(
        "programs",
        &compiler.recipe(&flags.join(" "), folder, &sources),
        "program",
        &|slot| {
            console::progress(&format!("compiling {label}"));
            let mut command: Command = compiler.command();
            command
                .arg("-O2")
                .args(flags)
                .arg("-I")
                .arg(folder)
                .args(units)
                .arg("-lm")
                .arg("-o")
                .arg(slot.join("program"));
            cache::run_compiler(&mut command, slot).map(drop)
        },
    )?;
    Ok(vec![slot.join("program").into()])
}

/// `file` and the headers that it includes, as far as they lie beside it or in `folder`.
fn gather_includes(file: &Path, folder: &Path, sources: &mut Sources) -> Result<()> {
    let Some(file) =
        file.canonicalize().ok().filter(|file| file.is_file() && !sources.contains_key(file))
    else {
        return Ok(());
    };
    let bytes: Vec<u8> = files::read(&file)?;
    let text: String = String::from_utf8_lossy(&bytes).into();
    sources.insert(file.clone(), bytes);
    let directives = text.split('#').filter_map(|rest| rest.trim_start().strip_prefix("include"));
    for header in directives.filter_map(|rest| rest.split(['"', '<', '>']).nth(1)) {
        gather_includes(&file.with_file_name(header), folder, sources)?;
        gather_includes(&folder.join(header), folder, sources)?;
    }
    Ok(())
}

/// The script runs from a copy in the cache, with the modules beside it; or with all of `folder`, if
/// that `is_own`. Its syntax is checked first, since Python's status for a fault is also a ruling's.
fn prepare_python(
    python: &Tool,
    folder: &Path,
    script: &Path,
    is_own: bool,
) -> Result<Vec<OsString>> {
    let mut sources = Sources::new();
    gather_folder(folder, 0, is_own, &mut sources)?;
    let name = script.file_name().unwrap_or_default();
    let slot: PathBuf = cache::slot(
        "programs",
        &python.recipe(&name.to_string_lossy(), folder, &sources),
        "program",
        &|slot| {
            for (path, bytes) in &sources {
                Contents::Bytes(bytes.clone()).write_to(
                    &slot.join("files").join(path.strip_prefix(folder).unwrap_or(path)),
                )?;
            }
            files::write(&slot.join("program"), "")?;
            cache::run_compiler(python.command().args(["-c", CHECK_SYNTAX]).arg(script), slot)
                .map(drop)
        },
    )?;
    Ok([python.words.clone(), vec!["-B".into(), slot.join("files").join(name).into()]].concat())
}

fn gather_folder(
    folder: &Path,
    depth: usize,
    takes_all: bool,
    sources: &mut Sources,
) -> Result<()> {
    for name in files::names_in(folder)? {
        let path: PathBuf = folder.join(&name);
        if path.is_dir() && depth < MAX_DEPTH {
            gather_folder(&path, depth + 1, takes_all, sources)?;
        } else if path.is_file() && (takes_all || name.ends_with(".py")) {
            sources.insert(path.clone(), files::read(&path)?);
        }
    }
    Ok(())
}
