"""A tiger that runs from afar, thinks less, and looks for cows where it has not been. It beats octile."""

import random

from ecosphere.mind import Action, Cell, Me, distance

# Cells: how far it goes to look for cows, and how far apart the places are that it remembers.
RANGE = 16
SPACING = 8


def decide(me: Me) -> Action | None:
    trail = me.notes.setdefault("trail", [me.cell])
    if distance(me.cell, trail[-1]) > SPACING:
        trail.append(me.cell)

    cow = me.prey[0] if me.prey else me.target
    if cow:
        me.notes["is_exploring"] = False
        return me.chase(cow, pounce=20, weight=2.5)
    if me.notes.get("is_exploring") and not me.is_idle:
        return None  # Carry on.
    me.notes["is_exploring"] = True
    return me.go(new_ground(me, trail[-10:]), weight=2.5)


def new_ground(me: Me, trail: list[Cell]) -> Cell:
    """Of some open cells near by, the one that is farthest from where it has been."""
    x, y = me.cell
    spots = [(x + random.randint(-RANGE, RANGE), y + random.randint(-RANGE, RANGE)) for _ in range(10)]
    spots = [spot for spot in spots if me.land.ground(spot) == "open"]
    return max(spots, key=lambda spot: min(distance(spot, place) for place in trail), default=me.cell)
