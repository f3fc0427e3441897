//! Turns a crate and its path dependencies into one file. `scripts/bundle.sh` is its user interface.
//!
//! ```text
//! bundler paste CRATE OUT [--no-prune] [--example NAME]   writes OUT and OUT.map; prints the edition
//! bundler settings CRATE                                  prints [package.metadata.judge]
//! ```
//!
//! The source goes through `lex` into token trees that remember their own spacing, so whatever no
//! pass touches is printed as it was written. The passes, in order: `load` (with `cfg` and
//! `include`), `strip`, `prune`, `exports` and `relocate` (with `scopes`); `assemble` drives them.

mod assemble;
mod cfg;
mod error;
mod exports;
mod graph;
mod impls;
mod include;
mod items;
mod lex;
mod load;
mod package;
mod print;
mod prune;
mod relocate;
mod scopes;
mod settings;
mod strip;
#[cfg(test)]
mod tests;
mod toml;
mod tree;
mod uses;

use error::{Error, Result};
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let outcome = match arguments.as_slice() {
        ["paste", folder, out, options @ ..] => paste(Path::new(folder), out, options),
        ["settings", folder] => settings::print(Path::new(folder)),
        _ => Err(Error::Broken("the bundler was called wrongly".into())),
    };
    let (message, status): (String, u8) = match outcome {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Error::Refused(message)) => (message, 1),
        Err(Error::Broken(message)) => (message, 2),
    };
    eprintln!("error: {message}");
    ExitCode::from(status)
}

fn paste(folder: &Path, out: &str, options: &[&str]) -> Result<()> {
    let example = options.iter().skip_while(|&&option| option != "--example").nth(1);
    let crates = graph::resolve(folder, example.copied())?;
    let bundle = assemble::assemble(&crates, !options.contains(&"--no-prune"))?;
    for (path, text) in [(out.to_string(), bundle.text), (format!("{out}.map"), bundle.map)] {
        fs::write(&path, text).map_err(|error| Error::Broken(format!("{path}: {error}")))?;
    }
    println!("{}", crates[0].edition);
    Ok(())
}
