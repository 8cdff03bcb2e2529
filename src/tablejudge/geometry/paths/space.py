"""The obstacles, ready to be searched, and the shortest paths found among them."""

import math
from collections.abc import Sequence
from copy import copy
from functools import cached_property
from itertools import accumulate, chain
from typing import NamedTuple

from tablejudge.geometry.compiling import Floats, Runner, as_floats, as_ints
from tablejudge.geometry.distance import gap
from tablejudge.geometry.grid import Grid
from tablejudge.geometry.paths.kernel.arcs import Arcs, prepare
from tablejudge.geometry.paths.kernel.clearance import obstacle_between
from tablejudge.geometry.paths.kernel.fans import FAN_ROW, Fan
from tablejudge.geometry.paths.kernel.flood import flood
from tablejudge.geometry.paths.kernel.layout import EXTENT, SHAPE_ROW, Cells, Layout
from tablejudge.geometry.paths.kernel.polyline import polyline
from tablejudge.geometry.paths.kernel.search import TIRED, Aim, last_fan, search
from tablejudge.geometry.shapes import Bounds, Point, Shape

#: Work is counted as the search counts it: a few million a second, in plain Python. Compiling pays
#: after this much, or after 40 questions.
_WORTH_COMPILING = 40_000_000
_RUNNER = Runner("route", patience=_WORTH_COMPILING)
_COMPILED_SPEED = 50
_MOST_CELLS_ACROSS = 128
_PARENT, _SHAPE = map(Fan._fields.index, ("parent", "shape"))


class Start(NamedTuple):
    """A point to set out from, and the length already travelled to get there."""

    at: Point
    cost: float = 0.0


class _Prepared(NamedTuple):
    layout: Layout
    arcs: Arcs
    compiled: bool


class Space:
    """Obstacles that a point may touch but not enter. Most searches stay within `box`."""

    def __init__(self, shapes: Sequence[Shape], box: Bounds) -> None:
        self.shapes = shapes
        self.box = box
        self._prepared: _Prepared | None = None

    def shapes_near(self, box: Bounds) -> list[int]:
        return self._grid.meeting(box)

    def stands_apart(self, shape: int) -> bool:
        own = self.shapes[shape]
        others = (self.shapes[other] for other in self.shapes_near(own.bounds) if other != shape)
        return all(gap(own, other) > 0.0 for other in others)

    def without(self, shape: int) -> "Space":
        """This space less a shape that `stands_apart`, with nothing prepared again.

        A second copy of the last shape takes its number.
        """
        space = Space([*self.shapes[:shape], self.shapes[-1], *self.shapes[shape + 1 :]], self.box)
        layout, arcs, compiled = self._ready(_RUNNER.use(0))
        rows = copy(layout.shapes)
        rows[shape * SHAPE_ROW + EXTENT] = -1.0  # No leg comes close enough to be tested.
        space._prepared = _Prepared(layout._replace(shapes=rows), arcs, compiled)
        return space

    def obstacle_on(self, start: Point, end: Point, excused: Sequence[int] = ()) -> int | None:
        """The number of a shape that a straight leg cuts, the `excused` aside."""
        layout, _, compiled = self._ready(_RUNNER.use(0))
        find = _RUNNER.entry(obstacle_between, compiled)
        shape = find(layout, *_floats(start), *_floats(end), as_ints(excused, compiled))
        return shape if shape >= 0 else None

    def search(self, starts: Sequence[Start], aim: Aim, patience: float = math.inf) -> "Paths":
        """The shortest paths that `aim` wants, or those found when `patience` ran out."""
        prepared = layout, arcs, compiled = self._ready(_RUNNER.use(0))
        rows = as_floats([value for (x, y), cost in starts for value in (x, y, cost)], compiled)
        limit = patience * _COMPILED_SPEED if compiled else min(patience, _WORTH_COMPILING)
        fans, ending, work = _RUNNER.entry(search, compiled)(layout, arcs, rows, aim, limit)
        if _RUNNER.use(int(work)) != compiled and ending == TIRED:
            return self.search(starts, aim, patience)
        if ending == TIRED and limit < patience:
            fans, ending, _ = search(layout, arcs, rows, aim, patience)  # There is no compiler.
        return Paths(self, prepared, fans, ending)

    def _ready(self, compiled: bool) -> _Prepared:
        prepared = self._prepared
        if prepared is None or prepared.compiled != compiled:
            rings = [shape.corners for shape in self.shapes]
            layout, arcs = _RUNNER.entry(prepare, compiled)(
                as_floats(list(chain.from_iterable(chain.from_iterable(rings))), compiled),
                as_ints(list(accumulate(map(len, rings), initial=0)), compiled),
                as_floats([shape.radius for shape in self.shapes], compiled),
                self._cells(),
            )
            prepared = self._prepared = _Prepared(layout, arcs, compiled)
        return prepared

    def _cells(self) -> Cells:
        """About one cell for each shape."""
        left, bottom, right, top = self.box
        width, height = max(right - left, 1.0), max(top - bottom, 1.0)
        size = math.sqrt(width * height / max(len(self.shapes), 1))
        size = max(size, max(width, height) / _MOST_CELLS_ACROSS)
        return Cells(*_floats((left, bottom)), size, int(width / size) + 1, int(height / size) + 1)

    @cached_property
    def _grid(self) -> Grid:
        return Grid([shape.bounds for shape in self.shapes])


class Paths:
    """What a search found. Each path is known by the number of the fan that it last leaves."""

    def __init__(self, space: Space, prepared: _Prepared, rows: Floats, ending: int) -> None:
        self.space = space
        self.ending = ending
        self._prepared = prepared
        self._rows = rows

    @cached_property
    def fans(self) -> list[Fan]:
        rows = list(map(float, self._rows))
        return [Fan(*rows[at : at + FAN_ROW]) for at in range(0, len(rows), FAN_ROW)]

    def arrival(self) -> tuple[int, float]:
        """The path to the goal and its length, after a search that arrived."""
        goal = Fan(*map(float, self._rows[-FAN_ROW:]))
        return int(goal.parent), goal.cost

    def to(self, point: Point, cap: float) -> tuple[int, float] | None:
        """The shortest path to a point and its length, if that is under `cap`."""
        layout, _, compiled = self._prepared
        find = _RUNNER.entry(last_fan, compiled)
        fan, length = find(layout, self._rows, *_floats(point), float(cap))
        return (fan, length) if fan >= 0 else None

    def waypoints(self, fan: int, end: Point, excess: float) -> list[Point]:
        """A polyline that follows a path from its start to `end`, and enters no obstacle."""
        layout, _, compiled = self._prepared
        return _RUNNER.entry(polyline, compiled)(layout, self._rows, fan, *_floats(end), excess)

    def wrapped(self, fan: int) -> list[int]:
        """The shapes that a path bends round, in order."""
        shapes = []
        while (parent := int(self._rows[fan * FAN_ROW + _PARENT])) >= 0:
            shapes.append(int(self._rows[fan * FAN_ROW + _SHAPE]))
            fan = parent
        return shapes[::-1]

    def flooded(self, cap: float, error: float) -> Floats:
        """Rings that between them cover all within `cap`: x, y and ring number of each point."""
        layout, arcs, compiled = self._prepared
        return _RUNNER.entry(flood, compiled)(layout, arcs, self._rows, float(cap), error)


def count_question() -> None:
    """A process that is asked many questions had better compile, however small each one is."""
    _RUNNER.use(_WORTH_COMPILING // 40)


def aim_at(point: Point, cap: float, within: float = 0.0, *, stop: bool = False) -> Aim:
    return Aim(*_floats(point), float(within), float(cap), stop)


def _floats(point: Point) -> Point:
    """Whole numbers would have the kernels compiled a second time."""
    return float(point[0]), float(point[1])
