//! Files on a disk.

use std::fs::{File, Metadata};
use std::io;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::{NamedTempFile, TempPath};

/// The waits between tries at a rename, in milliseconds. They come to about half a second.
const PAUSES: [u64; 6] = [5, 15, 30, 60, 130, 260];

/// Reads a whole file, unless it is longer than `limit` bytes.
#[cfg(not(target_family = "wasm"))]
pub fn read_bytes(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    use std::io::Read;

    let file = File::open(path)?;
    super::check_length(file.metadata()?.len(), limit)?;
    // A pipe has no length to check beforehand.
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes)?;
    super::check_length(bytes.len() as u64, limit).map(|()| bytes)
}

/// Replaces the file in one step: a reader sees the old contents or the new, even after a power cut.
#[cfg(not(target_family = "wasm"))]
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_without_syncing(path, |file| {
        file.write_all(bytes)?;
        file.flush()?;
        file.get_ref().sync_all()
    })
}

/// Replaces the file in one step, without waiting for the disk. For what can be made again.
pub fn write_without_syncing(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> io::Result<()> {
    let (file, temporary) = beside(path)?.into_parts();
    {
        let mut file = BufWriter::new(file);
        fill(&mut file)?;
        file.flush()?;
    }
    replace(temporary, path)
}

/// Makes the file and its folders. If another program gets there first, that one's file stays.
pub fn write_if_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    let mut file = beside(path)?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    match file.persist_noclobber(path) {
        Err(refused) if refused.error.kind() != io::ErrorKind::AlreadyExists => Err(refused.error),
        _ => Ok(()),
    }
}

/// Puts a finished file from [`beside`] in the place of `path`.
pub fn replace(mut temporary: TempPath, path: &Path) -> io::Result<()> {
    retry_while_in_use(|| std::fs::rename(&temporary, path))?;
    temporary.disable_cleanup(true);
    Ok(())
}

/// Windows refuses to rename over a file that is open, and OBS or a virus scanner opens one for a moment.
fn retry_while_in_use(mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    for pause in PAUSES {
        match attempt() {
            Err(error) if is_in_use(&error) => std::thread::sleep(Duration::from_millis(pause)),
            result => return result,
        }
    }
    attempt()
}

fn is_in_use(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    let is_open_on_windows =
        cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION));
    is_open_on_windows || error.kind() == io::ErrorKind::ResourceBusy
}

/// Renames a file that cannot be used, so that it is not written over. Returns where it now is.
pub fn set_aside(path: &Path) -> PathBuf {
    let mut names = (1..).map(|number| path.with_added_extension(format!("bad{number}")));
    match names.find(|name| !name.exists()) {
        Some(name) if retry_while_in_use(|| std::fs::rename(path, &name)).is_ok() => name,
        _ => path.into(),
    }
}

/// A temporary file in the folder of `path`, fit to take its place: it has the permissions of the file
/// there, and is refused if that is read-only or a folder. Its name says what it is, since a killed
/// process leaves it behind.
pub fn beside(path: &Path) -> io::Result<NamedTempFile> {
    let old = path.metadata().ok();
    if old.as_ref().is_some_and(Metadata::is_dir) || path.to_string_lossy().ends_with(std::path::is_separator)
    {
        return Err(io::Error::new(io::ErrorKind::IsADirectory, "it names a folder"));
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let prefix = format!("{}.", path.file_name().unwrap_or_default().display());
    let file = tempfile::Builder::new()
        .prefix(&prefix)
        .suffix(".partial")
        .make_in(folder, |name| File::create_new(name))?;
    // Some file systems have no permissions to set.
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions()).ok();
    }
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether it succeeds, and after how many tries, when the first `failures` of them fail.
    fn retried(failures: usize, kind: io::ErrorKind) -> (bool, usize) {
        let mut tries = 0;
        let result = retry_while_in_use(|| {
            tries += 1;
            if tries > failures { Ok(()) } else { Err(kind.into()) }
        });
        (result.is_ok(), tries)
    }

    #[test]
    fn only_a_file_that_is_in_use_is_tried_again_and_not_for_ever() {
        assert_eq!(retried(2, io::ErrorKind::ResourceBusy), (true, 3));
        assert_eq!(retried(100, io::ErrorKind::ResourceBusy), (false, PAUSES.len() + 1));
        assert_eq!(retried(2, io::ErrorKind::NotFound), (false, 1));
    }

    #[test]
    fn a_replaced_file_leaves_nothing_beside_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("notes.txt");
        write_atomically(&path, b"old").unwrap();
        write_atomically(&path, b"new").unwrap();
        assert_eq!(std::fs::read(&path).unwrap(), b"new");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
