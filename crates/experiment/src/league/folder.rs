//! A league's folder. A match is filed under all that decides it, so what has not changed is never played again.
//!
//! As in a sweep's, every file arrives whole and no two matches share one, so shards need no locks.

use std::hash::{Hash, Hasher};
use std::io::Write;
use std::path::PathBuf;
use std::{fs, io};

use ecosphere_base::files;
use ecosphere_sim::Scenario;
use ecosphere_sim::minds::arena;
use serde::{Deserialize, Serialize};

use super::archive::{self, Archive};
use super::{Entrant, Fixture, Played, Stop};
use crate::sweep::VERSION;

const FORMAT: u32 = 1;
const MANIFEST: &str = "league.json";
const MATCHES: &str = "matches";
const REPORT: &str = "report.html";
const STANDINGS: &str = "standings.csv";

pub(super) struct Folder {
    path: PathBuf,
    /// A fingerprint of the release and its arena.
    rules: u64,
}

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: u32,
    /// The first seed, for a command that gives none.
    seed: u64,
}

impl Folder {
    pub fn new(path: PathBuf, arena: &Scenario) -> Self {
        let mut hasher = std::hash::DefaultHasher::new();
        (VERSION, arena.to_toml(), arena::TICKS).hash(&mut hasher);
        Self { path, rules: hasher.finish() }
    }

    /// Makes the folder a league's, unless it is one. Returns its first seed.
    pub fn claim(&self, seed: u64) -> Result<u64, Stop> {
        let refusal = |complaint: String| {
            Stop::Refused(format!("{} {complaint}; give another --out", self.path.display()))
        };
        let manifest = self.path.join(MANIFEST);
        // Looked for first, since another shard writes these only after the manifest.
        let stray = [MATCHES, REPORT, STANDINGS, archive::FILE]
            .into_iter()
            .find(|name| self.path.join(name).exists());
        if !manifest.exists() {
            if let Some(name) = stray {
                return Err(refusal(format!("holds a `{name}` that no league wrote")));
            }
            let written = files::write_if_new(
                &manifest,
                &serde_json::to_vec_pretty(&Manifest { format: FORMAT, seed }).expect("it is plain data"),
            );
            written.map_err(|error| refusal(format!("cannot be written ({error})")))?;
        }
        let text =
            files::read_text(&manifest).map_err(|error| refusal(format!("cannot be used ({error})")))?;
        match serde_json::from_str(&text) {
            Ok(Manifest { format: ..=FORMAT, seed }) if seed <= i64::MAX as u64 => Ok(seed),
            _ => Err(refusal(format!("has a `{MANIFEST}` that is damaged, or from a newer release"))),
        }
    }

    /// `None` if the match is still to play. So it is if a power cut left its file empty.
    pub fn result(&self, entrant: &Entrant, fixture: Fixture) -> Option<Played> {
        serde_json::from_str(&files::read_text(&self.path.join(self.file_of(entrant, fixture, "json"))).ok()?)
            .ok()
    }

    /// The replay goes first, so that a result always has its own.
    pub fn keep(
        &self,
        entrant: &Entrant,
        fixture: Fixture,
        played: &Played,
        replay: Option<&[u8]>,
    ) -> io::Result<()> {
        let result = self.path.join(self.file_of(entrant, fixture, "json"));
        fs::create_dir_all(result.parent().expect("it is in a folder"))?;
        if let Some(replay) = replay {
            files::write_without_syncing(&self.path.join(self.replay_of(entrant, fixture)), |file| {
                file.write_all(replay)
            })?;
        }
        files::write_without_syncing(&result, |file| Ok(serde_json::to_writer(file, played)?))
    }

    /// From the folder, with `/` between the parts.
    pub fn replay_of(&self, entrant: &Entrant, fixture: Fixture) -> String {
        self.file_of(entrant, fixture, "ecosave")
    }

    pub fn write_archive(&self, archive: &Archive) -> io::Result<()> {
        files::write_without_syncing(&self.path.join(archive::FILE), |file| {
            Ok(serde_json::to_writer(file, archive)?)
        })
    }

    /// Returns the report's path.
    pub fn write_results(&self, report: &str, standings: &str) -> io::Result<PathBuf> {
        for (name, text) in [(REPORT, report), (STANDINGS, standings)] {
            files::write_without_syncing(&self.path.join(name), |file| file.write_all(text.as_bytes()))?;
        }
        Ok(self.path.join(REPORT))
    }

    fn file_of(&self, entrant: &Entrant, Fixture { seed, land }: Fixture, ending: &str) -> String {
        format!("{MATCHES}/{:016x}/{land}-{seed}.{ending}", self.rules ^ entrant.fingerprint)
    }
}
