"""A tab with the game in it, worked with the mouse, keys or fingers, and read through the game's outline."""

import base64
import os
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Self, TypeVar

from playwright.sync_api import Page

from browsers import SCALE

# Seconds. It only keeps a failure from hanging.
PATIENCE = 120

# A challenge: a tiger to steer, and a cow that stands still to its right.
PADDOCK = (
    "challenge.ticks=3000&challenge.steer=tiger&challenge.meals=1&world.width=11&world.height=11&world.water=0&world.rock=0"
    "&species.grass.initial=0&species.cow.initial=1&species.cow.run_speed=0&species.cow.walk_speed=0&species.cow.burst_speed=0"
    "&species.cow.start_column=8&species.cow.start_row=5&species.tiger.initial=1&species.tiger.start_column=2"
    "&species.tiger.start_row=5&scenario=savanna"
)

Found = TypeVar("Found")
Spot = tuple[float, float]


def native(*arguments: object) -> str:
    """What the desktop's program prints."""
    command = [os.environ["ECOSPHERE"], *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@dataclass
class Control:
    """Its edges are in the page's pixels."""

    left: float
    top: float
    right: float
    bottom: float
    label: str
    value: str

    @classmethod
    def parse(cls, line: str) -> Self:
        *edges, label, value = line.split("\t", 5)
        left, top, right, bottom = (int(edge) / SCALE for edge in edges)
        return cls(left, top, right, bottom, label, value)

    def middle(self) -> Spot:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def area(self) -> float:
        return (self.right - self.left) * (self.bottom - self.top)


class Game:
    def __init__(self, page: Page, address: str, folder: Path) -> None:
        self.page = page
        self.address = address
        self.folder = folder

    def open(self, link: str) -> Self:
        if self.page.url.startswith(self.address):
            # In Firefox, `goto` would wait for the page to load again.
            self.page.evaluate("link => { location.hash = link; }", link)
        else:
            self.page.goto(f"{self.address}#{link}")
        self.find("World")
        self.wait("the link to be followed", lambda: self.page.evaluate("location.hash") == "")
        return self.settle()

    def reload(self) -> Self:
        self.page.reload()
        self.find("World")
        return self

    def in_a_new_tab(self) -> Self:
        return type(self)(self.page.context.new_page(), self.address, self.folder)

    def controls(self) -> list[Control]:
        return [Control.parse(line) for line in self.page.evaluate("ecosphereOutline").splitlines()]

    def labelled(self, label: str) -> list[Control]:
        return [each for each in self.controls() if each.label == label]

    def saying(self, words: str) -> list[Control]:
        return [each for each in self.controls() if words in each.value]

    def wait(self, what: str, attempt: Callable[[], Found | None], patience: int = PATIENCE) -> Found:
        deadline = time.monotonic() + patience
        while not (result := attempt()):
            assert time.monotonic() < deadline, f"waited in vain for {what}"
            self.settle(frames=1)
        return result

    def settle(self, frames: int = 3) -> Self:
        for _ in range(frames):
            self.page.evaluate("new Promise(requestAnimationFrame)")
        return self

    def find(self, label: str) -> Control:
        return self.wait(label, lambda: self.labelled(label))[0]

    def read(self, words: str) -> str:
        """Waits for a text that holds these words, and returns what follows them."""
        return self.wait(words, lambda: self.saying(words))[0].value.split(words)[1]

    def tick(self) -> int:
        return int(self.find("timeline").value.removeprefix("tick ").replace(",", ""))

    def stored(self, name: str) -> str | None:
        storage = "sessionStorage" if name.startswith("tab/") else "localStorage"
        text: str | None = self.page.evaluate(f"{storage}.getItem('ecosphere/{name}')")
        return text

    def wait_until_kept(self) -> Self:
        """Of a paused world, whose save then stops changing."""
        self.wait("the bookmark", lambda: '"is_paused":true' in (self.stored("tab/bookmark.json") or ""))
        before = self.stored("tab/world.ecosave")
        self.page.wait_for_timeout(1000)
        return self if self.settle().stored("tab/world.ecosave") == before else self.wait_until_kept()

    def click(self, label: str) -> Self:
        spot = None
        # A dialog takes a frame or two to find its place.
        while spot != (latest := self.find(label).middle()):
            spot = latest
            self.page.mouse.move(*spot)
            self.settle(frames=2)
        self.page.mouse.click(*latest)
        return self.settle()

    def press(self, *keys: str) -> Self:
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()
        return self

    def type_in(self, label: str, text: str) -> Self:
        self.click(label).press("Control+a").page.keyboard.type(text)
        return self.press("Enter")

    def unfold_options(self) -> Self:
        return self if self.labelled("Files") else self.click("Options")

    def unfold_files(self) -> Self:
        return self if self.labelled("Save world…") else self.unfold_options().click("Files")

    def download(self, label: str) -> Path:
        with self.page.expect_download() as download:
            self.click(label)
        return Path(download.value.path())

    def pick(self, *files: Path) -> Self:
        with self.page.expect_file_chooser() as chooser:
            self.press("Control+o")
        chooser.value.set_files(files)
        return self

    def assert_same_run(self, scenario: str, ticks: int, *flags: object) -> None:
        """Plays at top speed, and compares the populations with the desktop's."""
        for _ in range(5):
            self.page.keyboard.press("Period")
        self.wait("ticks", lambda: self.tick() >= ticks)
        rows = self.press("Space").unfold_files().download("Export CSV…").read_text().splitlines()
        expected = native("run", scenario, "--ticks", rows[-1].split(",")[0], *flags).splitlines()
        assert len(rows) > 10
        assert set(rows) <= set(expected)


class FirefoxGame(Game):
    def download(self, label: str) -> Path:
        """Playwright is not told of Firefox's downloads, so this reads the file as the page hands it over."""
        self.page.evaluate("""() => {
            globalThis.handedOver = null;
            HTMLAnchorElement.prototype.click = async function () {
                handedOver = (await (await fetch(this.href)).bytes()).toBase64();
            };
        }""")
        file = self.folder / label.strip("…")
        file.write_bytes(base64.b64decode(self.click(label).wait(label, lambda: self.page.evaluate("handedOver"))))
        return file


class TouchGame(Game):
    def touch(self, *strokes: list[Spot]) -> Self:
        """Each stroke is a finger's spots, one a frame."""
        return self.touch_in_turn(*(list(spots) for spots in zip(*strokes)))

    def touch_in_turn(self, *frames: list[Spot]) -> Self:
        """Each frame has the spots of the fingers that are down in it. They all lift after the last."""
        screen = self.page.context.new_cdp_session(self.page)
        fingers = 0
        for spots, following in zip([*frames, []], [*frames[1:], [], []]):
            points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(spots)]
            kind = "touchStart" if len(spots) > fingers else "touchMove" if spots else "touchEnd"
            fingers = len(spots)
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            # A slow machine's frame could outlast the moment in which the fingers of a pinch must land.
            if len(following) <= fingers:
                self.settle(frames=1)
        return self.settle()

    def click(self, label: str) -> Self:
        self.page.touchscreen.tap(*self.find(label).middle())
        return self.settle(frames=4)

    def parts(self, view: str) -> list[Control]:
        return [each for each in self.controls() if each.label.rstrip(" 1234") == view]

    def share(self, view: str) -> float:
        """How much of the screen shows the world or the lab's panes, with no card over it."""
        shown = sum(each.area() for each in self.parts(view))
        covered = sum(each.area() for each in self.controls() if each.label.endswith(" card"))
        size = self.page.viewport_size
        assert size is not None
        return (shown - covered) / (size["width"] * size["height"])

    def colour(self, x: int, y: int) -> bytes:
        picture = self.page.screenshot(clip={"x": x, "y": y, "width": 20, "height": 20})
        return subprocess.check_output(["convert", "-", "-resize", "1x1", "-depth", "8", "rgb:-"], input=picture)
