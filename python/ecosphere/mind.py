"""What a mind is told, and what it can answer.

A mind is a file with a function `decide(me)`. It can import this module whether or not the package is installed,
since the game brings its own copy.
"""

import math
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any, Literal, TypedDict, Unpack

Cell = tuple[int, int]
"""A column and a row. 0, 0 is top left."""

Place = tuple[float, float]
"""An exact spot. The middle of the first cell is at 0.5, 0.5."""

Ground = Literal["open", "marsh", "thicket", "water", "rock"]

_GROUNDS: dict[str, Ground] = {".": "open", "M": "marsh", "F": "thicket", "W": "water", "@": "rock"}
_STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))


def distance(one: Place, other: Place) -> float:
    """The octile distance between two cells or places: the length of the best way across open ground."""
    dx = abs(one[0] - other[0])
    dy = abs(one[1] - other[1])
    return max(dx, dy) + (math.sqrt(2) - 1) * min(dx, dy)


@dataclass(frozen=True)
class Abilities:
    """What a species can do. Distances are in cells, and times in ticks."""

    sight: float
    walk_speed: float
    run_speed: float
    pounce_range: float
    stamina: int
    nodes_per_tick: int
    marsh_cost: float
    thicket_cost: float


class Land:
    """The whole map, with what its ground costs your animal."""

    def __init__(self, rows: list[str], body: Abilities) -> None:
        self.width = len(rows[0])
        self.height = len(rows)
        self._rows = rows
        self._costs = {"open": 1.0, "marsh": body.marsh_cost, "thicket": body.thicket_cost}
        self._neighbours: dict[Cell, list[tuple[Cell, float]]] = {}

    def ground(self, cell: Cell) -> Ground:
        """What the cell is made of. All that is off the map counts as rock."""
        x, y = cell
        return _GROUNDS[self._rows[y][x]] if 0 <= x < self.width and 0 <= y < self.height else "rock"

    def is_open(self, cell: Cell) -> bool:
        """Whether an animal can stand in the cell."""
        return self.ground(cell) in self._costs

    def cost(self, cell: Cell) -> float:
        """How many times longer the cell takes to cross than open ground. It is infinite for water and rock."""
        return self._costs.get(self.ground(cell), math.inf)

    def neighbours(self, cell: Cell) -> list[tuple[Cell, float]]:
        """Each cell that is one legal step away, with the cost of that step."""
        if cell not in self._neighbours:
            self._neighbours[cell] = self._steps_from(cell) if self.is_open(cell) else []
        return list(self._neighbours[cell])

    def _steps_from(self, cell: Cell) -> list[tuple[Cell, float]]:
        x, y = cell
        steps = []
        for dx, dy in _STEPS:
            to = (x + dx, y + dy)
            # A diagonal step may not cut a corner.
            if self.is_open(to) and self.is_open((x + dx, y)) and self.is_open((x, y + dy)):
                steps.append((to, math.hypot(dx, dy) * (self.cost(cell) + self.cost(to)) / 2))
        return steps


@dataclass(frozen=True)
class Animal:
    """Another animal, as yours last saw it."""

    id: int
    cell: Cell
    place: Place
    distance: float
    velocity: tuple[float, float]
    """Columns and rows a tick."""
    is_running: bool
    ticks_ago: int
    """0 while it is in sight."""

    @staticmethod
    def _read(told: Mapping[str, Any]) -> "Animal":
        pairs = {key: tuple(told[key]) for key in ("cell", "place", "velocity")}
        return Animal(**{**told, **pairs})


class Search(TypedDict, total=False):
    """Options for the game's search. Each that you leave out is as the scenario has it."""

    heuristic: Literal["octile", "manhattan", "euclidean", "chebyshev", "zero"]
    weight: float
    depth_limit: float
    ignores_ground: bool
    partial_paths: bool


class Action:
    """What `decide` returns. The methods of `Me` make one."""

    def __init__(self, do: str, **details: object) -> None:
        self.answer = {"do": do, **details}
        # The line that called the method, for the message if the move is illegal.
        self.line = sys._getframe(2).f_lineno

    def __repr__(self) -> str:
        return f"Action({self.answer})"


class Briefing:
    """What all your animals know from the start."""

    def __init__(self, told: Mapping[str, Any]) -> None:
        self.body = Abilities(**told["body"])
        self.prey_body = Abilities(**told["prey_body"]) if told["prey_body"] else None
        self.hunter_body = Abilities(**told["hunter_body"]) if told["hunter_body"] else None
        self.land = Land(told["land"], self.body)


class Me:
    """One of your animals, at the moment when it must decide. Only its `notes` last until the next."""

    # So that `me.count = 1` is an error, and is not lost in silence.
    __slots__ = (
        *("id", "tick", "cell", "place", "is_hungry", "is_running", "breath", "is_idle", "is_stuck"),
        *("target", "prey", "hunters", "fellows", "notes", "land", "body", "prey_body", "hunter_body"),
    )

    def __init__(self, view: Mapping[str, Any], briefing: Briefing, notes: dict[str, Any]) -> None:
        self.id: int = view["id"]
        self.tick: int = view["tick"]
        self.cell: Cell = tuple(view["cell"])
        self.place: Place = tuple(view["place"])
        self.is_hungry: bool = view["is_hungry"]
        self.is_running: bool = view["is_running"]
        self.breath: float = math.inf if view["breath"] is None else view["breath"]
        """The ticks for which it can still run after prey."""
        self.is_idle: bool = view["is_idle"]
        """Whether it has finished its last action."""
        self.is_stuck: bool = view["is_stuck"]
        """Whether the game's search found no path for its last action."""
        self.target = Animal._read(view["target"]) if view["target"] else None
        """The prey that it is going for, while it sees or remembers it."""
        self.prey = [Animal._read(each) for each in view["prey"]]
        """Those in sight, the nearest first. So are `hunters` and `fellows`."""
        self.hunters = [Animal._read(each) for each in view["hunters"]]
        self.fellows = [Animal._read(each) for each in view["fellows"]]
        self.notes = notes
        """Yours to fill or replace. This animal has it again at its next decision."""
        self.land = briefing.land
        self.body = briefing.body
        self.prey_body = briefing.prey_body
        self.hunter_body = briefing.hunter_body

    def chase(
        self,
        prey: Animal,
        *,
        pounce: float | None = None,
        path: Iterable[Cell] | None = None,
        **search: Unpack[Search],
    ) -> Action:
        """Go for the prey: at a walk until it is `pounce` cells away, and then at a run.

        The game's search finds the way, unless you give a `path` that begins at `me.cell`.
        """
        if not isinstance(prey, Animal):
            raise TypeError(f"chase() needs an animal, such as me.prey[0], and got {type(prey).__name__}")
        return Action("chase", prey=prey.id, pounce=pounce, path=None if path is None else _cells(path), **search)

    def go(self, cell: Cell, **search: Unpack[Search]) -> Action:
        """Walk to the cell, by the game's search."""
        return Action("go", cell=_cells([cell])[0], **search)

    def follow(self, path: Iterable[Cell]) -> Action:
        """Walk along a path that begins at `me.cell`. An animal that sees a hunter runs along it."""
        return Action("follow", path=_cells(path))

    def flee(self) -> Action:
        """Run from the hunters in sight, to a refuge that the game chooses."""
        return Action("flee")

    def wander(self) -> Action:
        """Walk about at random. An animal that eats plants grazes."""
        return Action("wander")

    def wait(self) -> Action:
        """Stand still."""
        return Action("wait")


def _cells(path: Iterable[Cell]) -> list[Cell]:
    """As plain whole numbers, since NumPy's are not JSON."""
    if not isinstance(path, Iterable):
        raise TypeError(f"a path is a list of cells, and this is {path!r}")
    cells = []
    for cell in path:
        if not hasattr(cell, "__len__") or len(cell) != 2 or not all(map(_is_whole, cell)):
            raise TypeError(f"a cell is two whole numbers, as an animal's `.cell` is, and this is {cell!r:.60}")
        cells.append((int(cell[0]), int(cell[1])))
    return cells


def _is_whole(number: object) -> bool:
    return isinstance(number, Real) and number % 1 == 0
