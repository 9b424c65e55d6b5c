//! On Windows a double click opens a console, which lasts as long as the program that it was opened for.

use std::process::{Command, Stdio};
use std::time::Duration;

use super::failure::Failure;

/// A game that cannot open has said so by then.
const GRACE: Duration = Duration::from_secs(3);

pub(super) fn is_unwanted() -> bool {
    cfg!(all(windows, feature = "gui")) && std::env::args_os().len() == 1
}

/// Starts the game again as a program with no console, so that this one can end.
pub(super) fn play_without() -> Result<(), Failure> {
    let mut command = Command::new(std::env::current_exe()?);
    command.arg("play").stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
    #[cfg(windows)]
    {
        const DETACHED_PROCESS: u32 = 0x8;
        std::os::windows::process::CommandExt::creation_flags(&mut command, DETACHED_PROCESS);
    }
    let mut game = command.spawn()?;
    std::thread::sleep(GRACE);
    if game.try_wait()?.is_none_or(|status| status.success()) {
        return Ok(());
    }
    let message = String::from_utf8_lossy(&game.wait_with_output()?.stderr).into_owned();
    Err(Failure::Other(message.trim().trim_start_matches("error: ").into()))
}
