//! The real program on an X server of its own, worked with `xdotool` and read through its outline.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::{Duration, Instant};

/// Software rendering takes every core, so windows take turns.
static TURN: Mutex<()> = Mutex::new(());

pub struct Desktop {
    server: Child,
    display: String,
    game: Option<Child>,
    manager: Option<Child>,
    home: tempfile::TempDir,
    _turn: MutexGuard<'static, ()>,
}

/// A line of the outline.
pub struct Control {
    /// Left, top, right and bottom, in pixels.
    pub edges: [i32; 4],
    pub label: String,
    pub value: String,
}

impl Control {
    pub fn middle(&self) -> [i32; 2] {
        [0, 1].map(|axis| (self.edges[axis] + self.edges[axis + 2]) / 2)
    }
}

impl Desktop {
    pub fn new() -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1280x720x24"]);
        let mut server =
            server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self {
            server,
            display: format!(":{number}"),
            game: None,
            manager: None,
            home: tempfile::tempdir().unwrap(),
            _turn: turn,
        }
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    /// `arguments` are between spaces.
    pub fn ecosphere(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ecosphere"));
        command
            .args(arguments.split_whitespace())
            .current_dir(self.home.path())
            .env("DISPLAY", &self.display);
        command.env("ECOSPHERE_HOME", self.home.path()).env("XDG_RUNTIME_DIR", self.home.path());
        command.env("ECOSPHERE_OUTLINE", self.file("outline")).env_remove("PULSE_SERVER");
        command
    }

    pub fn open(&mut self, arguments: &str) -> &mut Self {
        std::fs::remove_file(self.file("outline")).ok();
        self.game = Some(self.ecosphere(arguments).stdin(Stdio::piped()).spawn().unwrap());
        self.find("world");
        self.on_window("windowfocus %1");
        self
    }

    pub fn quit(&mut self) {
        self.xdotool("key ctrl+q");
        let mut game = self.game.take().unwrap();
        assert!(self.wait("the window to close", |_| game.try_wait().unwrap()).success());
    }

    /// Returns the exit status.
    pub fn signal(&mut self, name: &str) -> Option<i32> {
        let mut game = self.game.take().unwrap();
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill -{name} {}", game.id())])
                .status()
                .unwrap()
                .success()
        );
        self.wait("the window to close", |_| game.try_wait().unwrap()).code()
    }

    pub fn start_window_manager(&mut self) -> &mut Self {
        let mut openbox = Command::new("openbox");
        openbox.arg("--startup").arg(format!("touch {}", self.file("managed").display()));
        self.manager = Some(
            openbox
                .env("DISPLAY", &self.display)
                .stderr(Stdio::null())
                .spawn()
                .expect("Openbox is installed"),
        );
        self.wait("the window manager", |desktop| desktop.file("managed").exists().then_some(()));
        self
    }

    pub fn kill(&mut self) {
        let mut game = self.game.take().unwrap();
        game.kill().unwrap();
        game.wait().unwrap();
    }

    /// Writes a line to the game's standard input.
    pub fn tell(&mut self, line: &str) -> &Self {
        writeln!(self.game.as_mut().unwrap().stdin.as_mut().unwrap(), "{line}").unwrap();
        self
    }

    /// Runs an `xdotool` command, and waits until the window has had frames enough to act on it.
    pub fn xdotool(&self, arguments: &str) -> &Self {
        assert!(
            Command::new("xdotool")
                .args(arguments.split_whitespace())
                .env("DISPLAY", &self.display)
                .status()
                .unwrap()
                .success()
        );
        let stamp = |desktop: &Self| desktop.file("outline").metadata().and_then(|file| file.modified()).ok();
        for _ in 0..3 {
            let before = stamp(self);
            let deadline = Instant::now() + Duration::from_secs(2);
            while stamp(self) == before && Instant::now() < deadline {
                sleep(Duration::from_millis(5));
            }
        }
        self
    }

    pub fn on_window(&self, arguments: &str) -> &Self {
        self.xdotool(&format!("search --sync --name ^Ecosphere$ {arguments}"))
    }

    pub fn point(&self, [x, y]: [i32; 2]) -> &Self {
        self.xdotool(&format!("mousemove {x} {y}"))
    }

    pub fn click(&self, label: &str) -> &Self {
        self.point(self.find(label).middle()).xdotool("click 1")
    }

    pub fn drag(&self, from: [i32; 2], to: [i32; 2]) -> &Self {
        self.point(from).xdotool("mousedown 1").point(to).xdotool("mouseup 1")
    }

    pub fn controls(&self) -> Vec<Control> {
        let control = |line: &str| {
            let fields: Vec<&str> = line.split('\t').collect();
            Control {
                edges: [0, 1, 2, 3].map(|at| fields[at].parse().unwrap_or(0)),
                label: fields[4].into(),
                value: fields[5].into(),
            }
        };
        std::fs::read_to_string(self.file("outline")).unwrap_or_default().lines().map(control).collect()
    }

    /// Waits for a control with exactly this label.
    pub fn find(&self, label: &str) -> Control {
        self.wait(label, |desktop| desktop.controls().into_iter().find(|control| control.label == label))
    }

    /// Waits for a text that holds these words, and returns what follows them.
    pub fn read(&self, words: &str) -> String {
        self.wait(words, |desktop| {
            desktop.controls().iter().find_map(|control| Some(control.value.split_once(words)?.1.to_owned()))
        })
    }

    pub fn tick(&self) -> u64 {
        self.find("timeline").value.replace("tick ", "").replace(',', "").parse().unwrap()
    }

    pub fn wait<T>(&self, what: &str, mut attempt: impl FnMut(&Self) -> Option<T>) -> T {
        let deadline = Instant::now() + Duration::from_secs(45);
        loop {
            if let Some(result) = attempt(self) {
                return result;
            }
            assert!(Instant::now() < deadline, "waited in vain for {what}");
            sleep(Duration::from_millis(30));
        }
    }

    /// The red, green and blue of a pixel of the screen.
    pub fn colour_at(&self, [x, y]: [i32; 2]) -> Vec<u8> {
        let crop = format!("1x1+{x}+{y}");
        let mut import = Command::new("import");
        import
            .args(["-window", "root", "-crop", &crop, "-depth", "8", "rgb:-"])
            .env("DISPLAY", &self.display);
        import.output().expect("ImageMagick is installed").stdout
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        let stop = |process: &mut Child| {
            process.kill().ok();
            process.wait().ok();
        };
        if let Some(game) = &mut self.game {
            stop(game);
        }
        if let Some(manager) = &mut self.manager {
            stop(manager);
        }
        stop(&mut self.server);
    }
}
