//! Users' programs: minds and searches, each in a process of its own that speaks JSON Lines.
//!
//! A [`Source`] is made only from a file that the user names or picks. Nothing that a scenario, a link, a save or
//! a chat message holds leads here.

// A page can start no process, and its window needs only the types.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod entrant;
pub(crate) mod examples;
mod forfeit;
mod mind;
mod process;
pub(crate) mod protocol;
mod python;
mod search;
mod source;

pub(crate) use self::entrant::ProgramPlayer;
pub(crate) use self::forfeit::{Forfeit, Trouble};
pub(crate) use self::mind::ProgramMind;
pub(crate) use self::search::ProgramSearch;
pub(crate) use self::source::{Source, defines};
