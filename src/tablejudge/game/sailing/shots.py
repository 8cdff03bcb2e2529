"""The shot that a ship has from the end of a course, and which of two is better."""

from dataclasses import replace
from typing import NamedTuple

from tablejudge.geometry.core.lines import line_through
from tablejudge.geometry.core.shapes import heading
from tablejudge.geometry.core.tolerance import SHARE_TOLERANCE
from tablejudge.geometry.sight.boxes import Box, box_of, to_frame
from tablejudge.geometry.sight.boxes import reach as extent
from tablejudge.geometry.sight.wedges import is_clear_of
from tablejudge.movement.judging.path import Pose
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table
from tablejudge.visibility.arcs import arc_of, positions_of
from tablejudge.visibility.blockers import blockers_between
from tablejudge.visibility.grading import BLOCKED, VISIBILITIES, Visibility
from tablejudge.visibility.verdicts import judge
from tablejudge.visibility.weapons import (
    Reach,
    ranges_at,
    reach_from,
    weapons_reaching,
)


class Worth(NamedTuple):
    """Of two shots in range, the better has the greater worth."""

    level: int
    weapons: int
    seen: float


NO_SHOT = Worth(BLOCKED, 0, 0.0)


class Shot(NamedTuple):
    reach: Reach
    visibility: Visibility
    seen: float
    in_arc: float

    @property
    def worth(self) -> Worth:
        seen = round(self.seen / SHARE_TOLERANCE) * SHARE_TOLERANCE  # Rounding decides nothing.
        return Worth(VISIBILITIES.index(self.visibility), len(self.reach.weapons), seen)


class Gunsight:
    """One position's arc in the ship's own frame, for a quick look from many places."""

    def __init__(self, table: Table, ship: Model, position: str, target: Model) -> None:
        arc = arc_of(table, replace(ship, at=(0.0, 0.0), facing=90.0), position)
        #: The middle of the arc, clockwise from the bow.
        self.abeam = arc.direction - 90.0
        self.position, self.ranges = position, ranges_at(table, ship, position)
        self._wedge, self._origin, self._target = (
            arc.wedge,
            box_of(arc.origin),
            box_of(target.shape),
        )

    def at_best(self, pose: Pose) -> Reach | None:
        """No worse than `reach_from` there."""
        (ux, uy), aim, origin = heading(pose.facing), self._target, self._origin
        x, y = to_frame(Box(*pose.at, ux, uy, 0.0, 0.0, 0.0), aim.x, aim.y)
        aim = Box(x, y, aim.ux * ux + aim.uy * uy, aim.uy * ux - aim.ux * uy, *aim[4:])
        if is_clear_of(self._wedge, aim):
            return None
        _, _, dx, dy, apart = line_through(origin.x, origin.y, x, y)
        least = apart - extent(origin, dx, dy) - extent(aim, dx, dy)
        weapons = weapons_reaching(self.ranges, least)
        return Reach(self.position, least, weapons) if weapons or self.ranges is None else None


def shot_with(table: Table, ship: Model, reach: Reach, target: Model) -> Shot | None:
    """None if it is blocked. The ship need not stand where the table has it."""
    verdict = judge(table, ship, target, reach.position, blockers_between(table, ship, target))
    if verdict.visibility == "blocked":
        return None
    return Shot(reach, verdict.visibility, verdict.shares.counted, verdict.shares.in_arc)


def best_shot(table: Table, ship: Model, target: Model) -> Shot | None:
    reaches = (reach_from(table, ship, each, target) for each in positions_of(table, ship))
    shots = (shot_with(table, ship, reach, target) for reach in reaches if reach)
    return max(filter(None, shots), key=lambda shot: shot.worth, default=None)
