//! From a run to its verdict, its report and the file to paste. Every command judges with this.

pub mod advice;
pub mod fault;
pub mod generated;
mod protocol;
pub mod report;
pub mod run;
pub mod schedule;
pub mod submit;
pub mod trial;
pub mod verdict;
