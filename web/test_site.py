"""The site in headless Chromium, against the native program.

ECOSPHERE_SITE=target/site ECOSPHERE=target/debug/ecosphere pytest web
"""

import functools
import http.server
import os
import shutil
import subprocess
import threading
import time
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

SITE, PROGRAM = Path(os.environ["ECOSPHERE_SITE"]), os.environ["ECOSPHERE"]
# With no GPU a frame costs by the pixel. The window is tall enough for the side panel with a section open.
SCALE = 0.5
CHROMIUM_FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"]
CHROMIUM_FLAGS += [f"--force-device-scale-factor={SCALE}", "--window-size=900,1000"]


def native(*arguments):
    return subprocess.run([PROGRAM, *map(str, arguments)], check=True, capture_output=True, text=True).stdout


class Game:
    """A tab, worked with the mouse and keys and read through the game's outline."""

    def __init__(self, page, address):
        self.page, self.address = page, address

    def open(self, link):
        self.page.goto(f"{self.address}#{link}")
        self.find("World")
        return self

    def controls(self):
        return [line.split("\t") for line in self.page.evaluate("ecosphereOutline").splitlines()]

    def wait(self, what, attempt):
        deadline = time.monotonic() + 120
        while not (result := attempt()):
            assert time.monotonic() < deadline, f"waited in vain for {what}"
            self.settle()
        return result

    def settle(self):
        for _ in range(3):
            self.page.evaluate("new Promise(requestAnimationFrame)")

    def find(self, label):
        return self.wait(label, lambda: [each for each in self.controls() if each[4] == label])[0]

    def read(self, words):
        """Waits for a text that holds these words, and returns what follows them."""
        return self.wait(words, lambda: [each for each in self.controls() if words in each[5]])[0][5].split(words)[1]

    def tick(self):
        return int(self.read("·  tick ").replace(",", ""))

    def click(self, label):
        left, top, right, bottom = (int(edge) / SCALE for edge in self.find(label)[:4])
        self.page.mouse.move((left + right) / 2, (top + bottom) / 2)
        self.settle()
        self.page.mouse.click((left + right) / 2, (top + bottom) / 2)
        self.settle()
        return self

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()
        return self

    def download(self, label):
        with self.page.expect_download() as download:
            self.click(label)
        return Path(download.value.path())

    def pick(self, *files):
        with self.page.expect_file_chooser() as chooser:
            self.press("Control+o")
        chooser.value.set_files(files)
        return self


@pytest.fixture(scope="session")
def address():
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=SITE)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="session")
def browser():
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    with sync_playwright() as playwright:
        # A display that does not answer would cost it WebGL.
        environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
        yield playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS, env=environment)


@pytest.fixture
def game(browser, address):
    with browser.new_context(no_viewport=True, permissions=["clipboard-read", "clipboard-write"]) as context:
        context.add_init_script("globalThis.ecosphereOutline = ''")
        context.set_default_timeout(120_000)
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        yield Game(page, address)
        assert not errors


def assert_same_run(game, scenario, ticks, *flags):
    game.press("Period", "Period", "Period", "Period", "Period").wait("ticks", lambda: game.tick() >= ticks)
    rows = game.press("Space").click("Files").download("Export CSV…").read_text().splitlines()
    expected = native("run", scenario, "--ticks", rows[-1].split(",")[0], *flags).splitlines()
    assert len(rows) > 10 and set(rows) <= set(expected)


def test_a_changed_count_gives_the_native_run_and_a_link_to_it(game):
    game.open("scenario=savanna&seed=7").click("species.tiger.initial").press("Control+a", "9", "0").click("Start")
    game.click("Copy link").read("The link is copied")
    link = game.page.evaluate("navigator.clipboard.readText()")
    assert link == f"{game.address}#seed=7&species.tiger.initial=90&scenario=savanna"
    assert_same_run(game, "savanna", 300, "--seed", 7, "--set", "species.tiger.initial=90")


def test_the_site_opens_on_the_wilds_and_runs_them_as_the_desktop_does(game):
    seed = game.open("").find("seed")[5]
    assert game.find("scenario")[5] == "Wilds"
    assert_same_run(game, "wilds", 300, "--seed", seed)


@pytest.mark.parametrize("scenario", ["sharks", "doodlebugs", "reef", "wolf-sheep"])
def test_each_classic_world_gives_the_native_run(game, scenario):
    game.open(f"scenario={scenario}&seed=3&restock=false")
    game.wait(scenario, lambda: game.find("scenario")[5] != "Wilds")
    assert_same_run(game, scenario, 60, "--seed", 3)


def test_saves_pass_between_the_browser_and_the_desktop(game, tmp_path):
    native("run", "maze", "--seed", 5, "--ticks", 40, "--save", tmp_path / "maze.ecosave")
    game.open("").pick(tmp_path / "maze.ecosave").read("Loaded maze.ecosave")
    saved = game.press("n", "n").click("Files").download("Save world…")
    assert native("run", "--resume", saved, "--ticks", 8).split()[-1] == native("run", "maze", "--seed", 5, "--ticks", 50).split()[-1]
    assert game.download("Screenshot").read_bytes().startswith(b"\x89PNG")

    game.press("Control+s").read("Saved browser storage")
    game.page.reload()
    game.find("World")
    game.press("Control+l").read("Loaded browser storage")
    game.wait("the quick save", lambda: game.tick() == 42)


def test_a_scenario_opens_with_its_map_and_says_so_without_it(game, tmp_path):
    scenario, pond = tmp_path / "pond.toml", tmp_path / "pond.map"
    scenario.write_text("description = 'A pond.'\nworld.map = 'maps/pond.map'\nspecies.grass.initial = 3", encoding="utf-16")
    pond.write_text("type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n.W.\r\n...\r\n", encoding="utf-8-sig")
    game.open("").pick(scenario).read("so pick it too")
    game.pick(scenario, pond).read("A pond.")


def test_the_lab_solves_and_its_link_comes_back_the_same(game):
    game.open("lesson=1").click("Maze").click("Copy link")
    address = game.page.url
    assert "&lab=" in address
    game.page.reload()
    game.click("Copy link").click("Compare all")
    assert game.page.url == address
    assert game.download("Export CSV…").read_text().startswith("heuristic,admissible")


def test_what_cannot_be_done_is_explained(game):
    game.open("scenario=savana").read("did you mean savanna")
    game.open("scenario=reef&clock=threads").read("cannot be threads in a browser")
    game.click("Streaming").read("need the desktop program")


def test_f5_is_the_seas_only_while_the_sea_is_on_show(game):
    def is_kept_from_the_browser():
        game.page.evaluate("addEventListener('keydown', event => globalThis.kept = event.defaultPrevented)")
        return game.press("F5").page.evaluate("kept")

    game.open("scenario=sharks&species.fish.breed=4").find("Restock now")
    assert is_kept_from_the_browser()
    assert "species.fish.breed=5" in game.click("Copy link").page.url
    game.open("scenario=doodlebugs").wait("the bugs", lambda: game.find("scenario")[5] == "Doodlebugs")
    assert not is_kept_from_the_browser()


def test_a_forecast_runs_between_frames(game):
    game.open("scenario=doodlebugs&species.ant.initial=0").find("species.ant.initial")
    game.click("Forecast").read("in 20 of 20 seeds run")
