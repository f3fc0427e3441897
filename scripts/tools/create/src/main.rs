//! `new.sh`, and `import.sh` without a path.

use judge::base::arguments::Arguments;
use judge::base::error::{Result, Status};

fn main() -> std::process::ExitCode {
    judge::start(dispatch)
}

fn dispatch(mut arguments: Arguments) -> Result<Status> {
    match arguments.shift()?.as_str() {
        "listen" => create::browser::main(arguments),
        _ => create::new::main(arguments),
    }
}
