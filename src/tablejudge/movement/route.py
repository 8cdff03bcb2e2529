"""What is the shortest legal way there?"""

import math
from dataclasses import dataclass
from functools import cached_property

from tablejudge.errors import BadInput
from tablejudge.geometry.paths.space import count_question
from tablejudge.geometry.shapes import Point
from tablejudge.geometry.tolerance import TOLERANCE
from tablejudge.movement.allowance import allowance_of, overridden_orders
from tablejudge.movement.hindrances import Hindrance, before_charge, before_point
from tablejudge.movement.path import Pose, written_path
from tablejudge.movement.pinning import can_move
from tablejudge.movement.route_words import (
    about_hindrance,
    about_way,
    assumptions,
    reading_stops,
    why_it_stays,
    with_overlaps_excused,
)
from tablejudge.movement.way import Way
from tablejudge.movement.ways import charge_on, could_touch_at, traveller_for, way_to
from tablejudge.movement.zones import Zone, zones_binding
from tablejudge.rulings.answer import Answer, hidden
from tablejudge.rulings.declare import question
from tablejudge.rulings.fields import Name, OptionValues, Place
from tablejudge.table.pack import Orders
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table


@dataclass(frozen=True)
class RouteEvidence:
    table: Table
    mover: Model
    #: A point, or the enemy to charge.
    goal: Point | Model
    #: None if unlimited.
    allowance: float | None
    way: Way | None
    #: What shuts the way, if none is found and the mover may move.
    hindrance: Hindrance | None

    @property
    def poses(self) -> tuple[Pose, ...]:
        """From start to end; none if there is no route."""
        return self.way.poses if self.way else ()

    @cached_property
    def zones(self) -> tuple[Zone, ...]:
        """Every zone on the table that binds the mover."""
        return tuple(zones_binding(self.table, self.mover))


@dataclass(frozen=True, kw_only=True)
class RouteAnswer(Answer):
    """The shortest legal route to a point, or into contact with an enemy."""

    found: bool
    #: That of the ideal curve. This and the next two are None if no route is found.
    length: float | None
    #: Waypoints that `move` accepts, allowance aside.
    path: tuple[tuple[float, ...], ...] | None
    #: Judged on `path`, which is a little longer than the curve.
    within_allowance: bool | None
    #: None if unlimited.
    allowance: float | None
    #: Whether no route is shorter or, if none is found, none exists. Only `turning` leaves doubt.
    proven: bool
    #: The models and terrain that shut the way, if no route is found.
    shut_by: tuple[str, ...]
    evidence: RouteEvidence = hidden()


@question
def route(
    table: Table,
    model: Name,
    to: Place | None = None,
    *,
    target: Name | None = None,
    orders: Name | None = None,
    turning: bool = False,
    options: OptionValues | None = None,
) -> RouteAnswer:
    """Find a model's shortest legal route to a point, or its shortest charge on a target.

    >>> import tablejudge
    >>> valley = tablejudge.example("valley")
    >>> tablejudge.route(valley, "tank", to=(470, 500)).length
    250.0
    >>> tablejudge.route(valley, "second", to=(530, 600)).found
    False
    """
    count_question()
    table = table.with_options(options)
    mover, units = table.model(model), table.units
    goal, given = _goal_and_orders(table, mover, to, target, orders)
    turning = turning and not mover.base.round
    allowance = allowance_of(mover, given)
    way = hindrance = None
    if not can_move(table, mover):
        reasons = [f"No route: {why_it_stays(table, mover)}."]
    elif way := _shortest(table, mover, goal, given, turning):
        reasons = [*about_way(table, mover, goal, given, way)]
    else:
        hindrance = _hindrance(table, mover, goal, given, turning)
        reasons = [*about_hindrance(table, mover, goal, given, hindrance)]
    within = (allowance is None or way.drawn <= allowance + TOLERANCE) if way else None
    if hindrance or (way and not within):
        cap = allowance if way and allowance is not None else math.inf
        reasons += _other_reading(table, mover, goal, given, turning, cap)
    return RouteAnswer(
        found=way is not None,
        length=units.length(way.length) if way else None,
        path=written_path(way.path, units) if way else None,
        within_allowance=within,
        allowance=None if allowance is None else units.length(allowance),
        proven=way.proven if way else hindrance is None or hindrance.proven,
        shut_by=hindrance.ids if hindrance else (),
        reasons=(*reasons, *assumptions(table, mover, turning, hindrance, moves=way is not None)),
        warnings=table.warnings + overridden_orders(table, mover, given),
        judged=table,
        evidence=RouteEvidence(table, mover, goal, allowance, way, hindrance),
    )


def _goal_and_orders(
    table: Table, mover: Model, to: Place | None, target: str | None, orders: str | None
) -> tuple[Point | Model, Orders]:
    given = table.orders_of(mover, orders)
    if to is not None and target is None:
        return table.units.read_point(to), given
    if target is None or to is not None:
        both = ", not both" if target else ""
        message = f"A route needs a point to go `to`, or a `target` to charge{both}."
        raise BadInput("bad-question", message)
    enemy = table.model(target)
    charging = [each for each in (given, *table.pack.orders.values()) if each.charge]
    if not charging:
        problem = f"The {table.pack.name} rules have no charges. Give a point to go `to` instead."
    elif enemy.side == mover.side:
        problem = (
            f"{mover.id} cannot charge {enemy.id}: both are on side {mover.side}. Name an enemy."
        )
    elif orders is not None and not given.charge:
        problem = (
            f"A `target` needs {charging[0].name} orders, not {given.name}. Leave `orders` out."
        )
    else:
        return enemy, charging[0]
    raise BadInput("bad-question", problem)


def _shortest(
    table: Table,
    mover: Model,
    goal: Point | Model,
    orders: Orders,
    turning: bool,
    cap: float = math.inf,
) -> Way | None:
    if isinstance(goal, Model):
        return charge_on(table, mover, goal, cap=cap, turning=turning)
    return way_to(table, mover, goal, orders, cap=cap, turning=turning)


def _hindrance(
    table: Table, mover: Model, goal: Point | Model, orders: Orders, turning: bool
) -> Hindrance:
    traveller = traveller_for(table, mover)
    if isinstance(goal, Model):
        return before_charge(traveller, goal, turning)
    return before_point(traveller, goal, orders.charge, turning)


def _other_reading(
    table: Table, mover: Model, goal: Point | Model, orders: Orders, turning: bool, cap: float
) -> list[str]:
    """A sentence if `charge_through: none` is all that stops a charge within `cap`."""
    excusing = with_overlaps_excused(table) if orders.charge else None
    if excusing is None:
        return []
    if not isinstance(goal, Model) and not could_touch_at(traveller_for(table, mover), goal):
        return []
    way = _shortest(excusing, mover, goal, orders, turning, cap)
    if way is None:
        return []
    what = "this charge" if cap == math.inf else "a charge within its allowance"
    return [reading_stops(f"{what}, of {table.units.say(way.length)}")]
