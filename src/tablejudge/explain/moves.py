"""What a judge says about a move, a phase of moves, some actions, and how a turn stands."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import compress, starmap

from tablejudge.explain.doubts import TAKEN_AS_EXACT, clause_for
from tablejudge.explain.findings import (
    CHECK_IT,
    Assumption,
    Detail,
    Doubt,
    Explanation,
    Fact,
    Finding,
    Headline,
    Notice,
    Rule,
    assumed,
    cited,
    counted,
    listed,
    named,
    named_units,
    the,
)
from tablejudge.explain.movement import (
    HAS_MOVED,
    OVERLAPS_DOUBT,
    allowance_rule,
    assumed_of_base,
    assumed_of_option,
    assumed_of_units,
    assumed_of_what_it_meets,
    attackers_rule,
    charge_rule,
    contact_rule,
    falling_short_rule,
    has_its_attackers,
    held_by_pin,
    on_orders,
    other_units_rule,
    overridden_orders,
    reading_stops,
    say_mixed,
    say_side,
    solid_rule,
    start_inside_rule,
    stays_rule,
    way_rule,
    zone_rule,
)
from tablejudge.geometry.core.distance import distance
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.model.pieces import Model, Piece, Terrain
from tablejudge.model.table import Table
from tablejudge.model.validation import folded, value_in
from tablejudge.planning.approaches import Stop
from tablejudge.rules.charges import charge_of, spends_all
from tablejudge.rules.gaps import narrowest_crossed
from tablejudge.rules.moves import Fault, Judgement
from tablejudge.rules.orders import Status, orders_among
from tablejudge.rules.paths import enemies_ignored
from tablejudge.rules.units import incoherent_units, is_coherent, members_of
from tablejudge.rules.zones import (
    Zone,
    contact_lifts_zone,
    has_close_combat,
    why_no_zone,
    zone_of,
    zones_binding,
)
from tablejudge.uncertainty.disputes import is_in_doubt, other_values
from tablejudge.uncertainty.moves import MoveDispute

NO_RULE = Rule("Only moves are judged, and the players decide the rest (tablejudge's own rule).")
_MOST_FAULTS_TOLD = 8
_MOST_WARNINGS = 3
_LONGEST_VALUES = 100
WINDS = ("top", "top right", "right", "bottom right", "bottom", "bottom left", "left", "top left")
_LAPSES = {"moving": "is moving", "moved": "has moved", "contact": "is in contact"}


def explain_move(dispute: MoveDispute, stop: Stop) -> Iterator[Finding]:
    move, table = dispute.move, dispute.table
    yield from _legal(move) if move.legal else _illegal(dispute)
    if not move.legal and move.crosses:
        yield Detail(f"Its path crosses {named(piece for piece, _ in move.crosses)}.")
    if stop.move and stop.move.steps:
        yield Detail(_say_stop(stop.move))
    if not stop.proven:
        yield Detail("The path is too long to try every place on it, so a later stop may be legal.")
    yield from assumed_of_move(move)
    yield from overridden_orders(table, move.mover, move.orders)
    # Within a phase, the rest of the unit is still to follow.
    if (unit := move.mover.unit) and move.legal and dispute.path is not None:
        arrived = replace(move.arrived, orders=move.orders.name)
        members = [arrived if each is move.mover else each for each in members_of(table, unit)]
        if not is_coherent(table, members):
            yield Notice(f"This leaves the unit {unit} out of coherency.")
        if len(orders := orders_among(table, members)) > 1:
            yield say_mixed(unit, orders)


def _legal(move: Judgement) -> Iterator[Finding]:
    table, mover = move.table, the(move.mover.id)
    allowed = allowance_rule(table, move.orders)
    if move.free_shots:
        shooters = named((shot.by for shot in move.free_shots if shot.by), most=2)
        yield from (
            Headline(f"Legal, but {mover} gives a free shot to {shooters}."),
            zone_rule(table),
        )
    elif move.contacts:
        yield Headline(f"Legal: {mover} charges {named(move.contacts, most=3)}.")
        yield from (charge_rule(table), allowed)
    elif move.target:
        short = table.units.say(distance(move.arrived.shape, move.target.shape))
        yield Headline(f"Legal: {mover} charges at {the(move.target.id)}, and falls short.")
        yield from (falling_short_rule(table), allowed)
        yield Detail(f"It spends its whole move, and falls {short} short.")
    else:
        yield from (Headline(f"Legal: {mover} may make this move."), allowed, way_rule(table))
    crossed = [piece for piece, _ in move.crosses]
    crosses = f", and crosses {named(crossed, most=2)}" if crossed else ""
    yield Fact(f"It {say_travel(move)}{crosses}.")
    yield from [Detail(f"Its path crosses {named(crossed)}.")] if crossed[2:] else []
    yield from _assumed_terrain(move, crossed)
    yield from _contacts(move)
    for shot in move.free_shots:
        does = "ends in" if shot.zone and shot.zone.must_leave else "enters"
        zone = f"the zone of {the(shot.by or '')} {_when(table, shot)}"
        yield Detail(f"It {does} {zone}, and so gives it a free shot.")
    yield from _zones_ignored(move)


def _illegal(dispute: MoveDispute) -> Iterator[Finding]:
    move, table, mover = dispute.move, dispute.table, dispute.move.mover
    first, *others = move.faults
    if narrowest := narrowest_crossed(move):
        (gap, facing), say = narrowest, table.units.say
        lack, needed = -gap.clearance(mover.base, facing), gap.needed_by(mover.base, facing)
        turned = " at this facing" if say(needed) != say(mover.base.narrowest) else ""
        yield Headline(f"Illegal: the gap is {say(lack)} too narrow for {the(mover.id)}.")
        # A zone goes last, or "the zone of a and b" would read as one zone.
        one, other = sorted((gap.one, gap.other), key=lambda side: side.zone is not None)
        yield Fact(
            f"Between {say_side(one)} and {say_side(other)} there is "
            f"{say(gap.width, needed)}, and it needs {say(needed, gap.width)}{turned}."
        )
        yield from assumed_of_base(table, mover)
        # Each side of a gap may be off by the slack.
        if dispute.slack is not None and lack <= 2 * dispute.slack and not dispute.close_call[0]:
            yield CHECK_IT
    else:
        yield Headline(f"Illegal: {the(mover.id)} may not make this move.")
    yield from (Fact(f"It {say_fault(move, first)}."), broken_rule(move, first))
    yield from (Detail(f"It also {say_fault(move, each)}.") for each in others[:_MOST_FAULTS_TOLD])
    if untold := len(others[_MOST_FAULTS_TOLD:]):
        yield Detail(f"The path has {counted(untold, 'more fault')}.")
    if all(fault.cause == "overlapping" for fault in move.faults) and not dispute.tries_readings:
        yield from (OVERLAPS_DOUBT, reading_stops("this charge"))
    if first.code == "collision" and first.by and not others:
        yield from _assumed_terrain(move, [table.piece(first.by)])


def _assumed_terrain(move: Judgement, met: Iterable[Piece]) -> Iterator[Doubt]:
    for piece in met:
        if isinstance(piece, Terrain) and is_in_doubt(move.table, piece, "blocks_movement"):
            does = "does not stop" if move.legal else "stops"
            yield Doubt(f"It is assumed that {the(piece.id)} {does} it.")


def say_travel(move: Judgement) -> str:
    say, orders = move.table.units.say, on_orders(move.table, move.orders)
    if not move.length:
        return ("turns on the spot" if move.steps else "stays where it is") + orders
    does = f"moves {say(move.length, move.allowance or 0.0)}{orders}"
    if move.allowance is None:
        return does
    return f"{does}, of the {say(move.allowance, move.length)} it is allowed"


def _say_stop(stop: Judgement) -> str:
    units = stop.table.units
    where = units.say_point(stop.arrived.at)
    if stop.steps[-1].turn:
        where += f", facing {stop.arrived.facing % 360.0:.0f} degrees"
    if stop.contacts:
        where += f", in contact with {named(stop.contacts)}"
    return f"It may follow this path for {units.say(stop.length)}, and stop at {where}."


def _contacts(move: Judgement) -> Iterator[Detail]:
    table, pins = move.table, move.pins
    if pins and not table.options.pinned_may_move:
        yield Detail(f"That pins {named(pins)}.")
    for enemy in (enemy for enemy in move.contacts if zone_of(table, enemy)):
        if contact_lifts_zone(table, move.mover, enemy):
            yield Detail(f"The zone of {the(enemy.id)} is gone for as long as this contact lasts.")
        elif has_close_combat(table):
            yield Detail(f"It cannot pin {the(enemy.id)}, which outranks it and so keeps its zone.")


def _zones_ignored(move: Judgement) -> Iterator[Detail]:
    table, excuses = move.table, dict[str, list[str]]()
    for enemy in enemies_ignored(table, move.mover, move.steps):
        lapse = why_no_zone(table, enemy)
        lost = "has lost its zone" if enemy.pinned else "is in contact"
        pinned = lost if table.options.pinned_may_move else "is pinned"
        excuse = _LAPSES.get(lapse, pinned) if lapse else f"cannot pin {the(move.mover.id)}"
        excuses.setdefault(excuse, []).append(enemy.id)
    for excuse, ids in sorted(excuses.items()):
        who = "which" if len(ids) == 1 else "each of which"
        yield Detail(f"It may come close to {named(sorted(ids))}, {who} {excuse}.")


def _when(table: Table, fault: Fault) -> str:
    far = table.units.say(fault.after)
    at_start = far == table.units.say(0.0)
    if fault.turning:
        return "as it turns at the start" if at_start else f"as it turns after {far}"
    return "from the start" if at_start else f"after {far}"


def say_fault(move: Judgement, fault: Fault) -> str:
    """Say what the mover does wrong, to follow its name."""
    table, by = move.table, the(fault.by or "")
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
            return f"ends in contact with {by} on {orders} orders; only a charge may do that"
        case "too-many-attackers":
            return f"ends in contact with {by}, which {has_its_attackers(table)}"
        case "off-table":
            return f"crosses the table's edge {when}"
        case "collision":
            if fault.cause == "ends-on":
                return f"ends on top of {by}; it may pass over a friend, but not stop there"
            if fault.cause == "deepens":
                return f"starts overlapping {by}, and pushes deeper into it {when}"
            return f"runs into {by} {when}"
        case "zone":
            return _zone_fault(move, fault)


def _zone_fault(move: Judgement, fault: Fault) -> str:
    table, by = move.table, the(fault.by or "")
    zone, say, when = fault.zone, table.units.say, _when(table, fault)
    assert zone is not None
    if fault.cause == "not-left":
        return (
            f"starts in the {say(zone.radius)} zone of {by} and ends in it; "
            f"it must leave that zone or charge {by}"
        )
    if zone.must_leave:
        enters = f"starts and ends in the {say(zone.radius)} zone of {by}"
    elif zone.shrunken:
        enters = f"starts in the zone of {by} and comes closer than {say(zone.radius)} {when}"
    else:
        enters = f"enters the {say(zone.radius)} zone of {by} {when}"
    if fault.cause == "not-charging":
        at = f" at {by}" if charge_of(table).runs_straight else ""
        return f"{enters}, on {move.orders.name} orders; only a charge{at} may do that"
    if fault.cause == "not-straight":
        return f"{enters}, and does not go on from there in one straight line without turning"
    if fault.cause == "stops-short":
        return f"{enters}, and {_stops_short(move)}"
    if target := move.target:
        if fault.cause == "other-unit":
            return f"{enters}, but charges {the(target.id)}, which is of another unit"
        near, far = (distance(move.mover.shape, each.shape) for each in (zone.owner, target))
        farther = f"{say(far, near)} from its start against {say(near, far)}"
        return f"{enters}, but charges {the(target.id)}, which is farther: {farther}"
    apart = say(distance(move.arrived.shape, zone.owner.shape), table.options.contact_gap)
    return f"{enters}, and ends {apart} from it instead of in contact"


def _stops_short(move: Judgement) -> str:
    table = move.table
    if spends_all(move.length, move.allowance):
        return "falls short of contact without heading straight for an enemy"
    if move.allowance is None:
        return "stops short of contact, with no limit on its move"
    return f"stops short of contact with {table.units.say(move.allowance - move.length)} unspent"


def broken_rule(move: Judgement, fault: Fault) -> Rule:
    table = move.table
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


def assumed_of_move(move: Judgement) -> Iterator[Assumption]:
    """Name the assumed values that decide a ruling, and the assumptions that it leans on."""
    table, mover, faults = move.table, move.mover, move.faults
    met: list[Piece | Zone] = [fault.zone for fault in (*faults, *move.free_shots) if fault.zone]
    met += (table.piece(fault.by) for fault in faults if fault.code == "collision" and fault.by)
    met += (piece for piece, _ in move.crosses if move.legal)
    yield from assumed_of_what_it_meets(table, mover, met)
    if any(distance(move.arrived.shape, enemy.shape) > TOLERANCE for enemy in move.contacts):
        yield from assumed_of_option(table, "contact_gap")
    codes, causes = {fault.code for fault in faults}, {fault.cause for fault in faults}
    turns = any(step.turn for step in move.steps)
    leans = {
        "pinned-stays": "pinned" in codes,
        "start-inside": any(zone.shrunken for zone in zones_binding(table, mover, mover.bounds)),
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
    yield from assumed(table, *compress(leans, leans.values()))


def explain_in_order(
    noun: str, steps: Sequence[tuple[bool, Explanation]], *, recorded: bool = False
) -> Iterator[Finding]:
    """Explain some moves or actions, from whether each was legal and what was said of it."""
    illegal = [number for number, (legal, _) in enumerate(steps, 1) if not legal]
    if illegal and recorded:
        yield Headline(f"As played: {counted(len(steps), noun)} made, {len(illegal)} now illegal.")
        yield Rule("An action that was recorded stands, as it was made (tablejudge's own rule).")
    elif illegal:
        which = f"{noun}s {listed(map(str, illegal), most=5)} break the rules, and are"
        which = which if illegal[1:] else f"{noun} {illegal[0]} breaks the rules, and is"
        first = steps[illegal[0] - 1][1]
        yield Headline(f"Illegal: {which} not made.")
        yield Fact(f"{noun.title()} {illegal[0]}: {first.headline.partition(': ')[2]} {first.fact}")
        yield Rule(first.rule)
    else:
        yield Headline(f"Legal: {counted(len(steps), noun)} made.")
        yield Rule(
            f"Each {noun} is judged on what the ones before it leave (tablejudge's own rule)."
        )
    told = None if recorded or not illegal else illegal[0]
    for number, (_, said) in enumerate(steps, 1):
        lead = f"{noun.title()} {number}"
        # What holds for the whole table, and what is assumed, are said once for all the steps.
        doubt = (said.doubt or "").replace(TAKEN_AS_EXACT, "").strip()
        if doubt and told in (None, number):
            yield Doubt(f"{lead}: {doubt[0].lower()}{doubt[1:]}")
            doubt = ""
        opening = () if number == told else (said.headline, said.fact)
        rest = said.rest[:-1] if said.assumptions else said.rest
        if words := " ".join(filter(None, [*opening, doubt, *rest])):
            yield Detail(f"{lead}. {words}")
        yield from map(Assumption, said.assumptions)


def explain_aftermath(
    after: Table, status: Status, pins: Sequence[str], readings: bool
) -> Iterator[Finding]:
    """Say what a phase leaves behind it."""
    facts = []
    if pins and not after.options.pinned_may_move:
        facts.append(f"{named(pins, most=4)} pinned")
    if status.incoherent_units:
        facts.append(f"{named_units(status.incoherent_units, most=4)} out of coherency")
    yield from [Fact(f"The phase leaves {', and '.join(facts)}.")] if facts else []
    for length in other_values(after, "coherency") if readings else ():
        broken = incoherent_units(after.with_options({"coherency": length}))
        if broken != status.incoherent_units:
            units = named_units(broken, most=4) if broken else "no unit"
            clause = clause_for("coherency", length)
            yield Doubt(f"It leaves {units} out of coherency if you play that {clause}.")
    yield from assumed_of_units(after, status.incoherent_units)
    yield from starmap(say_mixed, status.mixed_orders.items())


def explain_status(table: Table, status: Status) -> Iterator[Finding]:
    yield Headline(f"Turn {table.turn}: {counted(len(status.yet_to_move), 'model')} yet to move.")
    held = "" if table.options.pinned_may_move else ", is pinned,"
    rule = f"A model is yet to move unless it has moved{held} or has orders to stay"
    yield cited(table, rule, "pinned-stays")
    if table.wind is not None and status.wind_order:
        yield from _wind(table.wind, status.wind_order, status.yet_to_move)
    lists = {
        "Out of coherency": status.incoherent_units,
        "On mixed orders": tuple(status.mixed_orders),
        "In contact": tuple(f"{one} with {other}" for one, other in status.engaged),
        "Pinned": () if table.options.pinned_may_move else status.pinned,
        "Yet to move": () if status.wind_order else status.yet_to_move,
    }
    for number, what in enumerate(what for what in lists if lists[what]):
        ids = lists[what]
        yield Fact(f"{what}: {listed(ids, most=40 if number else 4)}.")
        if ids[4:] and not number:
            yield Fact(f"The others are {listed(ids[3:], most=40)}.")
    yield from assumed_of_units(table, status.incoherent_units)


def _wind(wind: float, order: Sequence[str], yet_to_move: Sequence[str]) -> Iterator[Finding]:
    waiting = set(yet_to_move)
    if coming := [id for id in order if id in waiting]:
        then = f", then {named(coming[1:], most=3)}" if coming[1:] else ""
        yield Fact(f"By the wind, {the(coming[0])} is next{then}.")
    yield Detail(f"The wind blows from {say_wind(wind)}.")
    yield Detail(f"Its order for all the ships, as they now lie, is {listed(order, most=40)}.")
    yield Rule(
        "Ships act in the order in which a line swept downwind first touches their bases "
        "(Armada's online rules, read in part). Ties go by the table's order."
    )


def say_wind(wind: float) -> str:
    """Say where the wind blows from.

    >>> say_wind(-45), say_wind(100)
    ('the top left', '100° clockwise from the top')
    """
    eighths, rest = divmod(wind % 360.0, 45.0)
    return f"{wind % 360.0:g}° clockwise from the top" if rest else f"the {WINDS[int(eighths) % 8]}"


def explain_orders(models: Sequence[Model], orders: str | None, *, is_unit: bool) -> list[Finding]:
    who = f"the unit {models[0].unit}" if is_unit else the(models[0].id)
    return [Headline(f"Orders: {who} has {orders or 'no'} orders.")]


def explain_set(piece: Piece, keys: Mapping[str, object]) -> list[Finding]:
    words = {"at": "place", "id": "name", "polygon": "outline", "circle": "outline"}
    what = listed((words.get(key, key.replace("_", " ")) for key in keys), most=4)
    change = f"changes its {what}" if keys else "is as it was"
    values = json.dumps(keys, ensure_ascii=False, default=str)[1:-1].replace('"', "")
    values = re.sub(r"\d+\.\d{4,}", lambda number: f"{float(number[0]):.3f}", values)
    is_readable = 0 < len(values) <= _LONGEST_VALUES and values.isprintable()
    headline = Headline(f"Changed: {the(piece.id)} {change}.")
    # Lists hold coordinates, which are not for reading aloud.
    rank = Detail if "[" in values else Fact
    return [headline, rank(f"It is set to {{{values}}}.")] if is_readable else [headline]


def explain_table(table: Table, keys: Mapping[str, object]) -> Iterator[Finding]:
    what = listed(folded(str(key)) for key in keys)
    yield Headline(f"Changed: the table {f'changes its {what}' if keys else 'is as it was'}.")
    options, named_keys = value_in(keys, "options"), set(map(folded, keys))
    if isinstance(options, Mapping) and options:
        settings = (
            f"{folded(name).replace('-', ' ')} to {'what the rules say' if to is None else to}"
            for name, to in options.items()
        )
        yield Fact(f"It sets {listed(settings, most=3)}.")
    if "rules" in named_keys:
        yield Fact(f"It is now played by {table.pack.title}.")
    if "units" in named_keys:
        yield Fact(f"Lengths are now in {table.units.name}, and nothing has moved.")
    if "wind" in named_keys and table.wind is not None:
        yield Fact(f"The wind blows from {say_wind(table.wind)}.")


def explain_added(piece: Piece) -> list[Finding]:
    return [Headline(f"Added: {the(piece.id)} is on the table.")]


def explain_removed(piece: Piece) -> list[Finding]:
    return [Headline(f"Removed: {the(piece.id)} is off the table.")]


class NotSailed(Notice):
    """A warning that stays true of an action, whatever is played after it."""


def explain_new_turn(table: Table, idle: Sequence[Model]) -> list[Finding]:
    """Begin the table's turn. The `idle` ships did not sail in the one before."""
    said: list[Finding] = [Headline(f"Turn {table.turn} begins.")]
    if idle:
        said.append(NotSailed(f"In turn {table.turn - 1}, {named(idle, most=5)} did not sail."))
    return said


def say_not_sailing(ship: Model) -> NotSailed:
    return NotSailed(
        f"This is a move, and not sailing: the speed, steps and turns of {the(ship.id)} are not "
        "judged. Sail it instead."
    )


def earlier_not_sailed(steps: Iterable[Iterable[Finding]]) -> Iterator[Notice]:
    """Repeat the first few warnings about sailing, from the findings of each action in order."""
    found = [
        Notice(f"Action {number}: {finding}")
        for number, findings in enumerate(steps, 1)
        for finding in findings
        if isinstance(finding, NotSailed)
    ]
    yield from found[:_MOST_WARNINGS]
    if untold := len(found[_MOST_WARNINGS:]):
        yield Notice(f"Ships did not sail in {counted(untold, 'more action')}.")


def explain_record(count: int, stops_early: bool, warnings: Iterable[str]) -> Iterator[Finding]:
    yield from [Headline(f"The game stops at action {count + 1}.")] if stops_early else []
    yield from map(Notice, warnings)


def say_now_illegal(number: int, reasons: Sequence[str]) -> str:
    """Warn of a recorded action, counted from 1, that the rules refuse."""
    why = " ".join(reasons[:2])
    return f"The rules now refuse action {number}, but it stands as played. {why}"
