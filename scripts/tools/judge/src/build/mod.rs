//! From source to programs. Cargo takes no part: it reads every manifest in the workspace, so it
//! slows down as problems are added, and one broken crate would stop all others.

pub mod cache;
mod foreign;
pub mod helper;
pub mod rustc;
pub mod solution;
pub mod source_map;
mod toolchain;

use source_map::SourceMap;
use std::ffi::OsString;

pub const SOLUTION: &str = "solution";

#[derive(Clone)]
pub struct Program {
    /// What messages call it.
    pub role: &'static str,
    pub command: Vec<OsString>,
    pub variables: Vec<(String, String)>,
    pub map: SourceMap,
    /// Whether it is in another language than Rust.
    pub is_foreign: bool,
}
