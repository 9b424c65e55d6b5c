//! A message from chat, reduced to who sent it and what it asks for.

use std::sync::Arc;

use unicode_general_category::{GeneralCategory, get_general_category};
use web_time::Instant;

use super::Request;

/// Characters of a message that are looked at. Longer than a reply's `@name` and any species' name.
const LONGEST_COMMAND: usize = 128;
/// Characters of a name.
const LONGEST_KEPT: usize = 64;

/// A command from one viewer. The rest of the message is gone.
#[derive(Clone, Debug, PartialEq)]
pub struct ChatCommand {
    pub login: Login,
    pub name: String,
    pub request: Request,
    /// It was said in another channel of Twitch's Shared Chat.
    pub is_guest: bool,
    /// When it was read, which decides whether a vote or a bet counts.
    pub at: Instant,
}

impl ChatCommand {
    pub fn new(login: &str, name: &str, message: &str, at: Instant) -> Option<Self> {
        // That is how IRC carries `/me`.
        let message = message.strip_prefix("\u{1}ACTION ").unwrap_or(message);
        let start: String = visible(message).skip_while(|&c| c == ' ').take(LONGEST_COMMAND).collect();
        let request = Request::read(&start.to_lowercase());
        Some(Self { login: Login::new(login)?, name: tidy(name), request, is_guest: false, at })
    }

    /// Reads `name: message`.
    pub fn from_line(line: &str, at: Instant) -> Option<Self> {
        let (name, message) = line.split_once(':')?;
        Self::new(name, name, message, at)
    }

    pub(crate) fn ban(login: &str, at: Instant) -> Option<Self> {
        Some(Self { request: Request::Ban, ..Self::new(login, "", "", at)? })
    }
}

/// Who a viewer is, whatever name they show: a Twitch login, or another service's name, a colon and its
/// number for them.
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

    /// What the viewer chose of it, which is nothing if it is a service's number.
    pub(crate) fn handle(&self) -> &str {
        if self.0.contains(':') { "" } else { &self.0 }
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
