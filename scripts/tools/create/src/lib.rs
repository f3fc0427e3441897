//! Creating problems: from a template, and from the browser.

pub mod blueprint;
pub mod browser;
mod fill;
mod link;
pub mod manifest;
pub mod names;
pub mod new;
pub mod origin;
pub mod template;
