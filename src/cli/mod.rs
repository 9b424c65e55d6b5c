//! The command line.

mod console;
mod exercise;
mod failure;
mod generate;
mod interrupt;
mod league;
mod maps;
mod mark;
mod mind;
mod minds;
mod output;
mod path;
mod play;
mod progress;
mod records;
mod run;
mod scenario;
mod schedule;
mod search_flags;
mod seats;
mod source;
#[cfg(feature = "gui")]
mod stream;
mod submissions;
mod sweep;
mod text;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

#[cfg(not(feature = "gui"))]
use self::play::Stream;
#[cfg(feature = "gui")]
use self::stream::Stream;

#[derive(Parser)]
#[command(version, about, args_conflicts_with_subcommands = true)]
#[command(after_help = "Examples:
  ecosphere                                  Open the window on the wilds
  ecosphere scenario                         List the built-in scenarios
  ecosphere play maze --seed 7               Open the window on another one
  ecosphere run --ticks 6000 > wilds.csv     Run five minutes with no window")]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    changes: source::Changes,
}

#[derive(Subcommand)]
enum Command {
    /// Open the window on a scenario
    Play(play::Play),
    /// Run with no window, and print the populations as CSV
    Run(run::Run),
    /// Run many seeds of many settings, and write tables and a report
    Sweep(sweep::Sweep),
    /// Draw the world as text, a frame for each Enter
    Text(text::Text),
    /// List the built-in scenarios, or print one as complete TOML
    Scenario(scenario::Show),
    /// Search a map or a maze, and print the result as CSV
    Path(Box<path::Path>),
    /// Make maps from a seed, for `path` and the lab
    Generate(generate::Generate),
    /// List the exercises, or print one as TOML, as a link or as a file to start from
    Exercise(exercise::Show),
    /// Mark answers to an exercise, and print the marks as CSV
    Mark(mark::Mark),
    /// List the example minds, or print one as a Python file
    Mind(mind::Show),
    /// Play a folder of minds against the built-in ones in the arena, and print the standings as CSV
    League(league::League),
    /// Open the window on the A* lab
    Lab(play::Lab),
    /// Open the window as a show that directs itself and that chat can join
    Stream(Stream),
}

/// Does what the process's arguments ask. The status is 0 on success, 2 for bad input or usage, and
/// 1 for any other failure.
pub fn main() -> ExitCode {
    ExitCode::from(execute(std::env::args_os()))
}

/// As [`main`], with these arguments. The first is the program's name.
#[doc(hidden)]
pub fn execute(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let Arguments { command, changes } = Arguments::parse_from(arguments);
    let result = match command {
        None if console::is_unwanted() => console::play_without(),
        None => play::Play::default_scenario(changes).execute(),
        Some(Command::Play(command)) => command.execute(),
        Some(Command::Run(command)) => command.execute(),
        Some(Command::Sweep(command)) => command.execute(),
        Some(Command::Text(command)) => command.execute(),
        Some(Command::Scenario(command)) => command.execute(),
        Some(Command::Path(command)) => command.execute(),
        Some(Command::Generate(command)) => command.execute(),
        Some(Command::Exercise(command)) => command.execute(),
        Some(Command::Mark(command)) => command.execute(),
        Some(Command::Mind(command)) => command.execute(),
        Some(Command::League(command)) => command.execute(),
        Some(Command::Lab(command)) => command.execute(),
        Some(Command::Stream(command)) => command.execute(),
    };
    result.map_or_else(failure::Failure::report, |()| 0)
}
