"""Fill in `search`. Then `ecosphere mark EXERCISE FILE` marks it."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:  # Only for your editor, so that you can also run this file by itself.
    from ecosphere.mind import Cell
    from ecosphere.problem import Problem


def search(problem: Problem) -> list[Cell] | None:
    """Return the cells from problem.start to problem.goal, both included, or None if there is no path.

    A cell is a column and a row, such as (3, 4). problem.neighbours(cell) gives each cell that is one step away,
    with the cost of that step. Every call of it counts as a node. If problem.limit is not None, it is the most that
    the path may cost.
    """
    path = [problem.start]
    while path[-1] != problem.goal:
        unvisited = [cell for cell, _cost in problem.neighbours(path[-1]) if cell not in path]
        if not unvisited:
            return None
        path.append(unvisited[0])
    return path
