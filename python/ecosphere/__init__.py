"""Ecosphere's worlds, with no window.

>>> import ecosphere
>>> world = ecosphere.World("wilds", seed=7, settings={"species.tiger.initial": 40})
>>> world.populations()
{'grass': 4000, 'cow': 220, 'tiger': 40}
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ecosphere._native import scenarios

if TYPE_CHECKING:
    from ecosphere.environment import parallel_env
    from ecosphere.world import GROUNDS, World

__all__ = ["GROUNDS", "World", "parallel_env", "scenarios"]

# Loaded when they are first used, so that the command does not wait for NumPy and PettingZoo.
_MODULES = {"GROUNDS": "world", "World": "world", "parallel_env": "environment"}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _MODULES:
            raise AttributeError(f"module 'ecosphere' has no attribute {name!r}")
        return getattr(import_module(f"ecosphere.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
