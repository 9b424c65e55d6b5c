"""Remakes the manual's pictures, from the real window and the real report.

xvfb-run -s "-screen 0 1280x720x24" python3 docs/images/remake.py target/release/ecosphere [NAME]...

It needs what `.ci/run` installs.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

IMAGES = Path(__file__).parent


class Window:
    def __init__(self, outline: Path) -> None:
        self.outline = outline

    def controls(self) -> list[list[str]]:
        """Each as its left, top, right and bottom, its label and its value."""
        text = self.outline.read_text() if self.outline.exists() else ""
        return [line.split("\t") for line in text.splitlines()]

    def find(self, words: str) -> list[str]:
        """Waits for a control with this label, or with these words in its text."""
        for _ in range(6000):
            controls = self.controls()
            found = [each for each in controls if each[4] == words] or [each for each in controls if words in each[5]]
            if found:
                return found[0]
            time.sleep(0.05)
        raise TimeoutError(f"the window never showed {words!r}")

    def do(self, command: str) -> None:
        subprocess.run(["xdotool", *command.split()], check=True)
        time.sleep(0.5)

    def click(self, label: str) -> None:
        left, top, right, bottom = map(int, self.find(label)[:4])
        self.do(f"mousemove {(left + right) // 2} {(top + bottom) // 2}")
        # The pointer must rest for a frame first, and a software renderer draws few.
        time.sleep(1)
        self.do("click 1")
        time.sleep(1)
        self.do("mousemove 1279 0")

    def tick(self) -> int:
        return int(self.find("timeline")[5].removeprefix("tick ").replace(",", ""))

    def run_to(self, tick: int) -> None:
        """Fast-forwards, and returns to normal speed."""
        self.do("key period period period period")
        while self.tick() < tick:
            time.sleep(0.05)
        self.do("key comma comma comma comma")

    def step(self, ticks: int) -> None:
        """Runs them, and waits until the last is drawn."""
        last = self.tick() + ticks
        subprocess.run(["xdotool", "key", *["n"] * ticks], check=True)
        while self.tick() < last:
            time.sleep(0.02)
        time.sleep(0.4)

    def rewind(self) -> None:
        """Drags the timeline to its start."""
        left, top, right, bottom = map(int, self.find("timeline")[:4])
        row = (top + bottom) // 2
        self.do(f"mousemove {(left + right) // 2} {row} sleep 2 mousedown 1 sleep 2 mousemove {left - 20} {row}")
        while self.tick() > 0:
            time.sleep(0.05)
        self.do("sleep 2 mouseup 1 sleep 3 mousemove 1279 0")

    def follow_a_chase(self) -> None:
        """At a quarter of normal speed, so that it lasts until the picture is taken."""
        self.do("key comma comma")
        self.do("key c")
        self.find("Running down")
        time.sleep(8)

    def shoot(self, name: str) -> None:
        # The screen is a few frames behind the outline.
        time.sleep(4)
        command = ["import", "-window", "root", "-dither", "None", "-colors", "256", f"PNG8:{IMAGES / name}.png"]
        subprocess.run(command, check=True)


@contextmanager
def opened(arguments: str) -> Iterator[Window]:
    with tempfile.TemporaryDirectory() as home:
        outline = Path(home, "outline")
        Path(home, "preferences.toml").write_text("hints_seen = 255")
        environment = os.environ | {"ECOSPHERE_HOME": home, "XDG_RUNTIME_DIR": home, "ECOSPHERE_OUTLINE": str(outline)}
        with subprocess.Popen([sys.argv[1], *arguments.split()], env=environment) as game:
            try:
                window = Window(outline)
                window.find("")
                window.do("search --sync --name ^Ecosphere$ windowfocus %1 mousemove 1279 0")
                time.sleep(2)
                yield window
            finally:
                game.kill()


def world(name: str, tick: int) -> Callable[[], None]:
    def take() -> None:
        with opened(f"play {name} --seed 1") as window:
            window.run_to(tick)
            time.sleep(2)
            window.shoot(name)

    return take


def wilds() -> None:
    with opened("play wilds --seed 1") as window:
        window.do("key Escape")
        window.run_to(1500)
        window.do("key w")
        time.sleep(4)
        window.do("mousemove 790 280 click --repeat 5 4")
        time.sleep(4)
        window.shoot("wilds")


def menu() -> None:
    with opened("play wilds --seed 1") as window:
        window.click("scenario")
        time.sleep(3)
        window.shoot("menu")


def life() -> None:
    with opened("play tigers-life --seed 1") as window:
        time.sleep(4)
        window.do("mousemove 1000 260 sleep 1 click 1 sleep 2 key space mousemove 1279 0")
        time.sleep(3)
        window.shoot("life")


def keeper() -> None:
    with opened("play long-dry") as window:
        window.do("key 1 sleep 2 mousemove 560 240 sleep 2 click 1 sleep 2 key space sleep 25 key space")
        window.do("key 2 sleep 2 mousemove 960 380")
        time.sleep(3)
        window.shoot("keeper")


def waterholes() -> None:
    with opened("play waterholes --seed 1") as window:
        window.do("key Escape")
        window.run_to(7000)
        window.do("key space key w key u")
        time.sleep(10)
        window.shoot("waterholes")


def fates() -> None:
    with opened("play wilds --seed 1") as window:
        window.do("key Escape")
        window.click("Options")
        window.click("Fates")
        window.run_to(3000)
        window.do("key space")
        window.do("key w")
        # It is shown while it is still filling in.
        while int(window.find("of 81 starts")[5].split()[0]) < 10:
            time.sleep(1)
        window.shoot("fates")


def duel() -> None:
    with opened("play wilds --seed 1") as window:
        window.click("Options")
        window.click("Duel")
        window.find("Meals a minute")
        window.do("key w")
        window.run_to(9000)
        time.sleep(2)
        window.shoot("duel")


def arena() -> None:
    choices = "--set species.tiger.tactics.pounces=on-sight --set species.tiger.tactics.looks=new-ground"
    with opened(f"play arena --land delta --seed 1 {choices}") as window:
        window.click("Try it in the arena")
        window.find("10 seeds on each land")
        window.do("key c")
        time.sleep(3)
        window.shoot("arena")


def league() -> None:
    with tempfile.TemporaryDirectory() as folder:
        entrants = Path(folder, "class")
        entrants.mkdir()
        for name in ("starter", "explorer", "own-search", "starter-cow"):
            Path(entrants, f"{name}.py").write_bytes(subprocess.check_output([sys.argv[1], "mind", name]))
        command = [sys.argv[1], "league", str(entrants), "--seeds", "4", "--seed", "1", "--out", f"{folder}/results"]
        subprocess.run(command, check=True)
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.set_viewport_size({"width": 1040, "height": 860})
            page.goto(Path(folder, "results/report.html").as_uri())
            page.screenshot(path=IMAGES / "league.png")


def evolution() -> None:
    with opened("play arms-race --seed 1") as window:
        window.do("key Escape")
        window.click("lens")
        window.click("Run speed")
        window.run_to(9000)
        window.do("key w")
        time.sleep(3)
        window.do("mousemove 790 250 click --repeat 6 4")
        time.sleep(4)
        window.shoot("evolution")


def chase() -> None:
    with opened("play wilds --seed 1") as window:
        window.follow_a_chase()
        window.do("key space")
        time.sleep(4)
        window.shoot("chase")


def poster() -> None:
    """What the site shows while it loads."""
    with opened("play wilds --seed 1") as window:
        window.find("Each flash")
        window.do("key space sleep 3")
        crop = ["-crop", "960x540+310+110", "+repage", "-resize", "800x450", "-quality", "72"]
        subprocess.run(["import", "-window", "root", *crop, IMAGES.parents[1] / "web/poster.webp"], check=True)


def hunt() -> None:
    """The opening chase, filmed in steps so that it plays at normal speed on any machine."""
    with opened("play wilds --seed 11") as window, tempfile.TemporaryDirectory() as film:
        window.do("key space")
        window.rewind()
        time.sleep(5)
        # The tiger makes its catch at tick 103.
        while (frame := window.tick()) < 126:
            window.step(2)
            # The part of the world that no card covers.
            crop = ["-crop", "720x400+432+175", "+repage"]
            subprocess.run(["import", "-window", "root", *crop, f"{film}/{frame:03}.png"], check=True)
        frames = sorted(Path(film).glob("*.png"))
        subprocess.run(["convert", "-delay", "10", *frames, "-quality", "65", IMAGES / "hunt.webp"], check=True)


def survival() -> None:
    """The first chart of the sweep that `experiments.md` shows."""
    page = (IMAGES.parent / "experiments.md").read_text(encoding="utf-8")
    arguments = shlex.split(page.split("```sh")[1].split("```")[0].replace("\\\n", ""))[1:]
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([Path(sys.argv[1]).resolve(), *arguments], cwd=folder, check=True)
        report = next(Path(folder).glob("*/report.html")).read_text(encoding="utf-8")
    (IMAGES / "survival.svg").write_text(re.findall("<svg.*?</svg>", report, re.DOTALL)[0] + "\n", encoding="utf-8")


def lab() -> None:
    with opened("lab") as window:
        window.click("Scatter")
        time.sleep(2)
        window.shoot("lab")


def tour() -> None:
    with opened("lab") as window:
        window.click("lesson")
        window.click("11. Several goals")
        window.do("key End")
        time.sleep(3)
        window.shoot("tour")


def stream() -> None:
    with opened("stream arms-race --seed 1 --rehearse --vote-interval 25 --question-interval 20") as window:
        window.find("Vote")
        time.sleep(20)
        window.shoot("stream")


PICTURES: dict[str, Callable[[], None]] = {
    "wilds": wilds,
    "menu": menu,
    "life": life,
    "keeper": keeper,
    "waterholes": waterholes,
    "fates": fates,
    "duel": duel,
    "arena": arena,
    "league": league,
    "evolution": evolution,
    "sharks": world("sharks", 300),
    "doodlebugs": world("doodlebugs", 100),
    "reef": world("reef", 0),
    "wolf-sheep": world("wolf-sheep", 200),
    "chase": chase,
    "poster": poster,
    "hunt": hunt,
    "survival": survival,
    "lab": lab,
    "tour": tour,
    "stream": stream,
}

if __name__ == "__main__":
    for picture in sys.argv[2:] or PICTURES:
        PICTURES[picture]()
