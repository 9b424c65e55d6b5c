//! `ecosphere stream`.

use std::path::PathBuf;

use clap::builder::BoolishValueParser;
use clap::{Args, value_parser};
use ecosphere_base::files;
use ecosphere_experiment::league::Archive;
use ecosphere_sim::Game;
use ecosphere_sim::simulation::WorldEvent;
use ecosphere_stream::settings::{BotAddress, Channel, Flags, FrameRate, Settings};

use super::failure::Failure;
use super::play::no_window;
use super::source::ScenarioChoice;
use crate::app;
use crate::app::game::Opening;
use crate::app::shell::first_screen::FirstScreen;

const DAY: i64 = *Settings::SECONDS.end() as i64;

#[derive(Args)]
#[command(
    after_help = "Options for the picture, the show and the votes default to what the Stream panel last had.

Examples:
  ecosphere stream --rehearse --desk
  ecosphere stream --channel mychannel --overlay-dir overlay
  ecosphere stream --streamerbot 127.0.0.1:8080 --season-length 600
  my-bridge | ecosphere stream food-web --chat-stdin --events rain,herd"
)]
pub(super) struct Stream {
    #[command(flatten)]
    source: ScenarioChoice,
    /// Read this Twitch channel's chat; without this or --streamerbot nothing connects anywhere
    #[arg(long, value_name = "NAME")]
    channel: Option<Channel>,
    /// Let the other channels of Twitch's Shared Chat take part
    #[arg(long)]
    shared_chat: bool,
    /// Read YouTube, Kick and Twitch chat from Streamer.bot's WebSocket server, such as 127.0.0.1:8080
    #[arg(long, value_name = "ADDRESS")]
    streamerbot: Option<BotAddress>,
    /// Use a Twitch-compatible server, without TLS, in Twitch's place
    #[arg(long, value_name = "HOST:PORT", value_parser = host_and_port)]
    chat_server: Option<String>,
    /// Read `name: message` lines from standard input
    #[arg(long)]
    chat_stdin: bool,
    /// Fill the show with made-up viewers, and keep nothing of it
    #[arg(long)]
    rehearse: bool,
    /// Open the controls in a second window, as F2 does
    #[arg(long)]
    desk: bool,
    /// Keep overlay.html, text files and state.json here, for OBS
    #[arg(long, value_name = "DIR")]
    overlay_dir: Option<PathBuf>,
    /// Refuse names by this list too: a word or an @login on each line
    #[arg(long, value_name = "FILE")]
    block_list: Option<PathBuf>,
    /// Draw the matches between seasons from the replays in this folder, which `league --out` wrote
    #[arg(long, value_name = "DIR")]
    league: Option<PathBuf>,
    /// The window's size in pixels
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = size)]
    size: Option<[u32; 2]>,
    /// The frame rate's cap
    #[arg(long, value_name = "30|60")]
    fps: Option<FrameRate>,
    /// Whether the window has cards over the world
    #[arg(long, value_name = "on|off", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    cards: Option<bool>,
    /// Whether the best chases are shown again
    #[arg(long, value_name = "on|off", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    replays: Option<bool>,
    /// Whether there are questions to bet on
    #[arg(long, value_name = "on|off", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    predictions: Option<bool>,
    /// Whether there is a vote on the next start, and a match, between seasons
    #[arg(long, value_name = "on|off", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    interlude: Option<bool>,
    /// From one question's result to the next question
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u32).range(..=DAY))]
    question_interval: Option<u32>,
    /// How long a season lasts, on its own clock; with 0, until an extinction
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u32).range(..=DAY))]
    season_length: Option<u32>,
    /// The events that can be voted for, of rain, drought, flood, herd and hunters; with no list, none
    #[arg(long, value_name = "A,B,C", value_delimiter = ',', num_args = 0..=1)]
    events: Option<Vec<WorldEvent>>,
    /// From the end of one vote to the start of the next
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u32).range(..=DAY))]
    vote_interval: Option<u32>,
    /// How long a vote's countdown runs
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u32).range(1..=DAY))]
    vote_length: Option<u32>,
    /// How much longer votes and bets count, for the stream's delay
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u32).range(..=DAY))]
    vote_grace: Option<u32>,
    /// Until an event that has won is offered again
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u32).range(..=DAY))]
    event_cooldown: Option<u32>,
    /// Until the same viewer can use !me again
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u32).range(..=DAY))]
    visit_cooldown: Option<u32>,
    /// Until the same viewer can use !hide, !run or !hunt again
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u32).range(..=DAY))]
    nudge_cooldown: Option<u32>,
}

impl Stream {
    pub fn execute(self) -> Result<(), Failure> {
        let scenario = self.source.scenario()?;
        let game = Game::new(&scenario)?;
        app::shell::desktop::check_for_another_stream().map_err(Failure::Other)?;
        let refuse = |verb, path: &PathBuf, error| {
            Failure::BadInput(format!("cannot {verb} {}: {error}", path.display()))
        };
        let blocked = match &self.block_list {
            Some(path) => files::read_text(path).map_err(|error| refuse("read", path, error))?,
            None => String::new(),
        };
        if let Some(folder) = &self.overlay_dir {
            std::fs::create_dir_all(folder).map_err(|error| refuse("make the folder", folder, error))?;
        }
        if let Some(folder) = &self.league {
            Archive::read(folder).map_err(Failure::BadInput)?;
        }
        let league = self.league.clone();
        let flags = Flags { server: self.chat_server.clone(), reads_stdin: self.chat_stdin, blocked, league };
        let name = self.source.name().into();
        let screen =
            FirstScreen::Stream { scenario, flags, adjust: Box::new(|settings| self.adjust(settings)) };
        app::shell::desktop::run(Opening { game, name, is_chosen: true }, screen, super::interrupt::has_come)
            .map_err(|cause| no_window(&cause, "ecosphere run --ticks 1000"))
    }

    fn adjust(self, settings: &mut Settings) {
        *settings = Settings {
            channel: self.channel.map(|channel| channel.to_string()).unwrap_or_default(),
            streamerbot: self.streamerbot.map(|address| address.to_string()).unwrap_or_default(),
            shared_chat: self.shared_chat,
            is_rehearsal: self.rehearse,
            desk: self.desk || settings.desk,
            overlay_dir: self.overlay_dir.unwrap_or_default(),
            size: self.size.unwrap_or(settings.size),
            frame_rate: self.fps.unwrap_or(settings.frame_rate),
            cards: self.cards.unwrap_or(settings.cards),
            replays: self.replays.unwrap_or(settings.replays),
            predictions: self.predictions.unwrap_or(settings.predictions),
            interlude: self.interlude.unwrap_or(settings.interlude),
            nudge_cooldown: self.nudge_cooldown.unwrap_or(settings.nudge_cooldown),
            question_interval: self.question_interval.unwrap_or(settings.question_interval),
            season_length: self.season_length.unwrap_or(settings.season_length),
            vote_interval: self.vote_interval.unwrap_or(settings.vote_interval),
            vote_length: self.vote_length.unwrap_or(settings.vote_length),
            vote_grace: self.vote_grace.unwrap_or(settings.vote_grace),
            event_cooldown: self.event_cooldown.unwrap_or(settings.event_cooldown),
            visit_cooldown: self.visit_cooldown.unwrap_or(settings.visit_cooldown),
            events: self.events.unwrap_or(settings.events.clone()),
            blocked: settings.blocked.clone(),
        };
    }
}

fn host_and_port(text: &str) -> Result<String, &'static str> {
    let is_valid =
        text.rsplit_once(':').is_some_and(|(host, port)| !host.is_empty() && port.parse::<u16>().is_ok());
    is_valid.then(|| text.into()).ok_or("expected HOST:PORT, such as localhost:6667")
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| Settings::SIDES.contains(side));
    let sides =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or(format!(
        "expected a size such as 1920x1080, with sides from {} to {}",
        Settings::SIDES.start(),
        Settings::SIDES.end()
    ))
}
