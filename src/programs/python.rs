//! Finding Python, and starting our runner in it.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde_json::json;

const BOOT: &str = include_str!("../../python/ecosphere/_boot.py");

/// In the order in which they import each other.
pub(super) const MODULES: [(&str, &str); 4] = [
    ("mind", include_str!("../../python/ecosphere/mind.py")),
    ("problem", include_str!("../../python/ecosphere/problem.py")),
    ("_guard", include_str!("../../python/ecosphere/_guard.py")),
    ("_runner", include_str!("../../python/ecosphere/_runner.py")),
];

/// The variable that names another Python than the usual one.
const VARIABLE: &str = "ECOSPHERE_PYTHON";
const USUAL: &str = if cfg!(windows) { "python" } else { "python3" };

/// `python3` may be a script that is slow to start, so it is asked once for the real program.
static PYTHON: LazyLock<Result<PathBuf, String>> = LazyLock::new(|| {
    let name = std::env::var_os(VARIABLE).filter(|name| !name.is_empty()).unwrap_or(USUAL.into());
    let question = "import sys; sys.version_info >= (3, 11) and print(sys.executable)";
    let mut command = Command::new(&name);
    command.args(["-I", "-X", "utf8", "-c", question]).stdin(Stdio::null());
    let complaint = |cause: String| {
        format!(
            "a Python file needs Python 3.11 or later, and `{}` {cause}; set {VARIABLE} to one",
            name.display()
        )
    };
    let output = command.output().map_err(|error| complaint(format!("cannot be run ({error})")))?;
    match String::from_utf8_lossy(&output.stdout).trim() {
        "" => Err(complaint("is not that".into())),
        path => Ok(path.into()),
    }
});

pub(super) fn command() -> Result<Command, String> {
    let mut command = Command::new(PYTHON.clone()?);
    // A set of strings then has the same order in every match.
    command.env("PYTHONHASHSEED", "0").args(["-B", "-P", "-c", BOOT]);
    Ok(command)
}

/// The first line of the runner's input.
pub(super) fn job(path: &Path, name: &str, source: &str, function: &str) -> String {
    let path = path.to_string_lossy();
    json!({ "modules": MODULES, "path": path, "name": name, "source": source, "function": function })
        .to_string()
}

/// What was printed before a dump of Python's `faulthandler`, and the line of the user's file in that dump.
///
/// It has a heading for each thread, the main one last, and under it lines such as `File "ada.py", line 3 in decide`.
pub(super) fn split_off_dump(printed: &str) -> Option<(&str, Option<u32>)> {
    let headings = ["Fatal Python error", "Thread 0x", "Current thread 0x"];
    let start = headings.into_iter().filter_map(|heading| printed.find(heading)).min()?;
    let (before, dump) = printed.split_at(start);
    let (_, main_thread) = dump.rsplit_once("(most recent call first)")?;
    let mut frames =
        main_thread.lines().filter_map(|line| line.trim().strip_prefix("File \"")?.split_once("\", line "));
    // A name that is not ASCII is written in escapes, so the user's file is known by having no folder.
    let own = frames.find(|(file, _)| !file.starts_with('<') && !Path::new(file).is_absolute());
    Some((before, own.and_then(|(_, rest)| rest.split(' ').next()?.parse().ok())))
}
