"""What rulings on movement share: the rules in our words, phrases, and assumed values."""

from collections.abc import Iterable, Iterator

from tablejudge.explain.doubts import clause_for
from tablejudge.explain.findings import (
    Assumption,
    Detail,
    Doubt,
    Notice,
    Rule,
    cited,
    counted,
    listed,
    named,
    sentence,
    the,
)
from tablejudge.model.options import OPTIONS
from tablejudge.model.pack import Orders
from tablejudge.model.pieces import Model, Piece, Terrain
from tablejudge.model.table import Table
from tablejudge.rules.charges import charge_of
from tablejudge.rules.gaps import Side
from tablejudge.rules.solids import bars_the_way
from tablejudge.rules.units import members_of
from tablejudge.rules.zones import Zone, gives_free_shots, pinners

OVERLAPS_DOUBT = Doubt(
    "It would differ if a charge may cross zones that cover its point of contact."
)
#: A search looks for no way that wastes some of the move.
SPENDING_DOUBT = Doubt(
    "A charge that uses up its move on a detour, and falls short, might end there."
)
HAS_MOVED = "has moved this phase already, and a model moves only once"


def stays_rule(table: Table, mover: Model) -> Rule:
    if mover.moved:
        return cited(table, "A model moves only once in a phase")
    return cited(table, "A pinned model may not move", "pinned-stays")


def allowance_rule(table: Table, orders: Orders) -> Rule:
    if not table.pack.orders:
        return cited(table, "A model may go no further than its move", "allowance")
    times = "" if orders.allowance == 1 else f"{orders.allowance:g} times "
    may = f"may go up to {times}its move" if orders.allowance else "may not move"
    rule = cited(table, f"On {orders.name} orders a model {may}", ("orders", orders.name))
    summed = table.pack.assumptions.get("several-moves") if orders.allowance > 1 else None
    return Rule(f"{rule} {sentence(summed)}") if summed else rule


def solid_rule(table: Table) -> Rule:
    if table.options.pass_friends:
        rule = "A base may pass over friends, but not end on one, cross anything else solid"
        return cited(table, f"{rule} or leave the table", "solid", "pass_friends")
    rule = "A base may not cross a base, solid terrain or the table's edge"
    passable = [name for name, c in table.pack.classes.items() if c.passable and c.name == name]
    if passable:
        rule += f", but may pass over a friend of the class {listed(passable, 'or')}"
    return cited(table, rule, "solid", *(("classes", name) for name in passable))


def attackers_rule(table: Table) -> Rule:
    most = counted(table.options.attackers, "enemy", "enemies")
    return cited(table, f"At most {most} may charge into contact with one model", "attackers")


def contact_rule(table: Table) -> Rule:
    return cited(table, "Only a charge may end in contact with an enemy", "contact")


def zone_rule(table: Table) -> Rule:
    binds = "an enemy" if table.options.zone_binds == "all" else "an enemy that can pin it"
    rule = f"A model may enter the zone of {binds} only by charging that enemy"
    if not charge_of(table).runs_straight:
        rule += ", or one no farther away"
    if gives_free_shots(table):
        rule = f"A model that enters the zone of {binds}, unless to charge it, gives a free shot"
    return cited(table, rule, "on_entry", "zone_binds")


def start_inside_rule(table: Table) -> Rule:
    leaves = table.options.start_inside == "must-leave"
    must = "must leave it" if leaves else "may come no closer"
    rule = f"A model that starts in a zone {must}, unless it charges that zone's model"
    return cited(table, rule, "start_inside")


def other_units_rule(table: Table) -> Rule:
    rule = "A charge may not enter the zones of a unit other than its target's"
    classes = dict.fromkeys(c.name for c in table.pack.classes.values() if c.open_to_charges)
    but = f", except those of class {' or '.join(classes)}" if classes else ""
    return cited(table, rule + but, "charge_through")


def falling_short_rule(table: Table) -> Rule:
    rule = "A charge may fall short only if it spends its whole move and heads for the nearest"
    return cited(table, f"{rule} enemy whose zone it enters", "charge_through", "falls-short")


def charge_rule(table: Table) -> Rule:
    if not charge_of(table).runs_straight:
        rule = "A charge must end on an enemy no farther away than any whose zone it enters"
        return cited(table, rule, "charge_through", "nearest")
    also = ", or that cover it where it ends" if charge_of(table).excuses_overlaps else ""
    rule = "A charge runs straight into contact, and may cross only zones of models that it touches"
    return cited(table, rule + also, "charge_through", "charge")


def way_rule(table: Table) -> Rule:
    """State what any way must keep clear of."""
    has_zones = table.options.zone_binds != "none" and table.options.zone_radius > 0.0
    return Rule(f"{zone_rule(table)} {solid_rule(table)}") if has_zones else solid_rule(table)


def held_by_pin(table: Table, mover: Model) -> str:
    enemies = named(pinners(table, mover))
    return f"is pinned{f' by {enemies}' if enemies else ''}, and may not move"


def why_it_stays(table: Table, mover: Model) -> str:
    return f"{the(mover.id)} {HAS_MOVED if mover.moved else held_by_pin(table, mover)}"


def has_its_attackers(table: Table) -> str:
    """Say what is wrong with a full enemy, to follow its name."""
    most = counted(table.options.attackers, "attacker")
    return f"already has {most} in contact, the most allowed"


def on_orders(table: Table, orders: Orders) -> str:
    return f" on {orders.name} orders" if table.pack.orders else ""


def say_side(side: Side) -> str:
    if side.id is None:
        return f"the table's {side.edge} edge"
    return f"the zone of {the(side.id)}" if side.zone else the(side.id)


def say_mixed(unit: str, orders: Iterable[str]) -> Notice:
    return Notice(f"The unit {unit} has mixed orders: {listed(orders)}.")


def overridden_orders(table: Table, model: Model, orders: Orders) -> Iterator[Notice]:
    """Warn if a model is judged on other orders than the table gives it."""
    own = table.orders_of(model)
    if model.orders is not None and own != orders and table.pack.orders:
        judged = f"This is judged on {orders.name} orders"
        yield Notice(f"{judged}, but {the(model.id)} has {own.name} orders.")


def reading_stops(charge: str) -> Detail:
    return Detail(
        f"Only the literal reading (charge_through: none) stops {charge}. With charge_through: "
        "overlapping, zones that still cover the charger where it makes contact are excused."
    )


def assumed_of_option(table: Table, option: str) -> Iterator[Assumption]:
    if table.is_assumed(option):
        value = getattr(table.options, option)
        is_length = OPTIONS[option].kind == "length"
        yield Assumption(clause_for(option, table.units.say(value) if is_length else value))


def assumed_of_base(table: Table, model: Model) -> Iterator[Assumption]:
    base, say = model.base, table.units.say
    if base.name and table.pack.is_assumed("bases", base.name):
        size = "across" if base.round else f"by {say(base.width)}"
        yield Assumption(f"the base called {base.name} is {say(base.length)} {size}")


def assumed_of_what_it_meets(
    table: Table, mover: Model, met: Iterable[Piece | Zone]
) -> Iterator[Assumption]:
    """Name what is assumed of the things that stop a mover, or that it goes round or crosses."""
    for each in met:
        if isinstance(each, Zone):
            yield from _of_zone(table, each.owner)
        elif isinstance(each, Terrain):
            yield from _of_terrain(table, mover, each)
        elif each.side == mover.side and bars_the_way(table, each, mover):
            yield from assumed_of_option(table, "pass_friends")


def _of_zone(table: Table, owner: Model) -> Iterator[Assumption]:
    kind = table.class_of(owner)
    if owner.zone is None and kind.zone is None:
        yield from assumed_of_option(table, "zone_radius")
    elif owner.zone is None and kind.zone and table.pack.is_assumed("classes", kind.name, "zone"):
        yield Assumption(f"the class {kind.name} has a zone of {table.units.say(kind.zone)}")
    yield from assumed_of_option(table, "zone_from")
    if owner.moved:
        yield from assumed_of_option(table, "moved_keeps_zone")


def _of_terrain(table: Table, mover: Model, piece: Terrain) -> Iterator[Assumption]:
    by_kind = piece.kind and "blocks_movement" not in piece.given
    if by_kind and table.pack.is_assumed("terrain", piece.kind or "", "blocks_movement"):
        does = "stops" if table.stops(piece, mover) else "does not stop"
        yield Assumption(f"terrain of the kind {piece.kind} {does} it")
    own, name = mover.class_ or "", table.class_of(mover).name
    by_class = not isinstance(piece.blocks_movement, bool)
    if by_class and own != name and table.pack.is_assumed("classes", own):
        yield Assumption(f"the class {own} counts as {name}")


def assumed_of_coherency(table: Table, models: Iterable[Model]) -> Iterator[Assumption]:
    for kind in (table.class_of(model) for model in models if model.coherency is None):
        if kind.coherency is None:
            yield from assumed_of_option(table, "coherency")
        elif table.pack.is_assumed("classes", kind.name, "coherency"):
            yield Assumption(
                f"coherency is {table.units.say(kind.coherency)} for the class {kind.name}"
            )
    yield from assumed_of_option(table, "coherency_from")


def assumed_of_units(table: Table, units: Iterable[str]) -> Iterator[Assumption]:
    for unit in units:
        yield from assumed_of_coherency(table, members_of(table, unit))
