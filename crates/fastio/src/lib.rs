#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

// Nearly all of this crate is pasted with every solution, so its size counts as well as its
// speed. It must also mean the same under editions 2018 to 2024, from rustc 1.56 on.

mod format;
mod parse;
mod readable;
mod reader;
mod text;
mod writable;
mod writer;

pub use self::readable::{Integer, Readable};
pub use self::reader::{BadInput, Reader};
pub use self::writable::{Fixed, Writable};
pub use self::writer::Writer;

use std::panic::{catch_unwind, AssertUnwindSafe};
use std::sync::{Arc, Mutex};
use std::{io, process, thread};

const FAILURE: i32 = 1;
/// The status with which Rust itself ends a program that panics.
const PANICKED: i32 = 101;

/// Runs `solve` on standard input and output, on the calling thread, and then flushes.
///
/// Bad input and a failed write end the process with status 1. What was written before bad input
/// or a panic is still delivered.
pub fn run(solve: impl FnOnce(&mut Reader, &mut Writer)) {
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        let mut input = Reader::new(io::stdin());
        solve(&mut input, &mut Writer::new(io::stdout()));
        input.warn_if_unread();
    }));
    match outcome {
        Ok(()) => {}
        Err(cause) if cause.is::<BadInput>() => process::exit(FAILURE),
        Err(_) => process::exit(PANICKED),
    }
}

/// Like [`run`], on a thread with a stack of `bytes`; on the calling thread if none can be spawned.
pub fn run_with_stack(bytes: usize, solve: impl FnOnce(&mut Reader, &mut Writer) + Send + 'static) {
    // A failed spawn drops its closure, so `solve` waits in a slot that both threads can reach.
    let slot = Arc::new(Mutex::new(Some(solve)));
    let task = move || {
        if let Some(solve) = slot.lock().ok().and_then(|mut slot| slot.take()) {
            run(solve);
        }
    };
    match thread::Builder::new().stack_size(bytes).spawn(task.clone()) {
        Ok(worker) => worker.join().unwrap_or_else(|_| process::exit(PANICKED)),
        Err(_) => task(),
    }
}
