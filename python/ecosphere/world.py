"""One running world."""

import io
import os
import tomllib
from collections.abc import Iterator, Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from ecosphere import _picture
from ecosphere._native import Core

GROUNDS = ("open", "water", "rock", "marsh", "thicket")
"""What each number of `World.terrain` stands for."""

Setting = bool | int | float | str | list[str] | os.PathLike[str]
Path = str | os.PathLike[str]

# Ticks between chances for Ctrl-C.
_STRIDE = 20


class World:
    """A world of Ecosphere. The same scenario, seed and settings give the same run as `ecosphere run`.

    `scenario` is a built-in name or a TOML file. With no `seed`, one is drawn. `settings` has keys such as
    "species.cow.initial", `minds` gives species built-in minds, and `land` is one of the arena's.
    A bad one of these raises `ValueError`.
    """

    def __init__(
        self,
        scenario: Path = "wilds",
        seed: int | None = None,
        settings: Mapping[str, Setting] | None = None,
        *,
        minds: Mapping[str, str] | None = None,
        land: str | None = None,
    ) -> None:
        changes = _as_text(settings or {})
        if seed is not None:
            changes.append(("seed", str(seed)))
        self._core = Core(os.fspath(scenario), land, changes, list((minds or {}).items()))

    @classmethod
    def load(cls, path: Path) -> Self:
        """Opens a save. The run goes on exactly as if it had never stopped."""
        world = cls.__new__(cls)
        world._core = Core.load(path)
        return world

    def save(self, path: Path) -> None:
        """Writes a save, which the window can open."""
        self._core.save(path)

    @property
    def tick(self) -> int:
        """Ticks since the start."""
        return self._core.tick()

    @property
    def seed(self) -> int:
        return int(self.settings()["seed"])

    @property
    def species(self) -> list[str]:
        """Their names, in the scenario's order."""
        return [name for name, _, _ in self._core.species()]

    def step(self, ticks: int = 1) -> None:
        """Runs so many ticks. It raises `RuntimeError` if the world cannot go on."""
        if ticks < 0:
            raise ValueError(f"a world cannot go back, and `ticks` is {ticks}")
        for done in range(0, ticks, _STRIDE):
            self._core.step(min(_STRIDE, ticks - done))

    def run(self, ticks: int, every: int = 1) -> NDArray[np.void]:
        """Runs so many ticks, and returns a table of the populations, with the rows that `ecosphere run` prints."""
        if ticks < 0 or every < 1:
            raise ValueError("`ticks` must be at least 0, and `every` at least 1")
        end = self.tick + ticks
        rows = [(self.tick, *self._core.counts())]
        while self.tick < end:
            self.step(min(every - self.tick % every, end - self.tick))
            rows.append((self.tick, *self._core.counts()))
        return np.array(rows, dtype=[(name, np.int64) for name in ["tick", *self.species]])

    def populations(self) -> dict[str, int]:
        """How many of each species are alive."""
        return dict(zip(self.species, self._core.counts(), strict=True))

    def deaths(self) -> dict[str, dict[str, int]]:
        """For each species, how many have died of each cause, such as "eaten" or "starved"."""
        return {name: dict(causes) for name, causes in zip(self.species, self._core.deaths(), strict=True)}

    def settings(self) -> dict[str, Any]:
        """Every setting that has a value, by its key."""
        settings = dict(_flattened(tomllib.loads(self._core.scenario_toml())))
        del settings["base"]
        return settings

    def change(self, settings: Mapping[str, Setting]) -> None:
        """Changes live settings from the next tick on. If one is refused, with `ValueError`, none is changed."""
        self._core.change(_as_text(settings))

    def creatures(self) -> NDArray[np.void]:
        """A table of all that lives, in id order, which `pandas.DataFrame` takes as it is.

        Its columns are id, species, x, y, energy, age and lifespan. In a classic world the last three are 0.
        """
        names = self.species
        rows = [(number, names[species], *rest) for number, species, *rest in self._core.creatures()]
        numbers = [(column, np.int64) for column in ("x", "y", "energy", "age", "lifespan")]
        longest_name = max(map(len, names), default=1)
        return np.array(rows, dtype=[("id", np.int64), ("species", f"U{longest_name}"), *numbers])

    def terrain(self) -> NDArray[np.uint8]:
        """The ground of each cell as `terrain[y, x]`, which is a place in `GROUNDS`."""
        width, height = self._core.size()
        return np.frombuffer(self._core.terrain(), np.uint8).reshape(height, width).copy()

    def picture(self, scale: int | None = None) -> Image:
        """The world from above, with `scale` pixels to a cell. By default it is about 800 pixels across."""
        return _picture.draw(self.terrain(), self._core.species(), self._core.creatures(), scale)

    def _repr_png_(self) -> bytes:
        """A notebook shows a world as its picture."""
        png = io.BytesIO()
        self.picture().save(png, "PNG")
        return png.getvalue()

    def __repr__(self) -> str:
        return f"<World at tick {self.tick}: {self.populations()}>"

    def __getstate__(self) -> bytes:
        return self._core.to_bytes()

    def __setstate__(self, state: bytes) -> None:
        self._core = Core.from_bytes(state)


def _as_text(settings: Mapping[str, Setting]) -> list[tuple[str, str]]:
    """As `--set` takes them."""

    def text(value: Setting) -> str:
        return ",".join(value) if isinstance(value, list | tuple) else str(value)

    return [(key, text(value)) for key, value in _flattened(settings)]


def _flattened(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
