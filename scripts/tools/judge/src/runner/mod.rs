//! Running programs under limits, and telling how they ended. It judges nothing.

pub mod bounds;
pub mod conversation;
mod elf;
pub mod ending;
pub mod job;
pub mod machine;
mod process_tree;
pub mod supervisor;
