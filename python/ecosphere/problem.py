"""What the `search` function of an exercise is given."""

from collections.abc import Callable, Mapping
from typing import Any

from ecosphere.mind import Cell, _cells


class Problem:
    """One query on a map that can be seen only through `neighbours`."""

    def __init__(self, told: Mapping[str, Any], ask: Callable[[dict[str, Any]], Any]) -> None:
        self.start: Cell = tuple(told["start"])
        self.goal: Cell = tuple(told["goal"])
        self.limit: float | None = told["limit"]
        """The most that the path may cost, if the exercise has a depth limit."""
        self._ask = ask

    def neighbours(self, cell: Cell) -> list[tuple[Cell, float]]:
        """Each cell that is one legal step away, with the cost of that step. Each call counts as a node."""
        steps = self._ask({"neighbours": _cells([cell])[0]})
        return [((x, y), cost) for (x, y), cost in steps]
