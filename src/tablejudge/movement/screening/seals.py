"""Decide whether a way is sealed at every facing: find a way through, or prove there is none."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from tablejudge.geometry.core.shapes import Point, bounds_of
from tablejudge.movement.judging.judge import Fault, judge_move
from tablejudge.movement.judging.path import Waypoint
from tablejudge.movement.routing.cspace import Body, body_of
from tablejudge.movement.routing.obstructions import Obstruction, obstruction_at
from tablejudge.movement.routing.routes import route_to
from tablejudge.movement.routing.turning_search import is_in_a_crowd
from tablejudge.movement.rules.charges import zones_perhaps_excused_at
from tablejudge.movement.rules.zones import without_zones, zones_binding
from tablejudge.movement.screening.facings import SLICE_WIDTHS, Slices
from tablejudge.movement.screening.needed import needed_of
from tablejudge.rulings.budget import Budget, OutOfBudget
from tablejudge.table.pieces import Model
from tablejudge.table.solid import solids_near
from tablejudge.table.table import Table

#: A search with turns is slow among more obstacles than this. It then heeds only those that its
#: paths run into, for so many rounds.
_MOST_TO_TURN_AMONG, _MOST_ROUNDS = 300, 3
#: In a crowd, the obstacles that all slices may hold, to decide and then to cut a chain down.
_TO_DECIDE, _TO_CUT_DOWN = 8_000, 2_000
#: So few pieces are checked for a barrier at no charge.
_FREE_TO_CHECK = 60


class Seal(NamedTuple):
    """Pieces that shut the way, with the table's edges and nothing else."""

    chain: frozenset[str]
    #: How they stop the circle inside the base. None if they stop only the whole of it.
    obstruction: Obstruction | None
    #: False if the budget ran out before every piece was shown to be needed.
    least: bool = True


class ScreenSearch:
    """One mover's attempt to get to one point, with no limit on its distance."""

    def __init__(self, table: Table, mover: Model, goal: Point, *facings: float) -> None:
        """`facings` are any at which the base is known to fit at the goal."""
        self._table, self._mover, self._goal, self._facings = table, mover, goal, facings
        self._orders, self._wants_least = table.orders_of(mover), True
        self._names = frozenset(piece.id for piece in solids_near(table, mover, None))
        self._body = body_of(table, mover)
        # A proof must allow for a last run that is a charge, and so may cross some zones.
        excused = zones_perhaps_excused_at(table, mover, self._body.circumscribed.footprint, goal)
        self._lenient = self._body._replace(table=without_zones(table, excused))
        self._budget = Budget(math.inf)

    def decide(self) -> Sequence[Waypoint] | Seal | None:
        """The cheaper tries come first. None if every one fails."""
        if route := route_to(self._body, self._goal, self._orders):
            return route.path
        if obstruction := self._stops_circle(self._names):
            return self._least_seal(obstruction.ids, SLICE_WIDTHS[0])
        if self._mover.base.round:
            return None
        crowded = self._are_too_many(self._names)
        if not crowded and (path := self._turning_path(self._names)):
            return path
        suspects = self._suspects(90 if crowded else 15)
        path = None
        for _ in range(_MOST_ROUNDS if crowded else 0):
            if self._are_too_many(suspects) or not (path := self._turning_path(suspects)):
                break
            if not (faults := self._faults_of(path)):
                return path
            suspects |= self._round(fault.pose.at for fault in faults)
        few = 3 * len(suspects) < 2 * len(self._names)
        self._budget = self._budget_of(_TO_DECIDE)
        with suppress(OutOfBudget):
            # Where the suspects leave a way, the budget is better spent on a path than a proof.
            if path and (path := self._path_by_slices([self._names], SLICE_WIDTHS[0])):
                return path
            return self._by_slices([suspects, self._names] if few else [self._names])
        return None

    def _budget_of(self, obstacles: int) -> Budget:
        return Budget(obstacles if is_in_a_crowd(self._body) else math.inf)

    def is_sealed(self) -> bool | None:
        """The verdict alone, with no search for the pieces that a seal could spare."""
        self._wants_least = False
        outcome = self.decide()
        return None if outcome is None else isinstance(outcome, Seal)

    def _by_slices(self, selections: list[frozenset[str]]) -> Sequence[Waypoint] | Seal | None:
        for degrees in SLICE_WIDTHS:
            for names in selections:
                if self._stops_rectangle(names, degrees):
                    return self._least_seal(sorted(names), degrees)
            if path := self._path_by_slices(selections, degrees):
                return path
        return None

    def _path_by_slices(
        self, selections: list[frozenset[str]], degrees: float
    ) -> Sequence[Waypoint] | None:
        tries = (
            Slices(self._among(self._body, names), degrees, self._budget) for names in selections
        )
        affordable = [slices for slices in tries if slices.affordable]
        path = affordable[-1].path(self._goal, self._orders.charge) if affordable else None
        return path if path and not self._faults_of(path) else None

    def _among(self, body: Body, names: frozenset[str]) -> Body:
        return body._replace(ignoring=self._names - names)

    def _are_too_many(self, names: frozenset[str]) -> bool:
        return len(self._among(self._body, names).cspace().obstacles) > _MOST_TO_TURN_AMONG

    def _turning_path(self, names: frozenset[str]) -> Sequence[Waypoint] | None:
        body, goal, facings = self._among(self._body, names), self._goal, self._facings
        route = route_to(body, goal, self._orders, turning=True, any_one=True, facings=facings)
        return route.path if route else None

    def _suspects(self, degrees: int) -> frozenset[str]:
        """Few pieces are quicker to try than all: those that stop the base at several facings."""
        mover = self._mover
        # A base is most often stuck where it starts or ends.
        names = self._round([mover.at, self._goal])
        for turn in range(0, 180, degrees):
            body = self._lenient.turned_to(mover.facing + turn)
            if obstruction := obstruction_at(body, self._goal, self._orders.charge):
                names = names.union(obstruction.ids)
        return names

    def _round(self, places: Iterable[Point]) -> frozenset[str]:
        """The pieces that the base could meet while it is worked about near some places."""
        table, mover, names = self._table, self._mover, set[str]()
        for place in places:
            box = bounds_of([place], 2 * mover.base.swing)
            names.update(piece.id for piece in solids_near(table, mover, box))
            names.update(zone.owner.id for zone in zones_binding(table, mover, box))
        return frozenset(names)

    def _stops_circle(self, names: frozenset[str]) -> Obstruction | None:
        core = self._among(self._lenient, names).inscribed
        return obstruction_at(core, self._goal, self._orders.charge)

    def _stops_rectangle(self, names: frozenset[str], degrees: float) -> bool:
        slices = Slices(self._among(self._lenient, names), degrees, self._budget)
        return slices.affordable and slices.are_sealed(self._goal, self._orders.charge)

    def is_sealed_without(self, names: frozenset[str]) -> bool:
        """True is a proof. False proves nothing."""
        return self._seals(self._names - names, SLICE_WIDTHS[0])

    def _seals(self, names: frozenset[str], degrees: float) -> bool:
        if self._stops_circle(names):
            return True
        whole = self._among(self._lenient, names)
        # Open at the present facing settles it at once, as it does for most.
        if self._mover.base.round or not obstruction_at(whole, self._goal, self._orders.charge):
            return False
        return self._stops_rectangle(names, degrees)

    def _least_seal(self, names: Sequence[str], degrees: float) -> Seal:
        if not self._wants_least:
            return Seal(frozenset(names), None)
        budget = self._budget = self._budget_of(_TO_CUT_DOWN)

        def suffice(some: frozenset[str]) -> bool:
            with suppress(OutOfBudget):
                budget.spend(len(some) if len(some) > _FREE_TO_CHECK else 0)
                return self._seals(some, min(degrees, SLICE_WIDTHS[1]))
            return False

        chain = needed_of(names, suffice)
        return Seal(chain, self._stops_circle(chain), least=budget.left >= 0.0)

    def _faults_of(self, path: Sequence[Waypoint]) -> list[Fault]:
        """Those that lie in the path itself, with a free shot counted as one."""
        move = judge_move(self._table, self._mover, path, self._orders)
        aside = ("too-far", "pinned", "already-moved")
        return [fault for fault in move.faults + move.free_shots if fault.code not in aside]
