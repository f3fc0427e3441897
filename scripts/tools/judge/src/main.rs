//! All the work is in the library, which can be compiled while those below it still are.

fn main() -> std::process::ExitCode {
    judge::start(judge::commands::dispatch)
}
