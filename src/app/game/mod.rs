//! What the player has chosen and is looking at, and the things that they can do about it.

mod documents;
mod focus;
mod form;
mod home;
mod keys;
mod links;
mod memory;
mod outlook;
mod past;
#[cfg_attr(not(target_family = "wasm"), path = "picker/desktop.rs")]
#[cfg_attr(target_family = "wasm", path = "picker/browser.rs")]
mod picker;
mod playing;

use std::path::PathBuf;
use std::time::Duration;

use web_time::Instant;

pub(super) use self::documents::{Documents, Errand};
pub(super) use self::focus::{Focus, Tracking};
pub(super) use self::form::Form;
pub(super) use self::home::Home;
pub(super) use self::keys::Shortcut;
pub(super) use self::memory::Preferences;
use self::outlook::Outlook;
pub(super) use self::past::PastRun;
use super::driver::{Driver, Frame, Order, Report};
use super::lab::Lab;
use super::studio::{Booking, Mode, Studio};
use super::view::{Costume, View};
use super::worlds::{self, Skin};
use super::{panels, wording};
use crate::grid::Terrain;
use crate::sim::Species;
use crate::sim::scene::Watch;
use crate::{IN_BROWSER, Simulation};

/// The world on which the window opens.
pub(crate) struct Opening {
    pub simulation: Simulation,
    /// A built-in name or a path.
    pub name: String,
    /// Whether the user asked for it. If not, the last settings take its place.
    pub is_chosen: bool,
    pub screen: Screen,
}

pub(crate) enum Screen {
    World,
    /// On this map, if there is one.
    Lab(Option<Terrain>),
    Stream(Booking),
}

pub(super) struct Game {
    driver: Driver,
    /// What the driver was last asked to show. `None` once it has answered.
    asked: Option<Watch>,
    pub home: Home,
    /// Whether the last settings are to replace the opening world.
    recalls_last_world: bool,
    /// A stream that waits for the window, so that one which cannot open connects to nothing.
    booking: Option<Booking>,
    pub frame: Frame,
    /// How each species of the frame looks.
    pub costumes: Vec<Costume>,
    pub form: Form,
    pub outlook: Outlook,
    pub view: View,
    pub lab: Lab,
    pub studio: Studio,
    pub focus: Focus,
    pub documents: Documents,
    pub preferences: Preferences,
    pub panels: panels::State,
    /// Earlier runs of this scenario, the latest first.
    pub past: Vec<PastRun>,
    /// The tick of the world kept from last time, while continuing it is on offer.
    pub offer: Option<u64>,
    pub notices: Vec<Notice>,
    pub requests: Requests,
    /// Frames a second, lately.
    pub frame_rate: f32,
}

/// A message that shows for a while.
pub(super) struct Notice {
    pub text: String,
    pub is_error: bool,
    pub until: Instant,
}

/// What the game wants of the window around it.
#[derive(Default)]
pub(super) struct Requests {
    pub screenshot: Option<PathBuf>,
    /// A link to copy.
    pub share: Option<String>,
    pub resize: bool,
    pub quit: bool,
}

impl Game {
    pub fn new(Opening { simulation, name, is_chosen, screen }: Opening, home: Home) -> Self {
        let (driver, frame) = Driver::new(simulation, name.clone());
        let mut game = Self {
            driver,
            asked: None,
            home,
            recalls_last_world: !is_chosen,
            costumes: Costume::of_all(&frame.scenario),
            form: Form::new(name, &frame.scenario),
            frame,
            outlook: Outlook::default(),
            view: View::default(),
            lab: Lab::default(),
            studio: Studio::default(),
            booking: None,
            focus: Focus::default(),
            documents: Documents::default(),
            preferences: Preferences::default(),
            panels: panels::State::default(),
            past: Vec::new(),
            offer: None,
            notices: Vec::new(),
            requests: Requests::default(),
            frame_rate: 0.0,
        };
        game.recall_preferences();
        match screen {
            Screen::World => {}
            Screen::Lab(map) => game.lab.open_first(map),
            Screen::Stream(booking) => game.booking = Some(booking),
        }
        game
    }

    /// Sets the first world going, once there is a window to see it in.
    pub fn raise_curtain(&mut self) {
        (self.skin().on_choose)(self);
        self.order(Order::Pause(self.form.challenge().is_some() || self.lab.is_open));
        if std::mem::take(&mut self.recalls_last_world) {
            self.recall_last_world();
        }
        if let Some(booking) = self.booking.take() {
            self.honour(booking);
        }
    }

    pub fn skin(&self) -> &'static Skin {
        worlds::skin(self.frame.scenario.rules())
    }

    pub fn name_of(&self, species: Species) -> String {
        wording::plain(&self.frame.scenario.kinds()[species.index()].name)
    }

    pub fn order(&self, order: Order) {
        self.driver.send(order);
    }

    pub fn quit(&mut self) {
        match IN_BROWSER {
            true => self.say("To quit, close the tab."),
            false => self.requests.quit = true,
        }
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.notify(text.into(), false);
    }

    pub fn complain(&mut self, text: impl Into<String>) {
        self.notify(text.into(), true);
    }

    fn notify(&mut self, text: String, is_error: bool) {
        const MOST_SHOWN: usize = 3;
        let until = Instant::now() + Duration::from_secs(if is_error { 20 } else { 5 });
        self.notices.retain(|notice| notice.text != text);
        self.notices.push(Notice { text, is_error, until });
        self.notices.drain(..self.notices.len().saturating_sub(MOST_SHOWN));
    }

    /// Takes in whatever the driver has sent.
    pub fn catch_up(&mut self) {
        for report in self.driver.reports() {
            match report {
                Report::Frame(frame) => self.take_frame(*frame),
                Report::NotOpened(error) => self.complain(error.to_string()),
                Report::NotRestarted(error) => self.form.refuse(error),
                Report::Identified(id) => self.focus.select(id),
                Report::Saved(path, result) => self.report_saving(&path, result),
                Report::Loaded(path, result) => self.report_loading(&path, result),
                Report::Probed(result) => self.offer_last_world(result),
            }
        }
        self.outlook.catch_up(self.form.scenario());
        self.notices.retain(|notice| notice.until > Instant::now());
    }

    /// Asks for the next frame, of what the view now shows.
    pub fn look(&mut self) {
        /// Cells. A director sees all of a world up to this size, so that no cut lands on undrawn ground.
        const SEEN_WHOLE: usize = 60_000;
        let (size, is_on_air) = (self.frame.scene.size, self.studio.mode == Mode::OnAir);
        let watch = Watch {
            region: if is_on_air && size.area() <= SEEN_WHOLE {
                size.whole()
            } else {
                self.view.region(self.skin(), size)
            },
            selected: if is_on_air { self.studio.director.watched() } else { self.focus.selected() },
        };
        if self.asked.as_ref() != Some(&watch) {
            self.order(Order::Look(watch.clone()));
            self.asked = Some(watch);
        }
    }

    fn take_frame(&mut self, frame: Frame) {
        let old = std::mem::replace(&mut self.frame, frame);
        self.asked = None;
        if !old.scenario.is(&self.frame.scenario) {
            self.costumes = Costume::of_all(&self.frame.scenario);
        }
        if old.run != self.frame.run {
            return self.begin_run(old);
        }
        self.form.follow(&old.scenario, &self.frame.scenario, old.revision != self.frame.revision);
        if let Some((tick, failure)) = &self.frame.restocks.last
            && self.frame.restocks.count > old.restocks.count
        {
            self.say(format!("{} at tick {}. Restocked.", wording::title(failure), wording::count(*tick)));
        }
        self.view.take_frame(&self.frame, self.frame.tick < old.tick);
        self.focus.take_frame(&self.frame);
        // Only a link from the inspector can select one that was never seen alive.
        if self.focus.gone.is_some() && self.focus.portrait.is_none() {
            self.focus.select(None);
            self.say("That one is no longer alive.");
        }
    }
}
