"""What is the shortest legal way there?"""

import math
from dataclasses import dataclass, replace
from typing import Annotated

from tablejudge.errors import BadInput
from tablejudge.explain.movement import (
    OVERLAPS_DOUBT,
    SPENDING_DOUBT,
    overridden_orders,
    reading_stops,
    stays_rule,
    why_it_stays,
)
from tablejudge.explain.routes import (
    about_obstruction,
    about_route,
    approach_in_short,
    assumptions,
    obstruction_in_short,
    route_in_short,
    say_ending,
    things_of,
)
from tablejudge.geometry.core.shapes import Point
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.model.annotations import Usage, hidden
from tablejudge.model.pack import Orders
from tablejudge.model.pieces import Model, Piece
from tablejudge.model.table import Table
from tablejudge.planning.approaches import Approach, approach
from tablejudge.planning.cspace import Body, body_of, widening
from tablejudge.planning.routes import (
    before_charge,
    before_point,
    charge_route,
    could_touch_at,
    route_to,
)
from tablejudge.planning.slides import Route, might_fall_short
from tablejudge.planning.turning import is_in_a_crowd
from tablejudge.questions.answers import Standing, Waypoints
from tablejudge.questions.declaring import (
    Goal,
    GoNear,
    ModelId,
    OptionValues,
    OrdersName,
    Turning,
    in_the_pass,
    question,
)
from tablejudge.questions.old import OldAnswer, short
from tablejudge.rules.charges import charge_of, charge_orders
from tablejudge.rules.orders import allowance_of, can_move
from tablejudge.rules.paths import Pose, steps_of, terrain_crossed, written_path
from tablejudge.rules.zones import Zone

#: Millimetres. A point-sized model this near to a point on an outline has got there.
_THERE = 0.001


@dataclass(frozen=True)
class RouteEvidence:
    mover: Model
    #: A point, or the enemy to charge.
    goal: Point | Model
    #: None if unlimited.
    allowance: float | None
    #: From start to end; none if there is no route.
    poses: tuple[Pose, ...]


@dataclass(frozen=True, kw_only=True)
class RouteAnswer(OldAnswer):
    """The shortest legal route to a point, or into contact with an enemy."""

    found: bool
    #: That of the ideal curve. This and the next two are None if no route is found.
    length: float | None
    #: Waypoints that `move` accepts, allowance aside.
    path: Waypoints | None
    #: Judged on `path`, which is a little longer than the curve.
    within_allowance: bool | None
    #: None if unlimited.
    allowance: float | None
    #: Whether no route is shorter or, if none is found, none exists. `turning` may leave doubt,
    #: and so may a charge that falls short.
    proven: bool
    #: The models and terrain that shut the way, if no route is found.
    shut_by: tuple[str, ...]
    #: Whether `path` ends at the goal. Only with `nearest` may one be found that does not.
    arrives: bool = False
    #: The straight distance from its end to the point, or between the bases; None without a path.
    short_by: float | None = None
    evidence: RouteEvidence = hidden()

    def standing(self) -> Standing:
        return Standing(self.found, "a route" if self.found else "no route")


@question(
    "What is the shortest legal way to a point, or into contact?",
    in_the_pass(model="runner", to=[15, 70], turning=True),
)
def route(
    table: Table,
    model: ModelId,
    to: Goal | None = None,
    *,
    target: Annotated[ModelId, Usage("An enemy to charge.")] | None = None,
    orders: OrdersName | None = None,
    turning: Turning = False,
    nearest: GoNear = False,
    options: OptionValues | None = None,
) -> RouteAnswer:
    """Find a model's shortest legal route to a point, or its shortest charge on a target.

    >>> import tablejudge
    >>> valley = tablejudge.example("valley")
    >>> tablejudge.route(valley, "tank", to=(470, 500)).length
    250.0
    >>> tablejudge.route(valley, "second", to=(530, 600)).found
    False
    >>> tablejudge.route(valley, "second", to=(530, 600), nearest=True).arrives
    False
    """
    table = table.with_options(options)
    mover, units = table.model(model), table.units
    goal, given = _goal_and_orders(table, mover, to, target, orders)
    turning = turning and not mover.base.round
    body, allowance = body_of(table, mover), allowance_of(mover, given)
    best = obstruction = None
    if not can_move(table, mover):
        reasons = [f"No route: {why_it_stays(table, mover)}."]
        said = short(reasons[0], rule=stays_rule(table, mover))
    elif best := _shortest(body, goal, given, turning):
        reasons = [*about_route(table, mover, goal, given, best)]
        said = route_in_short(table, mover, goal, given, best)
    else:
        if isinstance(goal, Model):
            obstruction = before_charge(body, goal, turning)
        else:
            obstruction = before_point(body, goal, given.charge, turning)
        reasons = [*about_obstruction(table, mover, goal, given, obstruction)]
        said = obstruction_in_short(table, mover, goal, given, obstruction)
    within = (allowance is None or best.drawn <= allowance + TOLERANCE) if best else None
    if obstruction or (best and not within):
        cap = allowance if best and allowance is not None else math.inf
        if other := _other_reading(body, goal, given, turning, cap):
            reasons += other
            said["doubt"] = OVERLAPS_DOUBT
    proven = best.proven if best else obstruction is None or obstruction.proven
    if (
        (best or obstruction)
        and not isinstance(goal, Model)
        and might_fall_short(body.inscribed if turning else body, goal, given, best)
    ):
        proven, said["doubt"] = False, SPENDING_DOUBT
        reasons.append(SPENDING_DOUBT)
    answer = RouteAnswer(
        found=best is not None,
        length=units.length(best.length) if best else None,
        path=written_path(best.path, units) if best else None,
        within_allowance=within,
        allowance=None if allowance is None else units.length(allowance),
        proven=proven,
        shut_by=obstruction.ids if obstruction else (),
        arrives=best is not None,
        short_by=0.0 if best else None,
        **said,
        reasons=(
            *reasons,
            *assumptions(
                table,
                mover,
                turning,
                obstruction,
                moves=best is not None,
                charges=isinstance(goal, Model),
                met=_met_on(table, mover, best) if best else (),
            ),
        ),
        warnings=table.warnings + tuple(overridden_orders(table, mover, given)),
        judged=table,
        evidence=RouteEvidence(mover, goal, allowance, best.poses if best else ()),
    )
    if nearest and not within and can_move(table, mover):
        return _as_near_as(answer, approach(body, goal, given, best, turning))
    return answer


def _met_on(table: Table, mover: Model, route: Route) -> list[Piece | Zone]:
    crossed = terrain_crossed(table, mover, steps_of(mover, route.path))
    return [*things_of(table, route.rounds), *(piece for piece, _ in crossed)]


def _as_near_as(answer: RouteAnswer, near: Approach | None) -> RouteAnswer:
    """An answer that there is no route in one move, with the move to make instead."""
    table, evidence, units = answer.judged, answer.evidence, answer.judged.units
    if near is None:
        none = f"No move is legal for {evidence.mover.id}: it has nowhere to end."
        return replace(
            answer,
            found=False,
            length=None,
            path=None,
            within_allowance=None,
            arrives=False,
            short_by=None,
            headline=none,
            reasons=(none, *answer.reasons),
            evidence=replace(evidence, poses=()),
        )
    move, goal = near.move, evidence.goal
    arrives = goal in move.contacts if isinstance(goal, Model) else near.short_by <= _THERE
    said = approach_in_short(answer, goal, near, arrives)
    return replace(
        answer,
        found=True,
        length=units.length(move.length),
        path=written_path(move.path, units),
        within_allowance=True,
        proven=answer.proven and near.proven,
        arrives=arrives,
        short_by=units.length(near.short_by),
        **said,
        reasons=(said["headline"], say_ending(table, near), *answer.reasons),
        evidence=replace(evidence, poses=move.poses),
    )


def _goal_and_orders(
    table: Table, mover: Model, to: Goal | None, target: str | None, orders: str | None
) -> tuple[Point | Model, Orders]:
    given = table.orders_of(mover, orders)
    if to is not None and target is None:
        return table.units.read_point(to), given
    if target is None or to is not None:
        both = ", not both" if target else ""
        message = f"A route needs a point to go `to`, or a `target` to charge{both}."
        raise BadInput("bad-question", message)
    enemy = table.model(target)
    charging = charge_orders(table, given)
    if not charging:
        problem = f"The {table.pack.name} rules have no charges. Give a point to go `to` instead."
    elif enemy.side == mover.side:
        problem = (
            f"{mover.id} cannot charge {enemy.id}: both are on side {mover.side}. Name an enemy."
        )
    elif orders is not None and not given.charge:
        problem = f"A `target` needs {charging.name} orders, not {given.name}. Leave `orders` out."
    else:
        return enemy, charging
    raise BadInput("bad-question", problem)


def _shortest(
    body: Body, goal: Point | Model, orders: Orders, turning: bool, cap: float = math.inf
) -> Route | None:
    if isinstance(goal, Model):
        return charge_route(body, goal, orders, cap=cap, turning=turning)
    return route_to(body, goal, orders, cap=cap, turning=turning)


def _other_reading(
    body: Body, goal: Point | Model, orders: Orders, turning: bool, cap: float
) -> list[str]:
    """A sentence if `charge_through: none` is all that stops a charge within `cap`."""
    excusing = charge_of(body.table).other_reading() if orders.charge else None
    if excusing is None:
        return []
    if not isinstance(goal, Model) and not could_touch_at(body, goal):
        return []
    furthest = cap
    if is_in_a_crowd(body):  # There, proving that no detour will do takes seconds.
        at = goal.at if isinstance(goal, Model) else goal
        furthest = next(widening(math.dist(body.mover.at, at), cap))
    best = _shortest(body._replace(table=excusing), goal, orders, turning, furthest)
    if best is None:
        return []
    what = "this charge" if cap == math.inf else "a charge within its allowance"
    return [reading_stops(f"{what}, of {excusing.units.say(best.length)}")]
