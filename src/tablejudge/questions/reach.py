"""Where can this model go, and whom can it charge?"""

from collections.abc import Iterator
from dataclasses import dataclass

from tablejudge.explain.findings import listed
from tablejudge.explain.movement import (
    OVERLAPS_DOUBT,
    allowance_rule,
    assumed_of_what_it_meets,
    has_its_attackers,
    on_orders,
    overridden_orders,
    reading_stops,
    stays_rule,
    way_rule,
    why_it_stays,
)
from tablejudge.explain.routes import assumptions
from tablejudge.geometry.core.distance import distance, shortest_line
from tablejudge.geometry.core.shapes import bounds_of
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.regions import Region
from tablejudge.model.annotations import hidden
from tablejudge.model.pack import Orders
from tablejudge.model.pieces import Model, Piece
from tablejudge.model.table import Table
from tablejudge.planning.cspace import body_of
from tablejudge.planning.routes import Reached, charge_route, reached_by
from tablejudge.planning.slides import bodies_charging, can_slide_into_contact
from tablejudge.questions.answers import GeoJSON, Standing, to_geojson
from tablejudge.questions.declaring import (
    ModelId,
    OptionValues,
    OrdersName,
    Turning,
    in_the_pass,
    question,
)
from tablejudge.questions.old import OldAnswer, Short, short
from tablejudge.rules.charges import charge_of, may_charge
from tablejudge.rules.orders import allowance_of, can_move, cap_of
from tablejudge.rules.zones import Zone, is_full, zones_binding

_OUT_OF_ZONES = "That area keeps out of enemy zones, which only a charge on an enemy may enter."


@dataclass(frozen=True)
class ReachEvidence:
    mover: Model
    region: Region


@dataclass(frozen=True, kw_only=True)
class ReachAnswer(OldAnswer):
    """Where a model's centre can end its move, and the enemies that it can charge."""

    #: Reached within the allowance, without entering a zone that binds the model.
    region: GeoJSON
    area: float
    #: In file order. None can be charged unless the model is on Charge orders.
    charges: tuple[str, ...]
    #: None if unlimited.
    allowance: float | None
    evidence: ReachEvidence = hidden()

    def standing(self) -> Standing:
        return Standing(self.area)


@question(
    "Where can this model go, and whom can it charge?", in_the_pass(model="runner", orders="charge")
)
def reach(
    table: Table,
    model: ModelId,
    *,
    orders: OrdersName | None = None,
    turning: Turning = False,
    options: OptionValues | None = None,
) -> ReachAnswer:
    """Find all the places where a model can end its move, and the enemies that it can charge.

    >>> import tablejudge
    >>> valley = tablejudge.example("valley")
    >>> tablejudge.reach(valley, "first", orders="charge").charges
    ('marine',)
    """
    table = table.with_options(options)
    mover = table.model(model)
    given = table.orders_of(mover, orders)
    allowance = allowance_of(mover, given)
    reached = reached_by(table, mover, given, turning=turning)
    enemies = _enemies_in_range(table, mover, given)
    charges = [e for e in enemies if can_charge(table, mover, given, e, turning=turning)]
    about_charges = list(_about_charges(table, mover, given, charges, turning))
    return ReachAnswer(
        region=to_geojson(reached.region, table.units),
        area=table.units.area(reached.region.area),
        charges=tuple(enemy.id for enemy in charges),
        allowance=None if allowance is None else table.units.length(allowance),
        **_in_short(table, mover, given, reached, about_charges),
        reasons=(
            *_about_region(table, mover, given, reached),
            *([_OUT_OF_ZONES] if enemies and (not charge_of(table).runs_straight) else []),
            *about_charges,
            *(
                f"It cannot charge {enemy.id}, which {has_its_attackers(table)}."
                for enemy in enemies
                if is_full(table, enemy, mover)
            ),
            *_assumed_in_range(table, mover, given),
            *assumptions(
                table,
                mover,
                turns=reached.most is not None,
                charges=bool(enemies),
            ),
        ),
        warnings=table.warnings + tuple(overridden_orders(table, mover, given)),
        judged=table,
        evidence=ReachEvidence(mover, reached.region),
    )


def can_charge(
    table: Table, mover: Model, orders: Orders, enemy: Model, *, turning: bool = False
) -> bool:
    if not may_charge(table, mover, orders):
        return False
    body, cap = body_of(table, mover), cap_of(mover, orders)
    if turning and not mover.base.round:
        return charge_route(body, enemy, orders, cap=cap, turning=True, any_one=True) is not None
    bodies = bodies_charging(body, enemy)
    return any(can_slide_into_contact(each, enemy, cap + TOLERANCE) for each in bodies)


def _enemies_in_range(table: Table, mover: Model, orders: Orders) -> list[Model]:
    """Those that a charge could reach if nothing were in its way."""
    if not may_charge(table, mover, orders):
        return []
    far = cap_of(mover, orders) + mover.base.length + mover.base.width + table.options.contact_gap
    near = table.models_near(bounds_of([mover.at], far))
    return [e for e in near if e.side != mover.side and distance(mover.shape, e.shape) <= far]


def _assumed_in_range(table: Table, mover: Model, orders: Orders) -> list[str]:
    """What is assumed of the things that the base could get to, if nothing were in its way."""
    cap = min(cap_of(mover, orders), sum(table.size)) if can_move(table, mover) else 0.0
    box = mover.shape.grown(cap).bounds
    near: list[Piece | Zone] = [*table.terrain_near(box), *table.models_near(box)]
    clauses: list[str] = []
    for each in (*zones_binding(table, mover, box), *near):
        new = [
            said for said in assumed_of_what_it_meets(table, mover, [each]) if said not in clauses
        ]
        if new and shortest_line(mover.shape, each.shape).width < cap:
            clauses += new
    return clauses


def _in_short(
    table: Table, mover: Model, orders: Orders, reached: Reached, about_charges: list[str]
) -> Short:
    verdict, *unproven = _about_region(table, mover, orders, reached)
    allowance, rule = allowance_of(mover, orders), allowance_rule(table, orders)
    if not can_move(table, mover):
        return short(verdict, rule=stays_rule(table, mover))
    if allowance == 0.0:
        return short(verdict, rule=rule)
    far = "any distance" if allowance is None else f"up to {table.units.say(allowance)}"
    charges, *stopped = about_charges or [""]
    return short(
        f"{mover.id} can move {far}{on_orders(table, orders)}.",
        charges or f"Its centre can end anywhere in {_area(table, reached.region.area)}.",
        [
            OVERLAPS_DOUBT if stopped else None,
            "Turning elsewhere might take it further." if unproven else None,
        ],
        rule=f"{rule} {way_rule(table)}",
    )


def _about_region(table: Table, mover: Model, orders: Orders, reached: Reached) -> Iterator[str]:
    units, allowance = table.units, allowance_of(mover, orders)
    if not can_move(table, mover):
        yield f"Nowhere: {why_it_stays(table, mover)}."
        return
    if allowance == 0.0:
        yield f"Nowhere: {mover.id} may not move{on_orders(table, orders)}."
        return
    limit = "no limit on its move" if allowance is None else f"{units.say(allowance)} to move"
    yield (
        f"With {limit}{on_orders(table, orders)}, {mover.id} can end with its centre anywhere in "
        f"an area of {_area(table, reached.region.area)}."
    )
    if reached.most is not None and reached.most > reached.region.area * 1.001:
        yield (
            "That is what was found by trying a selection of facings and places to turn. "
            f"No way of turning gives more than {_area(table, reached.most)}."
        )


def _area(table: Table, square_mm: float) -> str:
    area = table.units.area(square_mm)
    return (
        f"{area:,.0f} square {table.units.name}"
        if area >= 100
        else f"{area:.3g} square {table.units.name}"
    )


def _about_charges(
    table: Table, mover: Model, orders: Orders, charges: list[Model], turning: bool
) -> Iterator[str]:
    if not may_charge(table, mover, orders):
        return
    yield f"It can charge {listed(enemy.id for enemy in charges) or 'no enemy'}."
    if excusing := charge_of(table).other_reading():
        stopped = [
            enemy.id
            for enemy in _enemies_in_range(table, mover, orders)
            if enemy not in charges and can_charge(excusing, mover, orders, enemy, turning=turning)
        ]
        if stopped:
            yield reading_stops(f"a charge on {listed(stopped, 'or')}")
