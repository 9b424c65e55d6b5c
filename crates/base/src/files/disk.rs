//! Files on a disk.

use std::fs::{File, Metadata};
use std::io;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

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
    write_in_haste(path, |file| {
        file.write_all(bytes)?;
        file.flush()?;
        file.get_ref().sync_all()
    })
}

/// Replaces the file in one step, without waiting for the disk. For what can be made again.
pub fn write_in_haste(
    path: &Path,
    fill: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> io::Result<()> {
    let (file, temporary) = beside(path)?.into_parts();
    {
        let mut file = BufWriter::new(file);
        fill(&mut file)?;
        file.flush()?;
    }
    Ok(temporary.persist(path)?)
}

/// Renames a file that cannot be used, so that it is not written over. Returns where it now is.
pub fn set_aside(path: &Path) -> PathBuf {
    let mut names = (1..).map(|number| path.with_added_extension(format!("bad{number}")));
    let kept = names.find(|name| !name.exists()).filter(|name| std::fs::rename(path, name).is_ok());
    kept.unwrap_or(path.into())
}

/// A temporary file in the folder of `path`, fit to take its place: it has the permissions of the file
/// there, and is refused if that is read-only or a folder. Its name says what it is, since a killed
/// process leaves it behind.
pub fn beside(path: &Path) -> io::Result<tempfile::NamedTempFile> {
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
