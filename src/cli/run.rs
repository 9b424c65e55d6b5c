//! `ecosphere run`.

use std::io;
use std::io::{BufWriter, IsTerminal, Write};
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use clap::Args;
use ecosphere_experiment::runs::{Samples, threads};
use ecosphere_experiment::sweep::plot_run;
use ecosphere_sim::Simulation;
use ecosphere_sim::simulation::{Flood, Verdict, WorldEvent};
use indicatif::ProgressBar;

use super::failure::{Failure, tell};
use super::output::Output;
use super::source::{Source, warn_if_unrepeatable};
use super::{progress, records};

/// About two for each pixel of a plot.
const PLOTTED_SPANS: u64 = 1600;

#[derive(Args)]
#[command(after_help = "Examples:
  ecosphere run --ticks 6000 --every 20 --seed 7 > savanna.csv
  ecosphere run maze --ticks 2000 --chases chases.csv --events events.jsonl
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
    /// Draw the populations over time, as SVG
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// Save the final state
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Start from a save in place of a scenario
    #[arg(long, value_name = "FILE", conflicts_with_all = ["scenario", "seed", "set"])]
    resume: Option<PathBuf>,
    /// Bring rain, drought, flood, herd or hunters after a tick, as a stream's vote does; can be repeated
    #[arg(long, value_name = "TICK=EVENT", value_parser = tick_and_twist)]
    at: Vec<(u64, WorldEvent)>,
}

fn tick_and_twist(text: &str) -> Result<(u64, WorldEvent), String> {
    let parts = text.split_once('=').and_then(|(tick, event)| Some((tick.trim().parse().ok()?, event)));
    let (tick, event) = parts.ok_or("expected TICK=EVENT, such as 2400=rain")?;
    Ok((tick, event.parse()?))
}

impl Run {
    pub fn execute(self) -> Result<(), Failure> {
        let mut simulation = self.simulation()?;
        let (mut scheduled, mut flood) = (self.events(&simulation)?.into_iter().peekable(), Flood::default());
        let [mut creatures, mut events, mut chases, mut plot, mut save] =
            Output::create_all([&self.creatures, &self.events, &self.chases, &self.plot, &self.save])?;
        let has_files = [&creatures, &events, &chases, &plot, &save].iter().any(|file| file.is_some());
        let progress = progress::bar(self.ticks, "ticks");
        let mut table = Table {
            out: Some(BufWriter::new(io::stdout().lock())),
            outlives_reader: has_files,
            shares_screen_with: io::stdout().is_terminal().then(|| progress.clone()),
        };
        let mut announced = simulation.failure();
        let row = |simulation: &Simulation| (simulation.tick(), simulation.counts().collect());
        let (samples, mut plotted) = (Samples::new(self.ticks, PLOTTED_SPANS), vec![row(&simulation)]);

        table.line(format_args!("tick,{}", simulation.scenario().species().collect::<Vec<_>>().join(",")))?;
        table.row(&simulation)?;
        chases.iter_mut().try_for_each(|file| writeln!(file, "{}", records::CHASES_HEADER))?;
        for ticks_left in (0..self.ticks).rev() {
            flood.ebb_if_due(&mut simulation);
            while let Some((_, event)) = scheduled.next_if(|&(tick, _)| tick == simulation.tick()) {
                event.happen(&mut simulation, &mut flood);
            }
            simulation.step()?;
            events.iter_mut().try_for_each(|file| records::write_events(file, &simulation))?;
            chases.iter_mut().try_for_each(|file| records::write_chases(file, &simulation))?;
            if ticks_left == 0 || simulation.tick() % self.every == 0 {
                table.row(&simulation)?;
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
        if self.at.is_empty() {
            announce_verdict(&simulation, &self.source);
        }

        creatures.iter_mut().try_for_each(|file| records::write_creatures(file, &mut simulation))?;
        plot.iter_mut()
            .try_for_each(|file| file.write_all(plot_run(simulation.scenario(), &plotted).as_bytes()))?;
        save.iter_mut().try_for_each(|file| file.write_all(&simulation.save_to_bytes()))?;
        [creatures, events, chases, plot, save].into_iter().flatten().try_for_each(Output::finish)?;
        Ok(table.out.iter_mut().try_for_each(Write::flush)?)
    }

    /// In order of time.
    fn events(&self, simulation: &Simulation) -> Result<Vec<(u64, WorldEvent)>, Failure> {
        let mut events = self.at.clone();
        events.sort_by_key(|&(tick, _)| tick);
        for &(tick, event) in &events {
            let complaint = match simulation.tick() {
                start if tick < start => format!("the run starts at tick {start}"),
                _ if !event.can_happen(simulation) => "this world has nothing for it to act on".into(),
                _ => continue,
            };
            return Err(Failure::BadInput(format!("`--at {tick}={event}` cannot happen: {complaint}")));
        }
        Ok(events)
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
struct Table<W> {
    /// Gone once nobody is reading.
    out: Option<W>,
    /// The run goes on after the pipe closes if it has files to finish.
    outlives_reader: bool,
    /// On a terminal, each row appears at once, above the bar.
    shares_screen_with: Option<ProgressBar>,
}

impl<W: Write> Table<W> {
    fn row(&mut self, simulation: &Simulation) -> io::Result<()> {
        let counts =
            std::fmt::from_fn(|out| simulation.counts().try_for_each(|count| write!(out, ",{count}")));
        self.line(format_args!("{}{counts}", simulation.tick()))
    }

    fn line(&mut self, line: std::fmt::Arguments) -> io::Result<()> {
        let written = self.out.iter_mut().try_for_each(|out| match &self.shares_screen_with {
            Some(bar) => bar.suspend(|| writeln!(out, "{line}").and_then(|()| out.flush())),
            None => writeln!(out, "{line}"),
        });
        match written {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe && self.outlives_reader => {
                self.out = None
            }
            result => result?,
        }
        Ok(())
    }
}

fn announce_verdict(simulation: &Simulation, source: &Source) {
    let Some(challenge) = simulation.scenario().challenge() else { return };
    if let Some(key) = source.changed_keys().find(|key| !challenge.free.contains(key)) {
        return tell(format_args!("no verdict: this challenge locks `{key}`"));
    }
    match simulation.verdict() {
        Some(Verdict::Won) => tell("challenge won"),
        Some(Verdict::Lost(species, tick)) => {
            let name = &simulation.scenario().kinds()[species.index()].name;
            tell(format_args!("challenge lost: no {name} was left at tick {tick}"));
        }
        None => {}
    }
}
