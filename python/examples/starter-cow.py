"""The shortest cow that flees. It is caught about as often as the game's own."""

from ecosphere.mind import Action, Me

ANIMAL = "cow"


def decide(me: Me) -> Action | None:
    if me.hunters:  # The tigers in sight, the nearest first.
        return me.flee()
    if me.is_running and not me.is_idle:
        return None  # Finish the run.
    return me.wander()
