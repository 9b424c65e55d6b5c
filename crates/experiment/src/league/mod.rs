//! Leagues: every entrant plays the same matches in the arena, and is scored against octile.

mod archive;
mod entrant;
mod folder;
mod report;
mod scoring;
mod trial;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use ecosphere_base::files;
use ecosphere_base::random::fresh_seed;
use ecosphere_base::wording::{Named, printable};
use ecosphere_sim::minds::Mind;
use ecosphere_sim::minds::arena::{self, Land};
use itertools::Itertools;

pub use self::archive::{Archive, Entry};
pub use self::entrant::{Blunder, Entrant, Played, Player, Stop};
use self::folder::Folder;
pub use self::scoring::{Score, Standing};
pub use self::trial::Trial;
use crate::runs::{Shard, threads};

pub struct League {
    /// The built-in minds come first, and octile first of all.
    entrants: Vec<Entrant>,
    fixtures: Vec<Fixture>,
    folder: Folder,
    pub first_seed: u64,
}

/// Where a match is played.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Fixture {
    seed: u64,
    land: Land,
}

/// Each seed on each land, a seed at a time.
fn fixtures(first_seed: u64, seeds: u64) -> impl Iterator<Item = Fixture> + Clone {
    (first_seed..first_seed + seeds)
        .flat_map(|seed| Land::ALL.iter().map(move |&land| Fixture { seed, land }))
}

/// A match to play: an entrant, by its place in the league, and where.
#[derive(Clone, Copy)]
pub struct Match(usize, Fixture);

impl League {
    pub const MOST_SEEDS: u64 = 10_000;

    /// With no `first_seed` it keeps the folder's, or draws one.
    pub fn open(
        entered: Vec<Entrant>,
        first_seed: Option<u64>,
        seeds: u64,
        out: PathBuf,
    ) -> Result<Self, Stop> {
        let arena = arena::built_in();
        if let Some(first_seed) = first_seed {
            arena::on(&arena, Land::Meadow, first_seed.saturating_add(seeds - 1))
                .map_err(|_| Stop::Refused(format!("the last seed must be at most {}", i64::MAX)))?;
        }
        let folder = Folder::new(out, &arena);
        let kept_seed = folder.claim(first_seed.unwrap_or_else(fresh_seed))?;
        let first_seed = first_seed.unwrap_or(kept_seed);
        let entrants = Mind::ALL.iter().map(|&mind| Entrant::built_in(mind)).chain(entered).collect();
        Ok(Self { entrants, fixtures: fixtures(first_seed, seeds).collect(), folder, first_seed })
    }

    /// How many matches the shard has, and those that are still to play. Entrants that are the same share theirs.
    pub fn matches(&self, shard: Shard) -> (usize, Vec<Match>) {
        let distinct =
            (0..self.entrants.len()).unique_by(|&place| self.entrants[place].fingerprint).collect_vec();
        let all = self
            .fixtures
            .iter()
            .flat_map(|&fixture| distinct.iter().map(move |&place| Match(place, fixture)));
        let all = all.collect_vec();
        let own = (0..shard.size(all.len())).map(|place| all[shard.run(place)]);
        let missing =
            own.filter(|&Match(place, fixture)| self.folder.result(&self.entrants[place], fixture).is_none());
        (shard.size(all.len()), missing.collect())
    }

    /// Each is kept as soon as it ends, and then `finished` is called, which may stop the rest.
    pub fn play(
        &self,
        matches: &[Match],
        threads: NonZeroUsize,
        finished: impl Fn() -> Result<(), Stop> + Sync,
    ) -> Result<(), Stop> {
        let arena = arena::built_in();
        threads::do_all(matches.len(), threads, |number| {
            let Match(place, fixture) = matches[number];
            let entrant = &self.entrants[place];
            let scenario = arena::on(&arena, fixture.land, fixture.seed)?;
            let (played, replay) =
                entrant.player.play(&scenario, &format!("replay on the {}", fixture.land))?;
            self.folder.keep(entrant, fixture, &played, replay.as_deref())?;
            finished()
        })
    }

    /// Once every match is played. Writes the report, and returns the standings and the report's path.
    pub fn conclude(&self) -> Result<(Vec<Row<'_>>, PathBuf), Stop> {
        let results_of = |entrant| {
            let results = self.fixtures.iter().map(|&fixture| self.folder.result(entrant, fixture));
            results.collect::<Option<Vec<Played>>>().ok_or(Stop::Failed("a match's file has gone".into()))
        };
        let octile = results_of(&self.entrants[0])?;
        let mut rows = Vec::new();
        for entrant in &self.entrants {
            let results = results_of(entrant)?;
            rows.push(Row { entrant, standing: Standing::of(&results, &octile), results });
        }
        rows.sort_by(|one, other| {
            let [one, other] = [one, other].map(|row| &row.standing);
            one.side.cmp(&other.side).then(other.overall.value.total_cmp(&one.overall.value))
        });
        self.folder.write_archive(&Archive::of(&rows, &self.fixtures, &self.folder))?;
        let report =
            self.folder.write_results(&report::page(&rows, &self.fixtures, &self.folder), &table(&rows))?;
        Ok((rows, report))
    }
}

/// One entrant's line in the standings.
pub struct Row<'a> {
    pub entrant: &'a Entrant,
    pub standing: Standing,
    /// For each fixture.
    results: Vec<Played>,
}

impl Row<'_> {
    /// Such as `ada.py, line 3: …`.
    pub fn first_forfeit(&self) -> Option<String> {
        let blunder = self.results.iter().find_map(|played| played.forfeit.as_ref())?;
        Some(blunder.in_file(&self.entrant.file))
    }
}

/// The standings as CSV.
pub fn table(rows: &[Row]) -> String {
    let heading = ["entrant", "score", "low", "high", "forfeits"].map(String::from);
    let line = |Row { entrant, standing, .. }: &Row| {
        let Score { value, low, high } = standing.overall;
        let [value, low, high] = [value, low, high].map(|number| format!("{number:.3}"));
        [files::as_text_cell(&printable(&entrant.name)), value, low, high, standing.forfeits.to_string()]
    };
    files::to_csv(std::iter::once(heading).chain(rows.iter().map(line)))
}
