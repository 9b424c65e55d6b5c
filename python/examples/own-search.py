"""A tiger that finds its paths with an A* of its own."""

import heapq

from ecosphere.mind import Action, Cell, Land, Me, distance

# Above 1, the search does less work, and its path may be dearer.
WEIGHT = 1.0


def decide(me: Me) -> Action:
    cow = me.prey[0] if me.prey else me.target
    if cow is None:
        return me.wander()
    path = astar(me.land, me.cell, cow.cell)
    return me.chase(cow, path=path) if path else me.wander()


def astar(land: Land, start: Cell, goal: Cell) -> list[Cell] | None:
    waiting = [(0.0, start)]
    cost_to = {start: 0.0}
    came_from: dict[Cell, Cell] = {}
    closed = set()
    while waiting:
        _, cell = heapq.heappop(waiting)
        if cell == goal:
            return retrace(came_from, goal)
        if cell in closed:
            continue
        closed.add(cell)
        for neighbour, step in land.neighbours(cell):
            if neighbour not in cost_to or cost_to[cell] + step < cost_to[neighbour]:
                cost_to[neighbour] = cost_to[cell] + step
                came_from[neighbour] = cell
                heapq.heappush(waiting, (cost_to[neighbour] + WEIGHT * distance(neighbour, goal), neighbour))
    return None


def retrace(came_from: dict[Cell, Cell], goal: Cell) -> list[Cell]:
    path = [goal]
    while path[-1] in came_from:
        path.append(came_from[path[-1]])
    return path[::-1]
