"""The site in Chromium and in Firefox, against the native program.

ECOSPHERE_SITE=target/site ECOSPHERE=target/debug/ecosphere xvfb-run pytest web
"""

import functools
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import Error, sync_playwright

from browsers import Kind, Launched, chromium, firefox, phone
from game import PATIENCE, FirefoxGame, Game, TouchGame
from hosting import serving

Launch = Callable[[Kind], Launched]


@pytest.fixture(scope="session")
def launch() -> Iterator[Launch]:
    with sync_playwright() as playwright:
        yield functools.cache(lambda kind: kind(playwright))


@pytest.fixture(scope="session")
def address() -> Iterator[str]:
    with serving(Path(os.environ["ECOSPHERE_SITE"])) as port:
        yield f"http://127.0.0.1:{port}/"


@contextmanager
def new_profile(launch: Launch, kind: Kind, address: str, folder: Path) -> Iterator[Game]:
    """A browser that has never seen the site. An error in any of its tabs is a failure."""
    browser, options = launch(kind)
    errors: list[Error] = []
    with browser.new_context(**options) as context:
        context.add_init_script("globalThis.ecosphereOutline = ''")
        context.set_default_timeout(1000 * PATIENCE)
        context.on("page", lambda page: page.on("pageerror", lambda error: errors.append(error)))
        yield {chromium: Game, firefox: FirefoxGame, phone: TouchGame}[kind](context.new_page(), address, folder)
    assert not errors


@pytest.fixture
def kind() -> Kind:
    return chromium


@pytest.fixture
def game(launch: Launch, kind: Kind, address: str, tmp_path: Path) -> Iterator[Game]:
    with new_profile(launch, kind, address, tmp_path) as game:
        yield game


@pytest.fixture(scope="module")
def shared_game(launch: Launch, address: str, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Game]:
    """Loading the page is most of a short test, so those that begin by following a link share one."""
    with new_profile(launch, chromium, address, tmp_path_factory.mktemp("game")) as game:
        yield game
