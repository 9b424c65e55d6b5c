"""The notices that the licences of the program's libraries and fonts ask to travel with it."""

import json
import re
import subprocess
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# By name, and any text that lies beside a font.
NOTICE_FILE = re.compile(r"(licen[cs]e|copying|copyright|notice|unlicense)(?!.*\.rs$)|fonts/.*\.txt$", re.IGNORECASE)
INTRODUCTION = """\
Ecosphere contains the libraries listed here, and the fonts of epaint_default_fonts. Their source, as
it was used, is at the addresses given. After the list come their licences and notices, each under the
names of those that it is for. Where a library ships no copy of its licence, the standard text of that
licence applies, with the authors named in the list as the copyright holders.
"""


@dataclass(frozen=True, order=True)
class Library:
    name: str
    version: str
    licence: str
    authors: str
    folder: Path

    def entry(self) -> str:
        address = f"https://crates.io/crates/{self.name}/{self.version}"
        return f"{self.name} {self.version} ({self.licence}), by {self.authors}\n    {address}"

    def texts(self) -> list[str]:
        files = (path for path in sorted(self.folder.rglob("*")) if path.is_file())
        notices = [path for path in files if NOTICE_FILE.match(path.relative_to(self.folder).as_posix())]
        return [path.read_text(encoding="utf-8", errors="replace") for path in notices] or self.source_header()

    def source_header(self) -> list[str]:
        """A library with no licence file may have its licence at the top of its source."""
        source = self.folder / "src" / "lib.rs"
        header = re.match(r"(//(?![!/]).*\n)*", source.read_text(encoding="utf-8") if source.exists() else "")
        return [header[0]] if header and "Copyright" in header[0] else []


def cargo(*arguments: str | Path) -> str:
    """Returns its output. If it fails, it has said why."""
    finished = subprocess.run(["cargo", *arguments], cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8", check=False)
    if finished.returncode:
        raise SystemExit(finished.returncode)
    return finished.stdout


def libraries(target: str, packages: Sequence[str]) -> list[Library]:
    """Those that are linked into the program for this target, which leaves out tests' and macros' own."""
    edges = ["--edges", "normal,no-proc-macro", "--target", target]
    roots = [f"--package={package}" for package in packages]
    tree = cargo("tree", "--locked", *roots, "--prefix", "none", *edges)
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = json.loads(cargo("metadata", "--locked", "--format-version", "1", "--filter-platform", target))
    return sorted(
        Library(
            each["name"],
            each["version"],
            each["license"] or "see its notice",
            ", ".join(each["authors"]) or "its contributors",
            Path(each["manifest_path"]).parent,
        )
        for each in metadata["packages"]
        if each["source"] and (each["name"], f"v{each['version']}") in linked
    )


def notices(target: str, packages: Sequence[str] = ("ecosphere",)) -> str:
    found = libraries(target, packages)
    # Most share a text, give or take white space.
    texts: dict[str, str] = {}
    holders: dict[str, set[str]] = defaultdict(set)
    for library in found:
        for text in library.texts():
            words = " ".join(text.split())
            texts.setdefault(words, text.strip("\n"))
            holders[words].add(library.name)
    sections = (f"{'=' * 80}\n{', '.join(sorted(holders[words]))}\n\n{text}\n" for words, text in texts.items())
    return "\n".join([INTRODUCTION, *(library.entry() for library in found), "", *sections])
