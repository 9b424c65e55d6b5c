//! Sweeps: a plan of many runs, carried out in a folder, with tables and a report.

mod effects;
mod failures;
mod folder;
mod pictures;
mod plan;
mod report;
mod summary;
mod tables;
mod varied;

use std::io;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Mutex;

use ecosphere_base::files;

pub use self::failures::Failures;
pub use self::folder::Folder;
use self::folder::Manifest;
pub(crate) use self::folder::VERSION;
pub use self::pictures::plot_run;
pub use self::plan::Plan;
use self::plan::Run;
use self::summary::Summary;
pub use self::varied::Varied;
use crate::duels::Series;
use crate::runs::trial::Trial;
use crate::runs::{Shard, threads};

pub struct Sweep {
    pub plan: Plan,
    pub is_repeatable: bool,
    /// It was begun before its built-in world was retuned, and goes on with the world as it was.
    pub is_of_a_former_tuning: bool,
    folder: Folder,
    /// The release that began it.
    version: String,
    threads: NonZeroUsize,
}

#[derive(Debug, thiserror::Error)]
pub enum SweepError {
    /// For something that the user can mend in the command.
    #[error("{0}")]
    Refused(String),
    #[error("{0}")]
    Failed(String),
}

impl Sweep {
    /// Validates the plan, and takes the folder for it or finds it there. A seed that was only drawn
    /// gives way to the folder's.
    pub fn open(
        mut plan: Plan,
        is_seed_drawn: bool,
        folder: Folder,
        threads: NonZeroUsize,
    ) -> Result<Self, SweepError> {
        let agree = |plan: &mut Plan, held: &Manifest| {
            if is_seed_drawn && let Ok(base) = plan.base.with([("seed", held.seed.to_string())]) {
                plan.base = base;
            }
            match held.difference(plan) {
                Some(how) => Err(folder.refusal(format!("holds a different experiment: {how}"))),
                None => Ok(()),
            }
        };
        let held = folder.manifest()?;
        let mut is_of_a_former_tuning = false;
        if let Some(held) = &held {
            agree(&mut plan, held)?;
            if let Some(former) = held.scenario().filter(|former| former.predates(&plan.base)) {
                plan.base = former;
                is_of_a_former_tuning = true;
            }
        }
        let is_repeatable = plan.validate(threads).map_err(SweepError::Refused)?;
        let held = match held {
            Some(held) => held,
            None => {
                plan.check_room(threads).map_err(SweepError::Refused)?;
                // Another shard may claim a new folder first.
                let claimed = folder.claim(&plan)?;
                agree(&mut plan, &claimed)?;
                claimed
            }
        };

        let sweep =
            Self { plan, is_repeatable, is_of_a_former_tuning, folder, version: held.version, threads };
        sweep.write(folder::SCENARIO, |file| file.write_all(sweep.plan.base.to_toml().as_bytes()))?;
        Ok(sweep)
    }

    /// Each varied key that can make no difference, with the reason.
    pub fn idle_keys(&self) -> impl Iterator<Item = (&str, &'static str)> {
        let keys = self.plan.varied.iter().map(|each| each.key.as_str());
        keys.filter_map(|key| Some((key, self.plan.why_idle(key)?)))
    }

    /// The release that began it, if that is not this one.
    pub fn other_version(&self) -> Option<&str> {
        (self.version != folder::VERSION).then_some(&self.version)
    }

    /// How many runs the shard has, and how many of them are still to do.
    pub fn progress(&self, shard: Shard) -> (usize, usize) {
        let runs = (0..shard.size(self.plan.runs())).map(|place| self.plan.run(shard.run(place)));
        (runs.len(), runs.filter(|&run| self.folder.outcome(&self.plan, run).is_none()).count())
    }

    /// Does the runs of the shard that are missing, and calls `finished` after each. One that fails
    /// does not stop the rest.
    pub fn work(&self, shard: Shard, finished: impl Fn() + Sync) -> Result<Failures, SweepError> {
        let failures = Mutex::new(Failures::default());
        threads::do_all(shard.size(self.plan.runs()), self.threads, |place| {
            let run = self.plan.run(shard.run(place));
            if self.folder.outcome(&self.plan, run).is_none() {
                let finish = |world| {
                    Trial::new(world, self.plan.ticks).finish().map_err(|halt| self.plan.blame(run, halt))
                };
                match self.plan.start(run).and_then(finish) {
                    Ok(outcome) => self.folder.keep(run, &outcome).map_err(|error| self.failure(error))?,
                    Err(cause) => failures.lock().expect("no run panics").add(run, cause),
                }
                finished();
            }
            Ok(())
        })?;
        Ok(failures.into_inner().expect("no run panics"))
    }

    /// Writes the tables and the report from the finished runs, reading one at a time. Returns the
    /// summary table, and the report's path.
    pub fn merge(&self, failures: &Failures) -> Result<(String, PathBuf), SweepError> {
        let plan = &self.plan;
        let mut summaries = Vec::new();
        self.write(folder::RUNS, |file| {
            let mut table = tables::Runs::new(plan, file)?;
            for setting in 0..plan.settings() {
                let mut summary = Summary::gather(plan, setting);
                for run in (0..plan.repeats).map(|repeat| Run { setting, repeat }) {
                    let Some(outcome) = self.folder.outcome(plan, run) else { continue };
                    table.add(setting, &outcome)?;
                    summary.add(outcome);
                }
                summaries.push(summary.finish());
            }
            table.finish()
        })?;
        let summary = tables::summary(plan, &summaries);
        self.write(folder::SUMMARY, |file| file.write_all(summary.as_bytes()))?;
        let page = report::page(
            plan,
            &summaries,
            &failures.lines(),
            &self.folder.0.join(folder::SCENARIO),
            &self.version,
        );
        self.write(folder::REPORT, |file| file.write_all(page.as_bytes()))?;
        Ok((summary, self.folder.0.join(folder::REPORT)))
    }

    /// How the duels of each combination have gone, if the world has one.
    pub fn duels(&self) -> Vec<Series> {
        let series = |setting| {
            let mut series = Series::of(&self.plan.scenario(Run { setting, repeat: 0 }).ok()?)?;
            let runs = (0..self.plan.repeats).map(|repeat| Run { setting, repeat });
            for outcome in runs.filter_map(|run| self.folder.outcome(&self.plan, run)) {
                series.add_outcome(&outcome, self.plan.ticks);
            }
            Some(series)
        };
        (0..self.plan.settings()).filter_map(series).collect()
    }

    /// Replaces a file of the folder in one step.
    fn write(
        &self,
        name: &str,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), SweepError> {
        let path = self.folder.0.join(name);
        files::write_without_syncing(&path, |file| fill(file))
            .map_err(|error| SweepError::Failed(format!("cannot write {}: {error}", path.display())))
    }

    fn failure(&self, error: io::Error) -> SweepError {
        SweepError::Failed(format!("cannot write in {}: {error}", self.folder.0.display()))
    }
}
