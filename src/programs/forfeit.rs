//! How a program fails.

use std::fmt;

use ecosphere_experiment::league::Blunder;

/// What a program did wrong, and where.
#[derive(Clone, Debug)]
pub(crate) struct Forfeit {
    pub file: String,
    pub blunder: Blunder,
    /// It was timed out, which takes long to find out again.
    pub has_hung: bool,
}

impl fmt::Display for Forfeit {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.blunder.in_file(&self.file))
    }
}

/// Why a program could not be started.
#[derive(Debug)]
pub(crate) enum Trouble {
    /// With what it printed first.
    Forfeit(Forfeit, String),
    /// It is no fault of the program's, as when there is no Python.
    Machine(String),
}

impl fmt::Display for Trouble {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Forfeit(forfeit, _) => forfeit.fmt(formatter),
            Self::Machine(message) => formatter.write_str(message),
        }
    }
}
