//! From source to programs. Cargo takes no part: it reads every manifest in the workspace, so it
//! slows down as problems are added, and one broken crate would stop all others.

pub mod cache;
mod compiler;
pub mod foreign;
pub mod helper;
pub mod program;
pub mod rustc;
pub mod solution;
pub mod source_map;
pub mod toolchain;
mod windows;
