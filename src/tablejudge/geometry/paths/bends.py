"""Runs that begin with a bend.

Where something solid stands inside an excused obstacle, the shortest path may bend on that
obstacle's rim and run in along a tangent to the solid:

         start x
                `.  bend
              . - -o- - - .        Such runs have one degree of freedom, the tangent's direction.
            .   ###|        .      The directions at which a run gains or loses an obstacle or an
           .    ###|         .     end are worked out; between them, its length is minimised.
           .    ___v___      .
"""

import math
from collections.abc import Sequence
from itertools import pairwise

from tablejudge.geometry.distance import gap
from tablejudge.geometry.paths.clearance import Leg
from tablejudge.geometry.paths.fans import Fan, leg_after, turn_to
from tablejudge.geometry.paths.rims import Bend, crossings, rim_of
from tablejudge.geometry.paths.runs import End, Run, grazing, point_on
from tablejudge.geometry.paths.space import Paths
from tablejudge.geometry.shapes import Point, Shape, disc, joined
from tablejudge.geometry.sweep import boxes_meet

#: Millimetres. A run with a bend has to be shorter by this much to be worth it.
_WORTH = 1e-3
#: Radians, between the first directions tried.
_SAMPLE_STEP = 0.1
_REFINEMENTS = 12


class BentRuns:
    """The search among runs that begin with a bend."""

    def __init__(self, paths: Paths, ends: Sequence[End]) -> None:
        self._paths = paths
        self._ends = [end for end in ends if end.excused]
        shapes = paths.space.shapes
        self._rims = {n: rim_of(shapes[n]) for end in self._ends for n in end.excused}
        self._starts = [fan for fan in paths.fans if fan.parent < 0]
        self._best: Run | None = None
        self._cap = math.inf

    def shortest(self, cap: float) -> Run | None:
        """The shortest that is clearly under `cap`."""
        self._best, self._cap = None, cap - _WORTH
        if not self._ends:
            return None
        space = self._paths.space
        left, bottom, right, top = joined(end.stretch.bounds for end in self._ends)
        target = disc(
            ((left + right) / 2, (bottom + top) / 2), math.hypot(right - left, top - bottom) / 2
        )
        box = joined([target.bounds, *(space.shapes[n].bounds for n in self._rims)])
        always_excused = set.intersection(*(set(end.excused) for end in self._ends))
        near = [space.shapes[n] for n in space.shapes_near(box) if n not in always_excused]
        pivots = [
            pivot
            for shape in near
            for pivot in _pivots(shape)
            if boxes_meet(disc((pivot.x, pivot.y), pivot.radius).bounds, box)
        ]
        hopeful = [pivot for pivot in pivots if self._is_hopeful(pivot, target)]
        marks = self._marks(pivots, near) if hopeful else set()
        for pivot in hopeful:
            self._turn_about(pivot, marks, target)
        return self._best

    def _is_hopeful(self, pivot: Fan, target: Shape) -> bool:
        """Whether a run that grazes this corner could begin before it, and be short enough."""
        corner = disc((pivot.x, pivot.y), pivot.radius)
        shapes = self._paths.space.shapes
        return self._least_to((pivot.x, pivot.y)) - pivot.radius + gap(
            corner, target
        ) < self._cap and any(gap(corner, shapes[number]) < 0.0 for number in self._rims)

    def _least_to(self, point: Point) -> float:
        return min(fan.cost + math.dist((fan.x, fan.y), point) for fan in self._starts)

    def _marks(self, pivots: list[Fan], near: list[Shape]) -> set[tuple[Point, float]]:
        """The points and circles past which a turning run changes its nature."""
        marks = {((fan.x, fan.y), fan.hand * fan.radius) for fan in [*pivots, *self._starts]}
        for stretch, _ in self._ends:
            marks |= {(stretch.at(0.0), 0.0), (stretch.at(1.0), 0.0)}
            if isinstance(stretch, Bend):
                marks |= {(stretch.centre, stretch.radius), (stretch.centre, -stretch.radius)}
        rims = [(stretch, stretch.bounds) for rim in self._rims.values() for stretch in rim]
        for other in (stretch for shape in near for stretch in rim_of(shape)):
            box = other.bounds
            meeting = (stretch for stretch, bounds in rims if boxes_meet(bounds, box))
            marks |= {(point, 0.0) for stretch in meeting for point in crossings(stretch, other)}
        return marks

    def _turn_about(self, pivot: Fan, marks: set[tuple[Point, float]], target: Shape) -> None:
        directions = (way for centre, left in marks for way in grazing(pivot, centre, left))
        turns = {0.0, pivot.room, *(turn_to(pivot, *way) for way in directions)} - {math.inf}
        tried = [
            (turn, self._try(pivot, turn, target))
            for low, high in pairwise(sorted(turns))
            if high - low > 1e-12
            for turn in _samples(low, high)
        ]
        tried.append((pivot.room, self._try(pivot, pivot.room, target)))
        for number, (turn, length) in enumerate(tried):
            around = tried[max(number - 1, 0) : number + 2]
            if length < math.inf and length <= min(other for _, other in around):
                self._refine(pivot, around[0][0], (turn, length), around[-1][0], target)

    def _refine(
        self, pivot: Fan, low: float, best: tuple[float, float], high: float, target: Shape
    ) -> None:
        """Close in on the shortest run, from the `best` turn and length between two turns."""
        for _ in range(_REFINEMENTS):
            middle = best[0]
            before, after = (low + middle) / 2, (middle + high) / 2
            tried = [best, *((turn, self._try(pivot, turn, target)) for turn in (before, after))]
            best = min(tried, key=lambda pair: pair[1])
            low, high = {before: (low, middle), after: (middle, high), middle: (before, after)}[
                best[0]
            ]

    def _try(self, pivot: Fan, turn: float, target: Shape) -> float:
        """The length of the shortest path that runs in along one tangent. The best is kept."""
        line = leg_after(pivot, turn, 0.0)
        origin, direction = (line.x, line.y), (line.dx, line.dy)
        (x, y), radius = target.corners[0], target.radius
        x, y = x - line.x, y - line.y
        if abs(y * line.dx - x * line.dy) > radius or x * line.dx + y * line.dy < -radius:
            return math.inf
        hits = sorted(
            (far, excused)
            for stretch, excused in self._ends
            for far in stretch.hits(origin, direction)
            if far >= 0.0
        )
        least = math.inf
        done = set()
        for far, excused in hits:
            if excused not in done:
                done.add(excused)
                least = min(least, self._run_in(line, far, excused))
        return least

    def _run_in(self, line: Leg, far: float, excused: tuple[int, ...]) -> float:
        """The shortest path that bends on to `line` at an excused rim, and ends `far` along it."""
        end, space = point_on(line, far), self._paths.space
        origin, direction = (line.x, line.y), (line.dx, line.dy)
        hits = (
            [hit for part in self._rims[n] for hit in part.hits(origin, direction)] for n in excused
        )
        least = math.inf
        for begins in sorted((min(fars) for fars in hits if fars), reverse=True):
            bend = point_on(line, begins)
            if begins > far or space.obstacle_on(bend, bend) is not None:
                continue
            if space.obstacle_on(bend, end, excused) is not None:
                break
            # Lengths somewhat over the cap still show which way a shorter run lies.
            if found := self._paths.to(bend, self._cap * 1.1 + 10.0 - (far - begins)):
                run = Run(found[1] + far - begins, found[0], (bend, end))
                least = min(least, run.length)
                if run.length < self._cap:
                    self._best, self._cap = run, run.length
        return least


def _samples(low: float, high: float) -> list[float]:
    count = max(2, math.ceil((high - low) / _SAMPLE_STEP))
    return [low + (high - low) * step / count for step in range(count)]


def _pivots(shape: Shape) -> list[Fan]:
    """For each corner, the fans of its tangents: one for either way round."""
    pivots = []
    for bend in rim_of(shape.grown(1.0)):
        if isinstance(bend, Bend):
            for hand, normal in ((1.0, bend.low), (-1.0, bend.low + bend.span)):
                dx, dy = -hand * math.sin(normal), hand * math.cos(normal)
                pivots.append(
                    Fan(*bend.centre, shape.radius, hand, dx, dy, bend.span, 0, -1, 0, -1)
                )
    return pivots
