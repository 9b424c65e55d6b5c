"""The PettingZoo environment."""

import pickle

import numpy as np
import pytest
from pettingzoo.test import parallel_api_test, parallel_seed_test

import ecosphere
from ecosphere.environment import ACTIONS, PLANES

SMALL_WILDS = {"world.width": 40, "world.height": 30, "species.grass.initial": 300, "species.cow.initial": 20}
KINDS = [
    {"scenario": "arena"},
    {"scenario": "arena", "species": "cow", "land": "meadow", "ticks": 600},
    {"scenario": "wilds", "species": "cow", "settings": SMALL_WILDS, "ticks": 600},
]
PADDOCK = {
    "world.drawing": "....@\n.....\nFM...",
    "species.cow.initial": 1,
    "species.cow.start_column": 4,
    "species.cow.start_row": 1,
    "species.cow.walk_speed": 0,
    "species.cow.run_speed": 0,
    "species.cow.burst_speed": 0,
    "species.tiger.initial": 1,
    "species.tiger.start_column": 0,
    "species.tiger.start_row": 1,
}


def total_reward(env, action):
    env.reset(seed=1)
    total = 0
    while env.agents:
        _, rewards, *_ = env.step(dict.fromkeys(env.agents, ACTIONS.index(action)))
        total += sum(rewards.values())
    return total


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", KINDS)
def test_it_passes_pettingzoos_own_tests(kind):
    parallel_api_test(ecosphere.parallel_env(**kind), num_cycles=500)
    parallel_seed_test(lambda: ecosphere.parallel_env(**kind))


def test_an_observation_is_the_square_round_the_animal():
    env = ecosphere.parallel_env(settings=PADDOCK)
    observations, infos = env.reset(seed=1)
    seen = observations["tiger_0"]
    assert env.observation_space("tiger_0").contains(seen)
    middle = len(seen) // 2
    the_map = seen[middle - 1 : middle + 2, middle : middle + 5]
    assert np.argwhere(the_map[:, :, PLANES.index("prey")]).tolist() == [[1, 4]]
    assert np.argwhere(the_map[:, :, PLANES.index("thicket")]).tolist() == [[2, 0]]
    assert np.count_nonzero(seen[:, :, PLANES.index("speed")]) == 14
    assert the_map[2, 1, PLANES.index("speed")] == pytest.approx(1 / 8.5)
    assert infos["tiger_0"]["prey"][0]["cell"] == [4, 1]


def test_going_towards_a_cow_catches_it_and_going_into_the_edge_does_not():
    env = ecosphere.parallel_env(settings=PADDOCK, ticks=10)
    assert total_reward(env, "east") == 1
    assert total_reward(env, "west") == 0


def test_the_rewards_are_the_catches_and_skill_shows_in_them():
    env = ecosphere.parallel_env(land="meadow", ticks=1000)
    assert total_reward(env, "wait") < 3
    assert total_reward(env, "instinct") == env.world.deaths()["cow"]["eaten"] > 10


def test_a_cow_that_is_caught_is_done():
    env = ecosphere.parallel_env(settings=PADDOCK, species="cow")
    assert total_reward(env, "wait") == -1
    assert env.world.tick < 100


def test_it_can_be_pickled_and_drawn_and_refuses_what_makes_no_sense():
    env = pickle.loads(pickle.dumps(ecosphere.parallel_env(land="maze", render_mode="rgb_array")))
    env.reset()
    assert env.render().shape == (104 * 5, 159 * 5, 3)
    with pytest.raises(ValueError, match="from 0 to 10"):
        env.step({"tiger_0": 11})
    with pytest.raises(ValueError, match="no species 'lion'"):
        ecosphere.parallel_env(species="lion")
    with pytest.raises(ValueError, match="only an ecosphere's animals"):
        ecosphere.parallel_env("sharks", species="shark")
