"""A world from above."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

Colour = tuple[int, int, int]

# In the order of `GROUNDS`.
GROUND_COLOURS = np.array([(201, 184, 126), (62, 140, 190), (122, 116, 108), (104, 150, 132), (52, 98, 56)], np.uint8)
INK = (46, 33, 24)
# Pixels.
USUAL_WIDTH = 800
LONGEST_SIDE = 8192
# How much of a cell's colour is its plant's.
PLANT_SHARE = 0.45


def draw(
    terrain: NDArray[np.uint8],
    species: list[tuple[str, bool, Colour]],
    creatures: list[tuple[int, int, int, int, int, int, int]],
    scale: int | None,
) -> Image.Image:
    height, width = terrain.shape
    most = LONGEST_SIDE // max(width, height)
    if scale is None:
        scale = max(1, USUAL_WIDTH // max(width, height))
    if not 1 <= scale <= most:
        raise ValueError(f"`scale` must be from 1 to {most} for this world, not {scale}")

    cells = GROUND_COLOURS[terrain]
    animals = []
    for _, kind, x, y, *_ in creatures:
        _, is_plant, colour = species[kind]
        if is_plant:
            cells[y, x] = (1 - PLANT_SHARE) * cells[y, x] + PLANT_SHARE * np.array(colour)
        else:
            animals.append((kind, x, y, colour))

    picture = Image.fromarray(cells).resize((width * scale, height * scale), Image.Resampling.NEAREST)
    pen = ImageDraw.Draw(picture)
    # Hunters come later in a scenario, and so lie on top.
    for _, x, y, colour in sorted(animals):
        middle = ((x + 0.5) * scale, (y + 0.5) * scale)
        radius = max(0.5 * scale, min(4, 0.8 * scale))
        box = (middle[0] - radius, middle[1] - radius, middle[0] + radius, middle[1] + radius)
        pen.ellipse(box, fill=colour, outline=INK if radius >= 3 else None)
    return picture
