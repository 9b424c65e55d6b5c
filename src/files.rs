//! Reading what users wrote, and writing so that a crash never leaves half a file.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// Bytes. Room for the largest map saved as UTF-16.
const TEXT_LIMIT: u64 = 64 << 20;

/// Reads a whole file, unless it is longer than `limit` bytes.
pub(crate) fn read_bytes(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let too_long = || io::Error::other(format!("it is larger than the limit of {} MiB", limit >> 20));
    if file.metadata()?.len() > limit {
        return Err(too_long());
    }
    // A pipe has no length to check beforehand.
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit { Err(too_long()) } else { Ok(bytes) }
}

/// Reads UTF-8 text, or whatever encoding its byte order mark names.
pub(crate) fn read_text(path: &Path) -> io::Result<String> {
    Ok(encoding_rs::UTF_8.decode(&read_bytes(path, TEXT_LIMIT)?).0.into_owned())
}

/// Replaces the file in one step: a reader sees the old contents or the new, never a mixture.
pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = beside(path)?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// Renames a file that cannot be used, so that it is not written over. Returns where it now is.
pub(crate) fn set_aside(path: &Path) -> PathBuf {
    let mut names = (1..).map(|number| path.with_added_extension(format!("bad{number}")));
    let kept = names.find(|name| !name.exists()).filter(|name| std::fs::rename(path, name).is_ok());
    kept.unwrap_or(path.into())
}

/// A temporary file in the folder of `path`, with the permissions of any new file. Its name says what
/// it is, since a killed process leaves it behind.
pub(crate) fn beside(path: &Path) -> io::Result<tempfile::NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let prefix = format!("{}.", path.file_name().unwrap_or_default().display());
    tempfile::Builder::new().prefix(&prefix).suffix(".partial").make_in(folder, |name| File::create_new(name))
}

/// The rows as a CSV table, quoted where they need it.
pub(crate) fn to_csv<Row: IntoIterator<Item = String>>(rows: impl Iterator<Item = Row>) -> String {
    let mut table = csv::Writer::from_writer(Vec::new());
    rows.for_each(|row| table.write_record(row).expect("the rows are of one length"));
    String::from_utf8(table.into_inner().expect("memory can be written to")).expect("it was all text")
}
