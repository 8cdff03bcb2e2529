"""What is the shortest legal way there?"""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Literal

from tablejudge.errors import BadInput
from tablejudge.explain.findings import Finding
from tablejudge.explain.routes import explain_route
from tablejudge.geometry.core.shapes import Point
from tablejudge.model.annotations import Usage, hidden
from tablejudge.model.pack import Orders
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.planning.approaches import RoutePlan
from tablejudge.planning.cspace import body_of
from tablejudge.questions.answers import Answer, Standing, Waypoints, answer_class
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
from tablejudge.rules.charges import charge_orders
from tablejudge.rules.paths import written_path


@answer_class
class RouteAnswer(Answer):
    """The shortest legal route to a point, or into contact with an enemy."""

    found: bool
    #: This measures the ideal curve. It and the next two are None if no route is found.
    length: float | None
    #: `move` accepts these waypoints, allowance aside.
    path: Waypoints | None
    #: This is judged on `path`, which is a little longer than the curve.
    within_allowance: bool | None
    #: It is None if there is no limit.
    allowance: float | None
    #: No route is shorter or, if none is found, none exists. `turning` may leave doubt, and so may
    #: a charge that falls short.
    proven: bool
    #: These models and terrain shut the way, if no route is found.
    shut_by: tuple[str, ...]
    #: The path ends at the goal. Only with `nearest` may one be found that does not.
    arrives: bool
    #: The path ends this far from the point, or from the target's base. It is None without a path.
    short_by: float | None
    evidence: RoutePlan = hidden()

    @cached_property
    def verdict(self) -> Literal["found", "too-far", "part-way", "no-route"]:
        return self.evidence.verdict

    def explain(self) -> Iterable[Finding]:
        return explain_route(self.evidence)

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
    mover, length = table.model(model), table.units.length
    goal, given = _goal_and_orders(table, mover, to, target, orders)
    plan = RoutePlan(body_of(table, mover), goal, given, turning and not mover.base.round, nearest)
    way, near = plan.way, plan.approach
    return RouteAnswer(
        found=way is not None,
        length=length(way.length) if way else None,
        path=written_path(way.path, table.units) if way else None,
        within_allowance=plan.verdict != "too-far" if way else None,
        allowance=None if plan.allowance is None else length(plan.allowance),
        proven=plan.proven,
        shut_by=plan.obstruction.ids if plan.obstruction else (),
        arrives=plan.verdict in ("found", "too-far"),
        short_by=length(near.short_by) if near else 0.0 if way else None,
        judged=table,
        evidence=plan,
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
