"""Seeded tables for the sight benchmarks: ships among convex islands, none overlapping."""

import cmath
import math
import random
from typing import Any

SIDE = 48 * 25.4
SHIP_LENGTHS = (50, 75, 100, 125)
SHIP_WIDTH = 30

Circle = tuple[float, float, float]


def fleet_table(seed: int, times: int = 1, corners: int | None = None) -> dict[str, Any]:
    """Make a table 48 in square with 8 islands and 16 ships, or `times` the pieces and area."""
    chance, side = random.Random(seed), SIDE * math.sqrt(times)
    taken: list[Circle] = []
    terrain = []
    for number in range(8 * times):
        x, y, radius = _free_place(chance, side, chance.uniform(30, 90), taken)
        outline = _traced(chance, corners) if corners else _convex(chance)
        polygon = [[x + radius * dx, y + radius * dy] for dx, dy in outline]
        terrain.append({"id": f"isle-{number}", "kind": "island", "polygon": polygon})
    models = []
    for number in range(16 * times):
        length = chance.choice(SHIP_LENGTHS)
        x, y, _ = _free_place(chance, side, math.hypot(length, SHIP_WIDTH) / 2, taken)
        base = {"length": length, "width": SHIP_WIDTH}
        models.append(_model(number, base, x, y, chance.uniform(0, 360)))
    return {"rules": "armada", "size": [side, side], "terrain": terrain, "models": models}


def army_table(seed: int, times: int = 1) -> dict[str, Any]:
    """Make a table 48 in square with 100 stands, or `times` the stands and area."""
    chance, side = random.Random(seed), SIDE * math.sqrt(times)
    taken: list[Circle] = []
    models = []
    for number in range(100 * times):
        x, y, _ = _free_place(chance, side, 15, taken)
        models.append(_model(number, {"length": 20, "width": 20}, x, y, chance.uniform(0, 360)))
    return {"rules": "netepic", "size": [side, side], "models": models}


def ranks_table(seed: int) -> dict[str, Any]:
    """Put 1,000 stands on 96 by 48 in, with each army in loose ranks along its own edge."""
    chance, models = random.Random(seed), []
    for number in range(1000):
        rank, file = divmod(number // 2, 50)
        x, y = 50 + 47 * file + chance.uniform(-8, 8), 30 + 45 * rank + chance.uniform(-8, 8)
        base = {"length": 20, "width": 20}
        models.append(
            _model(number, base, x, SIDE - y if number % 2 else y, chance.uniform(0, 360))
        )
    return {"rules": "netepic", "size": [2 * SIDE, SIDE], "models": models}


def _model(number: int, base: dict[str, int], x: float, y: float, facing: float) -> dict[str, Any]:
    side = ("red", "blue")[number % 2]
    return {"id": f"{side}-{number}", "side": side, "base": base, "at": [x, y], "facing": facing}


def _free_place(chance: random.Random, side: float, radius: float, taken: list[Circle]) -> Circle:
    while True:
        x, y = (chance.uniform(radius, side - radius) for _ in "xy")
        if all(math.hypot(x - other[0], y - other[1]) > radius + other[2] for other in taken):
            taken.append((x, y, radius))
            return taken[-1]


def _convex(chance: random.Random) -> list[tuple[float, float]]:
    """Choose up to 12 corners on the unit circle."""
    count = chance.randint(6, 12)
    angles = (math.tau * (number + chance.uniform(0, 0.8)) / count for number in range(count))
    return [(math.cos(angle), math.sin(angle)) for angle in angles]


def _traced(chance: random.Random, count: int) -> list[tuple[float, float]]:
    """Draw a coast with bays, and the wobble of a hand that traces it, within the unit circle."""
    bays, phase = chance.randint(2, 5), chance.uniform(0, math.tau)
    points = []
    for number in range(count):
        angle = math.tau * number / count
        radius = 0.83 + 0.15 * math.sin(bays * angle + phase) + chance.uniform(-0.02, 0.02)
        points.append((radius * math.cos(angle), radius * math.sin(angle)))
    return points


def wooded_table(seed: int, times: int = 1) -> dict:
    """Two NetEA armies of 12 stands face each other past 8 woods, or so many `times` as much."""
    chance, width, height = random.Random(seed), 1200 * math.sqrt(times), 900 * math.sqrt(times)
    woods, models = [], []
    for number in range(8 * times):
        x, y, size = chance.uniform(0, width), chance.uniform(0, height), chance.uniform(60, 140)
        rim = (cmath.rect(size * chance.uniform(0.8, 1), n * math.tau / 8) for n in range(8))
        polygon = [[x + each.real, y + each.imag] for each in rim]
        woods.append({"id": f"wood-{number}", "kind": "woods", "polygon": polygon})
    for number in range(12 * times):
        for side, edge in (("red", 0), ("blue", 2 * height / 3 - 20)):
            at = [chance.uniform(20, width - 20), edge + chance.uniform(20, height / 3)]
            models.append({"id": f"{side}-{number}", "side": side, "base": "stand", "at": at})
    size = [width, height]
    return {"rules": "netea", "units": "mm", "size": size, "terrain": woods, "models": models}
