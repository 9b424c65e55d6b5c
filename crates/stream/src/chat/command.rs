//! A message from chat, reduced to who sent it and the few things that it can ask for.

use std::sync::Arc;

use unicode_general_category::{GeneralCategory, get_general_category};
use web_time::Instant;

/// Characters of a message that are looked at. Longer than any species' name.
const LONGEST_COMMAND: usize = 64;
/// Characters of a name.
const LONGEST_KEPT: usize = 64;

/// A command from one viewer. The rest of the message is gone.
#[derive(Clone, Debug, PartialEq)]
pub struct ChatCommand {
    pub login: Login,
    pub name: String,
    pub request: Request,
    /// When it was read, which decides whether a vote counts.
    pub at: Instant,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// The word after the `!`, which may be a species.
    Adopt(String),
    Visit,
    /// An option, counted from 0.
    Vote(usize),
    /// A moderator has banned the viewer, or timed them out.
    Ban,
}

impl ChatCommand {
    pub fn new(login: &str, name: &str, message: &str, at: Instant) -> Option<Self> {
        let start: String = visible(message).skip_while(|&c| c == ' ').take(LONGEST_COMMAND).collect();
        let request = match start.split(' ').next()?.strip_prefix('!')?.to_lowercase().as_str() {
            "me" => Request::Visit,
            "1" => Request::Vote(0),
            "2" => Request::Vote(1),
            "3" => Request::Vote(2),
            word => Request::Adopt(word.into()),
        };
        Some(Self { login: Login::new(login)?, name: tidy(name), request, at })
    }

    /// Reads `name: message`.
    pub fn from_line(line: &str, at: Instant) -> Option<Self> {
        let (name, message) = line.split_once(':')?;
        Self::new(name, name, message, at)
    }
}

/// Who a viewer is, whatever name they show.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Login(pub(crate) Arc<str>);

impl Login {
    pub fn new(text: &str) -> Option<Self> {
        let login = tidy(text).to_lowercase();
        (!login.is_empty()).then(|| Self(login.into()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// The text without what is invisible, turns text round, or piles on top of other characters.
fn visible(text: &str) -> impl Iterator<Item = char> {
    use GeneralCategory::*;
    text.chars().map(|c| if c.is_whitespace() { ' ' } else { c }).filter(|&c| {
        !matches!(
            get_general_category(c),
            Control | Format | Unassigned | PrivateUse | NonspacingMark | EnclosingMark
        )
    })
}

pub(crate) fn tidy(name: &str) -> String {
    visible(name).take(LONGEST_KEPT).collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}
