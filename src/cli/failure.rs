//! How a command fails, and how it speaks to the user.

use std::fmt::Display;
use std::io;
use std::io::Write;

use ecosphere_base::wording::printable;
use ecosphere_experiment::league::Stop;
use ecosphere_experiment::sweep::SweepError;
use ecosphere_sim::{Halt, ScenarioError};

pub(super) enum Failure {
    BadInput(String),
    Other(String),
    /// Whoever was reading the output has had enough, which is no fault.
    ClosedPipe,
    Interrupted,
}

impl Failure {
    /// Returns the exit status.
    pub fn report(self) -> u8 {
        let (message, status) = match self {
            Self::BadInput(message) => (message, 2),
            Self::Other(message) => (message, 1),
            Self::ClosedPipe => return 0,
            // What a shell gives for Ctrl-C.
            Self::Interrupted => return 130,
        };
        tell(format_args!("error: {message}"));
        status
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub(super) fn tell(message: impl Display) {
    writeln!(io::stderr(), "{}", printable(&message.to_string())).ok();
}

/// Passes on what a user's program has printed, as it is.
pub(super) fn echo(printed: &str) {
    io::stderr().write_all(printed.as_bytes()).ok();
}

impl From<ScenarioError> for Failure {
    fn from(error: ScenarioError) -> Self {
        Self::BadInput(error.to_string())
    }
}

impl From<SweepError> for Failure {
    fn from(error: SweepError) -> Self {
        match error {
            SweepError::Refused(message) => Self::BadInput(message),
            SweepError::Failed(message) => Self::Other(message),
        }
    }
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Refused(message) => Self::BadInput(message),
            Stop::Failed(message) => Self::Other(message),
            Stop::Interrupted => Self::Interrupted,
        }
    }
}

impl From<Halt> for Failure {
    fn from(halt: Halt) -> Self {
        Self::Other(halt.to_string())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe {
            Self::ClosedPipe
        } else {
            Self::Other(error.to_string())
        }
    }
}
