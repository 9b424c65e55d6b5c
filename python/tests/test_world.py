"""The installed package."""

import copy
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import ecosphere

COMMAND = Path(sys.executable).with_name("ecosphere")


def command(*arguments):
    return subprocess.run([COMMAND, *map(str, arguments)], capture_output=True, text=True, check=False)


def printed_table(*arguments):
    return [line.split(",") for line in command("run", *arguments).stdout.split()]


@pytest.mark.parametrize("scenario", ["wilds", "arms-race", "sharks", "wolf-sheep"])
def test_the_same_seed_gives_the_same_run_as_the_command(scenario):
    table = ecosphere.World(scenario, seed=7).run(130, every=50)
    printed = printed_table(scenario, "--seed", 7, "--ticks", 130, "--every", 50)
    assert list(table.dtype.names) == printed[0]
    assert [list(map(str, row)) for row in table.tolist()] == printed[1:]


def test_settings_minds_and_changes_do_as_the_commands_options_do(tmp_path):
    settings = {"species.tiger.initial": np.int64(9), "world.cover": False, "species": {"tiger": {"eats": ["cow"]}}}
    world = ecosphere.World("arena", 3, settings, minds={"tiger": "scout"}, land="delta")
    world.step(100)
    world.change({"species.tiger.run_speed": 0.3})
    world.step(200)
    options = "--land delta --set species.tiger.initial=9 --set world.cover=false --mind tiger=scout"
    more = ["--at", "100=species.tiger.run_speed=0.3", "--creatures", tmp_path / "end.csv"]
    assert command("run", "arena", "--seed", 3, "--ticks", 300, *options.split(), *more).returncode == 0
    assert pd.DataFrame(world.creatures()).to_csv(index=False) == (tmp_path / "end.csv").read_text()


def test_a_bad_value_is_explained_and_changes_nothing():
    with pytest.raises(ValueError, match="did you mean `wilds`"):
        ecosphere.World("wild")
    with pytest.raises(ValueError, match="did you mean `species.tiger.initial`"):
        ecosphere.World(settings={"species.tiger.inital": 3})
    with pytest.raises(ValueError, match="seed"):
        ecosphere.World(seed=-1)
    with pytest.raises(FileNotFoundError):
        ecosphere.World.load("nowhere.ecosave")
    world = ecosphere.World(seed=1)
    before = world.settings()
    with pytest.raises(ValueError, match="not a live setting"):
        world.change({"species.cow.sight": 3, "species.cow.initial": 5})
    with pytest.raises(ValueError, match="cannot go back"):
        world.step(-1)
    assert world.settings() == before


def test_the_terrain_and_the_picture_show_where_things_are():
    settings = {"world.drawing": "W.@\nMF.", "species.grass.initial": 0, "species.cow.initial": 0}
    settings |= {"species.tiger.initial": 1, "species.tiger.start_column": 2, "species.tiger.start_row": 1}
    world = ecosphere.World(settings=settings)
    assert np.array(ecosphere.GROUNDS)[world.terrain()].tolist() == [
        ["water", "open", "rock"],
        ["marsh", "thicket", "open"],
    ]
    picture = world.picture(scale=10)
    assert picture.size == (30, 20)
    assert picture.getpixel((25, 15)) == (0xFF, 0x7A, 0x1A)
    assert world._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize("scenario", [name for name in ecosphere.scenarios() if name != "continent"])
def test_every_world_can_be_read_and_drawn(scenario):
    world = ecosphere.World(scenario)
    world.step(2)
    creatures = world.creatures()
    assert {name: int((creatures["species"] == name).sum()) for name in world.species} == world.populations()
    assert world.picture(scale=1).size == world.terrain().shape[::-1]


def test_a_save_a_pickle_and_a_copy_all_go_on_alike(tmp_path):
    world = ecosphere.World()
    world.step(50)
    world.save(tmp_path / "mine.ecosave")
    twins = [ecosphere.World.load(tmp_path / "mine.ecosave"), pickle.loads(pickle.dumps(world)), copy.deepcopy(world)]
    world.step(150)
    for twin in [*twins, ecosphere.World(seed=world.seed)]:
        twin.step(200 - twin.tick)
        assert np.array_equal(twin.creatures(), world.creatures())
    assert printed_table("--resume", tmp_path / "mine.ecosave", "--ticks", 150)[-1][1:] == [
        str(count) for count in world.populations().values()
    ]
    assert world.deaths()["cow"]["eaten"] > 0


def test_the_command_has_no_window_and_runs_minds_with_this_python(tmp_path):
    assert "built without the `gui` feature" in command("play").stderr
    assert command("run", "nowhere", "--ticks", 1).returncode == 2
    mind = tmp_path / "mine.py"
    mind.write_text("import numpy, sys\nprint(sys.prefix)\ndef decide(me):\n    return me.go(numpy.array(me.cell))")
    played = command("run", "arena", "--seed", 1, "--ticks", 30, "--mind", f"tiger={mind}")
    assert played.returncode == 0
    assert played.stderr.splitlines()[0] == sys.prefix
