//! From source to programs. Cargo takes no part: it reads every manifest in the workspace, so it
//! slows down as problems are added, and one broken crate would stop all others.

mod cache;
pub mod helper;
pub mod rustc;
pub mod solution;
pub mod source_map;

use source_map::SourceMap;
use std::ffi::OsString;

pub const SOLUTION: &str = "solution";

#[derive(Clone)]
pub struct Program {
    /// What messages call it.
    pub role: &'static str,
    pub command: Vec<OsString>,
    pub map: SourceMap,
}
