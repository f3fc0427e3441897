//! The judge table of a manifest, as lines for the scripts.

use crate::error::Result;
use crate::package::Package;
use crate::toml;
use std::path::Path;

/// One `KEY KIND VALUE` a line. The scripts give the keys their meaning; reading them here, with
/// the one TOML parser, means that no way of spelling a limit is silently missed.
pub fn print(folder: &Path) -> Result<()> {
    let package = Package::read(folder)?;
    print_other_keys(&package.manifest, "");
    let Some(judge) = package.manifest.at(&["package", "metadata", "judge"]) else {
        return Ok(());
    };
    if !matches!(judge, toml::Value::Table(_)) {
        return Err(package.broken("package.metadata.judge must be a table"));
    }
    for (key, value) in judge.entries() {
        let (kind, text): (&str, String) = match value {
            toml::Value::Text(text) => ("text", text.escape_debug().to_string()),
            toml::Value::Bare(text) => ("number", text.replace('_', "")),
            _ => ("other", "a list or a table".into()),
        };
        println!("{} {kind} {text}", as_word(key));
    }
    Ok(())
}

/// `KEY elsewhere TABLE` for the keys of other tables, where a limit may have been put by mistake.
fn print_other_keys(table: &toml::Value, path: &str) {
    for (key, value) in table.entries() {
        let inner: String = format!("{path}.{}", as_word(key));
        match value {
            toml::Value::Table(_) if inner != ".package.metadata.judge" => {
                print_other_keys(value, &inner)
            }
            toml::Value::Text(_) | toml::Value::Bare(_) => {
                println!("{} elsewhere {}", as_word(key), path.trim_start_matches('.'));
            }
            _ => {}
        }
    }
}

fn as_word(key: &str) -> String {
    let word: String =
        key.replace(|letter: char| letter.is_whitespace() || letter.is_control(), "?");
    if word.is_empty() {
        "?".into()
    } else {
        word
    }
}
