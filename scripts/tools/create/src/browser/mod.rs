//! `import.sh` without a path: problems from the Competitive Companion extension.

mod companion;
mod http;
mod json;
mod listen;
mod task;
#[cfg(test)]
mod tests;

use crate::template::Template;
use judge::base::arguments::Arguments;
use judge::base::error::{Result, Status};

const DEFAULT_PORT: u64 = 10043;

pub fn main(mut arguments: Arguments) -> Result<Status> {
    let port = arguments.number("--port", 0..=u16::MAX.into())?.unwrap_or(DEFAULT_PORT);
    let template = arguments.value("--template")?;
    companion::receive(port as u16, arguments.flag("--once"), &Template::chosen(template)?)
}
