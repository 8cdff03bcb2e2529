"""A declared path, as the legs and turns that the base makes."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple, TypeVar

from tablejudge.geometry.core.convex import first_deeper_in, impact_in_turn, impact_on_leg
from tablejudge.geometry.core.distance import nearest_on_segment, signed_distance
from tablejudge.geometry.core.shapes import (
    ORIGIN,
    Bounds,
    Point,
    Shape,
    along,
    bounds_of,
    heading,
    rectangle,
    turn_between,
    turned,
    upright,
    walls_round,
    widened,
)
from tablejudge.geometry.core.tolerance import TOLERANCE, snapped
from tablejudge.model.pieces import Base, Model, Piece, Terrain
from tablejudge.model.table import Table
from tablejudge.model.units import Units
from tablejudge.rules.solids import (
    Solid,
    convex_shapes,
    is_solid,
    room_for_base,
    solid_for,
    solids_near,
)
from tablejudge.rules.zones import Zone, full_zone, zone_binding, zone_owners_near

#: A change of facing of fewer degrees than this is rounding, not a turn.
LEAST_TURN = 1e-7


class Waypoint(NamedTuple):
    """A place to go straight to. There the mover turns the shorter way to `facing`, if given."""

    at: Point
    facing: float | None = None


class Pose(NamedTuple):
    at: Point
    facing: float


class Step(NamedTuple):
    """A leg, which has a `length`, or a `turn` on the spot in degrees clockwise."""

    start: Pose
    end: Pose
    #: The mover has gone this far before it.
    after: float
    length: float = 0.0
    turn: float = 0.0

    def pose(self, progress: float) -> Pose:
        """Find where the mover is, so many millimetres along the leg or degrees into the turn."""
        if self.turn:
            return Pose(self.start.at, self.start.facing % 360.0 + progress)
        return Pose(along(self.start.at, self.end.at, progress), self.start.facing)


def read_path(path: Iterable[Sequence[float | str]], units: Units) -> tuple[Waypoint, ...]:
    """Convert a question's path to millimetres."""
    return tuple(
        Waypoint(units.read_point(point), float(point[2]) if len(point) > 2 else None)
        for point in path
    )


def written_path(path: Iterable[Waypoint], units: Units) -> tuple[tuple[float, ...], ...]:
    """Write a path as an answer gives it."""
    return tuple(units.point(at) + (() if facing is None else (facing,)) for at, facing in path)


def steps_of(mover: Model, path: Iterable[Waypoint]) -> tuple[Step, ...]:
    steps = []
    here, travelled = Pose(mover.at, mover.facing), 0.0
    for at, facing in path:
        if length := math.dist(here.at, at):
            steps.append(Step(here, Pose(at, here.facing), travelled, length=length))
            here, travelled = steps[-1].end, travelled + length
        if facing is not None:
            turn = turn_between(here.facing, facing)
            if abs(turn) >= LEAST_TURN:
                steps.append(Step(here, Pose(at, facing), travelled, turn=turn))
                here = steps[-1].end
    return tuple(steps)


def path_of(steps: Iterable[Step]) -> tuple[Waypoint, ...]:
    """List the waypoints that make these steps."""
    path: list[Waypoint] = []
    for step in steps:
        if step.turn and path and path[-1].facing is None:
            path.pop()
        path.append(Waypoint(step.end.at, step.end.facing % 360.0 if step.turn else None))
    return tuple(path)


def poses_of(mover: Model, steps: Iterable[Step]) -> tuple[Pose, ...]:
    """List the poses from start to end, between which it either goes straight or turns."""
    return (Pose(mover.at, mover.facing), *(step.end for step in steps))


def is_straight(start: Point, steps: Sequence[Step]) -> bool:
    """Say whether `steps`, joined at `start` on the first, run on in one line without a turn."""
    if any(step.turn for step in steps):
        return False
    end, furthest = steps[-1].end.at, 0.0
    for step in steps:
        point = step.end.at
        furthest = max(furthest, math.dist(start, point))
        off_line = math.dist(point, nearest_on_segment(point, start, end))
        if off_line > TOLERANCE or math.dist(start, point) < furthest - TOLERANCE:
            return False
    return True


_Piece = TypeVar("_Piece", bound=Piece)
#: So few steps are quicker to try one by one.
_FEW = 16
#: A base that turns through more degrees than this is taken as the circle round it.
_WIDE_TURN = 60.0


class Track:
    """A base and its steps. A stretch of them runs from the number `first` to before `last`."""

    def __init__(self, base: Base, steps: Sequence[Step]) -> None:
        self.base, self.steps = base, steps
        self._places = [step.start.at for step in steps[:1]] + [step.end.at for step in steps]
        #: It has turned so many degrees since the start, at each place.
        self._turned = list(accumulate((step.turn for step in steps), initial=0.0))
        self._boxes: dict[tuple[int, int], Bounds] = {}
        self._covers: dict[tuple[int, int], Shape] = {}
        self._swing = base.swing + 2 * TOLERANCE

    def pieces(self, near: Callable[[Bounds], Sequence[_Piece]]) -> list[_Piece]:
        """List each piece that is `near` the box of some step, and perhaps some more."""
        count = len(self.steps)
        each = math.ceil(count / _FEW) or 1
        boxes = (self._box(first, min(first + each, count)) for first in range(0, count, each))
        return list({p.id: p for box in boxes for p in near(widened(box, self._swing))}.values())

    def steps_near(self, shape: Shape, margin: float = 0.0) -> Iterator[int]:
        """Yield each step on which the signed distance to `shape` may fall to `margin`, in order.

        Stretches are halved as in a bounding volume hierarchy.
        """
        count, core, clear = len(self.steps), bounds_of(shape.corners), margin + 2 * TOLERANCE
        within = self._swing + max(shape.radius + margin, 0.0)
        waiting = [(0, count)] if count else []
        while waiting:
            first, last = waiting.pop()
            left, bottom, right, top = self._box(first, last)
            across = max(left - core[2], core[0] - right, 0.0)
            if math.hypot(across, max(bottom - core[3], core[1] - top, 0.0)) > within:
                continue
            if count > _FEW:
                if (first, last) not in self._covers:
                    self._covers[first, last] = self._cover(first, last)
                if signed_distance(self._covers[first, last], shape) > clear:
                    continue
            if last - first == 1:
                yield first
            else:
                middle = (first + last) // 2
                waiting += (middle, last), (first, middle)

    def _box(self, first: int, last: int) -> Bounds:
        """Give the box in which the centre stays."""
        if (box := self._boxes.get((first, last))) is None:
            xs, ys = zip(*self._places[first : last + 1], strict=True)
            box = self._boxes[first, last] = min(xs), min(ys), max(xs), max(ys)
        return box

    def _cover(self, first: int, last: int) -> Shape:
        """Give a shape that holds all that the base covers: a rectangle, if it turns little."""
        base, turns = self.base, self._turned[first : last + 1]
        least, most = min(turns), max(turns)
        if base.round or most - least > _WIDE_TURN:
            return upright(self._box(first, last)).grown(base.swing)
        facing = self.steps[0].start.facing % 360.0 + (least + most) / 2
        (sin, cos), swung = heading(facing), math.sin(math.radians(most - least) / 2)
        ahead = [x * sin + y * cos for x, y in self._places[first : last + 1]]
        aside = [x * cos - y * sin for x, y in self._places[first : last + 1]]
        back, front, left, right = min(ahead), max(ahead), min(aside), max(aside)
        return rectangle(
            turned(((left + right) / 2, (back + front) / 2), ORIGIN, facing),
            front - back + base.length + base.width * swung,
            right - left + base.width + base.length * swung,
            facing,
        )


class Impact(NamedTuple):
    #: It happens in the step with this number.
    step: int
    #: The mover has gone this far.
    after: float
    pose: Pose
    turning: bool


def _impact_after(track: Track, number: int, progress: float) -> Impact:
    step = track.steps[number]
    after = step.after + (0.0 if step.turn else progress)
    return Impact(number, after, step.pose(progress), bool(step.turn))


def _first_impact(
    track: Track, shapes: Iterable[Shape], depth: float = 0.0, touching: bool = False
) -> Impact | None:
    first: tuple[int, float, float] | None = None
    for shape in shapes:
        for number in track.steps_near(shape, -depth):
            if first and number > first[0]:
                break
            step = track.steps[number]
            base, start = track.base.placed(ORIGIN, step.start.facing), step.start.at
            if step.turn:
                progress = impact_in_turn(base, start, step.turn, shape, depth, touching)
            else:
                progress = impact_on_leg(base, start, step.end.at, shape, depth, touching)
            if progress is not None:
                here = number, abs(progress), progress
                first = min(first or here, here)
                break
    return first and _impact_after(track, first[0], first[2])


def first_collision(track: Track, solid: Solid) -> Impact | None:
    impacts = [_first_impact(track, solid.parts, solid.depth)]
    if (outline := solid.concave_outline) is not None and solid.buried is not None:
        for number in track.steps_near(upright(solid.piece.bounds)):
            start, end, _, length, _ = track.steps[number]
            deeper = first_deeper_in(outline, start.at, end.at, solid.buried) if length else None
            if deeper is not None:
                impacts.append(_impact_after(track, number, deeper))
                break
    return min(filter(None, impacts), default=None)


class Impacts:
    """What one path meets. Only pieces near it are looked at."""

    def __init__(self, table: Table, mover: Model, steps: Sequence[Step]) -> None:
        track = Track(mover.base, steps)
        self.entries: dict[str, tuple[Zone, Impact]] = {}
        for owner in track.pieces(partial(zone_owners_near, table)):
            zone = zone_binding(table, owner, mover)
            if zone is None or zone.must_leave:
                continue
            if entry := _first_impact(track, [zone.shape], touching=zone.edge_inside):
                self.entries[owner.id] = zone, entry
        near = track.pieces(partial(solids_near, table, mover))
        self.solids = {piece.id: solid_for(table, mover, piece) for piece in near}
        self.collisions = {
            name: (solid, collision)
            for name, solid in self.solids.items()
            if not solid.passable and (collision := first_collision(track, solid))
        }
        edges = walls_round(room_for_base(table, mover), mover.base.length + mover.base.width)
        self.off_table = _first_impact(track, edges)


def terrain_crossed(
    table: Table, mover: Model, steps: Sequence[Step]
) -> list[tuple[Terrain, Impact]]:
    """List the terrain that the base passes over without being stopped, in the order met."""
    if not table.terrain:
        return []
    track = Track(mover.base, steps)
    crossed = [
        (piece, entry)
        for piece in track.pieces(table.terrain_near)
        if not is_solid(table, piece, mover)
        and (entry := _first_impact(track, convex_shapes(piece)))
    ]
    return sorted(crossed, key=lambda each: (snapped(each[1].after), each[0].id))


def enemies_ignored(table: Table, mover: Model, steps: Sequence[Step]) -> list[Model]:
    """List the enemies whose zone the path would enter, if they had one and it bound the mover."""
    track = Track(mover.base, steps)
    return [
        enemy
        for enemy in track.pieces(partial(zone_owners_near, table))
        if enemy.side != mover.side
        and (zone := full_zone(table, enemy))
        and not zone_binding(table, enemy, mover)
        and _first_impact(track, [zone])
    ]
