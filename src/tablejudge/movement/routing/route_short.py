"""A route, or the lack of one, in a few words."""

from tablejudge.geometry.core.shapes import Point
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.movement.routing.approaches import Approach
from tablejudge.movement.routing.obstructions import Obstruction
from tablejudge.movement.routing.route_words import NO_TURNS, why_obstructed
from tablejudge.movement.routing.slides import Route
from tablejudge.movement.rules import statements as rules
from tablejudge.movement.rules.orders import allowance_of
from tablejudge.movement.rules.words import on_orders
from tablejudge.rulings.answer import Answer
from tablejudge.rulings.short_form import CHECK_IT, NEAR_MISS, Short, short
from tablejudge.rulings.words import sentence
from tablejudge.table.pack import Orders
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table


def route_in_short(
    table: Table, mover: Model, goal: Point | Model, orders: Orders, route: Route
) -> Short:
    say, allowance, aim = table.units.say, allowance_of(mover, orders), _aim(table, goal)
    fact = f"The {'shortest way' if route.proven else 'best way found'} is "
    doubts = [] if route.proven else ["Turning elsewhere might make it shorter."]
    rule = rules.charge_rule(table) if isinstance(goal, Model) else rules.way_rule(table)
    if allowance is None:
        return short(
            f"Yes: {mover.id} can {aim}.", f"{fact}{say(route.length)}.", doubts, rule=rule
        )
    fits = route.drawn <= allowance + TOLERANCE
    # The curve may just fit where no path of straight legs does.
    length = route.length if fits or route.length > allowance + TOLERANCE else route.drawn
    fact += f"{say(length, allowance)}, and it is allowed {say(allowance, length)}"
    if abs(length - allowance) <= NEAR_MISS:
        doubts.append(CHECK_IT)
    return short(
        f"Yes: {mover.id} can {aim}." if fits else f"Too far: {mover.id} cannot {aim} in one move.",
        f"{fact}{on_orders(table, orders)}.",
        doubts,
        rule=f"{rules.allowance_rule(table, orders)} {rule}",
    )


def obstruction_in_short(
    table: Table, mover: Model, goal: Point | Model, orders: Orders, obstruction: Obstruction
) -> Short:
    headline, doubt = f"No route: {mover.id} cannot {_aim(table, goal)}.", None
    if not obstruction.proven:
        headline = f"No route was found for {mover.id} to {_aim(table, goal)}."
        doubt = "Not every way of turning was tried, so one may exist."
    elif not (mover.base.round or obstruction.at_every_facing):
        if obstruction.by_a_zone:
            doubt = NO_TURNS
        else:
            headline = f"{headline[:-1]} at its present facing."
    fact = sentence(why_obstructed(table, orders, obstruction))
    return short(headline, fact, [doubt], rule=obstruction_rule(table, obstruction))


def approach_in_short(plain: Answer, goal: Point | Model, near: Approach, arrives: bool) -> Short:
    """`plain` is the answer without `nearest`, which says why it gets no further."""
    table, mover = plain.judged, near.move.mover.id
    if arrives:
        fact = f"The way is {table.units.say(near.move.length)}."
        return short(f"Yes: {mover} can {_aim(table, goal)}.", fact, rule=plain.rule)
    where = goal.id if isinstance(goal, Model) else table.units.say_point(goal)
    headline = f"Part of the way: {mover} stops {table.units.say(near.short_by)} short of {where}."
    doubt = None if near.proven else "Some other move might get nearer."
    return short(headline, plain.fact, [doubt or plain.doubt], rule=plain.rule)


def obstruction_rule(table: Table, obstruction: Obstruction) -> str:
    if obstruction.cause == "ends-touching":
        return rules.contact_rule(table)
    if obstruction.cause == "ends-in" and obstruction.obstacles[0].full:
        return rules.attackers_rule(table)
    zones = [each.zone for each in obstruction.obstacles if each.zone]
    stated = [rules.charge_rule(table)] if obstruction.cause in ("no-contact", "no-run") else []
    for zone in zones:
        starts_inside = zone.shrunken or zone.must_leave
        stated.append(rules.start_inside_rule(table) if starts_inside else rules.zone_rule(table))
    if not zones or len(zones) < len(obstruction.obstacles):
        stated.append(rules.solid_rule(table))
    return " ".join(dict.fromkeys(stated))


def _aim(table: Table, goal: Point | Model) -> str:
    return (
        f"charge {goal.id}" if isinstance(goal, Model) else f"get to {table.units.say_point(goal)}"
    )
