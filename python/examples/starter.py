"""The shortest tiger that hunts. It does about as well as octile."""

from ecosphere.mind import Action, Me


def decide(me: Me) -> Action:
    if me.prey:  # The cows in sight, the nearest first.
        return me.chase(me.prey[0])
    if me.target:  # The cow that it has just lost sight of.
        return me.chase(me.target)
    return me.wander()
