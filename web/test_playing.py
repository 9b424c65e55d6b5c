"""Worlds, files, keys and the lab, all in one tab."""

from pathlib import Path

import pytest

from game import Game, native


@pytest.fixture
def game(shared_game: Game) -> Game:
    return shared_game


@pytest.mark.parametrize("scenario", ["sharks", "doodlebugs", "reef", "wolf-sheep"])
def test_each_classic_world_gives_the_native_run(game: Game, scenario: str) -> None:
    game.open(f"scenario={scenario}&seed=3&restock=false")
    game.assert_same_run(scenario, 60, "--seed", 3)


def test_genes_come_with_a_link_and_give_the_native_run(game: Game) -> None:
    game.open("scenario=arms-race&seed=2&species.cow.genes.run_speed.mutation=0.02").find("lens")
    game.assert_same_run("arms-race", 300, "--seed", 2, "--set", "species.cow.genes.run_speed.mutation=0.02")


def test_a_dry_land_gives_the_native_run(game: Game) -> None:
    game.open("scenario=waterholes&seed=2")
    game.assert_same_run("waterholes", 300, "--seed", 2)


def test_a_keepers_result_replays_from_its_link(game: Game) -> None:
    game.open("challenge.plan=0%3Drain%2030%2020&scenario=bare-island").read("This is a replay")
    game.press("Space").assert_same_run("bare-island", 100, "--set", "challenge.plan=0=rain 30 20")


def test_saves_pass_between_the_browser_and_the_desktop(game: Game, tmp_path: Path) -> None:
    native("run", "maze", "--seed", 5, "--ticks", 40, "--save", tmp_path / "maze.ecosave")
    game.open("scenario=doodlebugs").pick(tmp_path / "maze.ecosave").read("Loaded maze.ecosave")
    saved = game.press("n", "n").unfold_files().download("Save world…")
    unbroken = native("run", "maze", "--seed", 5, "--ticks", 50)
    assert native("run", "--resume", saved, "--ticks", 8).split()[-1] == unbroken.split()[-1]
    assert game.download("Screenshot").read_bytes().startswith(b"\x89PNG")
    game.click("Files")


def test_a_mind_comes_with_a_link_gives_the_native_run_and_can_be_tried(game: Game) -> None:
    choices = ["species.tiger.tactics.looks=new-ground", "species.tiger.tactics.heads=to-cut-off"]
    game.open("&".join([*choices, "seed=4", "scenario=arena"]))
    game.assert_same_run("arena", 300, "--seed", 4, "--set", choices[0], "--set", choices[1])
    game.click("Try it in the arena")
    # The first standings take 20 matches, and the workers share the cores with a software renderer.
    game.wait("the standings", lambda: game.saying("Yours"), patience=900)
    game.click("Cancel")


def test_a_programs_replay_plays_with_no_python(game: Game, tmp_path: Path) -> None:
    mind = tmp_path / "mine.py"
    mind.write_text(native("mind", "explorer"))
    match = ["run", "arena", "--seed", 2, "--ticks", 300, "--mind", f"tiger={mind}"]
    native(*match, "--replay", tmp_path / "match.ecosave", "--creatures", tmp_path / "played.csv")
    game.open("scenario=doodlebugs").pick(tmp_path / "match.ecosave").read("A replay, until")
    game.press("Space")
    game.wait("the replay's end", lambda: not game.saying("A replay, until"))
    ticks_left = 300 - game.tick()
    saved = game.unfold_files().download("Save world…")
    game.click("Files")
    native("run", "--resume", saved, "--ticks", ticks_left, "--creatures", tmp_path / "replayed.csv")
    assert (tmp_path / "replayed.csv").read_text() == (tmp_path / "played.csv").read_text()


def test_a_scenario_opens_with_its_map_and_says_so_without_it(game: Game, tmp_path: Path) -> None:
    scenario = tmp_path / "pond.toml"
    scenario.write_text(
        "description = 'A pond.'\nworld.map = 'maps/pond.map'\nspecies.grass.initial = 3", encoding="utf-16"
    )
    pond = tmp_path / "pond.map"
    pond.write_text("type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n.W.\r\n...\r\n", encoding="utf-8-sig")
    game.open("scenario=doodlebugs").pick(scenario).read("so pick it too")
    game.pick(scenario, pond).read("A pond.")


def test_what_cannot_be_done_is_explained(game: Game) -> None:
    game.open("scenario=doodlebugs").open("scenario=savana").read("did you mean savanna")
    game.open("scenario=reef&clock=threads").read("cannot be threads in a browser")
    game.unfold_options().click("Streaming").read("need the desktop program")
    game.click("Streaming")


def test_the_licences_are_a_click_away(game: Game) -> None:
    with game.open("scenario=doodlebugs").page.expect_popup() as popup:
        game.click("Licences")
    with popup.value as notices:
        text = notices.inner_text("body")
    assert "UBUNTU FONT LICENCE" in text
    assert "\nwasm-bindgen 0." in text


def test_f5_is_the_seas_only_while_the_sea_is_on_show(game: Game) -> None:
    def is_kept_from_the_browser() -> bool:
        game.page.evaluate("addEventListener('keydown', event => globalThis.kept = event.defaultPrevented)")
        return bool(game.press("F5").page.evaluate("kept"))

    game.open("scenario=sharks&species.fish.breed=4").unfold_options().find("The sea's other keys")
    assert is_kept_from_the_browser()
    assert "species.fish.breed=5" in game.click("Copy link").page.url
    game.open("scenario=doodlebugs").wait("the bugs", lambda: game.find("scenario").value == "Doodlebugs")
    assert not is_kept_from_the_browser()


def test_a_held_key_toggles_once(game: Game) -> None:
    game.open("scenario=doodlebugs&restock=true").find("⏸ Pause")
    for _ in range(4):
        game.page.keyboard.down("Space")
        game.settle(frames=1)
    game.page.keyboard.up("Space")
    assert game.settle().labelled("▶ Play")


def test_a_forecast_runs_on_workers(game: Game) -> None:
    game.open("scenario=doodlebugs&species.ant.initial=0").find("species.ant.initial")
    game.unfold_options().click("Forecast").click("Run 20 seeds").read("from 20 seeds:")


def test_a_start_on_the_map_of_fates_is_played_and_its_ending_explained(game: Game) -> None:
    small = ["world.width=40", "world.height=30", "species.grass.initial=300", "species.cow.cap=220"]
    brief = ["species.tiger.lifespan=30", "species.tiger.birth_chance=0", "species.tiger.cap=30"]
    game.open("&".join(["scenario=wilds", "seed=4", *small, *brief])).click("Keep watching")
    game.unfold_options().click("Fates").click("Cow 60, tiger 2")
    game.read("They fell from 2 to none")
    game.click("Fates")


def test_the_lab_opens_a_grid_through_its_form_and_marks_an_exercise(game: Game, tmp_path: Path) -> None:
    grid = tmp_path / "grid.csv"
    grid.write_text("0,0,0\r\n0,1,0\r\n0,0,0\r\n")
    game.open("lesson=1").find("Compare all")
    game.pick(grid).click("Open the map").read("4.00")
    game.open("exercise=better-guess").type_in("formula", "hypot(dx, dy)").read("Silver: ")
    assert game.download("Save answer…").read_text() == 'formula = "hypot(dx, dy)"\nformat = 2\n'


def test_the_lab_solves_and_its_link_comes_back_the_same(game: Game) -> None:
    address = game.open("lesson=1").click("Maze").click("Copy link").page.url
    assert "&lab=" in address
    game.open("lesson=2").open(address.split("#")[1]).click("Copy link").click("Compare all")
    assert game.page.url == address
    assert game.download("Export CSV…").read_text().startswith("heuristic,admissible")
