//! The list of a league's replays, from which a stream draws its matches.

use std::path::Path;

use ecosphere_base::files;
use ecosphere_base::random::Dice;
use ecosphere_sim::minds::Side;
use serde::{Deserialize, Serialize};

use super::folder::Folder;
use super::{Fixture, Row};

pub(super) const FILE: &str = "replays.json";

/// The replays of the tigers' matches that were played to their end.
#[derive(Serialize, Deserialize)]
pub struct Archive(Vec<Entry>);

#[derive(Serialize, Deserialize)]
pub struct Entry {
    pub entrant: String,
    /// Its land and its seed.
    fixture: String,
    /// From the league's folder.
    pub file: String,
}

impl Archive {
    pub(super) fn of(rows: &[Row], fixtures: &[Fixture], folder: &Folder) -> Self {
        let mut entries = Vec::new();
        for Row { entrant, results, .. } in rows {
            for (&fixture, played) in fixtures.iter().zip(results) {
                if played.side == Some(Side::Tiger) && played.forfeit.is_none() {
                    entries.push(Entry {
                        entrant: entrant.name.clone(),
                        fixture: format!("{}-{}", fixture.land, fixture.seed),
                        file: folder.replay_of(entrant, fixture),
                    });
                }
            }
        }
        Self(entries)
    }

    pub fn read(league: &Path) -> Result<Self, String> {
        let refuse =
            |cause: String| format!("{} holds no finished league ({FILE}: {cause})", league.display());
        let text = files::read_text(&league.join(FILE)).map_err(|error| refuse(error.to_string()))?;
        serde_json::from_str(&text).map_err(|error| refuse(error.to_string()))
    }

    /// Two entrants that play differently, on the same land and seed.
    pub fn draw_two(&self, dice: &mut Dice) -> Option<[&Entry; 2]> {
        let first = dice.pick_among(self.0.iter())?;
        let rivals = self.0.iter().filter(|other| other.fixture == first.fixture && other.file != first.file);
        Some([first, dice.pick_among(rivals)?])
    }
}
