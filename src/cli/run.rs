//! `ecosphere run`.

use std::io;
use std::io::{IsTerminal, Write};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use clap::Args;
use ecosphere_experiment::runs::{Samples, threads};
use ecosphere_experiment::sweep::plot_run;
use ecosphere_sim::Simulation;
use ecosphere_sim::simulation::Verdict;
use indicatif::ProgressBar;

use super::failure::{Failure, tell};
use super::output::Output;
use super::schedule::{At, Schedule};
use super::source::{Source, warn_if_unrepeatable};
use super::{interrupt, progress, records};

/// About two for each pixel of a plot.
const PLOTTED_SPANS: u64 = 1600;

#[derive(Args)]
#[command(after_help = "Examples:
  ecosphere run --ticks 6000 --every 20 --seed 7 > savanna.csv
  ecosphere run maze --ticks 2000 --chases chases.csv --events events.jsonl
  ecosphere run wolf-sheep-classroom --ticks 900 --at 500=species.wolf.gain=30 --plot lesson.svg
  ecosphere run arms-race --ticks 2000 --every 200 --genes genes.csv
  ecosphere run --ticks 1000 --save morning.ecosave
  ecosphere run --resume morning.ecosave --ticks 1000")]
pub(super) struct Run {
    #[command(flatten)]
    source: Source,
    /// How many ticks to run; the savanna has 20 a second at normal speed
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
    /// Start from a save in place of a scenario
    #[arg(long, value_name = "FILE", conflicts_with_all = ["scenario", "seed", "set"])]
    resume: Option<PathBuf>,
    /// After a tick, bring rain, drought, flood, herd or hunters, or change a live setting; can be repeated
    #[arg(long, value_name = "TICK=EVENT|TICK=KEY=VALUE")]
    at: Vec<At>,
}

impl Run {
    pub fn execute(self) -> Result<(), Failure> {
        let mut simulation = self.simulation()?;
        let mut schedule = Schedule::new(self.at.clone(), &simulation, self.ticks)?;
        // A save may take the place of the one that it goes on from.
        let read = simulation.scenario().draft().files();
        let all = &[read, self.resume.as_slice()].concat()[..];
        let (out, [mut creatures, mut events, mut chases, mut genes, mut plot, mut save]) =
            Output::create_all([
                (&self.creatures, all),
                (&self.events, all),
                (&self.chases, all),
                (&self.genes, all),
                (&self.plot, all),
                (&self.save, read),
            ])?;
        let progress = progress::bar(self.ticks, "ticks");
        let mut table =
            Table { out, shares_screen_with: io::stdout().is_terminal().then(|| progress.clone()) };
        let mut announced = simulation.failure();
        let row = |simulation: &Simulation| (simulation.tick(), simulation.counts().collect());
        let (samples, mut plotted) = (Samples::new(self.ticks, PLOTTED_SPANS), vec![row(&simulation)]);

        table.line(format_args!("tick,{}", simulation.scenario().species().collect::<Vec<_>>().join(",")))?;
        table.row(&simulation)?;
        chases.iter_mut().try_for_each(|file| writeln!(file, "{}", records::CHASES_HEADER))?;
        genes.iter_mut().try_for_each(|file| writeln!(file, "{}", records::GENES_HEADER))?;
        genes.iter_mut().try_for_each(|file| records::write_genes(file, &mut simulation))?;
        if genes.is_some() && simulation.scenario().genes().is_empty() {
            tell("this scenario has no genes, so --genes has only its header; try arms-race");
        }
        for ticks_left in (0..self.ticks).rev() {
            interrupt::check()?;
            schedule.bring_what_is_due(&mut simulation)?;
            simulation.step()?;
            events.iter_mut().try_for_each(|file| records::write_events(file, &simulation))?;
            chases.iter_mut().try_for_each(|file| records::write_chases(file, &simulation))?;
            if ticks_left == 0 || simulation.tick() % self.every == 0 {
                table.row(&simulation)?;
                genes.iter_mut().try_for_each(|file| records::write_genes(file, &mut simulation))?;
            }
            if plot.is_some() && samples.has(self.ticks - ticks_left) {
                plotted.push(row(&simulation));
            }
            let failure = simulation.failure();
            if let Some(failure) = failure.as_ref().filter(|_| failure != announced) {
                progress.suspend(|| tell(format_args!("tick {}: {failure}", simulation.tick())));
            }
            announced = failure;
            progress.inc(1);
        }
        progress.finish_and_clear();
        announce_verdict(&simulation);

        creatures.iter_mut().try_for_each(|file| records::write_creatures(file, &mut simulation))?;
        plot.iter_mut()
            .try_for_each(|file| file.write_all(plot_run(simulation.scenario(), &plotted).as_bytes()))?;
        save.iter_mut().try_for_each(|file| file.write_all(&simulation.save_to_bytes()))?;
        [creatures, events, chases, genes, plot, save].into_iter().flatten().try_for_each(Output::finish)?;
        Ok(table.out.finish()?)
    }

    fn simulation(&self) -> Result<Simulation, Failure> {
        let mut simulation = match &self.resume {
            Some(path) => Simulation::resume(path)
                .map_err(|error| Failure::BadInput(format!("cannot resume {}: {error}", path.display())))?,
            None => self.source.start()?,
        };
        if self.resume.is_some() {
            warn_if_unrepeatable(&simulation);
        }
        simulation.set_threads(threads(self.threads));
        Ok(simulation)
    }
}

/// The populations on standard output.
struct Table {
    out: Output,
    /// On a terminal, each row appears at once, above the bar.
    shares_screen_with: Option<ProgressBar>,
}

impl Table {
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

fn announce_verdict(simulation: &Simulation) {
    match simulation.verdict() {
        Some(Verdict::Won) => tell("challenge won"),
        Some(Verdict::Lost(species, tick)) => {
            let name = &simulation.scenario().kinds()[species.index()].name;
            tell(format_args!("challenge lost: no {name} was left at tick {tick}"));
        }
        Some(Verdict::TooSlow) => tell("challenge lost: the meals were not had in time"),
        None => simulation.void().into_iter().for_each(|why| tell(format_args!("no verdict: {why}"))),
    }
}
