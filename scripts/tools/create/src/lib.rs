//! Creating problems: from a template, and from the browser.

pub mod blueprint;
pub mod browser;
pub mod entry;
mod fill;
mod link;
pub mod names;
pub mod new;
pub mod origin;
pub mod template;
