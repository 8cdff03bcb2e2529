"""The shortest path whose last leg, its run, may cross some obstacles if it goes straight.

Most runs carry straight on from a fan, to the nearest point of a stretch or to one of its ends.
`BentRuns` finds the others.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from heapq import heappop, heappush
from itertools import chain, count, pairwise
from typing import NamedTuple

from tablejudge.geometry.core.distance import depth_at, nearest_on_segment, signed_distance
from tablejudge.geometry.core.lines import Line, Span, common_tangent, line_through, point_on
from tablejudge.geometry.core.rims import (
    Arc,
    Curve,
    Rims,
    Segment,
    crossings,
    cut_at,
    distance_to,
    rim_of,
    tight_bounds,
)
from tablejudge.geometry.core.shapes import Point, Shape, bounds_of, boxes_meet, disc, joined
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.paths.arcs import (
    SAME_ANGLE,
    Fan,
    cost_by,
    leg_after,
    leg_to,
    may_meet,
    overshoot,
    start_at,
    turn_to,
)
from tablejudge.geometry.paths.clearance import GRAZE
from tablejudge.geometry.paths.graph import Paths, Start, TangentGraph, to_go
from tablejudge.geometry.paths.search import EXHAUSTED


class RunEnd(NamedTuple):
    """Where a run may end, and the obstacles that it may cross to end there."""

    curve: Curve
    excused: tuple[int, ...]


class Run(NamedTuple):
    """A path that leaves `fan` for the first of `points`, and goes on to any second."""

    length: float
    fan: int
    points: tuple[Point, ...]


def straight_run(paths: Paths, ends: Sequence[RunEnd], cap: float) -> Run | None:
    """Find the shortest path within `cap` that has no bend where its run begins."""
    patches = [(end, patch_on(end.curve)) for end in ends]
    options = [
        (length, number, (leg.x, leg.y), point, end.excused)
        for number, fan in enumerate(paths.fans)
        for end in _ends_ahead(fan, patches, cap)
        for leg, point in _legs_to(fan, end.curve)
        if (length := cost_by(fan, leg, turn_to(fan, leg.dx, leg.dy))) < cap
    ]
    for length, number, start, point, excused in sorted(options):
        if paths.graph.obstacle_on(start, point, excused) is None:
            return Run(length, number, (point,))
    return None


def _ends_ahead(fan: Fan, ends: list[tuple[RunEnd, "Patch"]], cap: float) -> Iterator[RunEnd]:
    """Yield the ends that a fan's legs might get to within `cap`."""
    last, reach = leg_after(fan, fan.room, 0.0), cap - fan.cost + fan.radius
    for end, (_, _, at, radius) in ends:
        apart = math.dist(fan[:2], at)
        if apart - radius < reach and may_meet(fan, last, *at, radius + apart * overshoot(0.0)):
            yield end


def _legs_to(fan: Fan, curve: Curve) -> Iterator[tuple[Line, Point]]:
    """Find the fan's leg to a single point, or its legs that meet a stretch square on."""
    if isinstance(curve, Arc):
        directions = grazing(fan, curve.centre, 0.0)
    elif curve.start == curve.end:
        yield leg_to(fan, *curve.start, 0.0), curve.start
        return
    else:
        dx, dy = curve.line[2:4]
        directions = [(dy, -dx), (-dy, dx)]
    for direction in directions:
        if (turn := turn_to(fan, *direction)) < math.inf:
            leg = leg_after(fan, turn, 0.0)
            for far in curve.hits(leg):
                if far >= 0.0:
                    yield leg._replace(length=far), point_on(leg, far)


def grazing(fan: Fan, centre: Point, left: float) -> list[Point]:
    """Find the directions of the fan's lines that graze a circle, ahead of the fan or behind it."""
    own = fan.x, fan.y, fan.hand * fan.radius
    legs = common_tangent(*own, *centre, left), common_tangent(*centre, left, *own)
    return [(leg.dx, leg.dy) for leg in legs if leg.length < math.inf]


#: A patch is this many millimetres wider, for a path that grazes where two rims meet.
_SPARE = 0.02
#: A patch shorter than this many millimetres is not halved.
_FINEST = 1.0
#: Runs within this many millimetres of the shortest, or of the cap, go to the exact search.
CLOSE = 0.1
_MOST_PAIRS = 3000
#: Paths that are known so many millimetres past the cap rule out a whole patch that none gets to.
LOOK_PAST = 50.0


class Patch(NamedTuple):
    """The points within `radius` of `at`, which hold a curve and all that is `width` from it."""

    curve: Curve
    width: float
    at: Point
    radius: float

    @property
    def halves(self) -> tuple["Patch", "Patch"]:
        curve, width, *_ = self
        return patch_on(curve.part(0.0, 0.5), width), patch_on(curve.part(0.5, 1.0), width)


def patch_on(curve: Curve, width: float = 0.0) -> Patch:
    return Patch(curve, width, curve.at(0.5), curve.length / 2 + width + _SPARE)


class Lane(NamedTuple):
    """The runs from one patch to another."""

    bend: Patch
    end: Patch


class Candidates(NamedTuple):
    #: This is the shortest legal run that was met, if it is clearly under the cap.
    run: Run | None
    #: Together, these lanes hold every run that is shorter than `run` or about as short.
    lanes: list[Lane]


class BranchAndBound:
    """Branch and bound over runs within `cap` that follow `paths` from one free start to their aim.

    It settles most runs without the exact search. A run begins at a free point on the rim of an
    excused obstacle, and ends in some place. Both are covered by patches. A pair of patches is
    dropped if it is too far to go, or if some obstacle lies deeper across the line between their
    middles than either's radius. Otherwise that line is tried, and the larger patch is halved.
    """

    def __init__(self, paths: Paths, cap: float) -> None:
        self._paths, self._graph, self._cap = paths, paths.graph, cap
        self._start = paths.fans[0].x, paths.fans[0].y
        self._bends = cache(self._find_bends)
        self._way_to = cache(self._find_way_to)

    def _find_way_to(self, at: Point) -> tuple[int, float]:
        """Find the last fan and length of a path, or -1 and a length that no path is under."""
        aim, is_whole = self._paths.aim, self._paths.ending == EXHAUSTED
        known = self._cap + LOOK_PAST if is_whole else aim.cap - to_go(aim, at)
        return self._paths.to(at, known) or (-1, known)

    def search(
        self,
        ends: Sequence[Patch],
        perhaps: Callable[[Patch], tuple[int, ...] | None],
        surely: Callable[[Point], tuple[int, ...] | None],
        *,
        any_one: bool = False,
    ) -> Candidates:
        """Find the runs that may be shortest. Each of `ends` lies inside an obstacle.

        `perhaps` gives all that an end in a patch might excuse, and `surely` what one point does.
        They give None if no run may end there.
        """
        queue: list[tuple[float, int, int, Lane]] = []
        best, limit, order, left = None, self._cap, count(), []

        def add(shape: int, bend: Patch, end: Patch) -> None:
            run = math.dist(bend.at, end.at) - bend.radius - end.radius
            if math.dist(self._start, bend.at) - bend.radius + run > limit:
                return
            least = self._way_to(bend.at)[1] - bend.radius + run
            if least <= limit and least < math.inf:
                heappush(queue, (least, next(order), shape, Lane(bend, end)))

        for end in ends:
            if math.dist(self._start, end.at) - end.radius <= limit:
                for shape in perhaps(end) or ():
                    for bend in self._bends(shape):
                        add(shape, bend, end)
        for _ in range(_MOST_PAIRS):
            if not queue or queue[0][0] > limit:
                break
            bend, end = (pair := heappop(queue))[3]
            shape, excused = pair[2], perhaps(end) or ()
            if shape not in excused:
                continue
            depth = max(bend.radius, end.radius)
            if self._graph.obstacle_on(end.at, bend.at, excused, depth) is not None:
                continue
            fan, length = self._way_to(bend.at)
            length += math.dist(bend.at, end.at)
            if (
                fan >= 0
                and length < limit - CLOSE
                and self._is_clear(bend.at, end.at, excused, surely)
            ):
                best, limit = Run(length, fan, (bend.at, end.at)), length + CLOSE
                if any_one:
                    break
            if max(bend.curve.length, end.curve.length) <= _FINEST:
                left.append(pair)
            elif bend.curve.length > end.curve.length:
                for half in bend.halves:
                    add(shape, half, end)
            else:
                for half in end.halves:
                    add(shape, bend, half)
        return Candidates(best, [lane for least, _, _, lane in left + queue if least <= limit])

    def any_run_to(self, end: Point, excused: tuple[int, ...]) -> Run | None:
        """Find some legal run with a bend to one point, if there is any."""
        place = Segment(end, end)
        run, lanes = self.search(
            [patch_on(place)], lambda _: excused, lambda _: excused, any_one=True
        )
        if run or not lanes:
            return run
        return BentRuns(self._paths, [RunEnd(place, excused)], self._cap, lanes).shortest(
            any_one=True
        )

    def _is_clear(
        self,
        bend: Point,
        end: Point,
        perhaps: tuple[int, ...],
        surely: Callable[[Point], tuple[int, ...] | None],
    ) -> bool:
        if self._graph.obstacle_on(end, bend, perhaps) is not None:
            return False
        excused = surely(end)
        return excused is not None and self._graph.obstacle_on(bend, end, excused) is None

    def _find_bends(self, shape: int) -> list[Patch]:
        """Find the free stretches of a rim, along which a path's length changes no faster."""
        curves = map(patch_on, rim_of(self._graph.shapes[shape]))
        near = (p for p in curves if math.dist(self._start, p.at) - p.radius <= self._cap)
        return [bare for patch in near for bare in _bare(self._graph, patch, shape)]


def is_covered(graph: TangentGraph, patch: Patch) -> bool:
    return graph.obstacle_on(patch.at, patch.at, depth=patch.radius) is not None


def _bare(graph: TangentGraph, whole: Patch, own: int) -> list[Patch]:
    """Find what other shapes leave of a curve, down to single points."""
    if is_covered(graph, whole):
        return []
    near = (n for n in graph.shapes_near(tight_bounds(whole.curve)) if n != own)
    left = [whole]
    # What covers a patch's middle goes first, since it leaves the least to try against the rest.
    first = graph.obstacle_on(whole.at, whole.at)
    for number in sorted(near, key=lambda n: (n != first, n)):
        left = [part for patch in left for part in _outside(graph, patch, number)]
    return left


def _outside(graph: TangentGraph, patch: Patch, number: int) -> Iterator[Patch]:
    shape, curve = graph.shapes[number], patch.curve
    depth = depth_at(patch.at, shape)
    if abs(depth) > patch.radius or not curve.length:
        yield from [patch] * (depth <= GRAZE)
        return
    box = tight_bounds(curve)
    near = (other for other, bounds in graph.rim(number) if boxes_meet(bounds, box))
    cuts = [point for other in near for point in crossings(curve, other)]
    parts = [p for p in map(patch_on, cut_at(curve, cuts)) if depth_at(p.at, shape) <= GRAZE]
    yield from parts
    for cut in dict.fromkeys((*cuts, curve.at(0.0), curve.at(1.0))):
        on_a_part = any(part.curve.share_of(cut) is not None for part in parts)
        if not on_a_part and depth_at(cut, shape) <= GRAZE:
            yield patch_on(Segment(cut, cut))


# Runs that begin with a bend.
#
# Where something solid stands inside an excused obstacle, the shortest path may bend on that
# obstacle's rim and run in along a tangent to a corner of the solid, its pivot:
#
#          start x
#                 `.  bend
#               . - -o- - - .        Such runs have one degree of freedom, the tangent's direction.
#             .   ###|        .      The directions at which a run gains or loses an obstacle or an
#            .    ###|         .     end are worked out; between them, its length is minimised.
#            .    ___v___      .

#: A run with a bend has to save this many millimetres to be worth it.
_WORTH = 2e-3
#: The first directions tried are this many radians apart.
_SAMPLE_STEP = 0.1
#: A run's length is taken to change by at most this many times the size of the place, per radian.
_STEEPEST = 2.0
#: Points this many millimetres apart on a rim bound the length of the paths by way of it.
_SPACING = 4.0


class _Tried(NamedTuple):
    length: float
    turn: float


class BentRuns:
    """The search for the shortest run with a bend that is clearly under `cap`.

    If there are `lanes`, it is known to be in one of them.
    """

    def __init__(
        self, paths: Paths, ends: Sequence[RunEnd], cap: float, lanes: Sequence[Lane] = ()
    ) -> None:
        self._lanes = lanes
        boxes = [bounds_of([patch.at], patch.radius) for patch in {*chain(*lanes)}]
        self._lanes_box = joined(boxes) if boxes else paths.graph.box
        self._paths, self._graph = paths, paths.graph
        self._starts = [Start((fan.x, fan.y), fan.cost) for fan in paths.fans if fan.parent < 0]
        self._cap = cap - _WORTH
        self._all_ends = [end for end in ends if end.excused and self._is_near(end, self._starts)]
        #: The present pivot could lead to these ends.
        self._ends = self._all_ends
        numbers = {number for end in self._ends for number in end.excused}
        self._rims = {number: rim_of(self._graph.shapes[number]) for number in numbers}
        self._best: Run | None = None
        self._slope = 0.0

    def shortest(self, *, any_one: bool = False) -> Run | None:
        if not self._ends:
            return None
        shapes = self._graph.shapes
        box = left, bottom, right, top = joined(shapes[number].bounds for number in self._rims)
        self._slope = _STEEPEST * math.hypot(right - left, top - bottom)
        always_excused = set.intersection(*(set(end.excused) for end in self._ends))
        near = {number: shapes[number] for number in self._graph.shapes_near(box)}
        solid = [shape for number, shape in near.items() if number not in always_excused]
        pivots = [pivot for shape in solid for pivot in _pivots(shape)]
        if self._lanes:
            pivots = list(filter(self._is_by_lanes, pivots))
        pivots = list(filter(self._is_within, pivots))
        useful = {pivot: spans for pivot in pivots if (spans := self._spans_of(pivot))}
        if not any(self._ends_past(pivot, self._starts) for pivot in useful):
            return None
        corners, bends = self._places_to_bend(list(near.values()))
        self._all_ends = [end for end in self._all_ends if self._is_near(end, bends)]
        for pivot, spans in useful.items():
            self._ends = self._ends_past(pivot, bends)
            if self._ends and not (any_one and self._best):
                self._turn_about(pivot, spans, set(self._marks(corners)), pivots)
        return self._best

    def _is_near(self, end: RunEnd, starts: Sequence[Start]) -> bool:
        return any(cost + distance_to(end.curve, at) < self._cap for at, cost in starts)

    def _spans_of(self, pivot: Fan) -> list[Span]:
        """Find the turns at which a pivot's tangent could be a run in some lane."""
        spans = [] if self._lanes else [(0.0, pivot.room)]
        centre = pivot.x, pivot.y
        for bend, end in self._lanes:
            aside = math.dist(centre, nearest_on_segment(centre, bend.at, end.at))
            if abs(aside - pivot.radius) > max(bend.radius, end.radius):
                continue
            _, _, dx, dy, length = line_through(*bend.at, *end.at)
            radii = bend.radius + end.radius
            spread = math.asin(radii / length) if radii < length else math.pi
            turn = turn_to(pivot._replace(room=math.inf), dx, dy)
            for middle in (turn - math.tau, turn, turn + math.tau):
                if -spread <= middle <= pivot.room + spread:
                    spans.append((middle - spread, middle + spread))
        return spans

    def _is_by_lanes(self, pivot: Fan) -> bool:
        middle = leg_after(pivot, pivot.room / 2, 0.0)[:2]
        return boxes_meet(bounds_of([middle], pivot.radius * pivot.room / 2), self._lanes_box)

    def _is_within(self, pivot: Fan) -> bool:
        corner = disc((pivot.x, pivot.y), pivot.radius)
        return any(
            signed_distance(corner, self._graph.shapes[number]) <= TOLERANCE
            for number in self._rims
        )

    def _places_to_bend(self, near: list[Shape]) -> tuple[list[Point], list[Start]]:
        """Find the ends of the excused rims' free stretches, and the points reached along them.

        The points' costs are low enough to stand for all of the rim between them.
        """
        corners: list[Point] = []
        points: list[Point] = []
        others = Rims(near)
        bends = {lane.bend for lane in self._lanes}
        for curve in (curve for rim in self._rims.values() for curve in rim):
            if bends and all(distance_to(curve, bend.at) > bend.radius for bend in bends):
                continue
            cuts = others.crossings(curve)
            corners += filter(self._graph.is_free, cuts)
            for part in cut_at(curve, cuts):
                steps = math.ceil(part.length / _SPACING)
                if self._graph.is_free(part.at(0.5)):
                    points += [part.at((step + 0.5) / steps) for step in range(steps)]
        found = ((at, self._paths.to(at, self._cap)) for at in {*corners, *points})
        return corners, [Start(at, path[1] - _SPACING) for at, path in found if path]

    def _ends_past(self, pivot: Fan, starts: Sequence[Start]) -> list[RunEnd]:
        """Find the ends that a short enough path could run on to after it grazes this pivot."""
        pieces = math.ceil(pivot.radius * pivot.room / (2 * _SPACING)) or 1
        grazed = []
        for piece in range(pieces):
            at = leg_after(pivot, pivot.room * (piece + 0.5) / pieces, 0.0)[:2]
            least = min((cost + math.dist(start, at) for start, cost in starts), default=math.inf)
            grazed.append(Start(at, least - pivot.radius * pivot.room / pieces))
        last = leg_after(pivot, pivot.room, 0.0)
        return [
            end
            for end in self._all_ends
            if may_meet(pivot, last, *end.curve.at(0.5), end.curve.length / 2)
            and self._is_near(end, grazed)
        ]

    def _marks(self, corners: list[Point]) -> Iterator[tuple[Point, float]]:
        """Find the points and circles, pivots aside, at which a turning run changes in kind."""
        yield from ((point, 0.0) for point in [*corners, *(start.at for start in self._starts)])
        for curve, _ in self._ends:
            yield from ((curve.at(share), 0.0) for share in (0.0, 1.0))
            if isinstance(curve, Arc):
                yield from ((curve.centre, hand * curve.radius) for hand in (1.0, -1.0))

    def _turn_about(
        self, pivot: Fan, spans: list[Span], marks: set[tuple[Point, float]], pivots: list[Fan]
    ) -> None:
        directions = [way for centre, left in marks for way in grazing(pivot, centre, left)]
        for other in pivots:
            ways = grazing(pivot, (other.x, other.y), other.hand * other.radius)
            directions += [way for way in ways if turn_to(other, *way) < math.inf]
        turns = {0.0, pivot.room, *(turn_to(pivot, *way) for way in directions)} - {math.inf}
        first, last = min(low for low, _ in spans), max(high for _, high in spans)
        ordered = sorted(turns)
        ordered = ordered[max(bisect_left(ordered, first) - 1, 0) : bisect_right(ordered, last) + 1]
        tried = [self._try(pivot, ordered[0])]
        for low, high in pairwise(ordered):
            if high - low < SAME_ANGLE:
                continue
            # Between two marks a run is legal throughout or not at all.
            middle = self._try(pivot, (low + high) / 2)
            steps = math.ceil((high - low) / _SAMPLE_STEP) if middle.length < math.inf else 1
            more = [self._try(pivot, low + (high - low) * n / steps) for n in range(1, steps + 1)]
            tried += sorted({middle, *more}, key=lambda each: each.turn)
        for number, each in enumerate(tried):
            around = tried[max(number - 1, 0) : number + 2]
            if each == min(around):
                self._close_in(pivot, around[0].turn, each, around[-1].turn)

    def _close_in(self, pivot: Fan, low: float, best: _Tried, high: float) -> None:
        """Halve the turns either side of the `best`, for as long as a better run could be there."""
        while best.length - self._slope * (high - low) / 2 < self._cap - _WORTH:
            before = self._try(pivot, (low + best.turn) / 2)
            after = self._try(pivot, (best.turn + high) / 2)
            if min(before.length, after.length) >= best.length:
                low, high = before.turn, after.turn
            elif before < after:
                best, high = before, best.turn
            else:
                low, best = best.turn, after

    def _try(self, pivot: Fan, turn: float) -> _Tried:
        """Find the shortest path that runs in along one tangent. The best so far is kept."""
        line = leg_after(pivot, turn, 0.0)
        first_hits: dict[tuple[int, ...], float] = {}
        for curve, excused in self._ends:
            for far in curve.hits(line):
                first_hits[excused] = min(far, first_hits.get(excused, far))
        # A run that can end before the pivot has no need of it.
        lengths = (self._run_in(line, far, e) for e, far in first_hits.items() if far > -TOLERANCE)
        return _Tried(min(lengths, default=math.inf), turn)

    def _run_in(self, line: Line, far: float, excused: tuple[int, ...]) -> float:
        """Find the shortest path that bends on to `line` at an excused rim and ends at `far`."""
        origin, end = (line.x, line.y), point_on(line, far)
        if self._graph.obstacle_on(origin, end, excused) is not None:
            return math.inf
        entries = [
            min(hits)
            for number in excused
            if (hits := [hit for part in self._rims[number] for hit in part.hits(line)])
        ]
        least = math.inf
        for begins in sorted((entry for entry in entries if entry <= TOLERANCE), reverse=True):
            bend = point_on(line, begins)
            if self._graph.obstacle_on(bend, origin, excused) is not None:
                break
            if not self._graph.is_free(bend):
                continue
            # Lengths over the cap still show which way a shorter run lies.
            longest = self._cap + self._slope * _SAMPLE_STEP - (far - begins)
            if found := self._paths.to(bend, longest):
                run = Run(found[1] + far - begins, found[0], (bend, end))
                least = min(least, run.length)
                if run.length < self._cap:
                    self._best, self._cap = run, run.length
        return least


def _pivots(shape: Shape) -> Iterator[Fan]:
    """Make the fans of each corner's tangents, one for either way round."""
    for bend in rim_of(shape.grown(1.0)):
        if isinstance(bend, Arc):
            for hand, normal in ((1.0, bend.low), (-1.0, bend.low + bend.span)):
                dx, dy = -hand * math.sin(normal), hand * math.cos(normal)
                fan = start_at(*bend.centre, 0.0)
                yield fan._replace(radius=shape.radius, hand=hand, dx=dx, dy=dy, room=bend.span)
