//! A connection to a source of chat, kept up on a thread of its own.

use std::collections::VecDeque;
use std::io;
use std::io::ErrorKind;
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::mpsc::SyncSender;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use web_time::Instant;

use super::{ChatCommand, Request};

/// The ids of this many commands are kept, to know one that is delivered again.
const IDS_KEPT: usize = 4096;

#[derive(Clone, Debug, PartialEq)]
pub enum Link {
    Connecting,
    /// It has asked for chat, and had no answer. Twitch gives none about a channel that does not exist.
    Unconfirmed,
    Joined,
    /// Waiting to try again, for this reason.
    Lost(String),
}

#[derive(Clone, Copy)]
pub(crate) struct Patience {
    /// After this much silence it sends a ping, and after as much again it gives up.
    pub silence: Duration,
    /// The wait before a retry starts at the first, and doubles up to the second.
    pub waits: [Duration; 2],
}

impl Patience {
    pub const USUAL: Self =
        Self { silence: Duration::from_secs(20), waits: [Duration::from_secs(1), Duration::from_secs(60)] };
}

/// Once this is dropped nothing more is passed on, and the thread ends when it next wakes.
pub(crate) struct Connection(Arc<Mutex<Link>>);

impl Connection {
    /// Calls `converse` again whenever it fails. It must end with no error once nobody is listening.
    pub fn keep(
        patience: Patience,
        sender: SyncSender<ChatCommand>,
        converse: impl FnMut(&mut Reader) -> io::Result<()> + Send + 'static,
    ) -> Self {
        let link = Arc::new(Mutex::new(Link::Connecting));
        let reader =
            Reader { patience, sender, link: Arc::downgrade(&link), ids: VecDeque::new(), has_pinged: false };
        std::thread::spawn(move || reader.keep_reading(converse));
        Self(link)
    }

    pub fn link(&self) -> Link {
        self.0.lock().expect("no thread has panicked").clone()
    }
}

/// The thread's end of a [`Connection`].
pub(crate) struct Reader {
    patience: Patience,
    sender: SyncSender<ChatCommand>,
    link: Weak<Mutex<Link>>,
    ids: VecDeque<String>,
    has_pinged: bool,
}

impl Reader {
    fn keep_reading(mut self, mut converse: impl FnMut(&mut Self) -> io::Result<()>) {
        let [shortest, longest] = self.patience.waits;
        let mut wait = shortest;
        while self.is_wanted() {
            let began = Instant::now();
            let Err(cause) = converse(&mut self) else { return };
            self.report(Link::Lost(cause.to_string()));
            // A connection that lasted starts the waits afresh.
            wait = if began.elapsed() > longest { shortest } else { wait };
            std::thread::sleep(wait);
            wait = (2 * wait).min(longest);
        }
    }

    pub(super) fn is_wanted(&self) -> bool {
        self.link.strong_count() > 0
    }

    pub(super) fn connect(&mut self, address: impl ToSocketAddrs) -> io::Result<TcpStream> {
        self.report(Link::Connecting);
        self.has_pinged = false;
        let socket = TcpStream::connect(address)?;
        socket.set_read_timeout(Some(self.patience.silence))?;
        socket.set_write_timeout(Some(self.patience.silence))?;
        Ok(socket)
    }

    /// Takes what came of a read. `None` says that the server has fallen silent, and must be pinged.
    pub(super) fn listen<T>(&mut self, read: io::Result<T>) -> io::Result<Option<T>> {
        let had_pinged = std::mem::replace(&mut self.has_pinged, read.is_err());
        match read {
            Ok(heard) => Ok(Some(heard)),
            Err(error) if !matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => Err(error),
            Err(_) if had_pinged => Err(io::Error::other("the server stopped answering")),
            Err(_) => Ok(None),
        }
    }

    /// Passes a command on, unless one with the same `id` has been.
    pub(super) fn deliver(&mut self, command: Option<ChatCommand>, id: Option<&str>) {
        let Some(command) = command.filter(|_| self.is_wanted()) else { return };
        if let Some(id) = id.filter(|id| command.request != Request::Chatter && (1..=256).contains(&id.len()))
        {
            if self.ids.iter().any(|seen| seen == id) {
                return;
            }
            self.ids.push_front(id.into());
            self.ids.truncate(IDS_KEPT);
        }
        // If the show is over, the thread is about to end.
        self.sender.send(command).ok();
    }

    pub(super) fn report(&self, state: Link) {
        if let Some(link) = self.link.upgrade() {
            *link.lock().expect("no thread has panicked") = state;
        }
    }
}
