"""The shot that a ship has from the end of a course, and which of two is better."""

from typing import NamedTuple

from tablejudge.geometry.core.tolerance import SHARE_TOLERANCE
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table
from tablejudge.visibility.arcs import arc_of, positions_of, range_in_arc
from tablejudge.visibility.blockers import blockers_between
from tablejudge.visibility.grading import BLOCKED, VISIBILITIES, Visibility
from tablejudge.visibility.verdicts import judge
from tablejudge.visibility.weapons import is_in_range, ranges_at, weapons_reaching


class Worth(NamedTuple):
    """Of two shots in range, the better has the greater worth."""

    level: int
    weapons: int
    seen: float


NO_SHOT = Worth(BLOCKED, 0, 0.0)


class Reach(NamedTuple):
    """What is known of a shot before anything in the way is looked at."""

    position: str
    range: float
    weapons: tuple[str, ...]


class Shot(NamedTuple):
    reach: Reach
    visibility: Visibility
    seen: float
    in_arc: float

    @property
    def worth(self) -> Worth:
        seen = round(self.seen / SHARE_TOLERANCE) * SHARE_TOLERANCE  # Rounding decides nothing.
        return Worth(VISIBILITIES.index(self.visibility), len(self.reach.weapons), seen)


def reach_from(table: Table, ship: Model, position: str, target: Model) -> Reach | None:
    """None if the target is outside the arc, or out of range."""
    range = range_in_arc(arc_of(table, ship, position), target)
    ranges = ranges_at(table, ship, position)
    if range is None or is_in_range(ranges, range) is False:
        return None
    return Reach(position, range, weapons_reaching(ranges, range))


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
