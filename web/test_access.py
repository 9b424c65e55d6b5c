"""The site with a screen reader, with no network, and inside a course's page."""

import os
import shutil
from pathlib import Path

from build import publish
from game import Game
from hosting import serving


def accessible(game):
    """The browser's own accessibility tree, as roles and names."""
    nodes = game.page.context.new_cdp_session(game.page).send("Accessibility.getFullAXTree")["nodes"]
    return [(node["role"]["value"], node["name"]["value"]) for node in nodes if not node["ignored"] and "name" in node]


def test_a_screen_reader_gets_the_controls_the_focus_each_step_and_the_result(game: Game) -> None:
    game.open("lesson=1").find("pane 1")
    game.wait("the tree", lambda: ("application", "pane 1") in accessible(game))
    assert {("button", "Step"), ("combobox", "algorithm"), ("slider", "progress")} <= set(accessible(game))

    announcer = game.page.locator("#announcer")
    game.page.get_by_role("button", name="Step", exact=True, include_hidden=True).dispatch_event("click")
    game.wait("the step", lambda: "Step 1 closes" in announcer.text_content())
    game.press("Tab", "End")
    game.wait("the result", lambda: "after 540 nodes" in announcer.text_content())
    focus = game.page.evaluate("document.activeElement.ariaActiveDescendantElement.ariaLabel")
    assert focus not in ("Step", None)


def test_after_one_visit_it_opens_with_no_server_and_takes_a_new_release_whole(game: Game, tmp_path: Path) -> None:
    first = next(Path(os.environ["ECOSPHERE_SITE"]).glob("release-*"))
    site = tmp_path / "site"
    site.mkdir()
    files = Path(shutil.copytree(first, tmp_path / "files"))

    def wait_until_kept(release):
        only_it = f"caches.keys().then(names => names.length == 1 && names[0].endsWith('{release.name}'))"
        game.wait("the cache", lambda: game.page.evaluate(f"navigator.serviceWorker.controller && {only_it}"))

    with serving(site) as port:
        game.address = f"http://127.0.0.1:{port}/"
        old = publish(files, site)
        game.open("lesson=2")
        wait_until_kept(old)

        with (files / "page.js").open("a") as script:
            script.write("globalThis.isNew = true;")
        new = publish(files, site)
        assert game.reload().page.evaluate("globalThis.isNew")
        fetched = game.page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
        assert all(new.name in address for address in fetched)
        wait_until_kept(new)

    game.page.context.new_cdp_session(game.page).send("Network.clearBrowserCache")
    assert game.reload().page.evaluate("globalThis.isNew")
    game.open("exercise=four-corners").read("all four corners")


def test_a_lesson_in_a_courses_page_leaves_the_focus_alone_and_lets_tab_out(game: Game, tmp_path: Path) -> None:
    frame = f'<iframe src="{game.address}#lesson=11" title="Lesson" width="900" height="500"></iframe>'
    (tmp_path / "index.html").write_text(f'<input autofocus id="before">{frame}<input id="after">')
    with serving(tmp_path) as port:
        # Another host name, so that it is another site.
        game.page.goto(f"http://localhost:{port}/")
        lesson = game.page.frame_locator("iframe")
        lesson.get_by_text("must visit all four goals").wait_for(state="attached")
        assert game.page.evaluate("document.activeElement.id") == "before"

        game.press("Tab", "Tab", "Tab")
        assert game.page.evaluate("document.activeElement.tagName") == "IFRAME"
        game.press("Escape", "Tab")
        game.wait("the way out", lambda: game.page.evaluate("document.activeElement.id") == "after")
