//! Reading the maps that a command names.

use std::path::{Path, PathBuf};

use ecosphere_base::files;
use ecosphere_search::grid::{Legend, Maze, MazeError};

use super::failure::Failure;

pub(super) fn read_text(path: &Path) -> Result<String, Failure> {
    files::read_text(path).map_err(|error| cannot_read(path, error))
}

fn cannot_read(path: &Path, error: std::io::Error) -> Failure {
    Failure::BadInput(format!("cannot read {}: {error}", path.display()))
}

pub(super) fn read_maze(path: &Path, legend: &Legend) -> Result<Maze, Failure> {
    Maze::parse(&read_text(path)?, legend).map_err(|error| {
        let remedy = match &error {
            MazeError::Bad(_) => String::new(),
            MazeError::NeedsLegend(unexplained) => {
                let symbols = unexplained.symbols.iter().map(|symbol| symbol.replace(' ', "space"));
                let example =
                    symbols.zip(["wall", "1", "2.5"]).map(|(symbol, it)| format!(" --legend {symbol}={it}"));
                let numbers = ". With --legend numbers=cost, any other number is its own cost";
                let numbers = if unexplained.has_numbers() { numbers } else { "" };
                format!("; say which, as in{}{numbers}", example.collect::<String>())
            }
        };
        Failure::BadInput(format!("{}, {error}{remedy}", path.display()))
    })
}

/// Each of `paths`, but for a folder the files in it and in its folders, in order. Hidden ones are left out,
/// and so is the one that standard output goes to.
pub(super) fn files_among(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
    let mut files = Vec::new();
    for path in paths {
        let before = files.len();
        if path.is_dir() {
            add_files_in(path, &mut files)?
        } else {
            files.push(path.clone())
        }
        if files.len() == before {
            return Err(Failure::BadInput(format!("{} has no files in it", path.display())));
        }
    }
    Ok(files)
}

fn add_files_in(folder: &Path, files: &mut Vec<PathBuf>) -> Result<(), Failure> {
    let entries = folder.read_dir().and_then(Iterator::collect);
    let mut entries: Vec<std::fs::DirEntry> = entries.map_err(|error| cannot_read(folder, error))?;
    entries.retain(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    entries.sort_by_key(|entry| entry.file_name());
    let output = same_file::Handle::stdout().ok();
    for entry in entries {
        let path = entry.path();
        // A link to a folder is not followed, since it could lead round in a circle.
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            add_files_in(&path, files)?;
        } else if path.is_file() && (output.is_none() || same_file::Handle::from_path(&path).ok() != output) {
            files.push(path);
        }
    }
    Ok(())
}

pub(super) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
