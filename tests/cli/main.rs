//! The program, run as a user would run it.

mod consequences;
mod genes;
mod league;
mod manual;
mod marking;
mod marking_code;
mod mazes;
mod mistakes;
mod outputs;
mod path;
mod programs;
mod promises;
mod reference;
mod run;
mod scenario;
mod stream;
mod studying;
mod sweep;
mod touring;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const SEARCH: &str = "path open.map --from 0,0 --to 20,7";

/// A scratch folder to run commands in.
struct Shell(tempfile::TempDir);

struct Finished {
    status: i32,
    out: String,
    err: String,
}

fn shell() -> Shell {
    Shell(tempfile::tempdir().unwrap())
}

impl Shell {
    /// `arguments` are between spaces.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ecosphere"));
        command
            .args(arguments.split_whitespace())
            .current_dir(self.0.path())
            .env("ECOSPHERE_HOME", self.0.path())
            .env_remove("COLUMNS");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn typing(&self, arguments: &str, input: &str) -> Finished {
        finish(&mut self.command(arguments), input)
    }

    #[track_caller]
    fn ok(&self, arguments: &str) -> Finished {
        let finished = self.typing(arguments, "");
        assert_eq!(finished.status, 0, "{arguments}\n{}", finished.err);
        finished
    }

    #[track_caller]
    fn refuses(&self, arguments: &str, message: &str) {
        let Finished { status, out, err } = self.typing(arguments, "");
        assert_eq!(status, 2, "{arguments}\n{status}: {err}");
        assert!(out.is_empty(), "{arguments}\n{status}: {err}");
        assert!(err.contains(message), "{arguments}\n{status}: {err}");
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    /// With `open.map`, which is 24 cells by 10.
    fn with_a_map(self) -> Self {
        self.write(
            "open.map",
            format!("type octile\nheight 10\nwidth 24\nmap\n{}", format!("{}\n", ".".repeat(24)).repeat(10)),
        );
        self
    }

    fn copy(&self, from: &Path, name: &str) -> &Self {
        self.write(name, std::fs::read(from).unwrap())
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }
}

fn finish(command: &mut Command, input: &str) -> Finished {
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Finished { status: output.status.code().unwrap(), out, err }
}

/// The rows of a CSV table, without its header.
fn rows(table: &str) -> Vec<Vec<&str>> {
    table.lines().skip(1).map(|line| line.split(',').collect()).collect()
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_so_and_points_to_run() {
    let shell = shell();
    let Finished { status, err, .. } =
        finish(shell.command("--seed 1").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"), "");
    let cause = if cfg!(feature = "gui") { "there is no display" } else { "built without the `gui` feature" };
    assert_eq!(status, 1, "{err}");
    assert_eq!(err.lines().count(), 1, "{err}");
    assert!(err.contains(cause), "{err}");
    assert!(err.contains("`ecosphere run"), "{err}");
    shell.refuses("play nowhere", "no scenario or file is called `nowhere`");
}

#[test]
fn text_draws_a_frame_for_each_enter_and_quits_on_anything_else() {
    let frames = |input| shell().typing("text doodlebugs --seed 1", input).out;
    let first = frames("");
    let grid: Vec<&str> = first.lines().skip(1).collect();
    assert_eq!(grid.len(), 20);
    assert!(grid.iter().all(|row| row.len() == 20));
    assert_eq!(['o', 'X', '.'].map(|mark| grid.concat().matches(mark).count()), [100, 5, 295]);
    assert_eq!(["\n\r\n", "\nq\n\n", " \n"].map(|input| frames(input).lines().count() / 21), [3, 2, 1]);
}

#[test]
fn text_shows_terrain_and_every_world() {
    let shell = shell();
    shell.write(
        "tiny.toml",
        "world.drawing = 'W.@'\nspecies = { grass.initial = 1, cow.initial = 0, tiger.initial = 1 }",
    );
    assert_eq!(shell.ok("text tiny.toml").out, "tick 0: grass (,) 1, cow (c) 0, tiger (T) 1\n~T#\n");
    for (name, height) in [("sharks", 40), ("reef", 100), ("wolf-sheep", 100)] {
        assert_eq!(shell.ok(&format!("text {name}")).out.lines().count(), height + 1);
    }
}
