//! Whose a file is, going by its own name and by the folders that it is in.

use std::collections::{HashMap, HashSet};
use std::ffi::OsStr;
use std::path::Path;

use itertools::Itertools;

use super::owners::{Identity, Owner};
use super::{FoundFile, Wanted};

/// Names of files that say nothing of who wrote them.
const ANYONES: [&str; 15] = [
    "answer",
    "answers",
    "astar",
    "formula",
    "h",
    "heuristic",
    "heuristics",
    "main",
    "map",
    "maze",
    "onlinetext",
    "response",
    "solution",
    "submission",
    "weight",
];

/// Words of which the name of a program is made, if it says only what the program is.
const TASKS: [&str; 20] = [
    "a", "bfs", "breadth", "code", "cow", "depth", "dls", "final", "first", "hunter", "limited", "mind",
    "mine", "my", "new", "old", "search", "star", "tiger", "v",
];

/// Folders above a file that are looked at. A zip file can claim thousands.
const DEEPEST: usize = 16;

pub(super) struct Folders<'a> {
    /// Those whose files are all one student's.
    of_one_student: HashSet<&'a Path>,
    /// How many files each has, at any depth.
    files_under: HashMap<&'a Path, usize>,
    /// How many folders have each name.
    namesakes: HashMap<&'a OsStr, usize>,
}

impl<'a> Folders<'a> {
    pub fn of(found: &'a [FoundFile], wanted: &Wanted) -> Self {
        let files_under = found.iter().flat_map(|file| folders_above(&file.path)).counts();
        let namesakes = files_under.keys().copied().filter_map(Path::file_name).counts();
        let mut of_one_student = HashSet::new();
        for (folder, files) in found.iter().into_group_map_by(|file| folder_of(&file.path)) {
            let is_below_the_root = is_below(folder, &files[0].root);
            let is_a_students = match files[..] {
                [file] if is_anyones(&file.path) => folder.file_name().is_some(),
                [_] => is_below_the_root && files_under.get(folder) == Some(&1),
                _ if wanted.is_code => is_below_the_root && has_few_programs(&files, wanted),
                _ => is_below_the_root && are_one_students(&files, wanted),
            };
            if is_a_students {
                of_one_student.insert(folder);
            }
        }
        Self { of_one_student, files_under, namesakes }
    }

    /// A file is named after its student, unless its folder is.
    pub fn owner_of(&self, FoundFile { path, root, .. }: &FoundFile) -> Owner {
        let folder = folder_of(path);
        if self.of_one_student.contains(folder) {
            return Owner { name: self.name_of(path, root), identity: Identity::Place(folder.into()) };
        }
        let stem = stem_of(path);
        // Google Forms calls an upload `answer - Ada Lee.txt`.
        let name = match stem.rsplit_once(" - ") {
            Some((file, student)) if ANYONES.contains(&&*file.to_lowercase()) => student.into(),
            _ => stem,
        };
        Owner { name, identity: Identity::File(path.clone()) }
    }

    /// The folders that hold this student's files alone, less those that others have too, such as `hw3`.
    fn name_of(&self, file: &Path, root: &Path) -> String {
        let own = folder_of(file);
        let is_theirs = |folder: &&Path| {
            *folder == own
                || is_below(folder, root) && self.files_under.get(folder) == self.files_under.get(own)
        };
        let mut names: Vec<&OsStr> =
            folders_above(file).take_while(is_theirs).filter_map(Path::file_name).collect();
        let is_telling = |name: &&OsStr| self.namesakes.get(name) == Some(&1);
        if names.iter().any(is_telling) {
            names.retain(is_telling);
        }
        names.iter().rev().map(|name| name.to_string_lossy().trim_end_matches(".zip").to_owned()).join("/")
    }
}

/// Whether they are an answer with a name such as `answer`, and perhaps notes or a picture. Any sign of a second
/// student counts against it, since a row too many does less harm than a row too few.
fn are_one_students(files: &[&FoundFile], wanted: &Wanted) -> bool {
    let (answers, others): (Vec<&FoundFile>, Vec<_>) = files.iter().partition(|file| is_anyones(&file.path));
    let is_an_answer = |file: &&FoundFile| file.text.as_deref().is_ok_and(wanted.is_an_answer);
    let mut signatures = files.iter().filter_map(|file| (wanted.signature)(file.text.as_deref().ok()?));
    !answers.is_empty()
        && !others.iter().any(is_an_answer)
        && answers.iter().map(|file| file.path.extension()).all_unique()
        && others.iter().map(|file| file.path.extension()).all_unique()
        && signatures.all_equal()
}

/// Whether they have one program, or only programs such as `tiger.py` and `a_star.py`. Several that may be named after
/// people are taken to be a group's.
fn has_few_programs(files: &[&FoundFile], wanted: &Wanted) -> bool {
    let programs = files.iter().filter(|file| file.text.as_deref().is_ok_and(wanted.is_an_answer));
    let (for_a_task, for_a_student): (Vec<&FoundFile>, Vec<_>) =
        programs.partition(|file| is_named_for_a_task(&file.path));
    for_a_student.is_empty() || for_a_student.len() == 1 && for_a_task.is_empty()
}

fn is_named_for_a_task(path: &Path) -> bool {
    let stem = stem_of(path).to_lowercase();
    let mut words = stem.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
    words.all(|word| ANYONES.contains(&word) || TASKS.contains(&word))
}

fn is_below(folder: &Path, root: &Path) -> bool {
    folder != root && folder.starts_with(root)
}

/// The nearest first.
fn folders_above(file: &Path) -> impl Iterator<Item = &Path> {
    file.ancestors().skip(1).take(DEEPEST)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

fn stem_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

fn is_anyones(path: &Path) -> bool {
    ANYONES.contains(&&*stem_of(path).to_lowercase())
}
