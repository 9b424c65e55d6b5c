"""The game on a phone and a tablet."""

import pytest

from browsers import Kind, phone
from game import PADDOCK, TouchGame


@pytest.fixture
def kind() -> Kind:
    return phone


def test_a_pinch_does_not_steer_and_one_finger_does(game: TouchGame) -> None:
    # In a corridor, the height of the touch cannot send it past the cow.
    game.open(PADDOCK.replace("world.height=11", "world.height=1")).read("Goal: make a catch")
    game.find("helm card")
    # One finger lands first, and stays where it is.
    game.settle(frames=12).touch_in_turn([(300, 420)], [(300, 420), (100, 420)], [(300, 420), (110, 420)])
    assert game.labelled("▶ Play")

    game.touch([(375, 420)] * 4).read("Challenge won")


def test_a_finger_uses_a_keepers_power_and_begins_a_life(game: TouchGame) -> None:
    game.open("scenario=bare-island").read("4 coins")
    game.click("Rain").touch([(195, 420)]).read("3 coins")

    game.open("scenario=tigers-life&seed=1").read("Move to begin")
    game.touch([(300, 420)] * 2).find("⏸ Pause")


def resize(game: TouchGame, view: str, width: int, height: int) -> None:
    game.page.set_viewport_size({"width": width, "height": height})
    game.wait("the new size", lambda: any(abs(each.right - width) < 10 for each in game.parts(view)))


def test_on_a_phone_or_a_tablet_the_world_and_the_map_get_most_of_the_screen(game: TouchGame) -> None:
    game.open("scenario=wilds&seed=1")
    assert game.find("⏸ Pause").bottom < game.find("Got it").top
    game.click("⏸ Pause").click("Got it").find("▶ Play")
    for tab, view in [("World", "world"), ("A* lab", "pane")]:
        game.click(tab)
        for width, height in [(844, 390), (820, 1180), (1180, 820), (390, 844)]:
            resize(game, view, width, height)
            assert game.settle().share(view) >= 0.6, (view, width, height)


def test_a_number_is_typed_or_left_as_it_was_and_two_fingers_zoom_and_one_pans(game: TouchGame) -> None:
    def is_board() -> bool:
        red, _, blue = game.colour(185, 110)
        return red > blue

    prompt = game.page.get_by_role("dialog").get_by_role("textbox")
    game.open("scenario=doodlebugs&seed=1").click("⏶ Controls").settle(frames=6).click("species.ant.initial")
    prompt.fill("250")
    game.page.keyboard.press("Enter")
    game.wait("the count", lambda: game.find("species.ant.initial").value == "250")

    game.settle().click("species.ant.initial")
    prompt.wait_for()
    assert prompt.input_value() == "250"
    prompt.fill("7")
    game.page.get_by_role("dialog").get_by_role("button", name="Cancel").click()
    assert game.settle().find("species.ant.initial").value == "250"

    game.click("Start").click("⏸ Pause").find("▶ Play")
    assert not is_board()
    game.touch([(180 - 25 * step, 400) for step in range(6)], [(210 + 25 * step, 400) for step in range(6)])
    assert is_board()
    before = game.page.screenshot()
    assert game.page.screenshot() == before
    assert game.touch([(100 + 30 * step, 400) for step in range(5)]).page.screenshot() != before
