"""A declared path, as the legs and turns that the base makes."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tablejudge.geometry.core.distance import nearest_on_segment
from tablejudge.geometry.core.shapes import Point, along, turn_between
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.table.pieces import Model
from tablejudge.table.units import Units

#: Degrees. A smaller change of facing is rounding, not a turn.
LEAST_TURN = 1e-7


class Waypoint(NamedTuple):
    """Go straight to `at`; there, turn the shorter way to `facing`, if it is given."""

    at: Point
    facing: float | None = None


class Pose(NamedTuple):
    at: Point
    facing: float


class Step(NamedTuple):
    """A leg, which has a `length`, or a `turn` on the spot in degrees clockwise."""

    start: Pose
    end: Pose
    #: The distance travelled before it.
    after: float
    length: float = 0.0
    turn: float = 0.0

    def pose(self, progress: float) -> Pose:
        """Where the mover is, so many millimetres along the leg or degrees into the turn."""
        if self.turn:
            return Pose(self.start.at, self.start.facing % 360.0 + progress)
        return Pose(along(self.start.at, self.end.at, progress), self.start.facing)


def read_path(path: Iterable[Sequence[float | str]], units: Units) -> tuple[Waypoint, ...]:
    """A question's path, in millimetres."""
    return tuple(
        Waypoint(units.read_point(point), float(point[2]) if len(point) > 2 else None)
        for point in path
    )


def written_path(path: Iterable[Waypoint], units: Units) -> tuple[tuple[float, ...], ...]:
    """A path as an answer gives it."""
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
    """The waypoints that make these steps."""
    path: list[Waypoint] = []
    for step in steps:
        if step.turn and path and path[-1].facing is None:
            path.pop()
        path.append(Waypoint(step.end.at, step.end.facing % 360.0 if step.turn else None))
    return tuple(path)


def poses_of(mover: Model, steps: Iterable[Step]) -> tuple[Pose, ...]:
    """From start to end. From each to the next it either goes straight or turns."""
    return (Pose(mover.at, mover.facing), *(step.end for step in steps))


def is_straight(start: Point, steps: Sequence[Step]) -> bool:
    """Whether `steps`, joined at `start` on the first, run on in one line without a turn."""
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
