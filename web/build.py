"""Builds the browser's game as a static site: python3 web/build.py [--quick] [FOLDER]

It needs Python 3.11 and Rust's `wasm32-unknown-unknown` target.
"""

import argparse
import gzip
import hashlib
import json
import shutil
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

WEB = Path(__file__).resolve().parent
sys.path.append(str(WEB.parent / "release"))

from notices import ROOT, cargo, notices

TARGET = "wasm32-unknown-unknown"
MOST_BYTES = 12_000_000
NOTICES = "notices.txt"


def draw_icon(path: Path) -> None:
    """The first frame of the tiger's sheet."""
    ElementTree.register_namespace("", "http://www.w3.org/2000/svg")
    sheet = ElementTree.parse(ROOT / "assets/art/tiger.svg")
    sheet.getroot().attrib.update(width="128", height="128", viewBox="0 0 128 128")
    sheet.write(path, encoding="utf-8")


def publish(files: Path, site: Path) -> Path:
    """Puts a release's files in a folder named after their contents, in place of any other, and returns that."""
    names = sorted(file.name for file in files.iterdir())
    contents = hashlib.sha256()
    for file in [*(files / name for name in names), WEB / "index.html"]:
        contents.update(file.read_bytes())
    release = site / f"release-{contents.hexdigest()[:12]}"
    for earlier in site.glob("release-" + 12 * "[0-9a-f]"):
        shutil.rmtree(earlier)
    release.mkdir()
    for name in names:
        shutil.copyfile(files / name, release / name)

    blanks = {
        "RELEASE_FOLDER": release.name,
        "RELEASE_FILES": json.dumps([f"{release.name}/{name}" for name in names]),
        "GAME_BYTES": str((release / "ecosphere.bin").stat().st_size),
    }
    for name in ["index.html", "offline.js"]:
        text = (WEB / name).read_text(encoding="utf-8")
        for blank, value in blanks.items():
            text = text.replace(blank, value)
        (site / name).write_text(text, encoding="utf-8")
    return release


def build(site: Path, quick: bool) -> None:
    builds = Path(json.loads(cargo("metadata", "--no-deps", "--format-version", "1"))["target_directory"])
    profile = "dev" if quick else "web"
    cargo("build", "--locked", "--package", "ecosphere", "--profile", profile, "--target", TARGET)
    compiled = builds / TARGET / ("debug" if quick else "web") / "ecosphere.wasm"
    site.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        files = Path(folder)
        cargo("run", "--locked", "--package", "ecosphere-binder", "--example", "bind", "--", compiled, files)
        bound = files / "ecosphere_bg.wasm"
        game = gzip.compress(bound.read_bytes(), compresslevel=1 if quick else 9, mtime=0)
        bound.unlink()
        (files / "ecosphere.bin").write_bytes(game)
        for script in ["load.js", "mirror.js", "page.js", "sound.js", "storage.js"]:
            shutil.copy(WEB / script, files)
        draw_icon(files / "tiger.svg")
        release = publish(files, site)
    # The mark tells a browser the encoding, where a server does not.
    (site / NOTICES).write_text(notices(TARGET), encoding="utf-8-sig")
    print(f"The site is in {site}. The game is {len(game) / 1e6:.1f} MB to download.")
    if not quick and sum(file.stat().st_size for file in release.iterdir()) >= MOST_BYTES:
        raise SystemExit(f"The download must stay under {MOST_BYTES / 1e6:.0f} MB.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "target" / "site")
    parser.add_argument("--quick", action="store_true", help="for tests: quick to build, but large and slow to play")
    arguments = parser.parse_args()
    build(arguments.folder.resolve(), arguments.quick)
