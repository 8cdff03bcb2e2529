"""Proof that there is no path: a ring of overlapping obstacles between the start and the goal.

The ring joins the middles of obstacles that overlap, each time through a point that both hold.
"""

import math
from collections.abc import Collection, Hashable, Iterator, Sequence
from functools import cache
from itertools import pairwise, product

from tablejudge.geometry.core.distance import depth_at, encloses, nearest_points, signed_distance
from tablejudge.geometry.core.rims import Segment, crossings
from tablejudge.geometry.core.rings import Step, odd_rings, segments_cross
from tablejudge.geometry.core.shapes import Point, Shape, mean_of
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.paths.graph import TangentGraph

#: The price of a step within one owner's shapes, or on to nobody's. Any other step costs 1.
_NEXT_TO_NOTHING = 1e-4


class Barriers:
    """Finds rings with as few owners as it can."""

    def __init__(self, graph: TangentGraph, owners: Sequence[Hashable]) -> None:
        self.graph = graph
        self._owners = owners
        self._overlapping = cache(self._find_overlapping)
        self._shared = cache(lambda a, b: shared_point(graph.shapes[a], graph.shapes[b]))
        self._overlap = cache(lambda a, b: _overlap(graph.shapes[a], graph.shapes[b]))

    def between(self, start: Point, goal: Point, without: Collection[int] = ()) -> list[int] | None:
        """The shapes of a ring that parts two free points, some left out; None if there is none."""
        return next(reversed(list(self._rings(start, goal, without))), None)

    def part_all(
        self, starts: Sequence[Point], goals: Sequence[Point], without: Collection[int] = ()
    ) -> bool:
        """Whether no path joins any start to any goal."""
        known: list[list[tuple[Point, Point]]] = []
        for ends in product(starts, goals):
            if any(sum(segments_cross(*ends, *leg) for leg in legs) % 2 for legs in known):
                continue
            if (ring := next(self._rings(*ends, without), None)) is None:
                return False
            steps = pairwise([ring[-1], *ring])
            known.append([self._half(n, *step) for step in steps for n in step])
        return True

    def _rings(self, start: Point, goal: Point, without: Collection[int]) -> Iterator[list[int]]:
        line, shapes = Shape((start, goal)), self.graph.shapes
        near = (shape for shape in self.graph.shapes_near(line.bounds) if shape not in without)
        cut = {shape for shape in near if signed_distance(line, shapes[shape]) < 0.0}

        def steps_from(shape: int) -> Iterator[Step[int]]:
            for other in self._overlapping(shape):
                if other not in without:
                    # Only in a shape that the line cuts can a link cross it.
                    crosses = False
                    for within in (shape, other):
                        if within in cut:
                            half = self._half(within, shape, other)
                            crosses ^= segments_cross(start, goal, *half)
                    is_free = self._owners[other] in (None, self._owners[shape])
                    yield other, crosses, _NEXT_TO_NOTHING if is_free else 1.0, other

        def from_an_end(shape: int) -> tuple[float, int]:
            return min(
                math.dist(end, mean_of(shapes[shape].corners)) for end in (start, goal)
            ), shape

        # Most rings are round one end, and a small one cuts the search for the others short.
        return odd_rings(sorted(cut, key=from_an_end), steps_from)

    def _find_overlapping(self, shape: int) -> list[int]:
        near = self.graph.shapes_near(self.graph.shapes[shape].bounds)
        return [
            other for other in near if other != shape and self._overlap(*sorted((shape, other)))
        ]

    def _half(self, within: int, *pair: int) -> tuple[Point, Point]:
        """The half of the link between a pair of shapes that lies `within` one of them."""
        return mean_of(self.graph.shapes[within].corners), self._shared(*sorted(pair))


def _overlap(a: Shape, b: Shape) -> bool:
    """Most that do show it at the point halfway between them, which costs far less to try."""
    halfway = mean_of([mean_of(a.corners), mean_of(b.corners)])
    if depth_at(halfway, a) + depth_at(halfway, b) > 2 * TOLERANCE:
        return True
    return signed_distance(a, b) < -TOLERANCE


def shared_point(a: Shape, b: Shape) -> Point:
    """A point well inside two shapes that overlap, or where two touch."""
    apart = signed_distance(a, b)
    if apart + a.radius + b.radius <= 0.0:
        sides, others = ([Segment(p, q) for p, q in shape.edges if p != q] for shape in (a, b))
        common = [point for side in sides for other in others for point in crossings(side, other)]
        common += [corner for corner in a.corners if encloses(others, corner)]
        common += [corner for corner in b.corners if encloses(sides, corner)]
        if common:
            return mean_of(common)
    bridge = Segment(*nearest_points(a, b))
    far = min(max(a.radius + apart / 2, 0.0), bridge.length)
    return bridge.at(far / (bridge.length or 1.0))
