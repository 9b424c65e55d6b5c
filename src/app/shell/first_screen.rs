//! What the command line asks the window to open on.

use std::path::PathBuf;

use bevy::prelude::*;
use ecosphere_sim::Scenario;
use ecosphere_sim::model::Species;
use ecosphere_stream::settings::{Flags, Settings};

use crate::app::common::notices::Notices;
use crate::app::common::screen::Screen;
use crate::app::driver::Order;
use crate::app::lab::state::Lab;
use crate::app::stream::switching::{GoOnAir, StreamSettings};

pub(crate) enum FirstScreen {
    /// With these programs as the minds of its species.
    World(Vec<(Species, PathBuf)>),
    /// On this file, with its text, if there is one.
    Lab(Option<(PathBuf, String)>),
    Stream {
        scenario: Scenario,
        flags: Flags,
        /// Lays the command's flags over the remembered settings.
        adjust: Box<dyn FnOnce(&mut Settings)>,
    },
}

impl FirstScreen {
    pub fn open(self, world: &mut World) {
        match self {
            Self::World(programs) => {
                for (species, path) in programs {
                    world.write_message(Order::Seat(species, Some(path)));
                }
            }
            Self::Lab(file) => {
                if let Some(Err(error)) =
                    file.map(|(path, text)| world.resource_mut::<Lab>().open(&path, &text))
                {
                    world.resource_mut::<Notices>().complain(error);
                }
                world.resource_mut::<NextState<Screen>>().set(Screen::Lab);
            }
            Self::Stream { scenario, flags, adjust } => {
                adjust(&mut world.resource_mut::<StreamSettings>());
                world.write_message(GoOnAir { flags, asked: Some(scenario) });
            }
        }
    }
}
