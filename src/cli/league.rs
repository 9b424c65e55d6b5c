//! `ecosphere league`.

use std::io;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;
use ecosphere_base::wording::{Named, count};
use ecosphere_experiment::league::{self, Entrant, Stop};
use ecosphere_experiment::runs::{Shard, threads};
use ecosphere_sim::minds::Mind;
use itertools::Itertools;

use super::failure::{Failure, tell};
use super::submissions::{self, HandedIn};
use super::{interrupt, progress};
use crate::programs::{ProgramMind, ProgramPlayer, Source};

#[derive(Args)]
#[command(after_help = "Examples:
  ecosphere league class --seeds 20 --seed 1 --out results > standings.csv

It runs each file with all your rights: see the manual on how to run strangers' code.
The same command on the same folder plays only what is missing or has changed.")]
pub(super) struct League {
    /// Minds, folders or zip files of them, or a course's download of all submissions
    #[arg(required = true, value_name = "DIR")]
    entrants: Vec<PathBuf>,
    /// How many seeds; each is played on every land
    #[arg(long, value_name = "N", default_value = "20", value_parser = clap::value_parser!(u64).range(1..=league::League::MOST_SEEDS))]
    seeds: u64,
    /// The first seed; without one, the folder's is kept, or one is drawn and shown
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The folder for the report and the replays
    #[arg(long, value_name = "OUT")]
    out: PathBuf,
    /// Play only the Kth of N shares of the matches; the command without --shard then merges them
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Play at most N matches at a time [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// The heading of a table's column of code, or a part of it [default: the one that holds code]
    #[arg(long, value_name = "HEADING")]
    column: Option<String>,
}

impl League {
    pub fn execute(self) -> Result<(), Failure> {
        let entrants = self.entrants()?;
        let league = league::League::open(entrants, self.seed, self.seeds, self.out)?;
        if self.seed.is_none() {
            tell(format_args!("seed {}", league.first_seed));
        }
        let (all, missing) = league.matches(self.shard.unwrap_or(Shard::WHOLE));
        tell(format_args!("{} of {} matches to play", count(missing.len() as u64), count(all as u64)));
        let bar = progress::bar(missing.len() as u64, "matches");
        bar.tick();
        let finished = || {
            bar.inc(1);
            if interrupt::has_come() { Err(Stop::Interrupted) } else { Ok(()) }
        };
        league.play(&missing, threads(self.threads), finished)?;
        bar.finish_and_clear();
        if self.shard.is_some() {
            tell("This shard is done. After the last, the command without --shard merges them.");
            return Ok(());
        }

        let (rows, report) = league.conclude()?;
        io::stdout().write_all(league::table(&rows).as_bytes())?;
        for row in &rows {
            if let Some(forfeit) = row.first_forfeit() {
                tell(format_args!(
                    "{} forfeits {}, the first for {forfeit}",
                    row.entrant.name, row.standing.forfeits
                ));
            }
        }
        tell(format_args!("The report is {}", report.display()));
        Ok(())
    }

    fn entrants(&self) -> Result<Vec<Entrant>, Failure> {
        if self.entrants.iter().any(|folder| same_file::is_same_file(folder, &self.out).unwrap_or(false)) {
            return Err(Failure::BadInput("--out is the entrants' own folder; give another".into()));
        }
        let students = submissions::programs(
            &self.entrants,
            ProgramMind::FUNCTION,
            self.column.as_deref(),
            Some(&self.out),
        )?;
        let mut entrants = Vec::new();
        for (student, programs) in students {
            let is_the_only = programs.len() == 1;
            for program in programs {
                let name = if is_the_only {
                    student.clone()
                } else {
                    format!("{student}/{}", stem_of(&program.file))
                };
                entrants.push(entrant(name, program));
            }
        }
        tell_apart(&mut entrants);
        Ok(entrants)
    }
}

fn entrant(name: String, HandedIn { place, file, source }: HandedIn) -> Entrant {
    let counts_for_itself = source.as_ref().is_ok_and(|source| !source.is_python());
    let warning =
        if counts_for_itself { ". It reports its own thinking, which the game cannot check." } else { "" };
    let fingerprint = Source::fingerprint(&source);
    let player = Box::new(ProgramPlayer::new(source, interrupt::has_come));
    Entrant { name, file, note: format!("From {place}{warning}"), fingerprint, player }
}

/// One that has the name of a built-in mind or of another keeps its file's ending, or else gets a number.
fn tell_apart(entrants: &mut [Entrant]) {
    let namesakes = entrants.iter().map(|entrant| entrant.name.clone()).counts();
    let mut taken: Vec<String> = Mind::NAMES.iter().map(|&name| name.into()).collect();
    for entrant in entrants {
        let is_plain = namesakes[&entrant.name] == 1;
        let numbered = (2..).map(|number| format!("{} ({number})", entrant.name));
        let mut names =
            is_plain.then(|| entrant.name.clone()).into_iter().chain([entrant.file.clone()]).chain(numbered);
        let name = names.find(|name| !taken.contains(name)).expect("the numbers never end");
        taken.push(name.clone());
        entrant.name = name;
    }
}

fn stem_of(file: &str) -> String {
    Path::new(file).file_stem().unwrap_or_default().to_string_lossy().into()
}
