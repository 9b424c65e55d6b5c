//! A speaker whose mixer runs beside the game.

use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;

use super::device;
use crate::Cue;
use crate::mixer::Mixer;

/// Cues that may wait for the mixer.
const BACKLOG: usize = 64;

pub struct Speaker(SyncSender<Cue>);

impl Speaker {
    /// Returns at once, however long the device takes to answer.
    pub fn open() -> Self {
        let (cues, inbox) = sync_channel(BACKLOG);
        let play = move || {
            if let Ok(_stream) = device::open(Mixer::new(inbox)) {
                loop {
                    thread::park();
                }
            }
        };
        thread::Builder::new().name("sound".into()).spawn(play).ok();
        Self(cues)
    }

    pub fn give(&self, cue: Cue) {
        self.0.try_send(cue).ok();
    }
}
