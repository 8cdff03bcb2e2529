"""The obstacles, ready to be searched, and the shortest paths found among them."""

import math
from collections.abc import Sequence
from copy import copy
from functools import cached_property
from itertools import accumulate, chain, groupby
from typing import NamedTuple

from tablejudge.geometry.compiling import Family
from tablejudge.geometry.compiling.dialect import Floats, as_list
from tablejudge.geometry.core.distance import depth_at, signed_distance
from tablejudge.geometry.core.grid import Grid
from tablejudge.geometry.core.rims import Curve, rim_of, tight_bounds
from tablejudge.geometry.core.shapes import Bounds, Point, Shape
from tablejudge.geometry.paths.arcs import FAN_ROW, Arcs, Fan, prepare
from tablejudge.geometry.paths.clearance import (
    EXTENT,
    GRAZE,
    SHAPE_ROW,
    Cells,
    Layout,
    obstacle_between,
)
from tablejudge.geometry.paths.search import Aim, flood, last_fan, polyline, search

#: The unit of work is the test of one leg against the obstacles.
_KERNELS = Family("route", worth_loading=80_000)
_obstacle_between, _polyline = _KERNELS.entry(obstacle_between), _KERNELS.entry(polyline)
_prepare = _KERNELS.entry(prepare, lambda _, points, *rest: len(points) / 2)
_search = _KERNELS.entry(
    search, lambda found, _, arcs, *rest: len(found[0]) / FAN_ROW * (10 + len(arcs.first) / 5)
)
_last_fan = _KERNELS.entry(last_fan, lambda _, layout, fans, *rest: len(fans) / FAN_ROW / 7)
_flood = _KERNELS.entry(flood, lambda rings, *_: 2 * len(rings))

_MOST_CELLS_ACROSS = 128
_COST, _PARENT, _SHAPE = map(Fan._fields.index, ("cost", "parent", "shape"))


class Start(NamedTuple):
    """A point to set out from, and the length already travelled to get there."""

    at: Point
    cost: float = 0.0


class TangentGraph:
    """Obstacles that a point may touch but not enter. Most searches stay within `box`."""

    def __init__(self, shapes: Sequence[Shape], box: Bounds) -> None:
        self.shapes = shapes
        self.box = box
        self._prepared: tuple[Layout, Arcs] | None = None
        self._rims: dict[int, list[tuple[Curve, Bounds]]] = {}

    def shapes_near(self, box: Bounds) -> list[int]:
        return self._grid.meeting(box)

    def rim(self, shape: int) -> list[tuple[Curve, Bounds]]:
        if shape not in self._rims:
            self._rims[shape] = [(c, tight_bounds(c)) for c in rim_of(self.shapes[shape])]
        return self._rims[shape]

    def stands_apart(self, shape: int) -> bool:
        own = self.shapes[shape]
        others = (self.shapes[other] for other in self.shapes_near(own.bounds) if other != shape)
        return all(signed_distance(own, other) > 0.0 for other in others)

    def without(self, shape: int) -> "TangentGraph":
        """Copy the graph without a shape that `stands_apart`, and prepare nothing again.

        A second copy of the last shape takes its number.
        """
        graph = TangentGraph(
            [*self.shapes[:shape], self.shapes[-1], *self.shapes[shape + 1 :]], self.box
        )
        layout, arcs = self.prepared
        rows = copy(layout.shapes)
        rows[shape * SHAPE_ROW + EXTENT] = -1.0  # No leg comes close enough to be tested.
        graph._prepared = layout._replace(shapes=rows), arcs
        return graph

    def obstacle_on(
        self, start: Point, end: Point, excused: Sequence[int] = (), depth: float = GRAZE
    ) -> int | None:
        """Find a shape, not `excused`, that a straight leg cuts by over `depth`."""
        if start == end and not self._prepared:  # One point is not worth preparing for.
            near = (n for n in self.shapes_near((*start, *start)) if n not in excused)
            return next((n for n in near if depth_at(start, self.shapes[n]) > depth), None)
        shape = _obstacle_between(self.prepared[0], *start, *end, list(excused), depth)
        return shape if shape >= 0 else None

    def is_free(self, point: Point) -> bool:
        return self.obstacle_on(point, point) is None

    def search(self, starts: Sequence[Start], aim: Aim, most_work: float = math.inf) -> "Paths":
        """Find the shortest paths that `aim` wants, or those found within `most_work`."""
        rows = [value for (x, y), cost in starts for value in (x, y, cost)]
        return Paths(self, aim, *_search(*self.prepared, rows, aim, most_work))

    @property
    def prepared(self) -> tuple[Layout, Arcs]:
        if not self._prepared:
            rings = [shape.corners for shape in self.shapes]
            self._prepared = _prepare(
                list(chain.from_iterable(chain.from_iterable(rings))),
                list(accumulate(map(len, rings), initial=0)),
                [shape.radius for shape in self.shapes],
                self._cells(),
            )
        return self._prepared

    def _cells(self) -> Cells:
        """Choose a grid with about one cell for each shape."""
        left, bottom, right, top = self.box
        width, height = max(right - left, 1.0), max(top - bottom, 1.0)
        size = math.sqrt(width * height / max(len(self.shapes), 1))
        size = max(size, max(width, height) / _MOST_CELLS_ACROSS)
        return Cells(left, bottom, size, int(width / size) + 1, int(height / size) + 1)

    @cached_property
    def _grid(self) -> Grid:
        return Grid([shape.bounds for shape in self.shapes])


class Paths:
    """What a search found. Each path is known by the number of the fan that it last leaves."""

    def __init__(self, graph: TangentGraph, aim: Aim, rows: Floats, ending: int) -> None:
        self.graph = graph
        self.aim = aim
        self.ending = ending
        self._rows = rows

    @cached_property
    def fans(self) -> list[Fan]:
        rows = as_list(self._rows)
        return [Fan(*rows[at : at + FAN_ROW]) for at in range(0, len(rows), FAN_ROW)]

    def arrival(self) -> tuple[int, float]:
        """Find the path to the goal and its length, after a search that arrived."""
        return int(self._rows[_PARENT - FAN_ROW]), float(self._rows[_COST - FAN_ROW])

    def to(self, point: Point, cap: float) -> tuple[int, float] | None:
        """Find the shortest path to a point and its length, if that is under `cap`."""
        fan, length = _last_fan(self.graph.prepared[0], self._rows, *point, cap)
        return (fan, length) if fan >= 0 else None

    def waypoints(self, fan: int, end: Point, excess: float) -> list[Point]:
        """Find a polyline that follows a path from its start to `end`, and enters no obstacle."""
        return _polyline(self.graph.prepared[0], self._rows, fan, *end, excess)

    def wrapped(self, fan: int) -> list[int]:
        """Find the shapes that a path bends round, in order."""
        shapes = []
        while (parent := int(self._rows[fan * FAN_ROW + _PARENT])) >= 0:
            shapes.append(int(self._rows[fan * FAN_ROW + _SHAPE]))
            fan = parent
        return shapes[::-1]

    def flooded(self, cap: float, error: float) -> list[list[Point]]:
        """Draw rings that cover all within `cap`, parts of obstacles and pockets between them."""
        rows = as_list(_flood(*self.graph.prepared, self._rows, cap, error))
        points = zip(rows[::3], rows[1::3], rows[2::3], strict=True)
        return [[row[:2] for row in ring] for _, ring in groupby(points, lambda row: row[2])]


def aim_at(point: Point, cap: float, within: float = 0.0, *, stop: bool = False) -> Aim:
    return Aim(*point, within, cap, stop)


def to_go(aim: Aim, point: Point) -> float:
    return max(math.dist(point, (aim.x, aim.y)) - aim.within, 0.0)
