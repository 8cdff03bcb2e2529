"""The openings that would have to be shut, at least cost, to cut a path.

Shapes too close together to pass between are one clump. Every other pair is an opening, and the
answer is the cheapest ring of clumps and openings that the path crosses an odd number of times.
"""

import math
from collections.abc import Sequence
from functools import cache
from itertools import pairwise, permutations, starmap
from typing import NamedTuple

from tablejudge.geometry.core.distance import signed_distance
from tablejudge.geometry.core.grid import Grid
from tablejudge.geometry.core.rings import Step, odd_rings, segments_cross
from tablejudge.geometry.core.shapes import Point, Shape, bounds_of, joined, widened
from tablejudge.geometry.core.tolerance import TOLERANCE, snapped
from tablejudge.geometry.regions import region_of

#: No wider openings are looked at once there are this many.
_MOST_PAIRS = 50_000
#: Millimetres added to the cost of each opening, so that of equal rings the simpler wins.
_PER_OPENING = 1e-3
#: Millimetres. The first search takes in the openings with this much to spare, and the width again.
_FIRST_SPARE = 10.0


class _Opening(NamedTuple):
    #: By how much it is wider than what has to pass.
    spare: float
    shapes: tuple[int, int]
    #: Whether the path crosses it an odd number of times.
    crossed: bool


def openings_to_shut(
    shapes: Sequence[Shape], walls: Sequence[Shape], path: Sequence[Point], width: float
) -> list[tuple[int, int]]:
    """Pairs of numbers among `shapes` and then `walls`, for something `width` wide on `path`.

    The walls go round everything, and there is no opening between two of them.
    """
    everything, legs = [*shapes, *walls], list(pairwise([*path, path[-1]]))
    boxes = [shape.bounds for shape in everything]
    grid, leg_grid = Grid(boxes), Grid([bounds_of(leg) for leg in legs])
    # A shape that the path runs into, as a charge does a zone, can be no part of a ring.
    entered = {
        number
        for number, shape in enumerate(shapes)
        if any(
            signed_distance(shape, Shape(legs[n])) <= 0.0 for n in leg_grid.meeting(boxes[number])
        )
    }

    core = cache(lambda number: region_of(Shape(everything[number].corners)))

    @cache
    def opening(one: int, other: int) -> _Opening:
        bridge = core(one).bridge_to(core(other))
        spare = math.dist(*bridge) - everything[one].radius - everything[other].radius - width
        near = (legs[number] for number in leg_grid.meeting(bounds_of(bridge)))
        crossings = sum(segments_cross(*bridge, *leg) for leg in near)
        return _Opening(spare, (one, other), crossings % 2 == 1)

    whole = joined(boxes)
    best: list[_Opening] = []
    widest = 2 * width + _FIRST_SPARE
    while True:
        pairs = [
            (one, other)
            for one in range(len(shapes))
            for other in grid.meeting(widened(boxes[one], widest))
            if one < other and entered.isdisjoint((one, other))
        ]
        if len(pairs) > _MOST_PAIRS:
            break
        best = _cheapest_ring(list(starmap(opening, pairs)), len(shapes))
        # No opening of a cheaper ring could be wider than this.
        enough = (
            width + sum(each.spare for each in best) if best else math.dist(whole[:2], whole[2:])
        )
        if widest >= enough:
            break
        widest = min(enough, 2 * widest)
    return [each.shapes for each in best]


def _cheapest_ring(pairs: list[_Opening], first_wall: int) -> list[_Opening]:
    parents: dict[int, int] = {}

    def clump(shape: int) -> int:
        shape = min(shape, first_wall)
        while (parent := parents.get(shape, shape)) != shape:
            parents[shape] = parents.get(parent, parent)
            shape = parent
        return shape

    for pair in pairs:
        if pair.spare < -TOLERANCE:
            parents[clump(pair.shapes[0])] = clump(pair.shapes[1])
    steps: dict[int, dict[tuple[int, bool], Step[_Opening]]] = {}
    for pair in sorted(pairs, key=lambda each: (snapped(each.spare), each.shapes)):
        for one, other in permutations(map(clump, pair.shapes)) if pair.spare >= -TOLERANCE else ():
            step = other, pair.crossed, snapped(pair.spare) + _PER_OPENING, pair
            steps.setdefault(one, {}).setdefault((other, pair.crossed), step)
    firsts = (first for first in sorted(steps) if any(crossed for _, crossed in steps[first]))
    return [[], *odd_rings(firsts, lambda node: steps[node].values())][-1]
