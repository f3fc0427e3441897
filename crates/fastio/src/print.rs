//! `print!` and `println!` that keep their place among what a writer writes.

use super::buffer;
use std::fmt;

/// As std's `print!`, after all that this thread's writers hold.
#[macro_export]
macro_rules! print {
    ($($text:tt)*) => {{
        $crate::print_in_order(::std::format_args!($($text)*));
    }};
}

/// As std's `println!`, after all that this thread's writers hold. The line is sent at once.
#[macro_export]
macro_rules! println {
    () => {
        $crate::print!("\n")
    };
    ($($text:tt)*) => {
        $crate::print!("{}\n", ::std::format_args!($($text)*))
    };
}

/// The arguments have been evaluated by now, so what they wrote comes first too.
pub fn print_in_order(text: fmt::Arguments) {
    // This keeps other threads out of the line, as std does. The same thread can lock it again.
    let stdout = std::io::stdout();
    let _lock = stdout.lock();
    fmt::write(&mut InOrder, text).expect("a Display implementation failed");
}

struct InOrder;

impl fmt::Write for InOrder {
    /// A `Display` implementation may use a writer between two pieces of the text.
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        buffer::flush_all();
        std::print!("{}", piece);
        Ok(())
    }
}
