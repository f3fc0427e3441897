//! What every command needs, and what knows nothing of problems.

pub mod arguments;
pub mod console;
pub mod error;
pub mod files;
pub mod folders;
pub mod signals;
pub mod staging;
#[allow(unsafe_code)]
pub mod sys;
pub mod workspace;
