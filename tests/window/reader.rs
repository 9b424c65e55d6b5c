//! A screen reader, on a message bus of its own.

use std::process::Command;

use super::Desktop;

#[test]
#[ignore = "needs Xvfb, D-Bus and pyatspi"]
fn a_screen_reader_finds_the_labs_controls_presses_one_and_hears_the_step() {
    let desktop = Desktop::new();
    let game = desktop.ecosphere("lab");
    let mut reader = Command::new("dbus-run-session");
    reader.envs(game.get_envs().filter_map(|(name, value)| Some((name, value?))));
    // It would keep the switch for screen readers in the user's own settings.
    reader.env("GSETTINGS_BACKEND", "memory");
    // Debian's pyatspi is for Debian's Python.
    reader.args(["/usr/bin/python3", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/window/reader.py")]);
    assert!(reader.arg(game.get_program()).args(game.get_args()).status().unwrap().success());
}
