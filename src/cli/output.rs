//! Files that a command writes. An existing file is replaced only once the new one is whole.

use std::fs::File;
use std::io;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use ecosphere_base::files;
use tempfile::TempPath;

use super::failure::Failure;

pub(super) struct Output {
    path: PathBuf,
    writer: BufWriter<File>,
    /// Absent for a pipe or a device, which is written directly.
    temporary: Option<TempPath>,
}

impl Output {
    pub fn create(path: &Path) -> Result<Self, Failure> {
        let open = || {
            if path.metadata().is_ok_and(|found| !found.is_file()) {
                return Ok((path.into(), File::create(path)?, None));
            }
            // Through a link, it is the file linked to that is replaced.
            let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
            let (file, temporary) = files::beside(&path)?.into_parts();
            Ok((path, file, Some(temporary)))
        };
        let (path, file, temporary) =
            open().map_err(|error| Failure::BadInput(naming(path, error).to_string()))?;
        Ok(Self { path, writer: BufWriter::new(file), temporary })
    }

    /// Opens each file that was asked for, refusing one that is named twice.
    pub fn create_all<const N: usize>(paths: [&Option<PathBuf>; N]) -> Result<[Option<Self>; N], Failure> {
        let mut outputs = [const { None::<Self> }; N];
        for (index, path) in paths.into_iter().enumerate() {
            let Some(output) = path.as_deref().map(Self::create).transpose()? else { continue };
            if output.temporary.is_some() && outputs.iter().flatten().any(|other| other.path == output.path) {
                return Err(Failure::BadInput(format!("{} is named for two outputs", output.path.display())));
            }
            outputs[index] = Some(output);
        }
        Ok(outputs)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.flush()?;
        let Some(temporary) = self.temporary else { return Ok(()) };
        let stored = self.writer.get_ref().sync_all().and_then(|()| Ok(temporary.persist(&self.path)?));
        stored.map_err(|error| naming(&self.path, error))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|error| naming(&self.path, error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| naming(&self.path, error))
    }
}

fn naming(path: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
}
