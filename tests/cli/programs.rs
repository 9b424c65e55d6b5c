//! Minds that are programs, with `mind` and `run`.

use super::*;

const MATCH: &str = "run arena --seed 3 --ticks 400 --every 400 --creatures end.csv";

/// A file whose `decide` has this body, from line 3 on.
pub fn deciding(body: &str) -> String {
    format!(
        "import os, random, subprocess, sys, time\ndef decide(me):\n    {}\n",
        body.replace('\n', "\n    ")
    )
}

fn with_a_mind(text: &str) -> Shell {
    let shell = shell();
    shell.write("mine.py", text);
    shell
}

fn end_of(shell: &Shell, more: &str) -> String {
    shell.ok(&format!("{MATCH} {more}"));
    shell.read("end.csv")
}

#[track_caller]
fn forfeit_of(text: &str) -> String {
    let Finished { status, err, .. } = with_a_mind(text).typing(&format!("{MATCH} --mind tiger=mine.py"), "");
    assert_eq!(status, 2, "{err}");
    err.lines().last().unwrap().into()
}

#[test]
fn every_example_plays_and_the_starter_fits_on_a_screen() {
    let shell = shell();
    let list = shell.ok("mind").out;
    assert!(list.starts_with("starter "));
    for name in list.lines().map(|line| line.split(' ').next().unwrap()) {
        let text = shell.ok(&format!("mind {name}")).out;
        let species = if text.contains("ANIMAL = \"cow\"") { "cow" } else { "tiger" };
        let err =
            shell.write("mine.py", text).ok(&format!("{MATCH} --land meadow --mind {species}=mine.py")).err;
        assert!(err.ends_with(" caught in 0:20\n"), "{name}: {err}");
        assert!(!err.starts_with("0 "), "{name}: {err}");
    }
    assert!(shell.ok("mind starter").out.lines().count() <= 15);
    shell.refuses("mind strater", "did you mean `starter`");
    shell.refuses("mind scout", "`--mind tiger=scout` plays it");
}

#[test]
fn a_match_repeats_exactly_though_the_mind_is_random_and_slow_by_the_clock() {
    let mind = "time.sleep(random.SystemRandom().random() / 1000)\n\
        word = next(iter({'a', 'b', 'c', 'd', 'e'}))\n\
        cells = [cell for cell, _ in me.land.neighbours(me.cell)]\n\
        return me.follow([me.cell, cells[(random.randrange(8) + ord(word)) % len(cells)]])";
    let shell = with_a_mind(&deciding(mind));
    let first = end_of(&shell, "--mind tiger=mine.py");
    assert_eq!(end_of(&shell, "--mind tiger=mine.py --threads 1"), first);
    assert_ne!(end_of(&shell, ""), first);
}

#[test]
fn every_forty_lines_of_thought_cost_a_tick() {
    let second_tick = |loops: u32| {
        let shell = with_a_mind(&deciding(&format!(
            "print(me.tick)\nfor _ in range({loops}): pass\nreturn me.wait()"
        )));
        let printed = shell.ok(&format!("{MATCH} --set species.tiger.initial=1 --mind tiger=mine.py")).err;
        printed.lines().nth(1).unwrap().parse::<u32>().unwrap()
    };
    assert_eq!(second_tick(10), 11);
    assert_eq!(second_tick(4000), 102);
}

#[test]
fn printing_goes_to_standard_error_and_spoils_nothing() {
    let shell = with_a_mind(&deciding("print('héllo', me.id)\nos.write(1, b'raw\\n')\nreturn me.wait()"));
    let Finished { out, err, .. } = shell.ok(&format!("{MATCH} --mind tiger=mine.py"));
    assert_eq!(out, "tick,cow,tiger\n0,30,6\n400,30,6\n");
    assert_eq!(err.matches("héllo 31\nraw\n").count(), 40);
}

#[test]
fn each_animal_keeps_notes_of_its_own() {
    let shell = with_a_mind(&deciding(
        "assert me.notes.setdefault('id', me.id) == me.id\nme.notes = {**me.notes, 'n': me.notes.get('n', 0) + 1}\nprint(me.notes['n'])",
    ));
    assert_eq!(
        shell.ok(&format!("{MATCH} --mind tiger=mine.py")).err.lines().filter(|&line| line == "40").count(),
        6
    );
}

#[test]
fn a_mistake_is_told_with_its_file_and_line() {
    for (body, message) in [
        ("x = 1\nreturn x / 0", "mine.py, line 4: ZeroDivisionError: division by zero"),
        ("return (", "mine.py, line 3: SyntaxError: '(' was never closed"),
        ("sys.exit()", "mine.py, line 3: SystemExit"),
        ("return input()", "mine.py, line 3: EOFError"),
        (
            "while True:\n  try: pass\n  except BaseException: pass",
            ": it ran 1,000,000 lines without an answer",
        ),
        ("while True: print('x' * 99)", "mine.py, line 3: it printed more than 100,000 characters"),
        ("while True: os.write(2, b'x' * 9999)", "mine.py: it printed more than 4 MiB in one tick"),
        ("x = 1\ntime.sleep(600)", "mine.py, line 4: it hung"),
        ("os.abort()", "it ended without an answer"),
        ("sys.settrace(None)", "mine.py: it switched off the count of its lines"),
        ("return me.wnder()", "has no attribute 'wnder'; did you mean `wander`?"),
        ("me.count = 1", "keep your own things in me.notes"),
        ("import my_helper", "put all your own code in this one file"),
        ("return 'wait'", "mine.py, line 3: decide() must return an action"),
        ("return me.chase(None)", "mine.py, line 3: TypeError: chase() needs an animal"),
        ("return me.go((1.5, 2))", "mine.py, line 3: TypeError: a cell is two whole numbers"),
        ("return me.go((-1, 2))", "mine.py, line 3: illegal move: -1,2 is off the map"),
        (
            "x, y = me.cell\nreturn me.follow([(x, y), (x, y)])",
            "mine.py, line 4: illegal move: the step from",
        ),
        ("return me.go(me.cell, weight=float('inf'))", "mine.py, line 3: illegal move: an option"),
        ("return me.go(me.cell, heuristic='octle')", "did you mean `octile`"),
        (
            "return me.go(me.cell, nodes_per_tick=99)",
            "mine.py, line 3: illegal move: unknown field `nodes_per_tick`",
        ),
    ] {
        let told = forfeit_of(&deciding(body));
        assert!(told.contains(message), "{body}\n{told}");
    }
    assert!(forfeit_of("def think(me): pass").ends_with("mine.py: it has no function called `decide`"));
    assert!(forfeit_of("ANIMAL = 'cow'\ndef decide(me): pass").contains("it is a cow's mind"));
}

#[test]
fn a_mind_that_never_returns_an_action_gets_one_hint() {
    let err = with_a_mind(&deciding("me.wander()")).ok(&format!("{MATCH} --mind tiger=mine.py")).err;
    assert_eq!(err.matches("Is a `return` missing?").count(), 1);
}

#[test]
fn a_file_as_windows_saves_it_is_the_same_mind() {
    let shell = shell();
    let text = shell.ok("mind starter").out;
    let clean = end_of(shell.write("mine.py", &text), "--mind tiger=mine.py");
    let utf16 = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16: Vec<u8> = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(end_of(shell.write("Mine.PY", utf16), "--mind TIGER=Mine.PY"), clean);
}

#[test]
fn a_replay_needs_no_python_and_a_save_starts_no_program() {
    let shell = with_a_mind(&shell().ok("mind explorer").out);
    let played = end_of(&shell, "--mind tiger=mine.py --replay match.ecosave");
    std::fs::remove_file(shell.path("mine.py")).unwrap();
    let mut replay = shell.command("run --resume match.ecosave --ticks 400 --creatures end.csv");
    assert_eq!(finish(replay.env("ECOSPHERE_PYTHON", "nowhere"), "").status, 0);
    assert_eq!(shell.read("end.csv"), played);
}

#[test]
fn a_program_runs_only_where_the_user_names_it_as_a_mind() {
    let shell = with_a_mind(&deciding("return me.wait()"));
    shell.refuses("run arena --ticks 1 --set species.tiger.tactics.chases=mine.py", "must be one of nearest");
    shell.refuses(
        "sweep arena --ticks 1 --out o --mind tiger=mine.py",
        "only `run`, `play` and `league` run a program",
    );
    shell.refuses("run arena --ticks 1 --mind tiger=mien.py", "there is no file called `mien.py`");
    shell.refuses("run arena --ticks 1 --mind cow=scout", "`scout` is a tiger's mind");
    shell.refuses("run arena --ticks 1 --mind tiger=mine.py --save mine.py", "is read by this command");
}

#[test]
fn without_python_it_says_what_to_do() {
    let shell = with_a_mind(&deciding("pass"));
    let mut command = shell.command("run arena --ticks 1 --mind tiger=mine.py");
    let Finished { status, err, .. } = finish(command.env("ECOSPHERE_PYTHON", "nowhere"), "");
    assert_eq!(status, 1);
    assert!(err.contains("needs Python 3.11 or later"), "{err}");
}

#[test]
fn a_program_can_be_the_rival_of_a_duel_in_the_wilds() {
    let shell = with_a_mind(&deciding("return me.wait()"));
    let out = shell.ok("run --seed 1 --ticks 2400 --every 2400 --duel mine.py").out;
    assert!(out.starts_with("tick,grass,cow,tiger,rival_tiger\n"));
    let [hunting, waiting] = [3, 4].map(|column| rows(&out)[1][column].parse::<u32>().unwrap());
    assert!(hunting > 2 * waiting, "{out}");
}

#[cfg(unix)]
mod on_unix {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    fn with_a_script(body: &str) -> Shell {
        let shell = shell();
        shell.write("mine.sh", format!("#!/bin/sh\necho '{{\"animal\": \"tiger\"}}'\n{body}\n"));
        std::fs::set_permissions(shell.path("mine.sh"), PermissionsExt::from_mode(0o755)).unwrap();
        shell
    }

    #[test]
    fn any_language_will_do() {
        let shell = with_a_script(
            r#"while read -r line; do case $line in *'"type":"view"'*) echo '{"do": "wait"}';; esac; done"#,
        );
        shell.write("mine.py", deciding("return me.wait()"));
        assert_eq!(end_of(&shell, "--mind tiger=mine.sh"), end_of(&shell, "--mind tiger=mine.py"));
    }

    #[test]
    fn a_program_that_breaks_the_protocol_forfeits() {
        for (body, message) in [
            ("echo hello; cat >/dev/null", "it answered `hello`, which is no JSON object"),
            (
                r#"echo '{"do": "fly", "line": 7}'; cat >/dev/null"#,
                "mine.sh, line 7: illegal move: unknown variant `fly`",
            ),
            ("yes | tr -d '\\n'", "a line of over 1 MiB"),
            ("exit 3", "it ended without an answer (exit status: 3)"),
        ] {
            let err = with_a_script(body).typing(&format!("{MATCH} --mind tiger=mine.sh"), "").err;
            assert!(err.contains(message), "{body}\n{err}");
        }
    }

    /// The mind and a child of its own each hold a pipe open, which ends only when both have.
    #[test]
    fn no_process_is_left_behind_even_if_the_game_is_killed() {
        for (while_loading, last_words, is_killed) in [
            ("", "return me.wait()", false),
            ("", "1 / 0", false),
            ("", "time.sleep(600)", true),
            // These two write to a game that has gone.
            ("time.sleep(0.1)", "return me.wait()", true),
            ("time.sleep(0.1); print('late')", "return me.wait()", true),
        ] {
            let shell = shell();
            assert!(Command::new("mkfifo").arg(shell.path("held")).status().unwrap().success());
            let start = format!(
                "pipe = open({:?}, 'w')\nsubprocess.Popen(['sleep', '600'], stdout=pipe)\nprint('x', file=pipe, flush=True)\n",
                shell.path("held")
            );
            shell.write("mine.py", deciding(last_words) + &start + while_loading);
            let mut game = shell.command(&format!("{MATCH} --mind tiger=mine.py")).spawn().unwrap();
            let mut pipe = std::fs::File::open(shell.path("held")).unwrap();
            std::io::Read::read_exact(&mut pipe, &mut [0; 2]).unwrap();
            if is_killed {
                game.kill().unwrap();
            }
            let (ended, has_ended) = std::sync::mpsc::channel();
            std::thread::spawn(move || ended.send(std::io::read_to_string(pipe).unwrap()));
            assert_eq!(
                has_ended.recv_timeout(std::time::Duration::from_secs(60)),
                Ok(String::new()),
                "{while_loading} {last_words}"
            );
            game.wait().unwrap();
        }
    }
}
