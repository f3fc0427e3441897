//! Running programs under limits, and telling what they used. It judges nothing.

pub mod conversation;
mod family;
pub mod job;
pub mod machine;
pub mod supervise;
