"""The rules of movement in our words, as the options in force have them, with their sources."""

from tablejudge.movement.rules.charges import crosses_other_zones, goes_for_nearest
from tablejudge.movement.rules.zones import gives_free_shots
from tablejudge.rulings.sources import cited
from tablejudge.rulings.words import counted, listed, sentence
from tablejudge.table.pack import Orders
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table

#: The doubt on a charge that only `charge_through: none` stops.
OVERLAPS_DOUBT = "It would differ if a charge may cross zones that cover its point of contact."
#: The doubt on a search, which looks for no way that wastes some of the move.
SPENDING_DOUBT = "A charge that uses up its move on a detour, and falls short, might end there."


def stays_rule(table: Table, mover: Model) -> str:
    if mover.moved:
        return cited(table, "A model moves only once in a phase")
    return cited(table, "A pinned model may not move", "pinned-stays")


def allowance_rule(table: Table, orders: Orders) -> str:
    if not table.pack.orders:
        return cited(table, "A model may go no further than its move", "allowance")
    times = "" if orders.allowance == 1 else f"{orders.allowance:g} times "
    may = f"may go up to {times}its move" if orders.allowance else "may not move"
    rule = cited(table, f"On {orders.name} orders a model {may}", ("orders", orders.name))
    summed = table.pack.assumptions.get("several-moves") if orders.allowance > 1 else None
    return f"{rule} {sentence(summed)}" if summed else rule


def solid_rule(table: Table) -> str:
    if table.options.pass_friends:
        rule = "A base may pass over friends, but not end on one, cross anything else solid"
        return cited(table, f"{rule} or leave the table", "solid", "pass_friends")
    rule = "A base may not cross a base, solid terrain or the table's edge"
    passable = [name for name, c in table.pack.classes.items() if c.passable and c.name == name]
    if passable:
        rule += f", but may pass over a friend of the class {listed(passable, 'or')}"
    return cited(table, rule, "solid", *(("classes", name) for name in passable))


def attackers_rule(table: Table) -> str:
    most = counted(table.options.attackers, "enemy", "enemies")
    return cited(table, f"At most {most} may charge into contact with one model", "attackers")


def contact_rule(table: Table) -> str:
    return cited(table, "Only a charge may end in contact with an enemy", "contact")


def zone_rule(table: Table) -> str:
    binds = "an enemy" if table.options.zone_binds == "all" else "an enemy that can pin it"
    rule = f"A model may enter the zone of {binds} only by charging that enemy"
    if goes_for_nearest(table):
        rule += ", or one no farther away"
    if gives_free_shots(table):
        rule = f"A model that enters the zone of {binds}, unless to charge it, gives a free shot"
    return cited(table, rule, "on_entry", "zone_binds")


def start_inside_rule(table: Table) -> str:
    leaves = table.options.start_inside == "must-leave"
    must = "must leave it" if leaves else "may come no closer"
    rule = f"A model that starts in a zone {must}, unless it charges that zone's model"
    return cited(table, rule, "start_inside")


def other_units_rule(table: Table) -> str:
    rule = "A charge may not enter the zones of a unit other than its target's"
    classes = dict.fromkeys(c.name for c in table.pack.classes.values() if c.open_to_charges)
    but = f", except those of class {' or '.join(classes)}" if classes else ""
    return cited(table, rule + but, "charge_through")


def falling_short_rule(table: Table) -> str:
    rule = "A charge may fall short only if it spends its whole move and heads for the nearest"
    return cited(table, f"{rule} enemy whose zone it enters", "charge_through", "falls-short")


def charge_rule(table: Table) -> str:
    if goes_for_nearest(table):
        rule = "A charge must end on an enemy no farther away than any whose zone it enters"
        return cited(table, rule, "charge_through", "nearest")
    also = ", or that cover it where it ends" if crosses_other_zones(table) else ""
    rule = "A charge runs straight into contact, and may cross only zones of models that it touches"
    return cited(table, rule + also, "charge_through", "charge")


def way_rule(table: Table) -> str:
    """What any way must keep clear of."""
    has_zones = table.options.zone_binds != "none" and table.options.zone_radius > 0.0
    return f"{zone_rule(table)} {solid_rule(table)}" if has_zones else solid_rule(table)
