"""What a judge says about a route, or the lack of one."""

from collections.abc import Iterable, Iterator

from tablejudge.geometry.shapes import Point
from tablejudge.geometry.tolerance import TOLERANCE
from tablejudge.movement.allowance import allowance_of
from tablejudge.movement.ground import Obstacle
from tablejudge.movement.hindrances import Hindrance
from tablejudge.movement.move_words import HAS_MOVED, held_by_pin
from tablejudge.movement.pinning import enemies_touching, is_pinned
from tablejudge.movement.way import Way
from tablejudge.movement.zones import zones_binding
from tablejudge.rulings.words import assumed, counted, listed
from tablejudge.table.pack import Orders
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table


def about_way(
    table: Table, mover: Model, goal: Point | Model, orders: Orders, way: Way
) -> Iterator[str]:
    say, allowance = table.units.say, allowance_of(mover, orders)
    if isinstance(goal, Model):
        what = f"charge by {mover.id} on {goal.id}"
    else:
        what = f"route for {mover.id} to {table.units.say_point(goal)}"
    best = f"The shortest {what}" if way.proven else f"The best found {what}"
    verdict = f"{best} is {say(way.length, allowance or 0.0)}"
    if allowance is None:
        yield f"{verdict}."
    else:
        fits = "within" if way.drawn <= allowance + TOLERANCE else "over"
        allowed = f"the {say(allowance, way.length)} it is allowed{on_orders(table, orders)}"
        yield f"{verdict}, {fits} {allowed}."
        if fits == "over" and way.length <= allowance + TOLERANCE:
            yield "The curve just fits, but any path of straight legs round it is a little longer."
    if way.rounds:
        yield f"It goes round {_named(way.rounds)}."
    if turns := len({at for at, facing in way.path if facing is not None}):
        yield f"It turns on the spot in {counted(turns, 'place')}."
    if not way.proven:
        yield (
            "Only a selection of facings and places to turn was tried. "
            f"No way of turning makes it shorter than {say(way.least, way.length)}."
        )
    if orders.charge:
        end = way.end
        touched = enemies_touching(table, mover, mover.base.placed(end.at, end.facing))
        if touched:
            yield f"It ends in contact with {listed(enemy.id for enemy in touched)}."


def about_hindrance(
    table: Table, mover: Model, goal: Point | Model, orders: Orders, hindrance: Hindrance
) -> Iterator[str]:
    none = "No route" if hindrance.proven else "No route was found"
    if isinstance(goal, Model):
        verdict = f"{none} for {mover.id} to charge {goal.id}"
    else:
        verdict = f"{none} for {mover.id} to {table.units.say_point(goal)}"
    why = why_hindered(table, orders, hindrance)
    if hindrance.at_every_facing is False:
        yield f"{verdict}. At its present facing, {why}."
        yield "Only a selection of facings and places to turn was tried, so one may still exist."
    elif hindrance.at_every_facing:
        yield f"{verdict}, at any facing: {why}."
    else:
        yield f"{verdict}{'' if mover.base.round else ', at its present facing'}: {why}."
    if table.options.on_entry == "free-shot" and any(each.zone for each in hindrance.obstacles):
        yield "Routes keep out of zones, although a move may cross one and give a free shot."


def why_hindered(table: Table, orders: Orders, hindrance: Hindrance) -> str:
    names = _named(hindrance.obstacles)
    match hindrance.cause:
        case "ends-in":
            inside = hindrance.obstacles[0]
            if inside.id is None:
                return "its base would not be wholly on the table there"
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


def _named(obstacles: Iterable[Obstacle]) -> str:
    """Such as `west, the zones of a and b and the table's edge`."""
    obstacles = list(obstacles)
    zones = dict.fromkeys(each.id for each in obstacles if each.zone and each.id)
    names = list(dict.fromkeys(each.id for each in obstacles if each.id and each.id not in zones))
    if any(each.id is None for each in obstacles):
        names.append("the table's edge")
    if zones:
        names = [listed(names)] if len(names) > 7 else names
        names.append(f"the {'zone' if len(zones) == 1 else 'zones'} of {listed(zones)}")
    return listed(names)


def on_orders(table: Table, orders: Orders) -> str:
    return f" on {orders.name} orders" if table.pack.orders else ""


def why_it_stays(table: Table, mover: Model) -> str:
    return f"{mover.id} {HAS_MOVED if mover.moved else held_by_pin(table, mover)}"


def with_overlaps_excused(table: Table) -> Table | None:
    """The table under the other reading of `charge_through`, if it is read literally now."""
    if table.options.charge_through != "none":
        return None
    return table.with_options({"charge_through": "overlapping"})


def reading_stops(charge: str) -> str:
    return (
        f"Only the literal reading (charge_through: none) stops {charge}. With charge_through: "
        "overlapping, zones that still cover the charger where it makes contact are excused."
    )


def assumptions(
    table: Table,
    mover: Model,
    turns: bool,
    hindrance: Hindrance | None = None,
    *,
    moves: bool = False,
) -> tuple[str, ...]:
    """The pack's assumptions that a route or a reach leans on. If it `moves`, it is not pinned."""
    leans = {
        "pinned-stays": not moves and is_pinned(table, mover),
        "start-inside": any(zone.shrunken for zone in zones_binding(table, mover, mover.bounds)),
        "turning": turns,
        "solid": hindrance is not None and any(not each.zone for each in hindrance.obstacles),
        "contact": hindrance is not None and hindrance.cause == "ends-touching",
    }
    return assumed(table, *(key for key, leaned_on in leans.items() if leaned_on))
