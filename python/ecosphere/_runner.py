"""Speaks JSON Lines with the game, for a file that has only a function."""

import itertools
import random
import sys
import types
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

from ecosphere._guard import Guard, hint
from ecosphere.mind import Action, Briefing, Me, _cells
from ecosphere.problem import Problem

# About the lines that a plain A* runs for each node.
LINES_TO_A_NODE = 40
# Lines, for one decision of a mind, and for loading a file or one query of an exercise.
MOST_LINES = 1_000_000
MOST_LINES_AT_LEISURE = 30_000_000
# After this many answers with no action among them, it gets a hint.
IDLE_ANSWERS = 30


def main(job: dict[str, Any]) -> None:
    guard = Guard(job["name"], job["source"])
    module = load(job, guard)
    function = getattr(module, job["function"], None)
    if not callable(function):
        guard.forfeit(f"it has no function called `{job['function']}`{hint(job['function'], vars(module))}", None)
    guard.send({"animal": str(getattr(module, "ANIMAL", "tiger"))})
    if job["function"] == "decide":
        play(function, guard)
    else:
        solve(function, guard)


def load(job: dict[str, Any], guard: Guard) -> types.ModuleType:
    module = sys.modules["entrant"] = types.ModuleType("entrant")
    module.__file__ = job["path"]
    if job["name"].lower().endswith(".ipynb"):
        guard.forfeit("it is a notebook; hand in a .py file with only the code", None)
    random.seed(0)
    guard.call(lambda: exec(compile(job["source"], guard.file, "exec"), vars(module)), MOST_LINES_AT_LEISURE)  # noqa: S102
    return module


def play(decide: Callable[[Me], object], guard: Guard) -> None:
    notes: defaultdict[int, dict[str, Any]] = defaultdict(dict)
    has_acted = False
    idle_answers = itertools.count(1)
    while True:
        told = guard.receive()
        if told["type"] == "briefing":
            briefing = Briefing(told)
            random.seed(told["seed"])
        elif told["type"] == "gone":
            notes.pop(told["id"], None)
        else:
            me = Me(told, briefing, notes[told["id"]])
            action, lines = guard.call(partial(decide, me), MOST_LINES)
            notes[told["id"]] = me.notes
            has_acted = has_acted or action is not None
            if not has_acted and next(idle_answers) == IDLE_ANSWERS:
                print(f"{guard.file}: decide() has returned only None so far. Is a `return` missing?")
            answer(action, lines, guard)


def answer(action: object, lines: int, guard: Guard) -> None:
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
        guard.forfeit(cause, guard.last_line)


def solve(search: Callable[[Problem], Any], guard: Guard) -> None:
    def ask(question: dict[str, Any]) -> Any:
        guard.send(question)
        return guard.receive()

    while True:
        path, _ = guard.call(partial(path_found_by, search, Problem(guard.receive(), ask)), MOST_LINES_AT_LEISURE)
        guard.send({"path": path})


def path_found_by(search: Callable[[Problem], Any], problem: Problem) -> object:
    path = search(problem)
    if isinstance(path, tuple) and path and isinstance(path[0], list):
        raise TypeError("search() must return only the path, and returned more with it")
    return None if path is None else _cells(path)
