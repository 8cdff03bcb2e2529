"""A way that was found: its length, and the waypoints that follow it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from tablejudge.movement.fixed_facing import Track
from tablejudge.movement.ground import Obstacle
from tablejudge.movement.path import Pose, Waypoint
from tablejudge.movement.turning import WORTH_TURNING
from tablejudge.table.pieces import Model


@dataclass(frozen=True)
class Way:
    #: That of the ideal curve.
    length: float
    start: Pose
    #: A polyline that `move` accepts, allowance aside. It is never empty.
    path: tuple[Waypoint, ...]
    #: What it bends round, in order.
    rounds: tuple[Obstacle, ...]
    #: No way is shorter than this. It is `length`, unless the base may turn.
    least: float

    @property
    def proven(self) -> bool:
        """Whether it is the shortest, as nearly as its polyline is drawn."""
        return self.length <= self.least + 2 * WORTH_TURNING

    @cached_property
    def drawn(self) -> float:
        """The polyline's length."""
        points = [self.start.at, *(waypoint.at for waypoint in self.path)]
        return sum(math.dist(*leg) for leg in pairwise(points))

    @property
    def poses(self) -> tuple[Pose, ...]:
        """From start to end. From each to the next it either goes straight or turns."""
        poses = [self.start]
        for at, facing in self.path:
            if at != poses[-1].at:
                poses.append(Pose(at, poses[-1].facing))
            if facing is not None:
                poses.append(Pose(at, facing))
        return tuple(poses)

    @property
    def end(self) -> Pose:
        return self.poses[-1]


def way_along(mover: Model, stages: Sequence[Track | float], allowance: float | None) -> Way:
    """From tracks, and turns in degrees between them."""
    tracks = [stage for stage in stages if isinstance(stage, Track)]
    path: list[Waypoint] = []
    facing, turning = mover.facing % 360.0, 0.0
    for stage in stages:
        if isinstance(stage, Track):
            path += map(Waypoint, stage.points(allowance, len(tracks))[1:])
            turning = 0.0
            continue
        facing = (facing + stage) % 360.0
        # A waypoint turns the shorter way, so one can stand for turns that add up to under 180.
        joins = path and turning * stage >= 0.0 and abs(turning + stage) < 179.0
        turning = turning + stage if joins else stage
        at = path[-1].at if path else mover.at
        path[len(path) - bool(joins) :] = [Waypoint(at, facing)]
    rounds = tuple(obstacle for track in tracks for obstacle in track.rounds)
    length = tracks[0].length + sum(track.length - track.start.cost for track in tracks[1:])
    start = Pose(mover.at, mover.facing)
    return Way(length, start, tuple(path) or (Waypoint(mover.at),), rounds, length)
