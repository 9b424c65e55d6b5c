"""Speaks JSON Lines with the game, for a file that has only a function."""

import random
import sys
import types
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

from ecosphere._guard import Guard
from ecosphere.mind import Action, Briefing, Me, _cells
from ecosphere.problem import Problem

# About the lines that a plain A* runs for each node.
LINES_TO_A_NODE = 40
# Lines, for one decision of a mind, and for loading a file or one query of an exercise.
MOST_LINES = 1_000_000
MOST_LINES_AT_LEISURE = 30_000_000


def main(job: dict[str, Any]) -> None:
    guard = Guard(job["name"], job["source"])
    module = load(job, guard)
    function = getattr(module, job["function"], None)
    if not callable(function):
        guard.forfeit(f"it has no function called `{job['function']}`", None)
    guard.send({"animal": str(getattr(module, "ANIMAL", "tiger"))})
    if job["function"] == "decide":
        play(function, guard)
    else:
        solve(function, guard)


def load(job: dict[str, Any], guard: Guard) -> types.ModuleType:
    module = sys.modules["entrant"] = types.ModuleType("entrant")
    module.__file__ = job["path"]
    random.seed(0)
    guard.call(lambda: exec(compile(job["source"], guard.file, "exec"), vars(module)), MOST_LINES_AT_LEISURE)  # noqa: S102
    return module


def play(decide: Callable[[Me], object], guard: Guard) -> None:
    notes: defaultdict[int, dict[str, Any]] = defaultdict(dict)
    while True:
        told = guard.receive()
        if told["type"] == "briefing":
            briefing = Briefing(told)
            random.seed(told["seed"])
        elif told["type"] == "gone":
            notes.pop(told["id"], None)
        else:
            action, lines = guard.call(partial(decide, Me(told, briefing, notes[told["id"]])), MOST_LINES)
            answer(action, lines, first_line_of(decide), guard)


def answer(action: object, lines: int, first_line: int | None, guard: Guard) -> None:
    nodes = lines // LINES_TO_A_NODE
    if action is None:
        guard.send({"do": "carry-on", "nodes": nodes})
    elif isinstance(action, Action):
        try:
            guard.send({**action.answer, "nodes": nodes, "line": action.line})
        except (TypeError, ValueError):
            guard.forfeit(f"illegal move: an option of {action} is no finite number", action.line)
    else:
        cause = f"decide() must return an action, such as me.wander(), and returned {action!r:.200}"
        guard.forfeit(cause, first_line)


def solve(search: Callable[[Problem], Any], guard: Guard) -> None:
    def ask(question: dict[str, Any]) -> Any:
        guard.send(question)
        return guard.receive()

    while True:
        path, _ = guard.call(partial(path_found_by, search, Problem(guard.receive(), ask)), MOST_LINES_AT_LEISURE)
        guard.send({"path": path, "line": first_line_of(search)})


def path_found_by(search: Callable[[Problem], Any], problem: Problem) -> object:
    path = search(problem)
    return None if path is None else _cells(path)


def first_line_of(function: Callable[..., object]) -> int | None:
    return function.__code__.co_firstlineno if isinstance(function, types.FunctionType) else None
