//! `ecosphere sweep`.

use std::io;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use ecosphere_base::wording::count;
use ecosphere_experiment::duels::Series;
use ecosphere_experiment::runs::Shard;
use ecosphere_experiment::sweep::{Folder, Plan, Varied};
use ecosphere_experiment::{runs, sweep};

use super::failure::{Failure, tell};
use super::progress;
use super::source::{NOT_REPEATABLE, ScenarioChoice};

#[derive(Args)]
#[command(after_help = "Examples:
  ecosphere sweep sharks --vary species.shark.smarts=1,2,3,4 --runs 20 --ticks 500 --out smarts
  ecosphere sweep --vary species.cow.initial=100..700:200 \\
      --vary species.tiger.initial=15,45,135 --runs 10 --ticks 6000 --out starts

The same command on the same folder finishes what is missing.")]
pub(super) struct Sweep {
    #[command(flatten)]
    source: ScenarioChoice,
    /// A key and its values: a list, a range such as 10..100:10, or both; repeat it for every combination
    #[arg(long, value_name = "KEY=A,B,C")]
    vary: Vec<Varied>,
    /// Runs of each setting, with the seeds from --seed up
    #[arg(long, value_name = "N", default_value = "10")]
    runs: NonZeroUsize,
    /// How many ticks each run lasts
    #[arg(long, value_name = "N")]
    ticks: u64,
    /// The folder for the tables and the report
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Do only the Kth of N shares of the runs; the command without --shard then merges them
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Do at most N runs at a time [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Sweep {
    pub fn execute(self) -> Result<(), Failure> {
        let draft = self.source.draft()?;
        let is_seed_drawn = draft.get("seed").is_none();
        let plan = Plan::new(draft, self.vary, self.runs, self.ticks).map_err(Failure::BadInput)?;
        let threads = runs::threads(self.threads);
        let sweep = sweep::Sweep::open(plan, is_seed_drawn, Folder(self.out), threads)?;
        if is_seed_drawn {
            tell(format_args!("seed {}", sweep.plan.first_seed()));
        }
        if !sweep.is_repeatable {
            tell(NOT_REPEATABLE);
        }
        if let Some(version) = sweep.other_version() {
            tell(format_args!("Ecosphere {version} began this sweep. The runs that it finished are kept."));
        }
        if sweep.is_of_a_former_tuning {
            tell(
                "This world has been retuned since the sweep began. It goes on with the folder's scenario.toml.",
            );
        }
        for (key, why) in sweep.idle_keys() {
            tell(format_args!("`{key}` has no effect: {why}"));
        }

        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let (runs, missing) = sweep.progress(shard);
        tell(format_args!("{} of {} runs to do", count(missing as u64), count(runs as u64)));
        let bar = progress::bar(missing as u64, "runs");
        bar.tick();
        let failures = sweep.work(shard, || bar.inc(1))?;
        bar.finish_and_clear();

        if self.shard.is_some() {
            tell("This shard is done. After the last, the command without --shard merges them.");
        } else {
            let (summary, report) = sweep.merge(&failures)?;
            io::stdout().write_all(summary.as_bytes())?;
            announce_duels(&sweep.duels());
            tell(format_args!("The report is {}", report.display()));
        }
        let mut lines = failures.lines();
        let total = lines.pop();
        lines.into_iter().for_each(tell);
        total.map_or(Ok(()), |total| Err(Failure::Other(total)))
    }
}

fn announce_duels(all: &[Series]) {
    for (row, series) in (1..).zip(all) {
        let label = if all.len() > 1 { format!("Row {row}: ") } else { String::new() };
        tell(format_args!("{label}{}", series.verdict()));
    }
}
