//! Why a command could not give its answer, and the exit statuses.

pub type Status = u8;
pub const SUCCESS: Status = 0;
pub const AT_FAULT: Status = 1;
pub const BROKEN: Status = 2;

#[derive(Debug)]
pub enum Error {
    /// The call, the workspace or the machine is at fault.
    Broken(String),
    /// A generator, brute force, checker or interactor is.
    Helper(String),
    /// The solution cannot be pasted or compiled.
    Compile(String),
    /// This signal told the command to stop.
    Stopped(i32),
}

pub type Result<T> = std::result::Result<T, Error>;

/// Returns an `Error::Broken` with a message made as by `format!`.
macro_rules! fail {
    ($($message:tt)*) => {
        return Err($crate::base::error::Error::Broken(format!($($message)*)))
    };
}
pub(crate) use fail;

impl Error {
    /// Prints it, and gives the status to exit with.
    pub fn report(self) -> Status {
        /// As a shell tells of a signal.
        const SIGNALLED: Status = 128;
        let (message, status): (String, Status) = match self {
            Error::Broken(message) | Error::Helper(message) => (message, BROKEN),
            Error::Compile(message) => (message, AT_FAULT),
            Error::Stopped(signal) => return SIGNALLED + signal as Status,
        };
        // A compiler's message begins with the word already.
        let lead: &str = if message.starts_with("error") { "" } else { "error: " };
        super::console::note(&format!("{lead}{message}"));
        status
    }
}

impl From<manifest::Error> for Error {
    fn from(error: manifest::Error) -> Error {
        match error {
            manifest::Error::Refused(message) => Error::Compile(message),
            manifest::Error::Broken(message) => Error::Broken(message),
        }
    }
}
