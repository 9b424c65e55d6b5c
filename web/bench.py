"""What a player waits for in a browser: python3 web/bench.py target/site

It needs `web/requirements.txt` and Chromium. Nothing is drawn, so that a software renderer takes no part in the times.
"""

import base64
import random
import sys
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from browsers import chromium
from game import Game
from hosting import serving

WILDS = "scenario=wilds&seed=1"
# The middle of each ninth, which is enough to colour the whole map.
COARSE_STARTS = {f"Cow {cows}, tiger {tigers}" for cows in ("10", "100", "1,500") for tigers in (2, 30, 400)}
LAB_SIDE = 512

TIME_FRAMES = """
    globalThis.ecosphereOutline = "";
    for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
        WebGL2RenderingContext.prototype[name] = () => {};
    }
    globalThis.frameTimes = [];
    const request = requestAnimationFrame;
    globalThis.requestAnimationFrame = (frame) => request((now) => {
        const began = performance.now();
        frame(now);
        frameTimes.push(performance.now() - began);
    });
"""


@contextmanager
def visit(browser: Browser, address: str, workers: int = 2) -> Iterator[Game]:
    with browser.new_context(no_viewport=True) as context:
        context.add_init_script(TIME_FRAMES)
        context.add_init_script(f"Object.defineProperty(navigator, 'hardwareConcurrency', {{ value: {workers} }})")
        yield Game(context.new_page(), address, Path())


@contextmanager
def longest_frame(game: Game, during: str) -> Iterator[None]:
    game.page.evaluate("frameTimes.length = 0")
    yield
    print(f"The longest frame during {during}: {game.page.evaluate('Math.max(...frameTimes)'):.0f} ms")


def wait_idly(game: Game, is_done: Callable[[], bool]) -> None:
    """It looks seldom, since looking takes time from the workers."""
    while not is_done():
        game.page.wait_for_timeout(250)


def time_fates(game: Game, workers: int) -> float:
    """Seconds until there is a coarse map."""

    def is_coloured() -> bool:
        return COARSE_STARTS <= {each.label for each in game.controls() if each.value and "not been" not in each.value}

    game.open(WILDS).press("Escape", "Space").unfold_options()
    with longest_frame(game, f"fates on {workers} workers"):
        game.click("Fates")
        began = time.monotonic()
        wait_idly(game, is_coloured)
        seconds = time.monotonic() - began
    print(f"  A coarse map took {seconds:.1f} s")
    return seconds


def time_a_rewind(game: Game) -> None:
    game.open(WILDS).press("Escape", *["Period"] * 5)
    wait_idly(game, lambda: game.tick() > 3000)
    timeline = game.press("Space").find("timeline")
    with longest_frame(game, "a rewind"):
        game.page.mouse.move(*timeline.middle())
        game.settle().page.mouse.down()
        for share in (0.8, 0.6, 0.4, 0.2):
            game.page.mouse.move(timeline.left + share * (timeline.right - timeline.left), timeline.middle()[1])
            game.settle(frames=20)
        game.page.mouse.up()
        wait_idly(game, lambda: game.tick() < 1500)


def time_the_lab(game: Game) -> None:
    """A fifth of the cells are rocks, and the ends are in opposite corners."""
    dice = random.Random(1)
    rows = [dice.choices(".@", weights=[4, 1], k=LAB_SIDE - 8) for _ in range(LAB_SIDE)]
    drawing = "\n".join("...." + "".join(row) + "...." for row in rows)
    packed = base64.urlsafe_b64encode(zlib.compress(drawing.encode())).decode().rstrip("=")
    game.open("lesson=1").settle(frames=30)
    for search in ("heuristic=octile", "heuristic=manhattan", "algorithm=dijkstra", "landmarks=8"):
        with longest_frame(game, f"the lab's {search}, from its link to its end"):
            game.open(f"from=0,0&to={LAB_SIDE - 1},{LAB_SIDE - 1}&pane1.{search}&lab={packed}")
            game.settle(frames=60).press("End").settle(frames=10)


def main(site: Path) -> None:
    with serving(site) as port, sync_playwright() as playwright:
        address = f"http://127.0.0.1:{port}/"
        browser, _ = chromium(playwright)
        with visit(browser, address) as game:
            time_a_rewind(game)
            time_the_lab(game)
        seconds = []
        for workers in (1, 2):
            with visit(browser, address, workers) as game:
                seconds.append(time_fates(game, workers))
        print(f"Fates on two workers against one: {seconds[0] / seconds[1]:.2f}× the speed")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
