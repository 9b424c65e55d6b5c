//! Writes a show's files on a thread of its own, so that a slow disk stalls nothing.

use std::collections::{BTreeMap, HashSet};
use std::io;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::mpsc::SyncSender;
use std::sync::{Arc, Mutex, mpsc};
use std::thread::JoinHandle;

use ecosphere_base::files;

/// Batches. Any more are dropped, since newer contents will follow.
const MOST_WAITING: usize = 4;

pub type Batch = Vec<(PathBuf, Vec<u8>)>;

pub(crate) struct FileWriter {
    queue: Option<(SyncSender<Batch>, JoinHandle<()>)>,
    /// What is wrong with each file whose last write failed.
    failures: Arc<Mutex<BTreeMap<PathBuf, String>>>,
}

impl FileWriter {
    pub fn new() -> Self {
        let (sender, batches) = mpsc::sync_channel::<Batch>(MOST_WAITING);
        let failures: Arc<Mutex<BTreeMap<_, _>>> = Arc::default();
        let noted = failures.clone();
        let thread = std::thread::spawn(move || {
            let mut reported = HashSet::new();
            for (path, bytes) in batches.into_iter().flatten() {
                let result =
                    write(&path, &bytes).map_err(|error| format!("Cannot write {}: {error}", path.display()));
                if let Err(complaint) = &result
                    && reported.insert(path.clone())
                {
                    writeln!(io::stderr(), "{complaint}").ok();
                }
                let mut noted = noted.lock().expect("no thread has panicked");
                match result {
                    Ok(()) => noted.remove(&path),
                    Err(complaint) => noted.insert(path, complaint),
                };
            }
        });
        Self { queue: Some((sender, thread)), failures }
    }

    /// Writes the files unless too many are waiting.
    pub fn offer(&self, batch: Batch) {
        if let Some((sender, _)) = &self.queue {
            sender.try_send(batch).ok();
        }
    }

    /// Writes the files, waiting for room if it must.
    pub fn insist(&self, batch: Batch) {
        if let Some((sender, _)) = &self.queue {
            sender.send(batch).ok();
        }
    }

    pub fn failures(&self) -> Vec<String> {
        self.failures.lock().expect("no thread has panicked").values().cloned().collect()
    }
}

impl Drop for FileWriter {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.queue.take() {
            drop(sender);
            thread.join().ok();
        }
    }
}

fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    files::write_atomically(path, bytes)
}
