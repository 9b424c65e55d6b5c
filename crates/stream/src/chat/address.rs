//! Where chat is, as a streamer types or pastes it.

use std::fmt;
use std::str::FromStr;

/// A Twitch channel's name, in lower case. It holds nothing that could end a line of IRC.
#[derive(Clone, Debug, PartialEq)]
pub struct Channel(String);

impl FromStr for Channel {
    type Err = String;

    /// Takes `Name`, `#name`, `@name`, or the address of the channel, its chat or its dashboard.
    fn from_str(text: &str) -> Result<Self, String> {
        const BEFORE_A_CHANNEL: [&str; 4] = ["popout", "embed", "moderator", "u"];
        const OTHER_PAGES: [&str; 3] = ["videos", "directory", "settings"];
        let text = text.trim().to_lowercase();
        let name = match text.split_once("twitch.tv/") {
            Some((_, path)) => {
                let name = path.split(['/', '?', '#']).find(|part| !BEFORE_A_CHANNEL.contains(part));
                name.filter(|name| !OTHER_PAGES.contains(name)).unwrap_or_default()
            }
            None => text.trim_start_matches(['#', '@']),
        };
        let is_valid =
            (1..=25).contains(&name.len()) && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let complaint = "a channel is up to 25 letters, digits and underscores, or its address on twitch.tv";
        if is_valid { Ok(Self(name.into())) } else { Err(complaint.into()) }
    }
}

impl fmt::Display for Channel {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "#{}", self.0)
    }
}

/// Where Streamer.bot's WebSocket server listens.
#[derive(Clone, Debug, PartialEq)]
pub struct BotAddress {
    /// `HOST:PORT`.
    pub(super) server: String,
    /// Without its first slash.
    endpoint: String,
}

impl FromStr for BotAddress {
    type Err = String;

    /// Takes `HOST:PORT`, with or without `ws://` before it and an endpoint after.
    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let (scheme, rest) = text.split_once("://").unwrap_or(("ws", text));
        let (server, endpoint) = rest.split_once('/').unwrap_or((rest, ""));
        let is_a_host = |host: &str| {
            !host.is_empty() && host.chars().all(|c| c.is_ascii_alphanumeric() || "-._[:]".contains(c))
        };
        let is_valid = scheme.eq_ignore_ascii_case("ws")
            && server
                .rsplit_once(':')
                .is_some_and(|(host, port)| is_a_host(host) && port.parse::<u16>().is_ok())
            && endpoint.chars().all(|c| c.is_ascii_graphic());
        let complaint = "Streamer.bot's address is a host and a port, such as ws://127.0.0.1:8080/";
        is_valid.then(|| Self { server: server.into(), endpoint: endpoint.into() }).ok_or(complaint.into())
    }
}

impl fmt::Display for BotAddress {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "ws://{}/{}", self.server, self.endpoint)
    }
}
