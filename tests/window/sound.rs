//! The game against a real PulseAudio server, whose one sink plays to nowhere.

use std::io::Read;
use std::process::{Child, Command, Stdio};

use crate::desktop::Desktop;

/// It is stopped when it is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// The loudest of the next 4,000 samples.
fn peak(recorder: &mut Running) -> u16 {
    let mut bytes = [0; 8000];
    recorder.0.stdout.as_mut().unwrap().read_exact(&mut bytes).unwrap();
    bytes.as_chunks().0.iter().map(|&sample| i16::from_le_bytes(sample).unsigned_abs()).max().unwrap()
}

#[test]
#[ignore = "needs Xvfb"]
fn it_is_heard_through_pulseaudio_until_it_is_muted() {
    let mut desktop = Desktop::new();
    let home = desktop.file("");
    let start = |program: &str, arguments: &str| {
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).env("HOME", &home).env("XDG_RUNTIME_DIR", &home);
        Running(
            command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("PulseAudio is installed"),
        )
    };
    let _server =
        start("pulseaudio", "-n --exit-idle-time=-1 -L module-null-sink -L module-native-protocol-unix");
    desktop.wait("the server", |desktop| desktop.file("pulse/native").exists().then_some(()));
    let mut recorder = start("parec", "--device=null.monitor --format=s16le --rate=16000 --latency-msec=50");
    assert_eq!(peak(&mut recorder), 0);

    desktop.open("play wilds --seed 1").wait("a sound", |_| (peak(&mut recorder) > 300).then_some(()));
    desktop.xdotool("key m").wait("silence", |_| (peak(&mut recorder) < 3).then_some(()));
}
