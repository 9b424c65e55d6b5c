//! A sweep's folder: what experiment it holds, and a file for each finished run.
//!
//! Every file arrives whole, by a rename, and no two runs share one. So shards need no locks, and a
//! kill leaves nothing to repair.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{fs, io};

use ecosphere_base::files;
use ecosphere_search::grid::{MapFiles, Reading};
use ecosphere_sim::Scenario;
use ecosphere_sim::scenario::MAP;
use serde::{Deserialize, Serialize};

use super::plan::Run;
use super::{Plan, SweepError, Varied};
use crate::runs::Outcome;

const FORMAT: u32 = 1;
pub(crate) const VERSION: &str = env!("CARGO_PKG_VERSION");

const MANIFEST: &str = "experiment.json";
const OUTCOMES: &str = "outcomes";
pub(crate) const SCENARIO: &str = "scenario.toml";
pub(crate) const RUNS: &str = "runs.csv";
pub(crate) const SUMMARY: &str = "summary.csv";
pub(crate) const REPORT: &str = "report.html";

pub struct Folder(pub PathBuf);

/// What makes one experiment different from another.
#[derive(Serialize, Deserialize)]
pub(crate) struct Manifest {
    format: u32,
    /// The release that began it.
    pub version: String,
    pub seed: u64,
    runs: usize,
    ticks: u64,
    vary: Vec<Varied>,
    /// The CRC-32 of each map file that is varied, since its name does not show an edit.
    maps: Vec<u32>,
    /// Complete TOML.
    scenario: String,
}

impl Manifest {
    fn of(plan: &Plan) -> Self {
        let maps = plan.varied.iter().filter(|each| each.key == MAP).flat_map(|each| &each.values);
        let maps = maps.filter_map(|path| Reading::of_file(Path::new(path)).ok());
        Self {
            format: FORMAT,
            version: VERSION.into(),
            seed: plan.first_seed(),
            runs: plan.repeats,
            ticks: plan.ticks,
            vary: plan.varied.clone(),
            maps: maps.map(|map| crc32fast::hash(map.maze.terrain.to_rows().as_bytes())).collect(),
            scenario: plan.base.to_toml(),
        }
    }

    /// Read afresh, it gains the defaults of any settings that are newer than the folder.
    pub fn scenario(&self) -> Option<Scenario> {
        Scenario::from_toml(&self.scenario).ok()
    }

    /// The first way in which the plan is another experiment than this.
    pub fn difference(&self, plan: &Plan) -> Option<String> {
        let asked = Self::of(plan);
        let numbers = [
            ("--ticks", self.ticks, asked.ticks),
            ("--runs", self.runs as u64, asked.runs as u64),
            ("--seed", self.seed, asked.seed),
        ];
        if let Some((flag, held, _)) = numbers.iter().find(|(_, held, asked)| held != asked) {
            return Some(format!("it has {flag} {held}"));
        }
        if self.vary != asked.vary || self.maps != asked.maps {
            return Some("it varies other keys or values".into());
        }
        let Some(held) = self.scenario() else {
            return Some("its scenario cannot be read".into());
        };
        let key = held.real_differences(&plan.base).find(|key| plan.why_idle(key).is_none())?;
        Some(format!("it has another `{key}`, as its `{SCENARIO}` shows"))
    }
}

impl Folder {
    /// The experiment that the folder holds, if any.
    pub(crate) fn manifest(&self) -> Result<Option<Manifest>, SweepError> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }
        // Looked for first, since another shard writes these only after the manifest.
        let stray =
            [OUTCOMES, SCENARIO, RUNS, SUMMARY, REPORT].into_iter().find(|name| self.0.join(name).exists());
        let text = match (files::read_text(&self.0.join(MANIFEST)), stray) {
            (Ok(text), _) => text,
            (Err(error), _) if error.kind() != ErrorKind::NotFound => {
                return Err(self.refusal(format!("cannot be used ({error})")));
            }
            (_, Some(name)) => return Err(self.refusal(format!("holds a `{name}` that no sweep wrote"))),
            (_, None) => return Ok(None),
        };
        if serde_json::from_str(&text).is_ok_and(|Header { format }| format > FORMAT) {
            return Err(self.refusal("was written by a newer release"));
        }
        serde_json::from_str(&text)
            .map_err(|error| self.refusal(format!("has a damaged `{MANIFEST}` ({error})")))
    }

    /// Makes the folder this plan's, unless another shard gets there first. Returns what it then holds.
    pub(crate) fn claim(&self, plan: &Plan) -> Result<Manifest, SweepError> {
        let manifest = serde_json::to_vec_pretty(&Manifest::of(plan)).expect("it is plain data");
        files::write_if_new(&self.0.join(MANIFEST), &manifest)
            .map_err(|error| self.refusal(format!("cannot be written ({error})")))?;
        self.manifest()?.ok_or_else(|| self.refusal(format!("has lost its `{MANIFEST}`")))
    }

    pub(crate) fn refusal(&self, complaint: impl AsRef<str>) -> SweepError {
        SweepError::Refused(format!("{} {}; give another --out", self.0.display(), complaint.as_ref()))
    }

    /// `None` if the run is still to do. So it is if a power cut left its file empty.
    pub fn outcome(&self, plan: &Plan, run: Run) -> Option<Outcome> {
        let outcome: Outcome = serde_json::from_str(&files::read_text(&self.path_of(run)).ok()?).ok()?;
        let is_this_run = outcome.seed == plan.seed(run) && outcome.fits(&plan.base, plan.ticks);
        is_this_run.then(|| outcome.with_every_extinction(plan.ticks))
    }

    /// It does not wait for the disk, which would take longer than a short run.
    pub fn keep(&self, run: Run, outcome: &Outcome) -> io::Result<()> {
        let path = self.path_of(run);
        fs::create_dir_all(path.parent().expect("it is in a folder"))?;
        files::write_without_syncing(&path, |file| Ok(serde_json::to_writer(file, outcome)?))
    }

    fn path_of(&self, Run { setting, repeat }: Run) -> PathBuf {
        self.0.join(format!("{OUTCOMES}/{}/{}.json", setting + 1, repeat + 1))
    }
}
