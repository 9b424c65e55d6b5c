//! The commands that the manual and `--help` show, run as written but for their length.

use super::*;

/// Options that make a run long, and what they are cut down to.
const SHORTENED: [(&str, &str); 3] = [("--ticks", "2"), ("--runs", "1"), ("--seeds", "1")];

/// The arguments of each line that starts the program, or that puts its command in a variable.
fn commands(text: &str) -> Vec<Vec<String>> {
    let arguments = |line: &str| {
        let line = line.split_once("=\"").map_or(line, |(_, quoted)| quoted.trim_end_matches('"'));
        let starts = ["ecosphere", "cargo run --release", "/usr/bin/time -v ecosphere"];
        let rest = starts.iter().find_map(|start| line.trim().strip_prefix(start))?;
        let words = shlex::split(rest.strip_prefix(" -- ").unwrap_or(rest)).unwrap();
        // In the help, a sentence may follow.
        let is_an_argument = |word: &String| word != ">" && !word.starts_with(char::is_uppercase);
        let mut words: Vec<String> = words.into_iter().take_while(is_an_argument).collect();
        for (option, value) in SHORTENED {
            if let Some(word) = words.iter_mut().skip_while(|word| *word != option).nth(1) {
                *word = value.into();
            }
        }
        Some(words)
    };
    text.replace("\r\n", "\n").replace("\\\n", " ").lines().filter_map(arguments).collect()
}

/// A command that opens the window must get as far as looking for a display.
fn run_in_order(commands: &[Vec<String>]) {
    let shell = shell();
    let map =
        format!("type octile\nheight 50\nwidth 50\nmap\n{}", format!("{}\n", ".".repeat(50)).repeat(50));
    shell.write("maze.map", &map).write("arena.map", &map).write("my-world.toml", "base = 'maze'");
    shell.write("arena.map.scen", "version 1\n0 arena.map 50 50 0 0 4 0 4");
    shell.write("maze.txt", studying::MAZE).write("grid.csv", studying::GRID).write("answers/ada.txt", "dx");
    shell.write("mine.toml", shell.ok("exercise better-guess").out);
    let starter = shell.ok("mind starter").out;
    shell.write("mine.py", &starter).write("class/ada.py", &starter);
    shell.write("search.py", shell.ok("exercise a-star --starter").out);
    for arguments in commands {
        let opens_window = arguments.first().is_none_or(|name| ["play", "lab", "stream"].contains(&&**name));
        // Elsewhere there is no way to hide the display.
        if cfg!(target_os = "linux") || !opens_window {
            let mut command = shell.command("");
            command.args(arguments).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
            let Finished { status, err, .. } = finish(&mut command, "");
            let is_right = if opens_window { err.contains("cannot open the window") } else { status == 0 };
            assert!(is_right, "{arguments:?}\n{err}");
        }
    }
}

#[test]
fn the_manuals_commands_run() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut count = 0;
    for page in pages.filter(|path| path.is_file()).chain([root.join("README.md")]) {
        let text = std::fs::read_to_string(page).unwrap();
        let blocks = text.split("```sh").skip(1).filter_map(|rest| rest.split("```").next());
        let commands: Vec<_> = blocks.flat_map(commands).collect();
        run_in_order(&commands);
        count += commands.len();
    }
    assert!(count >= 10, "only {count} commands were found");
}

#[test]
fn every_commands_help_has_examples_that_run() {
    let with_gui = cfg!(feature = "gui").then_some("stream");
    for name in [
        "", "play", "run", "text", "scenario", "path", "generate", "exercise", "mark", "lab", "sweep",
        "mind", "league",
    ]
    .into_iter()
    .chain(with_gui)
    {
        let help = shell().ok(&format!("{name} --help")).out;
        let commands = commands(help.split_once("Examples:").unwrap().1);
        assert!(!commands.is_empty(), "{name}");
        run_in_order(&commands);
    }
}
