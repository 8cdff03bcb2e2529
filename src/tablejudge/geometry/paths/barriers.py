"""Proof that there is no path: a ring of overlapping obstacles between the start and the goal.

The ring joins the middles of obstacles that overlap, each time through a point that both hold.
"""

import math
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from functools import cache
from heapq import heappop, heappush
from itertools import pairwise, permutations, product, starmap
from typing import NamedTuple, TypeVar

from tablejudge.geometry.core.convex import clipped, sides_of
from tablejudge.geometry.core.distance import depth_at, encloses, nearest_points, signed_distance
from tablejudge.geometry.core.grid import Grid
from tablejudge.geometry.core.rims import Segment, crossings
from tablejudge.geometry.core.shapes import (
    ORIGIN,
    Bounds,
    Point,
    Shape,
    bounds_of,
    joined,
    mean_of,
    orientation,
    rectangle,
    upright,
    widened,
)
from tablejudge.geometry.core.tolerance import TOLERANCE, snapped
from tablejudge.geometry.paths.graph import TangentGraph
from tablejudge.geometry.regions import Region, region_of, union

# The odd-crossing search.
#
# A ring parts two points exactly when it crosses a path between them an odd number of times. So the
# cheapest such ring is a shortest path from a node back to itself, in a graph with two copies of
# each node: one for each parity of the crossings so far.
#
#         a-------b
#     x - | - x   |       The ring a b c d crosses the path once.
#         d-------c

_Link = TypeVar("_Link")
#: A step holds a link's far node, whether it crosses the path, its cost, and the caller's link.
Step = tuple[int, bool, float, _Link]
_Place = tuple[int, bool]


def segments_cross(a: Point, b: Point, c: Point, d: Point) -> bool:
    """Say whether two segments cross. An end on the other's line counts as right of it."""
    astride = (orientation(a, b, c) > 0.0) != (orientation(a, b, d) > 0.0)
    return astride and (orientation(c, d, a) > 0.0) != (orientation(c, d, b) > 0.0)


def odd_rings(
    firsts: Iterable[int],
    steps_from: Callable[[int], Iterable[Step[_Link]]],
    most_steps: float = math.inf,
) -> Iterator[list[_Link]]:
    """Yield ever cheaper rings with an odd number of crossings, each through one of `firsts`.

    Once there is a ring, no search for a cheaper one begins after `most_steps` in all.
    """
    limit, settled, steps = math.inf, set[int](), 0
    for first in firsts:
        if limit < math.inf and steps > most_steps:
            return
        came: dict[_Place, tuple[_Place, int]] = {}
        links: list[_Link] = []
        waiting = [(0.0, (first, False), (first, False), -1)]
        while waiting and waiting[0][0] < limit - TOLERANCE:
            cost, place, before, link = heappop(waiting)
            if place in came or place[0] in settled:
                continue
            came[place] = before, link
            if place == (first, True):
                limit = cost
                yield [links[number] for number in _links_to(place, came)]
                break
            for other, crosses, price, name in steps_from(place[0]):
                heappush(waiting, (cost + price, (other, place[1] != crosses), place, len(links)))
                links.append(name)
        else:
            if not waiting:  # No ring goes through any node that this search met.
                settled.update(node for node, _ in came)
        settled.add(first)
        steps += len(links)


def _links_to(place: _Place, came: dict[_Place, tuple[_Place, int]]) -> list[int]:
    links = []
    while came[place][1] >= 0:
        place, link = came[place]
        links.append(link)
    return links[::-1]


#: A step within one owner's shapes, or on to nobody's, costs this. Any other step costs 1.
_NEXT_TO_NOTHING = 1e-4
#: Any ring proves as much as another, so the search for one with fewer owners is bounded.
_MOST_STEPS = 100_000


class Barriers:
    """Finds rings with as few owners as it can."""

    def __init__(self, graph: TangentGraph, owners: Sequence[Hashable]) -> None:
        self.graph = graph
        self._owners = owners
        self._overlapping = cache(self._find_overlapping)
        self._shared = cache(lambda a, b: shared_point(graph.shapes[a], graph.shapes[b]))
        self._overlap = cache(lambda a, b: _overlap(graph.shapes[a], graph.shapes[b]))

    def between(self, start: Point, goal: Point, without: Collection[int] = ()) -> list[int] | None:
        """Find some of the shapes of a ring that parts two free points, if there is one."""
        return next(reversed(list(self._rings(start, goal, without))), None)

    def part_all(
        self, starts: Sequence[Point], goals: Sequence[Point], without: Collection[int] = ()
    ) -> bool:
        """Say whether no path joins any start to any goal."""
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
        return odd_rings(sorted(cut, key=from_an_end), steps_from, _MOST_STEPS)

    def _find_overlapping(self, shape: int) -> list[int]:
        near = self.graph.shapes_near(self.graph.shapes[shape].bounds)
        return [
            other for other in near if other != shape and self._overlap(*sorted((shape, other)))
        ]

    def _half(self, within: int, *pair: int) -> tuple[Point, Point]:
        """Find the half of the link between a pair of shapes that lies `within` one of them."""
        return mean_of(self.graph.shapes[within].corners), self._shared(*sorted(pair))


def _overlap(a: Shape, b: Shape) -> bool:
    """Say whether two shapes overlap. The point halfway between them settles most, cheaply."""
    halfway = mean_of([mean_of(a.corners), mean_of(b.corners)])
    if depth_at(halfway, a) + depth_at(halfway, b) > 2 * TOLERANCE:
        return True
    return signed_distance(a, b) < -TOLERANCE


def shared_point(a: Shape, b: Shape) -> Point:
    """Find a point well inside two shapes that overlap, or where two touch."""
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


#: No wider openings are looked at once there are this many.
_MOST_PAIRS = 50_000
#: Each opening costs this many millimetres extra, so that of equal rings the simpler wins.
_PER_OPENING = 1e-3
#: The first search takes in openings with this many millimetres to spare, and the width again.
_FIRST_SPARE = 10.0


class _Opening(NamedTuple):
    #: The opening is this much wider than what has to pass.
    spare: float
    shapes: tuple[int, int]
    #: If true, the path crosses the opening an odd number of times.
    crossed: bool


def openings_to_shut(
    shapes: Sequence[Shape], walls: Sequence[Shape], path: Sequence[Point], width: float
) -> list[tuple[int, int]]:
    """Find the cheapest openings to shut, so that something `width` wide cannot follow `path`.

    Each is a pair of numbers among `shapes` and then `walls`. Shapes too close together to pass
    between are one clump, and every other pair is an opening. The answer is the cheapest ring of
    clumps and openings that the path crosses an odd number of times.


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


# A rectangle that may turn, taken one slice of its facings at a time.
#
# At any facing of a slice the rectangle holds `common_to` it and is held by `swept_in` it. So where
# the first shape cannot get through, no way of turning can; and where the second can, there is a
# way.

#: A gap that the rectangle exactly fits keeps this many millimetres, so that it counts as open.
_SLIT = 1e-4
#: Slices are many, so their arcs may stray by this many millimetres, more than a picture's.
_CHORD_ERROR = 0.04


def common_to(length: float, width: float, first: float, last: float) -> Shape:
    """Find a convex shape within the rectangle at every facing from `first` to `last`."""
    length, width = length - 2 * _SLIT, width - 2 * _SLIT
    # The middle of each side moves on an arc. The smaller rectangle's sides are its chords.
    chord = math.cos(math.radians(last - first) / 2)
    shape = rectangle(ORIGIN, length * chord, width * chord, (first + last) / 2)
    for facing in (first, last):
        shape = clipped(shape, sides_of(rectangle(ORIGIN, length, width, facing))) or Shape(
            (ORIGIN,)
        )
    return shape


def swept_in(length: float, width: float, first: float, last: float) -> Shape:
    """Find a convex shape that holds the rectangle at every facing from `first` to `last`."""
    # Each corner moves on an arc, which lies under the point where its two end tangents meet.
    tangent = 1 / math.cos(math.radians(last - first) / 2)
    middle = rectangle(ORIGIN, length * tangent, width * tangent, (first + last) / 2)
    ends = (rectangle(ORIGIN, length, width, facing) for facing in (first, last))
    corners = [corner for shape in (middle, *ends) for corner in shape.corners]
    return Shape(region_of(Shape(tuple(corners))).outlines[0].chains[0], _SLIT)


def free_areas(room: Bounds, obstacles: Sequence[Shape], *, generous: bool) -> list[Region]:
    """Find the separate areas that obstacles leave. Arcs err towards more room, or less."""
    if room[0] >= room[2] or room[1] >= room[3]:
        return []
    drawn = (region_of(shape, _CHORD_ERROR, outside=not generous) for shape in obstacles)
    return (region_of(upright(room)) - union(drawn)).filled.parts


class Cell(NamedTuple):
    """One of the free areas of one slice, and the cell from which it was reached."""

    slice: int
    area: Region
    before: "Cell | None" = None


def cells_reached(
    starts: Iterable[Cell], areas_of: Callable[[int], list[Region]], count: int, goal: Point
) -> Iterator[Cell]:
    """Spread through areas that overlap in neighbouring slices, those nearest the goal first.

    There are `count` slices, and then they repeat; a cell's number goes on counting.
    """
    seen: set[tuple[int, Region]] = set()
    waiting: list[tuple[float, int, Cell]] = []

    def visit(cell: Cell) -> None:
        seen.add((cell.slice % count, cell.area))
        heappush(waiting, (cell.area.distance(goal), len(seen), cell))

    for cell in starts:
        visit(cell)
    while waiting:
        cell = heappop(waiting)[2]
        yield cell
        for number in (cell.slice + 1, cell.slice - 1):
            for area in areas_of(number % count):
                if (number % count, area) not in seen and cell.area.meets(area):
                    visit(Cell(number, area, cell))
