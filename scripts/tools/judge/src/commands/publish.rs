//! `judge publish`: the script has seen every case pass, so the file to paste is put in place.

use super::clipboard;
use super::handover::{self, PASTE, READ, SUMMARY, WARNINGS};
use super::options::Options;
use crate::base::arguments::Arguments;
use crate::base::error::{fail, Result, Status, SUCCESS};
use crate::base::workspace::as_typed;
use crate::base::{console, files};
use crate::judging::snapshot::Snapshot;
use crate::judging::submit;
use std::path::Path;

pub fn main(mut arguments: Arguments) -> Result<Status> {
    let result = handover::result_folder(&as_typed(arguments.shift()?));
    let (name, options) = (arguments.shift()?, Options::parse(arguments)?);
    match publish(&name, &result)? {
        Some(text) if options.copies => clipboard::copy(&name, &text)?,
        None if options.copies => fail!("nothing was copied, and the clipboard is as it was"),
        _ => {}
    }
    Ok(SUCCESS)
}

/// Gives the text, if it has put that in place.
fn publish(name: &str, result: &Path) -> Result<Option<String>> {
    // Not every pass earns a file: that of one case does not.
    let Some(read) = Snapshot::read(&result.join(READ)) else {
        return Ok(None);
    };
    let text = files::read_text(&result.join(PASTE))?;
    if !submit::publish(name, text.as_bytes(), read)? {
        console::warn(&format!(
            "{name} has changed while it was judged, so this run leaves no file to paste"
        ));
        return Ok(None);
    }
    files::read_text(&result.join(WARNINGS))?.lines().for_each(console::warn);
    console::print(&files::read(&result.join(SUMMARY))?);
    Ok(Some(text))
}
