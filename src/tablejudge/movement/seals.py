"""Decide whether a way is sealed at every facing: find a way through, or prove there is none."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tablejudge.geometry.shapes import Point, bounds_of
from tablejudge.movement.facings import SLICE_WIDTHS, Slices
from tablejudge.movement.hindrances import Hindrance
from tablejudge.movement.hindrances import _before_point as hindrance_at
from tablejudge.movement.judge import judge_move
from tablejudge.movement.lifting import without_zones, zones_excused_at
from tablejudge.movement.needed import needed_of
from tablejudge.movement.path import Waypoint
from tablejudge.movement.turning_places import core_of, swing_of
from tablejudge.movement.ways import traveller_for, way_to
from tablejudge.movement.zones import zone_owners_near
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table


class Seal(NamedTuple):
    """Pieces that shut the way, with the table's edges and nothing else."""

    chain: frozenset[str]
    #: How they stop the circle inside the base. None if they stop only the whole of it.
    hindrance: Hindrance | None


class Crossing:
    """One mover's attempt to get to one point, with no limit on its distance."""

    def __init__(self, table: Table, mover: Model, goal: Point) -> None:
        self._table, self._mover, self._goal = table, mover, goal
        self._orders = table.orders_of(mover)
        self._names = frozenset(piece.id for piece in (*table.models, *table.terrain))
        self._traveller = traveller_for(table, mover)
        swing = self._traveller if mover.base.round else swing_of(self._traveller)
        # A proof must allow for a last run that is a charge, and so may cross some zones.
        excused = zones_excused_at(table, mover, swing.footprint, goal)
        self._lenient = self._traveller._replace(table=without_zones(table, excused))

    def decide(self) -> Sequence[Waypoint] | Seal | None:
        """The cheaper tries come first. None if every one fails."""
        table, mover, goal = self._table, self._mover, self._goal
        if way := way_to(table, mover, goal, self._orders):
            return way.path
        if hindrance := self._stops_circle(self._names):
            return self._least_seal(hindrance.ids, SLICE_WIDTHS[0])
        if mover.base.round:
            return None
        if way := way_to(table, mover, goal, self._orders, turning=True):
            return way.path
        for degrees in SLICE_WIDTHS:
            for names in self._suspects():
                if self._stops_rectangle(names, degrees):
                    return self._least_seal(sorted(names), degrees)
            slices = Slices(self._traveller, degrees)
            path = slices.way(goal, self._orders.charge) if slices.affordable else None
            if path and self._is_accepted(path):
                return path
        return None

    def _suspects(self) -> Iterator[frozenset[str]]:
        """A base is most often stuck where it starts or ends, and few pieces are quicker to try."""
        base = self._mover.base
        for place in (self._goal, self._mover.at):
            box = bounds_of([place], 2 * math.hypot(base.length, base.width))
            near = [*zone_owners_near(self._table, box), *self._table.terrain_near(box)]
            if 2 * len(near) < len(self._names):
                yield frozenset(piece.id for piece in near)
        yield self._names

    def _stops_circle(self, names: frozenset[str]) -> Hindrance | None:
        core = core_of(self._lenient._replace(ignoring=self._names - names))
        return hindrance_at(core, self._goal, self._orders.charge)

    def _stops_rectangle(self, names: frozenset[str], degrees: float) -> bool:
        slices = Slices(self._lenient._replace(ignoring=self._names - names), degrees)
        return slices.affordable and slices.are_sealed(self._goal, self._orders.charge)

    def _least_seal(self, names: Sequence[str], degrees: float) -> Seal:
        def seals(some: frozenset[str]) -> bool:
            if self._stops_circle(some):
                return True
            whole = self._lenient._replace(ignoring=self._names - some)
            # Open at the present facing settles it at once, as it does for most.
            if self._mover.base.round or not hindrance_at(whole, self._goal, self._orders.charge):
                return False
            return self._stops_rectangle(some, min(degrees, SLICE_WIDTHS[1]))

        chain = needed_of(names, seals)
        return Seal(chain, self._stops_circle(chain))

    def _is_accepted(self, path: Sequence[Waypoint]) -> bool:
        move = judge_move(self._table, self._mover, path, self._orders)
        aside = ("too-far", "pinned", "already-moved")
        return not move.free_shots and all(fault.code in aside for fault in move.faults)
