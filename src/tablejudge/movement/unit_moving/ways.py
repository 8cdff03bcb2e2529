"""The legal moves of one model to many points, for the price of one search."""

import math
from collections.abc import Iterable
from functools import cached_property

from tablejudge.geometry.core.rims import Segment
from tablejudge.geometry.core.shapes import Point
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.paths.graph import Paths, Start, aim_at
from tablejudge.geometry.paths.runs import End, Run
from tablejudge.movement.judging.judge import Judgement, judge_move
from tablejudge.movement.judging.path import Waypoint
from tablejudge.movement.routing.cspace import Body, ConfigurationSpace
from tablejudge.movement.routing.endings import ending_at
from tablejudge.movement.routing.slides import Bends, Slide, route_along, shortest_run
from tablejudge.movement.unit_moving.drill import Drill

#: In searches for a path: gathering the obstacles, trying one point, and a charge that is `bent`.
_PRICE_OF_OBSTACLES, _PRICE_OF_A_POINT, _PRICE_OF_A_BEND = 0.5, 0.02, 2.0


def if_legal(drill: Drill, body: Body, path: Iterable[Waypoint]) -> Judgement | None:
    """A plan gives no free shots, though the rules may allow them."""
    move = judge_move(drill.table, body.mover, tuple(path), drill.orders[body.mover.id])
    return move if move.legal and move.steps and not move.free_shots else None


class Ways:
    """From where `body` stands, to points that are no further than `furthest` by the way."""

    def __init__(self, drill: Drill, body: Body, furthest: float, *, charging: bool) -> None:
        self._drill, self.body, self._charging = drill, body, charging
        self.cap = min(drill.cap(body.mover), furthest)

    @cached_property
    def _cspace(self) -> ConfigurationSpace:
        self._drill.pays(_PRICE_OF_OBSTACLES)
        return self.body.cspace(self.cap)

    @cached_property
    def _paths(self) -> Paths | None:
        start = self.body.mover.at
        if not self._drill.pays(1.0):
            return None
        return self._cspace.graph.search([Start(start)], aim_at(start, 2 * self.cap, self.cap))

    def straight_to(self, end: Point) -> Judgement | None:
        move = if_legal(self._drill, self.body, [Waypoint(end)])
        return move if move and bool(move.contacts) == self._charging else None

    def to(self, end: Point, *, bent: bool = False) -> Judgement | None:
        """If `bent`, a charge may bend just as its run begins, which takes longer to find."""
        mover, cap = self.body.mover, self.cap + TOLERANCE
        if math.dist(mover.at, end) > cap:
            return None
        cspace = self._cspace
        ending = ending_at(cspace, end, self._charging)
        if not ending.legal:
            return None
        if cspace.graph.obstacle_on(mover.at, end, ending.excused) is None:
            return self.straight_to(end)
        if not self._drill.pays(_PRICE_OF_A_POINT) or (paths := self._paths) is None:
            return None
        if ending.excused:
            bends: Bends = "if-needed" if bent and self._drill.pays(_PRICE_OF_A_BEND) else "never"
            run = shortest_run(paths, [End(Segment(end, end), ending.excused)], cap, bends)
        else:
            found = paths.to(end, cap)
            run = Run(found[1], found[0], (end,)) if found else None
        if run is None:
            return None
        route = route_along(mover, [Slide(cspace, paths, run)], self.cap)
        return if_legal(self._drill, self.body, route.path)
