//! Saves: a header that says what follows and whether it is whole, then the state in postcard.

use std::io;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Restocks, Simulation};
use crate::files;
use crate::grid::{Ground, Terrain};
use crate::scenario::Draft;
use crate::sim::{Clock, Ledger, Unfit};

const MAGIC: &[u8; 16] = b"ECOSPHERE SAVE\r\n";
/// Raise it whenever a saved type changes, and convert the old form in [`Simulation::from_bytes`].
const VERSION: u32 = 1;
/// The magic, the version, the length of the body, and its CRC-32.
const HEADER: usize = 16 + 4 + 8 + 4;
/// Bytes. Several times the largest world.
const SIZE_LIMIT: u64 = 4 << 30;

/// Why a save was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The file could not be read.
    #[error("{0}")]
    Unreadable(#[from] io::Error),
    /// It is some other kind of file.
    #[error("it is not an Ecosphere save")]
    NotASave,
    /// It ends too soon.
    #[error("it is cut off")]
    CutOff,
    /// Its checksum or its contents are wrong.
    #[error("it is corrupted")]
    Corrupted,
    /// A later release wrote it, in this format version.
    #[error("a newer Ecosphere wrote it, in format {0}; this one reads up to format {VERSION}")]
    Newer(u32),
}

#[derive(Serialize, Deserialize)]
struct Body {
    /// Complete TOML, so that a save does not depend on the built-in scenarios.
    scenario: String,
    tick: u64,
    ledger: Ledger,
    restocks: Restocks,
    /// Row by row, as painted.
    ground: Option<Vec<Ground>>,
    /// In the world's own form.
    state: Vec<u8>,
}

impl Simulation {
    /// Writes the state to a file, replacing it in one step.
    pub fn save(&mut self, path: impl AsRef<Path>) -> io::Result<()> {
        files::write_atomically(path.as_ref(), &self.save_to_bytes())
    }

    /// Opens a save. The run goes on exactly as if it had never stopped.
    pub fn resume(path: impl AsRef<Path>) -> Result<Self, SaveError> {
        Self::from_bytes(&files::read_bytes(path.as_ref(), SIZE_LIMIT)?)
    }

    pub(crate) fn save_to_bytes(&mut self) -> Vec<u8> {
        let body = Body {
            scenario: self.scenario.to_toml(),
            tick: self.tick(),
            ledger: self.ledger().clone(),
            restocks: self.restocks.clone(),
            ground: self
                .terrain()
                .map(|map| map.size().cells().filter_map(|cell| map.ground(cell)).collect()),
            state: self.scenario.rules().save(&mut self.world),
        };
        Self::with_header(&postcard::to_stdvec(&body).expect("plain data serialises"))
    }

    pub(crate) fn with_header(body: &[u8]) -> Vec<u8> {
        let (length, checksum) = (body.len() as u64, crc32fast::hash(body));
        [MAGIC, &VERSION.to_le_bytes()[..], &length.to_le_bytes(), &checksum.to_le_bytes(), body].concat()
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, SaveError> {
        Self::from_body(checked_body(bytes)?).map_err(|Unfit| SaveError::Corrupted)
    }

    fn from_body(body: &[u8]) -> Result<Self, Unfit> {
        let Body { scenario, tick, ledger, restocks, ground, state } = postcard::from_bytes(body)?;
        let scenario =
            Draft::self_contained(&scenario).and_then(|draft| draft.validate()).map_err(|_| Unfit)?;
        let size = scenario.setup().size();
        Unfit::unless(ground.as_ref().is_none_or(|ground| ground.len() == size.area()))?;
        Unfit::unless(ledger.tallies().len() == scenario.kinds().len() && tick < u64::MAX / 2)?;
        let terrain = ground.map(|ground| Arc::new(Terrain::from_fn(size, |cell| ground[size.index(cell)])));

        let mut simulation = Self { restocks, ..Self::empty(&scenario, terrain) };
        simulation.world.resource_mut::<Clock>().tick = tick;
        scenario.rules().load(&mut simulation.world, &state)?;
        let mut counts = vec![0; scenario.kinds().len()];
        for creature in scenario.rules().creatures(&mut simulation.world) {
            *counts
                .get_mut(creature.species.index())
                .filter(|_| creature.id < ledger.next_id())
                .ok_or(Unfit)? += 1;
        }
        simulation.world.insert_resource(ledger);
        Unfit::unless(simulation.counts().eq(counts))?;
        Ok(simulation)
    }
}

fn checked_body(bytes: &[u8]) -> Result<&[u8], SaveError> {
    if bytes.iter().zip(MAGIC).any(|(byte, expected)| byte != expected) {
        return Err(SaveError::NotASave);
    }
    let (header, body) = bytes.split_at_checked(HEADER).ok_or(SaveError::CutOff)?;
    let field = |range: std::ops::Range<usize>| {
        header[range].iter().rfold(0, |sum, &byte| sum << 8 | u64::from(byte))
    };
    let (version, length, checksum) = (field(16..20) as u32, field(20..28), field(28..32) as u32);
    if version > VERSION {
        Err(SaveError::Newer(version))
    } else if (body.len() as u64) < length {
        Err(SaveError::CutOff)
    } else if version == 0 || body.len() as u64 > length || crc32fast::hash(body) != checksum {
        Err(SaveError::Corrupted)
    } else {
        Ok(body)
    }
}
