"""An ecosphere as a PettingZoo environment, in which each animal of one species is an agent."""

import json
import math
from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils import seeding
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from ecosphere.world import GROUNDS, Path, Setting, World

ACTIONS = (
    *("wait", "east", "south", "west", "north", "south-east", "south-west", "north-west", "north-east"),
    *("instinct", "wander"),
)
"""What each action's number stands for."""

PLANES = ("speed", "thicket", "prey", "hunters", "fellows", "breath")
"""What each plane of an observation holds."""

_STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))
# The game asks a mind at least this often.
_MOST_TICKS_A_STEP = 10

Observation = NDArray[np.float32]
View = dict[str, Any]


def _action_space() -> spaces.Space[Any]:
    return spaces.Discrete(len(ACTIONS))


class Environment(ParallelEnv[str, Observation, int]):
    """A `ParallelEnv`. `ecosphere.parallel_env` is another name for it."""

    metadata = {"name": "ecosphere_v0", "render_modes": ["rgb_array"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        scenario: Path = "arena",
        *,
        species: str = "tiger",
        settings: Mapping[str, Setting] | None = None,
        minds: Mapping[str, str] | None = None,
        land: str | None = None,
        ticks: int = 2400,
        ticks_per_step: int = 5,
        render_mode: str | None = None,
    ) -> None:
        """The agents are the first generation of `species`. Each gets 1 for a meal, and -1 if it dies.

        An episode lasts `ticks`, and an action `ticks_per_step`. The other arguments are those of `World`.
        """
        if ticks < 1 or not 1 <= ticks_per_step <= _MOST_TICKS_A_STEP:
            raise ValueError(f"`ticks` must be at least 1, and `ticks_per_step` from 1 to {_MOST_TICKS_A_STEP}")
        if render_mode not in (None, "rgb_array"):
            raise ValueError(f"the only `render_mode` is 'rgb_array', not {render_mode!r}")
        self.render_mode = render_mode
        self._new_world = partial(World, scenario, settings=settings, minds=minds, land=land)
        self._ticks = ticks
        self._ticks_per_step = ticks_per_step
        self._dice, _ = seeding.np_random()

        self.world = self._new_world(0)
        """The world of the episode, to read, draw or save."""
        if species not in self.world.species:
            raise ValueError(f"this world has no species {species!r}, only {', '.join(self.world.species)}")
        self._species = self.world.species.index(species)
        self.possible_agents = [f"{species}_{number}" for number in range(len(self._look()))]
        self.agents: list[str] = []

        self._body = {key.removeprefix(f"species.{species}."): value for key, value in self.world.settings().items()}
        self._radius = math.ceil(self._body["sight"])
        side = 2 * self._radius + 1
        shape = (side, side, len(PLANES))
        self.observation_spaces = {agent: spaces.Box(0, 1, shape, np.float32) for agent in self.possible_agents}
        self.action_spaces = {agent: _action_space() for agent in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], dict[str, View]]:
        """`seed` is the world's. With none, it is drawn from the last that was given."""
        if seed is None:
            seed = int(self._dice.integers(1 << 62))
        else:
            self._dice, _ = seeding.np_random(seed)
        self.world = self._new_world(seed)
        self._ground = self._ground_planes()
        self._views = self._look()
        self._ids = dict(zip(self.possible_agents, self._views, strict=True))
        self.agents = list(self.possible_agents)
        return {agent: self._observe(agent) for agent in self.agents}, self._infos()

    def step(
        self, actions: dict[str, int]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], dict[str, View]]:
        """An agent with no action waits."""
        if unknown := actions.keys() - self.action_spaces.keys():
            raise ValueError(f"there is no agent called {min(unknown)!r}")
        if not self.agents:
            return {}, {}, {}, {}, {}
        moves = [(self._ids[agent], json.dumps(self._move(agent, actions.get(agent, 0)))) for agent in self.agents]
        self.world._core.direct(self._species, moves)
        rewards = self._run()
        self._views = self._look()

        observations = {agent: self._observe(agent) for agent in self.agents}
        has_died = {agent: self._ids[agent] not in self._views for agent in self.agents}
        is_over = {agent: self.world.tick >= self._ticks and not has_died[agent] for agent in self.agents}
        infos = self._infos()
        self.agents = [agent for agent in self.agents if not has_died[agent] and not is_over[agent]]
        return observations, rewards, has_died, is_over, infos

    def render(self) -> NDArray[np.uint8] | None:
        return np.asarray(self.world.picture()) if self.render_mode else None

    def _look(self) -> dict[int, View]:
        views = map(json.loads, self.world._core.views(self._species))
        return {view["id"]: view for view in views}

    def _infos(self) -> dict[str, View]:
        """Each agent's view, as a program would be sent it."""
        return {agent: self._views.get(self._ids[agent], {}) for agent in self.agents}

    def _run(self) -> dict[str, float]:
        """Runs one step's ticks, and returns the rewards."""
        rewards = {self._ids[agent]: 0.0 for agent in self.agents}
        for _ in range(min(self._ticks_per_step, self._ticks - self.world.tick)):
            self.world.step()
            for victim, eater in self.world._core.latest_deaths():
                if victim in rewards:
                    rewards[victim] -= 1
                if eater in rewards:
                    rewards[eater] += 1
        return {agent: rewards[self._ids[agent]] for agent in self.agents}

    def _move(self, agent: str, action: int) -> dict[str, Any]:
        if not self.action_spaces[agent].contains(action):
            raise ValueError(f"an action is a whole number from 0 to {len(ACTIONS) - 1}, not {action!r}")
        view = self._views[self._ids[agent]]
        prey = view["prey"][0] if view["prey"] else view["target"]
        name = ACTIONS[action]
        if name == "instinct" and view["hunters"]:
            return {"do": "flee"}
        if name == "instinct":
            return {"do": "chase", "prey": prey["id"]} if prey else {"do": "wander"}
        if name in ("wait", "wander"):
            return {"do": name}
        path = self._straight_on(view["cell"], _STEPS[action - 1])
        return {"do": "chase", "prey": prey["id"], "path": path} if prey else {"do": "follow", "path": path}

    def _straight_on(self, cell: list[int], step: tuple[int, int]) -> list[tuple[int, int]]:
        """As far as it can go in one step's ticks, or to what stops it."""
        speed = self._ground[self._radius + 1 :, self._radius + 1 :, PLANES.index("speed")]
        (x, y), (dx, dy) = cell, step
        path = [(x, y)]
        for _ in range(1 + math.ceil(self._ticks_per_step * self._body["run_speed"])):
            if min(x + dx, y + dy) < 0 or not (speed[y + dy, x + dx] and speed[y, x + dx] and speed[y + dy, x]):
                break
            x += dx
            y += dy
            path.append((x, y))
        return path

    def _ground_planes(self) -> Observation:
        """The planes that never change, with a margin that cannot be walked on all round the map."""
        costs = {"open": 1, "marsh": self._body["ground_cost.marsh"], "thicket": self._body["ground_cost.thicket"]}
        by_ground = np.zeros((len(GROUNDS), len(PLANES)), np.float32)
        by_ground[:, PLANES.index("speed")] = [1 / costs.get(ground, math.inf) for ground in GROUNDS]
        by_ground[GROUNDS.index("thicket"), PLANES.index("thicket")] = 1
        margin = (self._radius + 1, self._radius + 1)
        return np.pad(by_ground[self.world.terrain()], (margin, margin, (0, 0)))

    def _observe(self, agent: str) -> Observation:
        """The square round the animal, as `observation[row, column, plane]`. It is all 0 for one that has died."""
        side = 2 * self._radius + 1
        view = self._views.get(self._ids[agent])
        if view is None:
            return np.zeros((side, side, len(PLANES)), np.float32)
        x, y = view["cell"]
        observation = self._ground[y + 1 : y + 1 + side, x + 1 : x + 1 + side].copy()
        for plane in ("prey", "hunters", "fellows"):
            for other in view[plane]:
                column = other["cell"][0] - x + self._radius
                row = other["cell"][1] - y + self._radius
                # An animal with a gene for sight may see beyond the square.
                if 0 <= column < side and 0 <= row < side:
                    observation[row, column, PLANES.index(plane)] = 1
        breath = 1 if view["breath"] is None else view["breath"] / max(1, self._body["stamina"])
        observation[:, :, PLANES.index("breath")] = min(1, breath)
        return observation


parallel_env = Environment
