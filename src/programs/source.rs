//! A program's file.

use std::hash::{Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};

use ecosphere_base::files;

use super::{ProgramMind, ProgramSearch, python};

/// Bytes, of a Python file and of any other program.
const LONGEST_PYTHON: usize = 1 << 20;
const LARGEST_PROGRAM: u64 = 256 << 20;

#[derive(Clone, PartialEq)]
pub(crate) struct Source {
    /// Absolute, since a program runs in an empty folder. A file out of a zip file is not really there.
    pub(super) path: PathBuf,
    pub(super) code: Code,
}

#[derive(Clone, PartialEq, Hash)]
pub(super) enum Code {
    /// It has only a function, and our runner speaks for it.
    Python(String),
    /// It speaks for itself.
    Executable { checksum: u32 },
}

impl Source {
    /// The error does not name the file.
    pub fn read(path: &Path) -> Result<Self, String> {
        let bytes = files::read_bytes(path, LARGEST_PROGRAM).map_err(|error| error.to_string())?;
        let text = files::decode_text(&bytes);
        let speaks_for_itself =
            text.as_ref().map_or(true, |text| text.starts_with("#!") && !has_our_function(text));
        if speaks_for_itself && is_executable(path).map_err(|error| error.to_string())? {
            return Ok(Self::at(path, Code::Executable { checksum: crc32fast::hash(&bytes) }));
        }
        let text = text.map_err(|not_text| not_text.to_string())?;
        if speaks_for_itself && !text.lines().next().is_some_and(|first| first.contains("python")) {
            return Err("it begins with `#!`, but is not executable; `chmod +x` makes it so".into());
        }
        Self::python(path, text)
    }

    pub fn python(path: &Path, text: String) -> Result<Self, String> {
        if text.len() > LONGEST_PYTHON {
            return Err(format!("it is larger than the limit of {} MiB", LONGEST_PYTHON >> 20));
        }
        Ok(Self::at(path, Code::Python(text)))
    }

    /// Without its folder.
    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into()
    }

    /// Whether its thinking is counted for it.
    pub fn is_python(&self) -> bool {
        matches!(self.code, Code::Python(_))
    }

    /// Of all that decides what a file does, which its name does not.
    pub fn fingerprint(source: &Result<Self, String>) -> u64 {
        let mut hasher = std::hash::DefaultHasher::new();
        (source.as_ref().map(|source| &source.code), python::MODULES).hash(&mut hasher);
        hasher.finish()
    }

    fn at(path: &Path, code: Code) -> Self {
        Self { path: std::path::absolute(path).unwrap_or_else(|_| path.into()), code }
    }
}

/// Whether the text defines a Python function of this name.
pub(crate) fn defines(text: &str, function: &str) -> bool {
    let mut definitions = text.lines().filter_map(|line| line.strip_prefix("def ")?.split_once('('));
    definitions.any(|(name, _)| name.trim() == function)
}

fn has_our_function(text: &str) -> bool {
    defines(text, ProgramMind::FUNCTION) || defines(text, ProgramSearch::FUNCTION)
}

#[cfg(unix)]
fn is_executable(path: &Path) -> io::Result<bool> {
    use std::os::unix::fs::PermissionsExt;

    Ok(path.metadata()?.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_executable(path: &Path) -> io::Result<bool> {
    Ok(path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("exe")))
}
