"""Ecosphere's wolf-sheep rules on Mesa 3, at the large setting, as a peer for the `wolf_sheep` benchmark.

Prints the animal-steps and the seconds of one run: `python3 on_mesa.py SEED`.
"""

import sys
import time

from mesa import Model
from mesa.discrete_space import Cell, CellAgent, OrthogonalMooreGrid

SIDE: int = 100
TICKS: int = 100
REGROWTH: int = 10


class Animal(CellAgent):
    gain: float
    birth_chance: float

    def __init__(self, model: "WolfSheep", cell: Cell, energy: float) -> None:
        super().__init__(model)
        self.cell = cell
        self.energy = energy

    def feed(self) -> bool:
        raise NotImplementedError

    def step(self) -> None:
        self.cell = self.cell.neighborhood.select_random_cell()
        self.energy += self.gain - 1 if self.feed() else -1
        if self.energy < 0:
            self.remove()
        elif self.random.random() < self.birth_chance:
            self.energy /= 2
            type(self)(self.model, self.cell, self.energy)


class Sheep(Animal):
    gain = 5
    birth_chance = 0.4

    def feed(self) -> bool:
        is_grown: bool = self.model.grown_at[self.cell] <= self.model.steps
        if is_grown:
            self.model.grown_at[self.cell] = self.model.steps + REGROWTH + 1
        return is_grown


class Wolf(Animal):
    gain = 13
    birth_chance = 0.2

    def feed(self) -> bool:
        sheep = [agent for agent in self.cell.agents if isinstance(agent, Sheep)]
        if sheep:
            self.random.choice(sheep).remove()
        return bool(sheep)


class WolfSheep(Model):
    def __init__(self, seed: int) -> None:
        super().__init__(seed=seed)
        cells = OrthogonalMooreGrid((SIDE, SIDE), torus=False, random=self.random).all_cells
        # The first tick in which each cell can be grazed.
        self.grown_at: dict[Cell, int] = {
            cell: 1 if self.random.random() < 0.5 else 1 + self.random.randrange(REGROWTH) for cell in cells
        }
        for breed, count in ((Sheep, 1000), (Wolf, 500)):
            for _ in range(count):
                breed(self, cells.select_random_cell(), self.random.uniform(0, 2 * breed.gain))

    def step(self) -> None:
        self.agents_by_type[Sheep].shuffle_do("step")
        self.agents_by_type[Wolf].shuffle_do("step")


def main() -> None:
    model = WolfSheep(int(sys.argv[1]))
    animal_steps = 0
    began = time.perf_counter()
    for _ in range(TICKS):
        animal_steps += len(model.agents)
        model.step()
    print(animal_steps, time.perf_counter() - began)


if __name__ == "__main__":
    main()
