//! Against a stand-in for Streamer.bot, on loopback.

use std::net::{TcpListener, TcpStream};
use std::sync::mpsc;
use std::sync::mpsc::Receiver;

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use super::*;
use crate::chat::connection::{Connection, Patience, Reader};
use crate::chat::streamerbot;

const LONG: Duration = Duration::from_secs(60);

struct Bot {
    listener: TcpListener,
    client: Connection,
    inbox: Receiver<ChatCommand>,
}

struct Session(WebSocket<TcpStream>);

impl Bot {
    fn new(password: Option<&'static str>, patience: Patience) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (sender, inbox) = mpsc::sync_channel(16);
        let address = listener.local_addr().unwrap().to_string().parse().unwrap();
        let converse = move |reader: &mut Reader| streamerbot::converse(&address, password, true, reader);
        Self { listener, client: Connection::keep(patience, sender, converse), inbox }
    }

    fn heard(&self) -> (String, String, Request) {
        let ChatCommand { login, name, request, .. } = self.inbox.recv_timeout(LONG).unwrap();
        (login.as_str().into(), name, request)
    }
}

const EAGER: Patience = Patience { silence: LONG, waits: [Duration::from_millis(5); 2] };

impl Session {
    /// `authentication` is null for a server with no password.
    fn accept(listener: &TcpListener, authentication: Value) -> Self {
        let socket = listener.accept().unwrap().0;
        socket.set_read_timeout(Some(LONG)).unwrap();
        let mut session = Self(tungstenite::accept(socket).unwrap());
        session.send(
            json!({ "request": "Hello", "info": { "version": "1.0.0" }, "authentication": authentication }),
        );
        session
    }

    fn send(&mut self, message: Value) -> &mut Self {
        self.0.send(Message::text(message.to_string())).unwrap();
        self
    }

    /// Returns the request that it has answered.
    fn answer(&mut self, request: &str, status: &str) -> Value {
        let asked: Value = serde_json::from_str(self.0.read().unwrap().to_text().unwrap()).unwrap();
        assert_eq!(asked["request"], request);
        let mut answer = json!({ "id": asked["id"], "status": status });
        if request == "GetEvents" {
            answer["events"] = json!({
                "General": ["Custom", "Message"],
                "Twitch": ["Follow", "ChatMessage", "UserTimedOut", "UserBanned"],
                "YouTube": ["Message", "SuperChat", "UserBanned", "UserTimedout"],
                "Kick": ["ChatMessage", "UserTimedOut"],
            });
        }
        self.send(answer);
        asked
    }

    /// Offers its events, and returns the subscription that it has accepted.
    fn subscribe(&mut self) -> Value {
        self.answer("GetEvents", "ok");
        self.answer("Subscribe", "ok")
    }

    fn event(&mut self, source: &str, kind: &str, data: Value) -> &mut Self {
        self.send(json!({ "timeStamp": "2026-01-01T00:00:00", "event": { "source": source, "type": kind }, "data": data }))
    }

    fn youtube(&mut self, id: &str, message: &str) -> &mut Self {
        let user = json!({ "id": "UC1", "name": "@Ann", "isModerator": false });
        self.event("YouTube", "Message", json!({ "eventId": id, "message": message, "user": user }))
    }
}

#[test]
fn an_address_is_read_however_it_is_typed() {
    for text in ["127.0.0.1:8080", " WS://127.0.0.1:8080/ ", "ws://127.0.0.1:8080"] {
        assert_eq!(text.parse::<BotAddress>().unwrap().to_string(), "ws://127.0.0.1:8080/");
    }
    assert_eq!("[::1]:9/Chat".parse::<BotAddress>().unwrap().to_string(), "ws://[::1]:9/Chat");
    for text in
        ["", "localhost", ":8080", "localhost:99999", "wss://localhost:1", "a b:1", "localhost:1/a\r\nb"]
    {
        assert!(text.parse::<BotAddress>().is_err(), "{text}");
    }
}

#[test]
fn it_subscribes_and_reads_each_services_messages_and_bans() {
    let bot = Bot::new(None, EAGER);
    let mut session = Session::accept(&bot.listener, Value::Null);
    let wanted = json!({
        "Twitch": ["ChatMessage", "UserTimedOut", "UserBanned"],
        "YouTube": ["Message", "UserBanned", "UserTimedout"],
        "Kick": ["ChatMessage", "UserTimedOut"],
    });
    assert_eq!(session.subscribe()["events"], wanted);
    eventually(|| bot.client.link() == Link::Joined);

    let ann = json!({ "id": "7", "login": "ann", "name": "Ann" });
    let of_old =
        json!({ "message": { "msgId": "t1", "username": "ann", "displayName": "Ann", "message": "!1" } });
    session.youtube("y1", "!1").event(
        "Kick",
        "ChatMessage",
        json!({ "messageId": "k1", "user": ann, "text": "!1" }),
    );
    session.event("Twitch", "ChatMessage", of_old);
    session.event("Twitch", "ChatMessage", json!({ "messageId": "t2", "user": ann, "text": "!1" }));
    for login in ["youtube:uc1", "kick:7", "ann", "ann"] {
        assert_eq!(bot.heard(), (login.into(), "Ann".into(), Request::Vote(0)));
    }
    session.event(
        "Twitch",
        "ChatMessage",
        json!({ "user": ann, "text": "!1", "isFromSharedChatGuest": true }),
    );
    assert!(bot.inbox.recv_timeout(LONG).unwrap().is_guest);

    session.event("Kick", "UserTimedOut", json!({ "user": ann }));
    session.event("Twitch", "UserBanned", json!({ "targetUser": ann, "user": { "login": "moderator" } }));
    session.event("Twitch", "UserTimedOut", json!({ "target_user_login": "ann" }));
    let on_youtube = json!({ "targetUser": { "id": "UC1" }, "user": { "id": "UC-moderator" } });
    session.event("YouTube", "UserBanned", on_youtube.clone()).event("YouTube", "UserTimedout", on_youtube);
    for login in ["kick:7", "ann", "ann", "youtube:uc1", "youtube:uc1"] {
        assert_eq!(bot.heard(), (login.into(), String::new(), Request::Ban));
    }
}

#[test]
fn rubbish_drops_nothing_and_after_a_drop_it_subscribes_again_and_doubles_nothing() {
    let bot = Bot::new(None, EAGER);
    let mut session = Session::accept(&bot.listener, Value::Null);
    session.subscribe();
    [Message::text("{"), Message::binary(vec![0xff])]
        .into_iter()
        .for_each(|each| session.0.send(each).unwrap());
    session.send(json!([1])).event("Kick", "ChatMessage", Value::Null);
    session.event("Kick", "Follow", json!({ "user": { "id": 1 }, "text": "!3" })).youtube("y1", "!1");
    assert_eq!(bot.heard().2, Request::Vote(0));
    // It hangs up on a message that is too long, perhaps before that is all sent.
    session.0.send(Message::text("x".repeat(2 << 20))).ok();

    let mut second = Session::accept(&bot.listener, Value::Null);
    second.subscribe();
    second.youtube("y1", "!1").youtube("y2", "!2");
    assert_eq!(bot.heard().2, Request::Vote(1));
}

#[test]
fn a_server_that_goes_silent_is_noticed_by_an_unanswered_ping() {
    let bot = Bot::new(None, Patience { silence: Duration::from_millis(500), ..EAGER });
    let mut silent = Session::accept(&bot.listener, Value::Null);
    silent.subscribe();
    Session::accept(&bot.listener, Value::Null);
    assert!(silent.0.read().unwrap().is_ping());
}

#[test]
fn it_gives_a_password_as_the_server_asks_or_says_that_one_is_wanted() {
    let riddle = || json!({ "salt": "c2FsdA==", "challenge": "Y2hhbGxlbmdl" });
    let bot = Bot::new(Some("secret"), EAGER);
    let mut session = Session::accept(&bot.listener, riddle());
    assert_eq!(
        session.answer("Authenticate", "ok")["authentication"],
        "eN/ieKqnWprn+xvS0EIS18A7gywuQ+awina9FX1LU7U="
    );
    session.subscribe();
    eventually(|| bot.client.link() == Link::Joined);

    let bot = Bot::new(None, Patience { waits: [LONG; 2], ..EAGER });
    let mut session = Session::accept(&bot.listener, riddle());
    session.answer("GetEvents", "error");
    eventually(
        || matches!(bot.client.link(), Link::Lost(cause) if cause.contains("ECOSPHERE_STREAMERBOT_PASSWORD")),
    );
}

#[test]
fn a_show_connects_only_when_it_is_asked_and_takes_chat_from_there() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (_home, mut stream) = show("", quiet());
    assert!(stream.status().links.is_empty());
    stream.configure(Settings { streamerbot: listener.local_addr().unwrap().to_string(), ..quiet() });
    let mut session = Session::accept(&listener, Value::Null);
    session.subscribe();
    session.youtube("y1", "!tiger");
    eventually(|| stream.seconds(0.0).animal_of("youtube:UC1").is_some());
    assert!(stream.configure(quiet()).status().links.is_empty());
    assert!(session.youtube("y2", "!1").0.read().is_err());
}
