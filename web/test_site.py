"""The site in Chromium and in Firefox, against the native program.

ECOSPHERE_SITE=target/site ECOSPHERE=target/debug/ecosphere xvfb-run pytest web
"""

import base64
import functools
import http.server
import os
import subprocess
import threading
import time
from pathlib import Path

import pytest

from browsers import SCALE, chromium, firefox, phone

SITE, PROGRAM = Path(os.environ["ECOSPHERE_SITE"]), os.environ["ECOSPHERE"]


def native(*arguments):
    return subprocess.run([PROGRAM, *map(str, arguments)], check=True, capture_output=True, text=True).stdout


class Game:
    """A tab, worked with the mouse and keys and read through the game's outline."""

    def __init__(self, page, address, folder):
        self.page, self.address, self.folder = page, address, folder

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

    def middle(self, label):
        left, top, right, bottom = (int(edge) / SCALE for edge in self.find(label)[:4])
        return (left + right) / 2, (top + bottom) / 2

    def click(self, label):
        spot = self.middle(label)
        self.page.mouse.move(*spot)
        self.settle()
        self.page.mouse.click(*spot)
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


class FirefoxGame(Game):
    def download(self, label):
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
    def touch(self, *strokes):
        """Each stroke is a finger's spots, one a frame."""
        screen = self.page.context.new_cdp_session(self.page)
        for step, spots in enumerate([*zip(*strokes), []]):
            points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(spots)]
            kind = "touchStart" if step == 0 else "touchMove" if spots else "touchEnd"
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            self.settle()
        return self

    def click(self, label):
        self.page.touchscreen.tap(*self.middle(label))
        self.settle()
        return self

    def parts(self, view):
        return [each for each in self.controls() if each[4].rstrip(" 1234") == view]

    def share(self, view):
        """How much of the screen shows the world or the lab's panes, with no card over it."""
        area = lambda each: (int(each[2]) - int(each[0])) * (int(each[3]) - int(each[1])) / SCALE**2
        covered = sum(area(each) for each in self.controls() if each[4].endswith(" card"))
        size = self.page.viewport_size
        return (sum(map(area, self.parts(view))) - covered) / (size["width"] * size["height"])

    def colour(self, x, y):
        picture = self.page.screenshot(clip={"x": x, "y": y, "width": 20, "height": 20})
        return subprocess.check_output(["convert", "-", "-resize", "1x1", "-depth", "8", "rgb:-"], input=picture)


class Host(http.server.SimpleHTTPRequestHandler):
    """Under /unzipping/ it does as hosts do that notice a gzipped file."""

    def translate_path(self, path):
        return super().translate_path(path.removeprefix("/unzipping"))

    def end_headers(self):
        if self.path == "/unzipping/ecosphere.bin":
            self.send_header("Content-Encoding", "gzip")
        super().end_headers()


@pytest.fixture(scope="session")
def address():
    handler = functools.partial(Host, directory=SITE)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


# A test takes half a minute, so Firefox gets those in which browsers differ: links, downloads, storage and loading.
in_firefox_too = pytest.mark.parametrize("kind", [chromium, firefox])
on_a_phone = pytest.mark.parametrize("kind", [phone])


@pytest.fixture
def kind():
    return chromium


@pytest.fixture
def game(launch, kind, address, tmp_path):
    browser, options = launch(kind)
    with browser.new_context(**options) as context:
        context.add_init_script("globalThis.ecosphereOutline = ''")
        context.set_default_timeout(120_000)
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        yield {chromium: Game, firefox: FirefoxGame, phone: TouchGame}[kind](page, address, tmp_path)
        assert not errors


def assert_same_run(game, scenario, ticks, *flags):
    game.press("Period", "Period", "Period", "Period", "Period").wait("ticks", lambda: game.tick() >= ticks)
    rows = game.press("Space").click("Files").download("Export CSV…").read_text().splitlines()
    expected = native("run", scenario, "--ticks", rows[-1].split(",")[0], *flags).splitlines()
    assert len(rows) > 10 and set(rows) <= set(expected)


@in_firefox_too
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


def test_genes_come_with_a_link_and_give_the_native_run(game):
    game.open("scenario=arms-race&seed=2&species.cow.genes.run_speed.mutation=0.02").find("lens")
    assert_same_run(game, "arms-race", 300, "--seed", 2, "--set", "species.cow.genes.run_speed.mutation=0.02")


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
    game.page.goto("about:blank")
    game.page.goto(address)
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

    game.open("scenario=sharks&species.fish.breed=4").find("The sea's other keys")
    assert is_kept_from_the_browser()
    assert "species.fish.breed=5" in game.click("Copy link").page.url
    game.open("scenario=doodlebugs").wait("the bugs", lambda: game.find("scenario")[5] == "Doodlebugs")
    assert not is_kept_from_the_browser()


def test_a_forecast_runs_between_frames(game):
    game.open("scenario=doodlebugs&species.ant.initial=0").find("species.ant.initial")
    game.click("Forecast").read("from 20 seeds:")


@in_firefox_too
def test_a_reload_goes_on_where_it_was(game):
    def is_kept(name):
        return game.page.evaluate(f"localStorage.getItem('ecosphere/{name}')")

    tick = game.open("scenario=doodlebugs&seed=3").press("Space", "n", "n").tick()
    question = game.press("l").click("Maze").click("Copy link").page.url
    game.wait("the lab to be kept", lambda: question.endswith(f"#{is_kept('lab.link')}"))
    game.page.wait_for_timeout(3000)
    game.page.reload()
    game.find("Compare all")
    assert game.page.url == game.address and game.click("Copy link").page.url == question
    game.click("World").wait("the world", lambda: game.tick() == tick)
    assert game.find("scenario")[5] == "Doodlebugs" and game.find("▶ Play")


@in_firefox_too
def test_it_works_unzipped_by_its_host_with_safaris_rules_and_a_full_store(game):
    game.page.add_init_script("""
        const refuse = (name) => { throw new DOMException("", name); };
        const inAClick = (action) => function (...values) {
            return event?.type === "click" ? action.apply(this, values) : refuse("NotAllowedError");
        };
        HTMLInputElement.prototype.showPicker = inAClick(HTMLInputElement.prototype.showPicker);
        if (navigator.clipboard) navigator.clipboard.writeText = inAClick(async (text) => { globalThis.copied = text; });
        Storage.prototype.setItem = () => refuse("QuotaExceededError");
    """)
    game.address += "unzipping/"
    game.open("scenario=doodlebugs&seed=3").press("Control+s").read("the browser has no room for it")
    game.click("Copy link").page.get_by_text("Copy the link").click()
    game.read("The link is copied")
    assert game.page.evaluate("copied").endswith("scenario=doodlebugs")
    game.press("Control+o")
    with game.page.expect_file_chooser():
        game.page.get_by_text("Choose files…").click()


PADDOCK = (
    "challenge.ticks=3000&challenge.steer=tiger&challenge.meals=1&world.width=11&world.height=11&world.water=0&world.rock=0"
    "&species.grass.initial=0&species.cow.initial=1&species.cow.run_speed=0&species.cow.walk_speed=0&species.cow.burst_speed=0"
    "&species.cow.start_column=8&species.cow.start_row=5&species.tiger.initial=1&species.tiger.start_column=2"
    "&species.tiger.start_row=5&scenario=savanna"
)


def test_a_key_steers_a_tiger_to_a_catch_and_starts_the_sound(game):
    game.page.add_init_script("""
        const start = AudioBufferSourceNode.prototype.start;
        AudioBufferSourceNode.prototype.start = function (...values) {
            globalThis.isHeard ||= this.context.state === "running" && this.buffer.getChannelData(0).some(Boolean);
            start.apply(this, values);
        };
    """)
    game.open(PADDOCK).read("Goal: make a catch")
    assert not game.page.evaluate("globalThis.isHeard")
    game.page.keyboard.down("ArrowRight")
    game.read("Challenge won")
    game.wait("a sound", lambda: game.page.evaluate("globalThis.isHeard"))


@on_a_phone
def test_a_finger_steers_a_tiger_to_a_catch(game):
    # In a corridor, the height of the touch cannot send it past the cow.
    game.open(PADDOCK.replace("world.height=11", "world.height=1")).read("Goal: make a catch")
    game.find("helm card")
    is_won = lambda: any("Challenge won" in each[5] for each in game.controls())
    for _ in range(4):
        game.settle()
    game.wait("a touch to start the clock", lambda: not game.touch([(375, 420)]).parts("▶ Play") or is_won())
    game.read("Challenge won")


@on_a_phone
def test_on_a_phone_or_a_tablet_the_world_and_the_map_get_most_of_the_screen(game):
    game.open("scenario=wilds&seed=1").click("Got it").click("⏸ Pause").find("▶ Play")
    for tab, view in [("World", "world"), ("A* lab", "pane")]:
        game.click(tab)
        for width, height in [(844, 390), (820, 1180), (1180, 820), (390, 844)]:
            game.page.set_viewport_size({"width": width, "height": height})
            game.wait("the new size", lambda: any(abs(int(each[2]) / SCALE - width) < 10 for each in game.parts(view)))
            game.settle()
            assert game.share(view) >= 0.6, (view, width, height)


@on_a_phone
def test_two_fingers_zoom_one_pans_and_a_number_is_typed(game):
    game.open("scenario=doodlebugs&seed=1").find("⏶ Controls")
    game.click("⏶ Controls").click("species.ant.initial").page.get_by_role("textbox").fill("250")
    game.page.keyboard.press("Enter")
    game.wait("the count", lambda: game.find("species.ant.initial")[5] == "250")
    game.click("Start").click("⏸ Pause").find("▶ Play")

    is_board = lambda: (colour := game.colour(185, 110))[0] > colour[2]
    assert not is_board()
    game.touch([(180 - 25 * step, 400) for step in range(6)], [(210 + 25 * step, 400) for step in range(6)])
    assert is_board()
    before = game.page.screenshot()
    assert game.page.screenshot() == before
    assert game.touch([(100 + 30 * step, 400) for step in range(5)]).page.screenshot() != before


def test_the_lab_opens_a_grid_through_its_form_and_marks_an_exercise(game, tmp_path):
    grid = tmp_path / "grid.csv"
    grid.write_text("0,0,0\r\n0,1,0\r\n0,0,0\r\n")
    game.open("lesson=1").find("Compare all")
    game.pick(grid).click("Open the map").read("4.00")
    game.open("exercise=three-landmarks").read("Not there yet")
    game.click("Spread out").read("Silver: 3,640 nodes")
    assert game.download("Save answer…").read_text() == 'landmarks = "3"\n'
