//! Reads one channel of Twitch's IRC, anonymously, on a thread of its own.

use std::collections::VecDeque;
use std::io;
use std::io::{BufReader, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::sync::mpsc::SyncSender;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use irc_proto::{Command, Message};
use web_time::Instant;

use super::{ChatCommand, Lines, Login, Request};
use crate::settings::Channel;

const HOST: &str = "irc.chat.twitch.tv";
const TLS_PORT: u16 = 6697;
/// The ids of this many commands are kept, to know one that is delivered again.
const IDS_KEPT: usize = 4096;

#[derive(Clone, Debug, PartialEq)]
pub enum Link {
    Connecting,
    /// Twitch says nothing at all about a channel that does not exist.
    Unconfirmed,
    Joined,
    /// Waiting to try again, for this reason.
    Lost(String),
}

#[derive(Clone, Copy)]
pub(crate) struct Patience {
    /// After this much silence it sends a PING, and after as much again it gives up.
    pub silence: Duration,
    /// The wait before a retry starts at the first, and doubles up to the second.
    pub waits: [Duration; 2],
}

impl Patience {
    pub const USUAL: Self =
        Self { silence: Duration::from_secs(20), waits: [Duration::from_secs(1), Duration::from_secs(60)] };
}

/// Once this is dropped nothing more is passed on, and the thread ends when it next wakes.
pub struct Twitch(Arc<Mutex<Link>>);

impl Twitch {
    pub fn join(
        channel: Channel,
        server: Option<String>,
        patience: Patience,
        sender: SyncSender<ChatCommand>,
    ) -> Self {
        let link = Arc::new(Mutex::new(Link::Connecting));
        let reader =
            Reader { channel, server, patience, sender, link: Arc::downgrade(&link), ids: VecDeque::new() };
        std::thread::spawn(move || reader.keep_reading());
        Self(link)
    }

    pub fn link(&self) -> Link {
        self.0.lock().expect("no thread has panicked").clone()
    }
}

trait Duplex: Read + Write {}
impl<T: Read + Write> Duplex for T {}

struct Reader {
    channel: Channel,
    server: Option<String>,
    patience: Patience,
    sender: SyncSender<ChatCommand>,
    link: Weak<Mutex<Link>>,
    ids: VecDeque<String>,
}

impl Reader {
    fn keep_reading(mut self) {
        let [shortest, longest] = self.patience.waits;
        let mut wait = shortest;
        while self.link.strong_count() > 0 {
            let began = Instant::now();
            let Err(cause) = self.connect().and_then(|socket| self.converse(socket)) else { return };
            self.report(Link::Lost(cause.to_string()));
            // A connection that lasted starts the waits afresh.
            wait = if began.elapsed() > longest { shortest } else { wait };
            std::thread::sleep(wait);
            wait = (2 * wait).min(longest);
        }
    }

    fn connect(&self) -> io::Result<Box<dyn Duplex>> {
        self.report(Link::Connecting);
        let socket =
            self.server.as_ref().map_or_else(|| TcpStream::connect((HOST, TLS_PORT)), TcpStream::connect)?;
        socket.set_read_timeout(Some(self.patience.silence))?;
        socket.set_write_timeout(Some(self.patience.silence))?;
        if self.server.is_some() {
            return Ok(Box::new(socket));
        }
        cfg_select! {
            target_family = "wasm" => Err(ErrorKind::Unsupported.into()),
            _ => Ok(Box::new(super::tls::secure(socket, HOST)?)),
        }
    }

    /// Ends with no error once nobody is listening.
    fn converse(&mut self, socket: Box<dyn Duplex>) -> io::Result<()> {
        let (mut socket, mut lines, mut has_pinged) = (BufReader::new(socket), Lines::default(), false);
        // A nickname of `justinfan` and a number needs no password.
        let nickname = format!("justinfan{}", 10_000 + ecosphere_base::random::fresh_seed() % 90_000);
        let greeting =
            format!("CAP REQ :twitch.tv/tags twitch.tv/commands\r\nNICK {nickname}\r\nJOIN {}", self.channel);
        send(&mut socket, &greeting)?;
        self.report(Link::Unconfirmed);
        loop {
            let line = lines.next(&mut socket);
            if self.link.strong_count() == 0 {
                return Ok(());
            }
            match line {
                Ok(Some(line)) => {
                    has_pinged = false;
                    if let Ok(message) = line.parse() {
                        self.heed(&message, &mut socket)?;
                    }
                }
                Ok(None) => return Err(io::Error::other("the server closed the connection")),
                Err(error) if !matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {
                    return Err(error);
                }
                Err(_) if has_pinged => return Err(io::Error::other("the server stopped answering")),
                Err(_) => {
                    has_pinged = true;
                    send(&mut socket, "PING :ecosphere")?;
                }
            }
        }
    }

    fn heed(&mut self, message: &Message, socket: &mut BufReader<Box<dyn Duplex>>) -> io::Result<()> {
        let channel = self.channel.to_string();
        let is_ours = |target: &String| target.eq_ignore_ascii_case(&channel);
        match &message.command {
            Command::PING(token, _) => send(socket, &format!("PONG :{}", token.replace('\r', "")))?,
            Command::JOIN(target, ..) if is_ours(target) => self.report(Link::Joined),
            Command::PRIVMSG(target, text) if is_ours(target) => {
                self.report(Link::Joined);
                self.pass_on(message, text);
            }
            Command::Raw(command, words) => match (command.as_str(), &words[..]) {
                ("RECONNECT", _) => return Err(io::Error::other("the server asked for a new connection")),
                ("ROOMSTATE", [target]) if is_ours(target) => self.report(Link::Joined),
                ("CLEARCHAT", [target, login]) if is_ours(target) => {
                    self.deliver(Login::new(login).map(|login| ChatCommand {
                        login,
                        name: String::new(),
                        request: Request::Ban,
                        at: Instant::now(),
                    }))
                }
                _ => {}
            },
            _ => {}
        }
        Ok(())
    }

    fn pass_on(&mut self, message: &Message, text: &str) {
        let tag = |key| message.tags.iter().flatten().find(|tag| tag.0 == key).and_then(|tag| tag.1.as_ref());
        let login = message.source_nickname().unwrap_or_default();
        let command =
            ChatCommand::new(login, tag("display-name").map_or(login, |name| name), text, Instant::now());
        if let Some(id) = tag("id").filter(|id| command.is_some() && (1..=64).contains(&id.len())) {
            if self.ids.contains(id) {
                return;
            }
            self.ids.push_front(id.clone());
            self.ids.truncate(IDS_KEPT);
        }
        self.deliver(command);
    }

    fn deliver(&self, command: Option<ChatCommand>) {
        if let Some(command) = command {
            // If the show is over, the next line ends the thread.
            self.sender.send(command).ok();
        }
    }

    fn report(&self, state: Link) {
        if let Some(link) = self.link.upgrade() {
            *link.lock().expect("no thread has panicked") = state;
        }
    }
}

fn send(socket: &mut BufReader<Box<dyn Duplex>>, line: &str) -> io::Result<()> {
    socket.get_mut().write_all(format!("{line}\r\n").as_bytes())?;
    socket.get_mut().flush()
}
