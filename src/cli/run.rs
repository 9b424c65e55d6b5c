//! `ecosphere run`.

use std::io;
use std::io::{IsTerminal, Write};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use clap::Args;
use ecosphere_experiment::runs::{Samples, threads};
use ecosphere_experiment::sweep::plot_run;
use ecosphere_sim::game::{Recording, Score, Verdict};
use ecosphere_sim::model::{Decision, Species};
use ecosphere_sim::simulation::Command;
use ecosphere_sim::{Game, Simulation};
use indicatif::ProgressBar;
use itertools::Itertools;

use super::failure::{Failure, tell};
use super::output::Output;
use super::schedule::{At, Schedule};
use super::seats::Seats;
use super::source::{ScenarioChoice, warn_if_unrepeatable};
use super::{interrupt, minds, progress, records};

/// About two for each pixel of a plot.
const PLOTTED_SPANS: u64 = 1600;

#[derive(Args)]
#[command(after_help = "Examples:
  ecosphere run --ticks 6000 --every 20 --seed 7 > wilds.csv
  ecosphere run maze --ticks 2000 --chases chases.csv --events events.jsonl
  ecosphere run wolf-sheep-classroom --ticks 900 --at 500=species.wolf.gain=30 --plot lesson.svg
  ecosphere run --duel blind --ticks 36000 --every 2000
  ecosphere run arena --land wood --mind tiger=scout --ticks 2400 --every 2400
  ecosphere run arms-race --ticks 2000 --every 200 --genes genes.csv
  ecosphere run --ticks 1000 --save morning.ecosave
  ecosphere run --resume morning.ecosave --ticks 1000")]
pub(super) struct Run {
    #[command(flatten)]
    source: ScenarioChoice,
    /// How many ticks to run; the wilds have 20 a second at normal speed
    #[arg(long, value_name = "N")]
    ticks: u64,
    /// Print only every Kth tick, and the last
    #[arg(long, value_name = "K", default_value = "1")]
    every: NonZeroU64,
    /// Use at most N threads; the output is the same for any N [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Write the final creatures as CSV
    #[arg(long, value_name = "FILE")]
    creatures: Option<PathBuf>,
    /// Write births and deaths as JSON Lines
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// Write every finished chase as CSV
    #[arg(long, value_name = "FILE")]
    chases: Option<PathBuf>,
    /// Write each gene's mean and deviation as CSV, for each printed tick
    #[arg(long, value_name = "FILE")]
    genes: Option<PathBuf>,
    /// Draw the populations over time, and predators against prey, as SVG
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// Save the final state
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Save the start with what the programs decide, to watch in the window or a browser
    #[arg(long, value_name = "FILE", conflicts_with = "at")]
    replay: Option<PathBuf>,
    /// Start from a save in place of a scenario
    #[arg(long, value_name = "FILE", conflicts_with_all = ["scenario", "seed", "set", "mind", "duel", "land"])]
    resume: Option<PathBuf>,
    /// After a tick, bring rain, drought, flood, herd, hunters, cull-SPECIES, NUDGE-ID or MIND-ID, or change a live setting; can be repeated
    #[arg(long, value_name = "TICK=EVENT|TICK=KEY=VALUE")]
    at: Vec<At>,
}

impl Run {
    pub fn execute(mut self) -> Result<(), Failure> {
        let programs = self.source.take_programs();
        let mut game = self.game()?;
        let programs = programs.in_world(game.scenario())?;
        let mut schedule = Schedule::new(self.at.clone(), &game, self.ticks)?;
        let (out, mut files) = RunFiles::create(&self, &mut game, &programs)?;
        let mut seats = Seats::fill(&programs, &game)?;
        let progress = progress::bar(self.ticks, "ticks");
        let mut counts =
            CountsOutput { out, shares_screen_with: io::stdout().is_terminal().then(|| progress.clone()) };
        let mut announced = game.failure();

        counts.line(format_args!("tick,{}", game.scenario().species().join(",")))?;
        counts.row(&game)?;
        for ticks_run in 1..=self.ticks {
            interrupt::check()?;
            schedule.bring_what_is_due(&mut game)?;
            match seats.decide(&mut game) {
                Ok(decisions) => files.direct(&mut game, decisions),
                Err(forfeit) => {
                    // It shows what led up to the forfeit.
                    files.finish_replay()?;
                    return Err(forfeit);
                }
            }
            game.step()?;
            files.note_tick(&game, ticks_run)?;
            if ticks_run == self.ticks || game.tick() % self.every == 0 {
                counts.row(&game)?;
                files.note_printed_tick(&mut game)?;
            }
            let failure = game.failure();
            if let Some(failure) = failure.as_ref().filter(|_| failure != announced) {
                progress.suspend(|| tell(format_args!("tick {}: {failure}", game.tick())));
            }
            announced = failure;
            progress.inc(1);
        }
        progress.finish_and_clear();
        drop(seats);
        announce_verdict(&game);
        minds::announce_catches(&game);
        minds::announce_duel(&game);
        files.finish(&mut game)?;
        Ok(counts.out.finish()?)
    }

    fn game(&self) -> Result<Game, Failure> {
        let mut game = match &self.resume {
            Some(path) => Game::resume(path)
                .map_err(|error| Failure::BadInput(format!("cannot resume {}: {error}", path.display())))?,
            None => self.source.start()?,
        };
        if self.resume.is_some() {
            warn_if_unrepeatable(game.scenario());
        }
        game.set_threads(threads(self.threads));
        Ok(game)
    }
}

/// The files that were asked for.
struct RunFiles {
    creatures: Option<Output>,
    events: Option<Output>,
    chases: Option<Output>,
    genes: Option<Output>,
    plot: Option<Output>,
    save: Option<Output>,
    replay: Option<(Output, Recording)>,
    samples: Samples,
    /// Ticks, with each species' count.
    plotted: Vec<(u64, Vec<u32>)>,
}

impl RunFiles {
    /// Returns standard output too.
    fn create(
        run: &Run,
        game: &mut Game,
        programs: &[(Species, PathBuf)],
    ) -> Result<(Output, Self), Failure> {
        // A save may take the place of the one that it goes on from.
        let programs = programs.iter().map(|(_, path)| path);
        let read = &game.scenario().draft().files().iter().chain(programs).cloned().collect_vec()[..];
        let all = &[read, run.resume.as_slice()].concat()[..];
        let (out, [creatures, events, mut chases, mut genes, plot, save, replay]) = Output::create_all([
            (&run.creatures, all),
            (&run.events, all),
            (&run.chases, all),
            (&run.genes, all),
            (&run.plot, all),
            (&run.save, read),
            (&run.replay, all),
        ])?;
        if let Some(file) = &mut chases {
            writeln!(file, "{}", records::CHASES_HEADER)?;
        }
        if let Some(file) = &mut genes {
            writeln!(file, "{}", records::GENES_HEADER)?;
            records::write_genes(file, game)?;
            if game.scenario().genes().is_empty() {
                tell("this scenario has no genes, so --genes has only its header; try arms-race");
            }
        }
        let samples = Samples::new(run.ticks, PLOTTED_SPANS);
        let plotted = vec![(game.tick(), game.counts().collect())];
        let replay = replay.map(|file| (file, Recording::begin(game)));
        Ok((out, Self { creatures, events, chases, genes, plot, save, replay, samples, plotted }))
    }

    /// Gives the game what the programs have decided, and keeps that for the replay.
    fn direct(&mut self, game: &mut Game, decisions: Vec<Decision>) {
        if let Some((_, recording)) = &mut self.replay {
            recording.note(game.tick(), &decisions);
        }
        if !decisions.is_empty() {
            game.apply(&Command::Direct(decisions));
        }
    }

    fn finish_replay(&mut self) -> io::Result<()> {
        let Some((mut file, recording)) = self.replay.take() else { return Ok(()) };
        file.write_all(&recording.to_save("replay"))?;
        file.finish()
    }

    fn note_tick(&mut self, simulation: &Simulation, ticks_run: u64) -> io::Result<()> {
        if let Some(file) = &mut self.events {
            records::write_events(file, simulation)?;
        }
        if let Some(file) = &mut self.chases {
            records::write_chases(file, simulation)?;
        }
        if self.plot.is_some() && self.samples.has(ticks_run) {
            self.plotted.push((simulation.tick(), simulation.counts().collect()));
        }
        Ok(())
    }

    fn note_printed_tick(&mut self, simulation: &mut Simulation) -> io::Result<()> {
        match &mut self.genes {
            Some(file) => records::write_genes(file, simulation),
            None => Ok(()),
        }
    }

    fn finish(mut self, game: &mut Game) -> io::Result<()> {
        self.finish_replay()?;
        if let Some(file) = &mut self.creatures {
            records::write_creatures(file, game)?;
        }
        if let Some(file) = &mut self.plot {
            file.write_all(plot_run(game.scenario(), &self.plotted).as_bytes())?;
        }
        if let Some(file) = &mut self.save {
            file.write_all(&game.save_to_bytes())?;
        }
        let files = [self.creatures, self.events, self.chases, self.genes, self.plot, self.save];
        files.into_iter().flatten().try_for_each(Output::finish)
    }
}

/// The populations on standard output.
struct CountsOutput {
    out: Output,
    /// On a terminal, each row appears at once, above the bar.
    shares_screen_with: Option<ProgressBar>,
}

impl CountsOutput {
    fn row(&mut self, simulation: &Simulation) -> io::Result<()> {
        let counts =
            std::fmt::from_fn(|out| simulation.counts().try_for_each(|count| write!(out, ",{count}")));
        self.line(format_args!("{}{counts}", simulation.tick()))
    }

    fn line(&mut self, line: std::fmt::Arguments) -> io::Result<()> {
        let Self { out, shares_screen_with } = self;
        match shares_screen_with {
            Some(bar) => bar.suspend(|| writeln!(out, "{line}").and_then(|()| out.flush())),
            None => writeln!(out, "{line}"),
        }
    }
}

fn announce_verdict(game: &Game) {
    if let Some(why) = game.void() {
        tell(format_args!("no verdict: {why}"));
    }
    match game.verdict() {
        Some(Verdict::Won) => match game.score() {
            Some(Score::Survivors(count)) if game.is_a_replay() => {
                tell(format_args!("challenge won, with a score of {count}"))
            }
            _ => tell("challenge won"),
        },
        Some(Verdict::TooFew(count)) => tell(format_args!("challenge lost: a score of {count} is too low")),
        Some(Verdict::LineEnded) => tell("challenge lost: the line has ended"),
        Some(Verdict::Lost(species, tick)) => {
            let name = &game.scenario().kinds()[species.index()].name;
            tell(format_args!("challenge lost: no {name} was left at tick {tick}"));
        }
        Some(Verdict::TooSlow) => tell("challenge lost: the meals were not had in time"),
        None => {}
    }
}
