"""Builds the browser's game as a static site: python3 web/build.py [--quick] [FOLDER]

It needs Python 3.11 and Rust's `wasm32-unknown-unknown` target.
"""

import argparse
import hashlib
import json
import lzma
import shutil
import sys
import tempfile
import tomllib
from pathlib import Path
from xml.etree import ElementTree

WEB = Path(__file__).resolve().parent
sys.path.append(str(WEB.parent / "release"))

from notices import ROOT, cargo, notices

TARGET = "wasm32-unknown-unknown"
PACKAGES = ["ecosphere", "ecosphere-unpacker"]
MOST_BYTES = 7_000_000
NOTICES = "notices.txt"
COPIED = ["batches.js", "load.js", "mirror.js", "page.js", "poster.webp", "sound.js", "storage.js", "worker.js"]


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


def options_for_size() -> list[str]:
    """The `web` profile inherits the libraries that `release` hardly optimises, which would make them large."""
    manifest = tomllib.loads((ROOT / "Cargo.toml").read_text(encoding="utf-8"))
    libraries = manifest["profile"]["release"]["package"]
    names = [name for name, settings in libraries.items() if "opt-level" in settings]
    return [f'--config=profile.web.package.{name}.opt-level="z"' for name in names]


def compile_programs(quick: bool) -> Path:
    """Returns the folder that has the game and its unpacker."""
    builds = Path(json.loads(cargo("metadata", "--no-deps", "--format-version", "1"))["target_directory"])
    profile = "dev" if quick else "web"
    packages = [f"--package={package}" for package in PACKAGES]
    cargo("build", "--locked", *packages, "--profile", profile, "--target", TARGET, *options_for_size())
    return builds / TARGET / ("debug" if quick else "web")


def assemble(site: Path, programs: Path, quick: bool) -> None:
    site.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        files = Path(folder)
        for program in [programs / "ecosphere.wasm", programs / "unpacker.wasm"]:
            cargo("run", "--locked", "--package", "ecosphere-binder", "--example", "bind", "--", program, files)
        bound = files / "ecosphere_bg.wasm"
        (files / "ecosphere.bin").write_bytes(lzma.compress(bound.read_bytes(), preset=0 if quick else 9))
        bound.unlink()
        for name in COPIED:
            shutil.copy(WEB / name, files)
        draw_icon(files / "tiger.svg")
        release = publish(files, site)
    # The mark tells a browser the encoding, where a server does not.
    (site / NOTICES).write_text(notices(TARGET, PACKAGES), encoding="utf-8-sig")
    download = sum(file.stat().st_size for file in release.iterdir())
    print(f"The site is in {site}. The game is {download / 1e6:.1f} MB to download.")
    if not quick and download >= MOST_BYTES:
        raise SystemExit(f"The download must stay under {MOST_BYTES / 1e6:.0f} MB.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "target" / "site")
    parser.add_argument("--quick", action="store_true", help="for tests: quick to build, but large and slow to play")
    arguments = parser.parse_args()
    assemble(arguments.folder.resolve(), compile_programs(arguments.quick), arguments.quick)
