//! What a class handed in, by student: files, folders, and the zip files and tables that a course's system exports.

mod archive;
mod code;
mod folders;
mod headings;
mod owners;
mod page;
mod table;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use ecosphere_base::files;
use itertools::Itertools;

use self::archive::Unpacked;
pub(super) use self::code::{HandedIn, programs};
use self::folders::Folders;
use self::owners::{Owner, SystemNames};
use super::failure::Failure;
use super::{interrupt, maps};

/// Bytes, of a file on a disk.
const LARGEST_FILE: u64 = 256 << 20;
/// Bytes, of a file that is text. Room for a table of thousands of answers.
const LONGEST_TEXT: usize = 8 << 20;

/// What a command is looking for.
pub(super) struct Wanted<'a> {
    /// The names of an answer's parts, which a table may have as headings.
    pub keys: Vec<&'a str>,
    /// The heading that the user gave for a table's answers.
    pub column: Option<&'a str>,
    pub is_an_answer: &'a dyn Fn(&str) -> bool,
    /// Whether students hand in programs, which come with notes, reports and other programs.
    pub is_code: bool,
    /// Finds a name that a student wrote in the text.
    pub signature: &'a dyn Fn(&str) -> Option<String>,
    /// A file or a folder of the teacher's own, which may lie among the answers.
    pub except: Option<&'a Path>,
}

pub(super) struct Submission {
    pub student: String,
    /// At least one.
    pub pieces: Vec<Piece>,
}

/// A file, or a row of a table.
pub(super) struct Piece {
    /// Such as `class/ada.txt`, `class.zip/ada.txt` or `responses.csv:3`.
    pub place: String,
    /// Or why it has none.
    pub text: Result<String, String>,
}

/// A file on a disk or in a zip file.
struct FoundFile {
    path: PathBuf,
    /// The folder or zip file that it was found under, or else itself.
    root: PathBuf,
    text: Result<String, String>,
}

/// In the order of each student's first piece. A file that cannot be read is a piece like any other.
pub(super) fn read(paths: &[PathBuf], wanted: &Wanted) -> Result<Vec<Submission>, Failure> {
    let mut found = Vec::new();
    let mut unpacked = Unpacked::default();
    for path in paths {
        if !path.exists() {
            return Err(Failure::BadInput(format!("there is no file or folder called {}", path.display())));
        }
        found.extend(files_under(path, wanted, &mut unpacked)?);
    }
    let folders = Folders::of(&found, wanted);
    let system_names = SystemNames::of(&found);
    let mut pieces = Vec::new();
    for file in &found {
        interrupt::check()?;
        pieces.extend(pieces_in(file, system_names.owner_of(file), &folders, wanted)?);
    }
    Ok(by_student(pieces))
}

fn files_under(root: &Path, wanted: &Wanted, unpacked: &mut Unpacked) -> Result<Vec<FoundFile>, Failure> {
    // A folder that the answers themselves are in is not the teacher's alone.
    let holds_the_root =
        |own: &PathBuf| own.is_dir() && root.canonicalize().is_ok_and(|root| root.starts_with(own));
    let teachers = wanted.except.and_then(|own| own.canonicalize().ok()).filter(|own| !holds_the_root(own));
    let is_the_teachers = |path: &Path| {
        teachers.as_ref().is_some_and(|own| path.canonicalize().is_ok_and(|path| path.starts_with(own)))
    };
    let mut found = Vec::new();
    for path in maps::files_among(&[root.into()])? {
        interrupt::check()?;
        if is_the_teachers(&path) || path != root && is_litter(path.strip_prefix(root).unwrap_or(&path)) {
            continue;
        }
        let contents = match files::read_bytes(&path, LARGEST_FILE) {
            Ok(bytes) if maps::has_extension(&path, "zip") => archive::unpack(&path, &bytes, unpacked),
            Ok(bytes) => Ok(vec![(path.clone(), text_of(&bytes))]),
            Err(error) => Err(error.to_string()),
        };
        let contents = match contents {
            Ok(contents) => contents,
            // It holds a whole class, and not one student's answer.
            Err(cause) if maps::has_extension(&path, "zip") && path == root => {
                return Err(Failure::BadInput(format!("cannot read {}: {cause}", path.display())));
            }
            Err(cause) => vec![(path, Err(cause))],
        };
        found.extend(contents.into_iter().map(|(path, text)| FoundFile { path, root: root.into(), text }));
    }
    Ok(found)
}

/// Whether an operating system or a tool left it, and no student.
fn is_litter(path: &Path) -> bool {
    path.iter().map(|name| name.to_string_lossy().to_lowercase()).any(|name| {
        let is_hidden = name.starts_with('.') && name != "." && name != "..";
        is_hidden
            || name.starts_with("~$")
            || ["__macosx", "__pycache__", "thumbs.db", "desktop.ini"].contains(&&*name)
    })
}

/// `bytes` may be only the start of a file that is too long.
fn text_of(bytes: &[u8]) -> Result<String, String> {
    let start = &bytes[..bytes.len().min(LONGEST_TEXT)];
    let text = files::decode_text(start).map_err(|not_text| not_text.to_string())?;
    if bytes.len() > LONGEST_TEXT {
        return Err(format!("it is larger than the limit of {} MiB", LONGEST_TEXT >> 20));
    }
    Ok(text)
}

fn pieces_in(
    file: &FoundFile,
    by_system: Option<Owner>,
    folders: &Folders,
    wanted: &Wanted,
) -> Result<Vec<(Owner, Piece)>, Failure> {
    let rows = match (&by_system, &file.text) {
        (None, Ok(text)) => table::read(&file.path, text, wanted),
        _ => Ok(None),
    };
    let text = match rows {
        Ok(Some(rows)) => return Ok(rows),
        Ok(None) => file.text.clone().and_then(|text| page::as_plain_text(&file.path, text)),
        Err(cause) if file.path == file.root => {
            return Err(Failure::BadInput(format!("{}: {cause}", file.path.display())));
        }
        // A stray table in a folder stops nobody else's marking.
        Err(cause) => Err(cause),
    };
    let owner = by_system.unwrap_or_else(|| {
        let by_path = folders.owner_of(file);
        match text.as_deref().ok().and_then(wanted.signature) {
            Some(name) => Owner { name, ..by_path },
            None => by_path,
        }
    });
    Ok(vec![(owner, Piece { place: file.path.display().to_string(), text })])
}

/// Students who share a name are told apart by their numbers, addresses or folders.
fn by_student(pieces: Vec<(Owner, Piece)>) -> Vec<Submission> {
    let mut students: Vec<(Owner, Vec<Piece>)> = Vec::new();
    let mut places = HashMap::new();
    for (owner, piece) in pieces {
        let place = *places.entry(owner.identity.clone()).or_insert(students.len());
        if place == students.len() {
            students.push((owner, Vec::new()));
        }
        students[place].1.push(piece);
    }
    let namesakes = students.iter().map(|(owner, _)| owner.name.clone()).counts();
    let submission = |(owner, pieces): (Owner, _)| {
        let student = if namesakes[&owner.name] > 1 { owner.in_full() } else { owner.name };
        Submission { student: student.split_whitespace().join(" "), pieces }
    };
    students.into_iter().map(submission).collect()
}
