//! A program that is running. Whatever it does, the game waits only so long and keeps only so much.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use ecosphere_experiment::league::Blunder;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tempfile::TempDir;

use super::source::Code;
use super::{Forfeit, Source, Trouble, python};

/// For its first line. A large library can take long to load.
const TIME_TO_START: Duration = Duration::from_secs(30);
/// Bytes, of one line of its answers, and of what it has printed that nobody has taken yet.
const LONGEST_LINE: u64 = 1 << 20;
const MOST_PRINTED: usize = 4 << 20;
/// For a process to say where it is, or for its last words to come through.
const MOMENT: Duration = Duration::from_millis(200);

pub(super) struct Process {
    name: String,
    is_python: bool,
    /// Gone once it has been stopped.
    child: Option<Child>,
    questions: Sender<String>,
    /// Each a line, or how it flooded. It is closed when the program's output is.
    answers: Receiver<Result<Vec<u8>, &'static str>>,
    printed: Arc<Mutex<Vec<u8>>>,
    /// Nothing is sent: it is closed when the program has printed its last.
    printing: Receiver<()>,
    /// It runs in an empty folder, so that no match leaves anything for the next.
    _folder: TempDir,
}

/// A program's first line.
#[derive(Deserialize)]
pub(super) struct Greeting {
    pub animal: Option<String>,
}

/// Any line of a program may say which line of its file it comes from.
pub(super) struct Answer<T> {
    pub content: T,
    pub line: Option<u32>,
}

impl Process {
    /// For a Python file, `function` is the one to call.
    pub fn start(source: &Source, function: &str) -> Result<(Self, Greeting), Trouble> {
        let mut process = Self::spawn(source)?;
        if let Code::Python(text) = &source.code {
            process.send(python::job(&source.path, &process.name, text, function));
        }
        match process.receive(TIME_TO_START) {
            Ok(Answer { content, .. }) => Ok((process, content)),
            Err(forfeit) => Err(Trouble::Forfeit(forfeit, process.take_printed())),
        }
    }

    fn spawn(source: &Source) -> Result<Self, Trouble> {
        let name = source.name();
        let is_python = source.is_python();
        let cannot_start = |error| Trouble::Machine(format!("cannot start {name}: {error}"));
        let folder = tempfile::tempdir().map_err(cannot_start)?;
        let mut command =
            if is_python { python::command().map_err(Trouble::Machine)? } else { Command::new(&source.path) };
        command.current_dir(&folder).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // A group of its own, so that what it starts can be ended with it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn().map_err(|error| {
            let blunder = Blunder { line: None, cause: format!("it cannot be run ({error})") };
            let forfeit = Forfeit { file: name.clone(), blunder, has_hung: false };
            if is_python { cannot_start(error) } else { Trouble::Forfeit(forfeit, String::new()) }
        })?;

        let (questions, to_write) = mpsc::channel();
        let (read, answers) = mpsc::sync_channel(16);
        let (is_printing, printing) = mpsc::channel();
        let printed = Arc::new(Mutex::new(Vec::new()));
        let input = child.stdin.take().expect("it is piped");
        let output = child.stdout.take().expect("it is piped");
        let errors = child.stderr.take().expect("it is piped");
        let (kept, flooded) = (printed.clone(), read.clone());
        thread::spawn(move || write_questions(&to_write, input));
        thread::spawn(move || read_answers(output, &read));
        thread::spawn(move || keep_printed(errors, &kept, &flooded, is_printing));
        Ok(Self {
            name,
            is_python,
            child: Some(child),
            questions,
            answers,
            printed,
            printing,
            _folder: folder,
        })
    }

    /// It never waits. A program that does not read shows that by not answering.
    pub fn send(&self, lines: String) {
        self.questions.send(lines + "\n").ok();
    }

    /// The next line, as a `T`. After a forfeit the program has been stopped.
    pub fn receive<T: DeserializeOwned>(&mut self, patience: Duration) -> Result<Answer<T>, Forfeit> {
        let bytes = match self.answers.recv_timeout(patience) {
            Ok(Ok(bytes)) if bytes.is_empty() => return Err(self.ended()),
            Ok(Ok(bytes)) => bytes,
            Ok(Err(flood)) => return Err(self.forfeit(None, flood)),
            Err(RecvTimeoutError::Timeout) => return Err(self.hung()),
            Err(RecvTimeoutError::Disconnected) => return Err(self.ended()),
        };
        let Ok(Value::Object(mut fields)) = serde_json::from_slice(&bytes) else {
            let text = String::from_utf8_lossy(&bytes[..bytes.len().min(200)]);
            return Err(self.forfeit(None, format!("it answered `{}`, which is no JSON object", text.trim())));
        };
        let line = fields.remove("line").and_then(|line| line.as_u64()?.try_into().ok());
        if let Some(Value::String(cause)) = fields.remove("error") {
            return Err(self.forfeit(line, cause));
        }
        let content = serde_json::from_value(fields.into());
        let content = content.map_err(|error| self.forfeit(line, format!("illegal move: {error}")))?;
        Ok(Answer { content, line })
    }

    /// As [`Self::receive`], and takes the time that it waited off `allowance`.
    pub fn receive_within<T: DeserializeOwned>(
        &mut self,
        allowance: &mut Duration,
    ) -> Result<Answer<T>, Forfeit> {
        let began = Instant::now();
        let answer = self.receive(*allowance);
        *allowance = allowance.saturating_sub(began.elapsed());
        answer
    }

    /// Since the last call. A character that has only half come is left for the next.
    pub fn take_printed(&self) -> String {
        let mut printed = self.printed.lock().expect("no thread panics with it");
        let cut_off = str::from_utf8(&printed).err().filter(|error| error.error_len().is_none());
        let whole = cut_off.map_or(printed.len(), |error| error.valid_up_to());
        String::from_utf8_lossy(printed.drain(..whole).as_slice()).into()
    }

    /// Stops the program, and blames it.
    pub fn forfeit(&mut self, line: Option<u32>, cause: impl Into<String>) -> Forfeit {
        self.stop();
        Forfeit { file: self.name.clone(), blunder: Blunder { line, cause: cause.into() }, has_hung: false }
    }

    /// Ends it and all that it began, and waits for what it printed. Returns how it ended, the first time.
    pub fn stop(&mut self) -> Option<std::process::ExitStatus> {
        let mut child = self.child.take()?;
        #[cfg(unix)]
        rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&child),
            rustix::process::Signal::KILL,
        )
        .ok();
        child.kill().ok();
        let status = child.wait().ok();
        self.printing.recv_timeout(MOMENT).ok();
        status
    }

    fn ended(&mut self) -> Forfeit {
        // Its output may close a moment before it ends.
        self.printing.recv_timeout(MOMENT).ok();
        let status = self.stop().map(|status| format!(" ({status})")).unwrap_or_default();
        self.forfeit(self.line_in_the_dump(), format!("it ended without an answer{status}"))
    }

    fn hung(&mut self) -> Forfeit {
        #[cfg(unix)]
        if let Some(child) = self.child.as_ref().filter(|_| self.is_python) {
            rustix::process::kill_process(
                rustix::process::Pid::from_child(child),
                rustix::process::Signal::USR1,
            )
            .ok();
            thread::sleep(MOMENT);
        }
        self.stop();
        let forfeit = self.forfeit(self.line_in_the_dump(), "it hung, or took too long over its answers");
        Forfeit { has_hung: true, ..forfeit }
    }

    /// Takes Python's dump of its stack out of what was printed, and returns the line that the user's file was at.
    fn line_in_the_dump(&self) -> Option<u32> {
        let mut printed = self.printed.lock().expect("no thread panics with it");
        let text = String::from_utf8_lossy(&printed).into_owned();
        let (before, line) = python::split_off_dump(&text).filter(|_| self.is_python)?;
        *printed = before.into();
        line
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}

fn write_questions(questions: &Receiver<String>, mut input: ChildStdin) {
    questions.iter().try_for_each(|lines| input.write_all(lines.as_bytes())).ok();
}

/// An empty line is sent last, for the end of the output.
fn read_answers(output: ChildStdout, answers: &SyncSender<Result<Vec<u8>, &'static str>>) {
    let mut output = BufReader::new(output);
    loop {
        let mut line = Vec::new();
        let length = output.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).unwrap_or(0);
        let answer = if length as u64 == LONGEST_LINE {
            Err("it answered with a line of over 1 MiB")
        } else {
            Ok(line)
        };
        if answers.send(answer).is_err() || length == 0 {
            return;
        }
    }
}

fn keep_printed(
    mut errors: ChildStderr,
    printed: &Mutex<Vec<u8>>,
    answers: &SyncSender<Result<Vec<u8>, &'static str>>,
    _is_printing: Sender<()>,
) {
    let mut chunk = [0; 1 << 14];
    while let Ok(length @ 1..) = errors.read(&mut chunk) {
        let mut kept = printed.lock().expect("no thread panics with it");
        kept.extend_from_slice(&chunk[..length]);
        if kept.len() > MOST_PRINTED {
            drop(kept);
            answers.send(Err("it printed more than 4 MiB in one tick")).ok();
            return;
        }
    }
}
