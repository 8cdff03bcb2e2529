"""What a judge says about a move."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from tablejudge.explain.findings import Short, assumed, counted, listed, short
from tablejudge.explain.movement import (
    HAS_MOVED,
    OVERLAPS_DOUBT,
    allowance_rule,
    attackers_rule,
    charge_rule,
    contact_rule,
    falling_short_rule,
    has_its_attackers,
    held_by_pin,
    of_base,
    of_option,
    of_what_it_meets,
    on_orders,
    other_units_rule,
    solid_rule,
    start_inside_rule,
    stays_rule,
    way_rule,
    zone_rule,
)
from tablejudge.geometry.core.distance import distance
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.model.table import Table
from tablejudge.rules.charges import goes_for_nearest, reading_stops, spends_all
from tablejudge.rules.gaps import Squeeze, squeeze_in
from tablejudge.rules.moves import Fault, Judgement
from tablejudge.rules.orders import is_coherent, members_of, orders_among, say_mixed
from tablejudge.rules.paths import enemies_ignored, terrain_crossed
from tablejudge.rules.zones import (
    contact_lifts_zone,
    has_close_combat,
    why_no_zone,
    zone_of,
    zones_binding,
)

_MOST_FAULTS_TOLD = 8


def explain(table: Table, move: Judgement, pins: tuple[str, ...]) -> Iterator[str]:
    if move.legal:
        yield f"Legal: {move.mover.id} {say_travel(table, move)}."
        yield from _contacts(table, move, pins)
        yield from _free_shots(table, move)
        yield from _zones_ignored(table, move)
        return
    first, *others = move.faults
    yield f"Illegal: {move.mover.id} {say_fault(table, move, first)}."
    for fault in others[:_MOST_FAULTS_TOLD]:
        yield f"It also {say_fault(table, move, fault)}."
    if untold := len(others[_MOST_FAULTS_TOLD:]):
        yield f"The path has {counted(untold, 'more fault')}."
    if all(fault.cause == "overlapping" for fault in move.faults):
        yield reading_stops("this charge", ", and it is legal")


def say_travel(table: Table, move: Judgement) -> str:
    say = table.units.say
    if move.length:
        does = f"moves {say(move.length, move.allowance or 0.0)}"
    else:
        does = "turns on the spot" if move.steps else "stays where it is"
    does += on_orders(table, move.orders)
    if move.allowance is not None and move.length:
        does += f", of the {say(move.allowance, move.length)} it is allowed"
    return does


def say_stop(table: Table, stop: Judgement) -> str:
    where = table.units.say_point(stop.arrived.at)
    if stop.steps[-1].turn:
        where += f", facing {stop.arrived.facing % 360.0:.0f} degrees"
    if stop.contacts:
        where += f", in contact with {listed(enemy.id for enemy in stop.contacts)}"
    return f"It may follow this path for {table.units.say(stop.length)}, and stop at {where}."


def _contacts(table: Table, move: Judgement, pins: tuple[str, ...]) -> Iterator[str]:
    if not move.contacts:
        if move.target:
            short = table.units.say(distance(move.arrived.shape, move.target.shape))
            yield f"It spends its whole move, and falls {short} short of {move.target.id}."
        return
    mover = move.mover
    touched = f"It ends in contact with {listed(enemy.id for enemy in move.contacts)}"
    held = pins and not table.options.pinned_may_move
    yield f"{touched}: {listed(pins)} {_is(len(pins))} now pinned." if held else f"{touched}."
    for enemy in move.contacts:
        if zone_of(table, enemy) is None:
            continue
        if contact_lifts_zone(table, mover, enemy):
            yield f"The zone of {enemy.id} is gone for as long as this contact lasts."
        elif has_close_combat(table):
            yield f"It cannot pin {enemy.id}, which outranks it and so keeps its zone."


def _is(count: int) -> str:
    return "is" if count == 1 else "are"


def _free_shots(table: Table, move: Judgement) -> Iterator[str]:
    for shot in move.free_shots:
        does = "ends in" if shot.zone and shot.zone.must_leave else "enters"
        yield f"It {does} the zone of {shot.by} {_when(table, shot)}, and so gives it a free shot."


def _zones_ignored(table: Table, move: Judgement) -> Iterator[str]:
    excuses: dict[str, list[str]] = {}
    for enemy in enemies_ignored(table, move.mover, move.steps):
        excuse = why_no_zone(table, enemy) or f"cannot pin {move.mover.id}"
        excuses.setdefault(excuse, []).append(enemy.id)
    for excuse, names in sorted(excuses.items()):
        who = "which" if len(names) == 1 else "each of which"
        yield f"It may come close to {listed(sorted(names))}, {who} {excuse}."


def _when(table: Table, fault: Fault) -> str:
    far = table.units.say(fault.after)
    at_start = far == table.units.say(0.0)
    if fault.turning:
        return "as it turns at the start" if at_start else f"as it turns after {far}"
    return "from the start" if at_start else f"after {far}"


def say_fault(table: Table, move: Judgement, fault: Fault) -> str:
    """What the mover does wrong, to follow its name."""
    say, when, orders = table.units.say, _when(table, fault), move.orders.name
    match fault.code:
        case "already-moved":
            return HAS_MOVED
        case "pinned":
            return held_by_pin(table, move.mover)
        case "too-far":
            goes = f"goes {say(move.length, fault.after)}"
            if not fault.after and not move.orders.allowance:
                return f"{goes}, but may not move on {orders} orders"
            on = on_orders(table, move.orders)
            return f"{goes}, but is allowed {say(fault.after, move.length)}{on}"
        case "contact-without-charge":
            return f"ends in contact with {fault.by} on {orders} orders; only a charge may do that"
        case "too-many-attackers":
            return f"ends in contact with {fault.by}, which {has_its_attackers(table)}"
        case "off-table":
            return f"crosses the table's edge {when}"
        case "collision":
            if fault.cause == "ends-on":
                return f"ends on top of {fault.by}; it may pass over a friend, but not stop there"
            if fault.cause == "deepens":
                return f"starts overlapping {fault.by}, and pushes deeper into it {when}"
            return f"runs into {fault.by} {when}"
        case "zone":
            return _zone_fault(table, move, fault)


def _zone_fault(table: Table, move: Judgement, fault: Fault) -> str:
    zone, say, when = fault.zone, table.units.say, _when(table, fault)
    assert zone is not None
    if fault.cause == "not-left":
        return (
            f"starts in the {say(zone.radius)} zone of {fault.by} and ends in it; "
            f"it must leave that zone or charge {fault.by}"
        )
    if zone.must_leave:
        enters = f"starts and ends in the {say(zone.radius)} zone of {fault.by}"
    elif zone.shrunken:
        enters = f"starts in the zone of {fault.by} and comes closer than {say(zone.radius)} {when}"
    else:
        enters = f"enters the {say(zone.radius)} zone of {fault.by} {when}"
    if fault.cause == "not-charging":
        at = "" if goes_for_nearest(table) else f" at {fault.by}"
        return f"{enters}, on {move.orders.name} orders; only a charge{at} may do that"
    if fault.cause == "not-straight":
        return f"{enters}, and does not go on from there in one straight line without turning"
    if fault.cause == "stops-short":
        return f"{enters}, and {_stops_short(table, move)}"
    if target := move.target:
        if fault.cause == "other-unit":
            return f"{enters}, but charges {target.id}, which is of another unit"
        near, far = (distance(move.mover.shape, each.shape) for each in (zone.owner, target))
        farther = f"{say(far, near)} from its start against {say(near, far)}"
        return f"{enters}, but charges {target.id}, which is farther: {farther}"
    apart = say(distance(move.arrived.shape, zone.owner.shape), table.options.contact_gap)
    return f"{enters}, and ends {apart} from it instead of in contact"


def _stops_short(table: Table, move: Judgement) -> str:
    if spends_all(move.length, move.allowance):
        return "falls short of contact without heading straight for an enemy"
    if move.allowance is None:
        return "stops short of contact, with no limit on its move"
    return f"stops short of contact with {table.units.say(move.allowance - move.length)} unspent"


def move_assumptions(table: Table, move: Judgement) -> tuple[str, ...]:
    """The pack's assumptions that this ruling leans on."""
    faults, mover = move.faults, move.mover
    codes, causes = {fault.code for fault in faults}, {fault.cause for fault in faults}
    turns = any(step.turn for step in move.steps)
    starts_inside = any(zone.shrunken for zone in zones_binding(table, mover, mover.bounds))
    leans = {
        "pinned-stays": "pinned" in codes,
        "start-inside": starts_inside,
        "turning": turns if move.legal else any(fault.turning for fault in faults),
        "solid": bool(codes & {"collision", "off-table"}),
        "starting-overlap": "deepens" in causes,
        "contact": "contact-without-charge" in codes,
        "allowance": "too-far" in codes,
        "several-moves": move.orders.allowance > 1,
        "charge": bool(causes & {"not-straight", "not-touched", "overlapping"}),
        "nearest": "nearer" in causes or (move.legal and move.target is not None),
        "falls-short": "stops-short" in causes or (move.target is not None and not move.contacts),
        "ranks": move.legal and bool(move.contacts),
    }
    keys = (key for key, leaned_on in leans.items() if leaned_on)
    return assumed(table, *keys, also=values_assumed(table, move))


def values_assumed(table: Table, move: Judgement) -> Iterator[str]:
    """The pack's assumed values that decide this ruling."""
    mover, faults = move.mover, (*move.faults, *move.free_shots)
    zones = [fault.zone for fault in faults if fault.zone]
    hit = [table.piece(fault.by) for fault in faults if fault.code == "collision" and fault.by]
    crossed = [p for p, _ in terrain_crossed(table, mover, move.steps)] if move.legal else []
    yield from of_what_it_meets(table, mover, [*zones, *hit, *crossed])
    if squeeze_in(table, move):
        yield from of_base(table, mover)
    if any(distance(move.arrived.shape, enemy.shape) > TOLERANCE for enemy in move.contacts):
        yield from of_option(table, "contact_gap")


def unit_warnings(table: Table, move: Judgement) -> Iterator[str]:
    unit = move.mover.unit
    if unit is None or not move.legal:
        return
    arrived = replace(move.arrived, orders=move.orders.name)
    members = [arrived if model is move.mover else model for model in members_of(table, unit)]
    if not is_coherent(table, members):
        yield f"This leaves the unit {unit} out of coherency."
    if len(orders := orders_among(table, members)) > 1:
        yield say_mixed(unit, orders)


def move_in_short(
    table: Table, move: Judgement, squeeze: Squeeze | None, doubts: Iterable[str]
) -> Short:
    mover = move.mover.id
    if move.legal:
        headline, rule = _legal(table, move)
        crossed = listed((p.id for p, _ in terrain_crossed(table, move.mover, move.steps)), most=2)
        crosses = f", and crosses {crossed}" if crossed else ""
        return short(headline, f"It {say_travel(table, move)}{crosses}.", doubts, rule=rule)
    fault = move.faults[0]
    headline, fact = f"Illegal: {mover} may not make this move.", say_fault(table, move, fault)
    rule = broken_rule(table, move, fault)
    if squeeze:
        headline = (
            f"Illegal: the gap is {table.units.say(squeeze.short_by)} too narrow for {mover}."
        )
        return short(headline, say_squeeze(table, move, squeeze), doubts, rule=rule)
    if all(each.cause == "overlapping" for each in move.faults):
        doubts = [*doubts] or [OVERLAPS_DOUBT]
    return short(headline, f"It {fact}.", doubts, rule=rule)


def say_squeeze(table: Table, move: Judgement, squeeze: Squeeze) -> str:
    say, (_, width, needed) = table.units.say, squeeze
    turned = " at this facing" if say(needed) != say(move.mover.base.narrowest) else ""
    return (
        f"Between {listed(squeeze.between)} there is {say(width, needed)}, "
        f"and it needs {say(needed, width)}{turned}."
    )


def _legal(table: Table, move: Judgement) -> tuple[str, str]:
    mover, rule = move.mover.id, allowance_rule(table, move.orders)
    if move.free_shots:
        shooters = listed((shot.by for shot in move.free_shots if shot.by), most=2)
        return f"Legal, but {mover} gives a free shot to {shooters}.", zone_rule(table)
    if move.contacts:
        charged = listed((enemy.id for enemy in move.contacts), most=3)
        return f"Legal: {mover} charges {charged}.", f"{charge_rule(table)} {rule}"
    if move.target:
        headline = f"Legal: {mover} charges at {move.target.id}, and falls short."
        return headline, f"{falling_short_rule(table)} {rule}"
    return f"Legal: {mover} may make this move.", f"{rule} {way_rule(table)}"


def broken_rule(table: Table, move: Judgement, fault: Fault) -> str:
    match fault.code:
        case "already-moved" | "pinned":
            return stays_rule(table, move.mover)
        case "too-far":
            return allowance_rule(table, move.orders)
        case "contact-without-charge":
            return contact_rule(table)
        case "too-many-attackers":
            return attackers_rule(table)
        case "collision" | "off-table":
            return solid_rule(table)
        case "zone":
            if fault.cause == "stops-short":
                return falling_short_rule(table)
            if fault.cause == "other-unit":
                return other_units_rule(table)
            if fault.cause == "nearer":
                return charge_rule(table)
            if fault.zone and (fault.zone.shrunken or fault.zone.must_leave):
                return start_inside_rule(table)
            charging = fault.cause != "not-charging"
            return charge_rule(table) if charging else zone_rule(table)
