//! A show's autosave: a line of JSON for the season and the cast, then an ordinary save of the world.
//! One file holds both, so that the names always fit the animals.
//!
//! The live types are never serialised. A new format is a new module of records with one conversion from
//! the last, a line in [`recover`], and `record` pointed at it.

mod conversion;
mod format_1;

use std::error::Error;
use std::io::ErrorKind;
use std::path::Path;

use ecosphere_base::files;
use ecosphere_sim::scenario::Draft;
use ecosphere_sim::{Scenario, Simulation};
use serde::{Deserialize, Serialize};

use self::format_1 as record;
use super::cast::Cast;
use super::season::Season;

const VERSION: u32 = 1;
/// Bytes.
const SIZE_LIMIT: u64 = 4 << 30;

/// What outlasts a restart.
#[derive(Default)]
pub(crate) struct Story {
    /// The scenario that the command line asked for, as TOML.
    pub asked: Option<String>,
    pub season: Season,
    pub cast: Cast,
}

impl Story {
    pub fn was_asked_for(&self, scenario: &Scenario) -> bool {
        // Read afresh, it gains the defaults of any settings that are newer than the autosave.
        let held = self.asked.as_ref().and_then(|text| Draft::self_contained(text).ok()?.validate().ok());
        held.is_some_and(|held| held.differences(scenario).next().is_none())
    }
}

#[derive(Serialize, Deserialize)]
struct Head<S> {
    version: u32,
    story: S,
}

pub(crate) fn to_bytes(story: &Story, simulation: &mut Simulation) -> Vec<u8> {
    let head = serde_json::to_vec(&Head { version: VERSION, story: record::Story::from(story) })
        .expect("plain data serialises");
    [head, vec![b'\n'], simulation.save_to_bytes()].concat()
}

/// As much as could be read.
#[derive(Default)]
pub(crate) struct Recovered {
    pub story: Story,
    pub world: Option<Simulation>,
    pub complaint: Option<String>,
}

/// A file that is not whole is kept under another name.
pub(crate) fn recover(path: &Path) -> Recovered {
    let mut recovered = Recovered::default();
    let mut read = || -> Result<(), Box<dyn Error>> {
        let bytes = match files::read_bytes(path, SIZE_LIMIT) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            bytes => bytes?,
        };
        let mut parts = bytes.splitn(2, |&byte| byte == b'\n');
        let head: Head<serde_json::Value> = serde_json::from_slice(parts.next().unwrap_or_default())?;
        let story: record::Story = match head.version {
            ..=1 => serde_json::from_value::<format_1::Story>(head.story)?,
            _ => return Err("a newer Ecosphere wrote it".into()),
        };
        let flood = conversion::flood_of(&story);
        recovered.story = story.try_into()?;
        let world = recovered.world.insert(Simulation::from_bytes(parts.next().unwrap_or_default())?);
        flood.into_iter().for_each(|flood| *world.flood() = flood);
        Ok(())
    };
    recovered.complaint = read().err().map(|cause| {
        format!(
            "The stream's autosave could not be read: {cause}. It is kept as {}.",
            files::set_aside(path).display()
        )
    });
    recovered
}
