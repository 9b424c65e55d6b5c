"""What needs a page of its own: arriving, reloading, other tabs, and the rules of other browsers."""

import pytest

from browsers import chromium, firefox
from game import PADDOCK, Game

# Firefox gets the tests in which browsers differ: links, downloads, storage and loading.
in_firefox_too = pytest.mark.parametrize("kind", [chromium, firefox])

# WebGL2 promises no larger texture.
SMALL_TEXTURES = """
    const get = WebGL2RenderingContext.prototype.getParameter;
    WebGL2RenderingContext.prototype.getParameter = function (name) {
        return name === this.MAX_TEXTURE_SIZE ? 2048 : get.call(this, name);
    };
"""


@in_firefox_too
def test_a_changed_count_gives_the_native_run_and_a_link_to_it(game: Game) -> None:
    game.open("scenario=savanna&seed=7").type_in("species.tiger.initial", "90").click("Start")
    game.click("Copy link").read("The link is copied")
    link = game.page.evaluate("navigator.clipboard.readText()")
    assert link == f"{game.address}#seed=7&species.tiger.initial=90&scenario=savanna"
    game.assert_same_run("savanna", 300, "--seed", 7, "--set", "species.tiger.initial=90")


def test_the_site_opens_on_the_wilds_with_the_least_of_graphics_cards_and_runs_as_the_desktop_does(game: Game) -> None:
    game.page.add_init_script(SMALL_TEXTURES)
    seed = game.open("").unfold_options().find("seed").value
    assert game.find("scenario").value == "Wilds"
    game.assert_same_run("wilds", 300, "--seed", seed)


@in_firefox_too
def test_each_of_two_tabs_reloads_to_its_own_world_and_lab(game: Game) -> None:
    tick = game.open("scenario=doodlebugs&seed=3").press("Space", "n", "n").tick()
    game.press("Control+s").read("Saved the quick save")
    question = game.press("l").click("Maze").click("Copy link").page.url
    game.wait_until_kept()

    other = game.in_a_new_tab().open("scenario=sharks&seed=4").press("Space").open("exercise=better-guess")
    other.type_in("formula", "hypot(dx, dy)")
    other.wait("the medal to be kept", lambda: "silver" in (other.stored("preferences.toml") or ""))
    other.page.close()

    game.page.bring_to_front()
    game.reload().find("Compare all")
    assert game.page.url == game.address
    assert game.click("Copy link").page.url == question
    assert game.click("World").tick() == tick
    assert game.find("scenario").value == "Doodlebugs"
    assert game.labelled("▶ Play")
    assert not game.labelled("Back to the run before")
    assert not game.saying("crashed")

    game.press("d").wait("the dots to be kept", lambda: "dots = true" in (game.stored("preferences.toml") or ""))
    assert "silver" in (game.stored("preferences.toml") or "")
    game.unfold_options().click("Earlier worlds").click("Sharks, seed 4").find("The sea's other keys")
    game.press("Control+l").read("Loaded the quick save")
    game.wait("the quick save", lambda: game.find("scenario").value == "Doodlebugs")


def test_ctrl_is_not_held_after_a_visit_to_another_tab(game: Game) -> None:
    game.open("scenario=doodlebugs&restock=true").page.keyboard.down("Control")
    game.settle()
    # Playwright keeps every tab in focus. A hidden tab has no frames, so it hears of both changes in the same one.
    game.page.evaluate("""() => {
        addEventListener("keyup", (event) => event.stopPropagation(), { capture: true, once: true });
        const canvas = document.querySelector("#game");
        canvas.blur();
        canvas.focus();
    }""")
    game.page.keyboard.up("Control")
    game.press("s", "Space").find("▶ Play")
    assert game.stored("quick.ecosave") is None


def test_a_runaway_population_halts_with_a_message_and_a_reload_is_safe(game: Game) -> None:
    # With no GPU a frame of the whole flock takes many seconds, so the window is small and the flock doubles each tick.
    game.page.set_viewport_size({"width": 320, "height": 320})
    flock = "species.grass.unlimited=true&species.wolf.initial=0&species.sheep.birth_chance=1"
    game.open(f"scenario=wolf-sheep-classroom&seed=3&{flock}").read("have reached the limit")
    game.reload().wait("the flock", lambda: game.saying("Loaded your kept world"))
    if game.labelled("▶ Play"):
        game.page.keyboard.press("Space")
    game.read("have reached the limit")


@in_firefox_too
def test_it_works_with_safaris_rules_and_a_full_store(game: Game) -> None:
    game.page.add_init_script("""
        const refuse = (name) => { throw new DOMException("", name); };
        const inAClick = (action) => function (...values) {
            return event?.type === "click" ? action.apply(this, values) : refuse("NotAllowedError");
        };
        HTMLInputElement.prototype.showPicker = inAClick(HTMLInputElement.prototype.showPicker);
        if (navigator.clipboard) navigator.clipboard.writeText = inAClick(async (text) => { globalThis.copied = text; });
        Storage.prototype.setItem = () => refuse("QuotaExceededError");
    """)
    game.open("scenario=doodlebugs&seed=3").press("Control+s").read("the quick save: the browser has no room for it")
    game.click("Copy link").page.get_by_text("Copy the link").click()
    game.read("The link is copied")
    assert game.page.evaluate("copied").endswith("scenario=doodlebugs")
    game.press("Control+o")
    with game.page.expect_file_chooser() as chooser:
        game.page.get_by_text("Choose files…").click()
    assert chooser.value.element.evaluate("input => input.isConnected")


def test_the_oldest_worlds_make_room_in_a_full_store_but_not_in_vain(game: Game) -> None:
    game.page.goto(f"{game.address}notices.txt")
    kept_after = """async ([name, megabytes]) => {
        const page = new DOMParser().parseFromString(await (await fetch("./")).text(), "text/html");
        const script = new URL(page.querySelector("script[src]").getAttribute("src"), location);
        const { store } = await import(new URL("storage.js", script));
        try {
            store(name, new Uint8Array(megabytes * 1e6).fill(65));
        } catch {}
        return Object.keys(localStorage).map((key) => key.replace(/^.*\\/|\\..*$/g, "")).sort();
    }"""
    for name in ["previous", "previous-2", "previous-3"]:
        game.page.evaluate(kept_after, [f"{name}.ecosave", 1.5])
    assert game.page.evaluate(kept_after, ["last.ecosave", 4]) == ["previous", "previous-2", "previous-3"]
    assert game.page.evaluate(kept_after, ["last.ecosave", 1.5]) == ["last", "previous", "previous-2"]


def test_a_key_steers_a_tiger_to_a_catch_and_starts_the_sound(game: Game) -> None:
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
