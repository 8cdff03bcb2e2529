"""What a judge says about a route, or the lack of one."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress

from tablejudge.explain.findings import (
    CHECK_IT,
    NEAR_MISS,
    Assumption,
    Rule,
    assumed,
    counted,
    listed,
    named,
    sentence,
    the,
)
from tablejudge.explain.movement import (
    allowance_rule,
    assumed_of_base,
    assumed_of_what_it_meets,
    attackers_rule,
    charge_rule,
    contact_rule,
    has_its_attackers,
    on_orders,
    solid_rule,
    start_inside_rule,
    way_rule,
    zone_rule,
)
from tablejudge.explain.moves import say_travel
from tablejudge.geometry.core.shapes import Point
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.model.pack import Orders
from tablejudge.model.pieces import Model, Piece
from tablejudge.model.table import Table
from tablejudge.planning.approaches import Approach
from tablejudge.planning.cspace import Obstacle
from tablejudge.planning.routes import Obstruction
from tablejudge.planning.slides import Route
from tablejudge.questions.answers import Answer
from tablejudge.questions.old import Short, short
from tablejudge.rules.charges import charge_of, why_shut
from tablejudge.rules.orders import allowance_of
from tablejudge.rules.zones import Zone, enemies_touching, gives_free_shots, is_held, zones_binding

NO_TURNS = "No turns were tried."


def about_route(
    table: Table, mover: Model, goal: Point | Model, orders: Orders, route: Route
) -> Iterator[str]:
    say, allowance = table.units.say, allowance_of(mover, orders)
    if isinstance(goal, Model):
        what = f"charge by {mover.id} on {goal.id}"
    else:
        what = f"route for {mover.id} to {table.units.say_point(goal)}"
    best = f"The shortest {what}" if route.proven else f"The best found {what}"
    verdict = f"{best} is {say(route.length, allowance or 0.0)}"
    if allowance is None:
        yield f"{verdict}."
    else:
        fits = "within" if route.drawn <= allowance + TOLERANCE else "over"
        allowed = f"the {say(allowance, route.length)} it is allowed{on_orders(table, orders)}"
        yield f"{verdict}, {fits} {allowed}."
        if fits == "over" and route.length <= allowance + TOLERANCE:
            yield "The curve just fits, but any path of straight legs round it is a little longer."
    if route.rounds:
        yield f"It goes round {_named(route.rounds)}."
    if turns := len({at for at, facing in route.path if facing is not None}):
        yield f"It turns on the spot in {counted(turns, 'place')}."
    if not route.proven:
        yield (
            "Only a selection of facings and places to turn was tried. "
            f"No way of turning makes it shorter than {say(route.least, route.length)}."
        )
    if orders.charge:
        end = route.end
        touched = enemies_touching(table, mover, mover.base.placed(end.at, end.facing))
        if touched:
            yield f"It ends in contact with {listed(enemy.id for enemy in touched)}."


def say_ending(table: Table, near: Approach) -> str:
    move = near.move
    touching = f", in contact with {listed(e.id for e in move.contacts)}" if move.contacts else ""
    shots = listed(shot.by for shot in move.free_shots if shot.by)
    gives = f" That gives a free shot to {shots}." if shots else ""
    where = table.units.say_point(move.arrived.at)
    return f"It {say_travel(move)}, and ends at {where}{touching}.{gives}"


def about_obstruction(
    table: Table, mover: Model, goal: Point | Model, orders: Orders, obstruction: Obstruction
) -> Iterator[str]:
    none = "No route" if obstruction.proven else "No route was found"
    if isinstance(goal, Model):
        verdict = f"{none} for {mover.id} to charge {goal.id}"
    else:
        verdict = f"{none} for {mover.id} to {table.units.say_point(goal)}"
    why = why_obstructed(table, orders, obstruction)
    if obstruction.at_every_facing is False:
        yield f"{verdict}. At its present facing, {why}."
        yield "Only a selection of facings and places to turn was tried, so one may still exist."
    elif obstruction.at_every_facing:
        yield f"{verdict}, at any facing: {why}."
    elif mover.base.round:
        yield f"{verdict}: {why}."
    elif obstruction.by_a_zone:
        yield f"{verdict}: {why}. {NO_TURNS}"
    else:
        yield f"{verdict}, at its present facing: {why}."
    if isinstance(goal, Model) and (not charge_of(table).runs_straight):
        for owner in dict.fromkeys(each.zone.owner for each in obstruction.obstacles if each.zone):
            if cause := why_shut(table, mover, goal, owner):
                it_is = "nearer" if cause == "nearer" else "of another unit"
                yield f"The zone of {owner.id} is shut to this charge, since it is {it_is}."
    if gives_free_shots(table) and any(each.zone for each in obstruction.obstacles):
        yield "Routes keep out of zones, although a move may cross one and give a free shot."


def why_obstructed(table: Table, orders: Orders, obstruction: Obstruction) -> str:
    """Say what stops a mover, in a clause that `sentence` can take."""
    names = _named(obstruction.obstacles)
    match obstruction.cause:
        case "ends-in":
            inside = obstruction.obstacles[0]
            if inside.id is None:
                return "its base would not be wholly on the table there"
            if inside.full:
                return f"it would end in contact with {names}, which {has_its_attackers(table)}"
            if inside.zone:
                must_leave = ", which it must leave" if inside.zone.must_leave else ""
                return f"it would end in {names}{must_leave}"
            return f"it would end on top of {names}"
        case "ends-touching":
            return (
                f"it would end in contact with {names}{on_orders(table, orders)}, "
                "and only a charge may do that"
            )
        case "barrier":
            return f"the way is shut by {names}"
        case "no-contact":
            return f"every point of contact is ruled out by {names}"
        case "no-run":
            return f"no straight run to contact gets past {names}" if names else "nothing fits"


def _named(obstacles: Sequence[Obstacle]) -> str:
    """List obstacles as in `the wall, the table's edge and the zones of a and b`."""
    zones = dict.fromkeys(each.id for each in obstacles if each.zone and each.id)
    ids = dict.fromkeys(each.id for each in obstacles if each.id not in zones)
    names = [the(id) for id in ids if id] + ["the table's edge"] * (None in ids)
    if zones:
        names = [listed(names)] if len(names) > 7 else names
        names.append(f"the {'zone' if len(zones) == 1 else 'zones'} of {named(zones)}")
    return listed(names)


def assumptions(
    table: Table,
    mover: Model,
    turns: bool,
    obstruction: Obstruction | None = None,
    *,
    moves: bool = False,
    charges: bool = False,
    met: Iterable[Piece | Zone] = (),
) -> Iterator[Assumption]:
    """Name the assumptions that a search for a way leans on.

    A mover that `moves` is known not to be pinned. `met` is what it goes round or crosses.
    """
    cause, obstacles = obstruction[:2] if obstruction else (None, ())
    yield from assumed_of_what_it_meets(table, mover, [*met, *things_of(table, obstacles)])
    if cause == "barrier":
        yield from assumed_of_base(table, mover)
    leans = {
        "pinned-stays": not moves and is_held(table, mover),
        "start-inside": any(zone.shrunken for zone in zones_binding(table, mover, mover.bounds)),
        "turning": turns,
        "nearest": charges and (not charge_of(table).runs_straight),
        "solid": any(not (each.zone or each.full) for each in obstacles),
        "contact": cause == "ends-touching",
    }
    yield from assumed(table, *compress(leans, leans.values()))


def things_of(table: Table, obstacles: Iterable[Obstacle]) -> list[Piece | Zone]:
    """List the pieces and zones that some obstacles stand for."""
    return [each.zone or table.piece(each.id) for each in obstacles if each.id]


def route_in_short(
    table: Table, mover: Model, goal: Point | Model, orders: Orders, route: Route
) -> Short:
    say, allowance, aim = table.units.say, allowance_of(mover, orders), _aim(table, goal)
    fact = f"The {'shortest way' if route.proven else 'best way found'} is "
    doubts = [] if route.proven else ["Turning elsewhere might make it shorter."]
    rule = charge_rule(table) if isinstance(goal, Model) else way_rule(table)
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
        rule=f"{allowance_rule(table, orders)} {rule}",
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


def obstruction_rule(table: Table, obstruction: Obstruction) -> Rule:
    """State each rule that makes an obstruction one."""
    if obstruction.cause == "ends-touching":
        return contact_rule(table)
    if obstruction.cause == "ends-in" and obstruction.obstacles[0].full:
        return attackers_rule(table)
    zones = [each.zone for each in obstruction.obstacles if each.zone]
    stated = [charge_rule(table)] if obstruction.cause in ("no-contact", "no-run") else []
    for zone in zones:
        starts_inside = zone.shrunken or zone.must_leave
        stated.append(start_inside_rule(table) if starts_inside else zone_rule(table))
    if not zones or len(zones) < len(obstruction.obstacles):
        stated.append(solid_rule(table))
    return Rule(" ".join(dict.fromkeys(stated)))


def _aim(table: Table, goal: Point | Model) -> str:
    return (
        f"charge {goal.id}" if isinstance(goal, Model) else f"get to {table.units.say_point(goal)}"
    )
