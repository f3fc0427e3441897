//! What every command needs, and what knows nothing of problems.

pub mod arguments;
pub mod console;
pub mod error;
pub mod files;
#[allow(unsafe_code)]
pub mod inotify;
pub mod stop;
#[allow(unsafe_code)]
pub mod sys;
pub mod workspace;
