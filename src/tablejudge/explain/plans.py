"""What a judge says about a plan of several moves: a unit's move, or a breakthrough."""

import math
from collections.abc import Iterator, Sequence
from itertools import starmap

from tablejudge.explain.findings import (
    Caveat,
    Detail,
    Doubt,
    Fact,
    Finding,
    Headline,
    cited,
    counted,
    listed,
    named,
    named_units,
    the,
)
from tablejudge.explain.movement import (
    OVERLAPS_DOUBT,
    SPENDING_DOUBT,
    allowance_rule,
    assumed_of_coherency,
    assumed_of_units,
    charge_rule,
    on_orders,
    overridden_orders,
    reading_stops,
    say_mixed,
    stays_rule,
    way_rule,
    why_it_stays,
)
from tablejudge.explain.moves import assumed_of_move
from tablejudge.explain.routes import assumed_of_search, things_of, why_obstructed
from tablejudge.model.table import Table
from tablejudge.planning.breakthroughs import TO_FIND, TO_PROVE, Breakthrough
from tablejudge.planning.routes import Obstruction
from tablejudge.planning.unit_moves import UnitMove
from tablejudge.rules.charges import may_fall_short_at
from tablejudge.rules.moves import Judgement
from tablejudge.rules.orders import can_move, cap_of, status_of
from tablejudge.rules.zones import gives_free_shots


def explain_unit_move(move: UnitMove) -> Iterator[Finding]:
    start, plan, table = move.start, move.plan, move.start.table
    first, may_charge = start.members[0], any(each.charge for each in start.orders.values())
    yield Headline(_unit_headline(move))
    stays = [
        f"{the(model.id)} may not move{on_orders(table, start.orders[model.id])}"
        if can_move(table, model)
        else why_it_stays(table, model)
        for model in start.members
        if not (can_move(table, model) and start.cap(model))
    ]
    if plan is None and start.waiting:
        yield Fact("No move that was tried gains ground and leaves the unit coherent.")
    elif plan is None:
        yield Fact(f"None of its models may move: {stays[0]}.")
    elif move.targets and not may_charge:
        yield Fact("It has no orders to charge.")
    else:
        staying = len(plan.members) - len(plan.moves)
        stay = f", and {counted(staying, 'stays', 'stay')}" if staying else ""
        yield Fact(f"It moves {counted(len(plan.moves), 'model')}{stay}.")
    if start.waiting:
        yield charge_rule(table) if move.targets and may_charge else way_rule(table)
    elif can_move(table, first):
        yield allowance_rule(table, start.orders[first.id])
    else:
        yield stays_rule(table, first)
    yield from _each_move(move.end.moves, move.end.table)
    yield from (Detail(f"One model stays: {why}.") for why in stays)
    if move.targets[1:] and move.end.yet_to_meet:
        yield Detail(
            f"No other model is charged before {named(move.end.yet_to_meet)}. "
            f"To charge any that can be reached, name its unit, {move.targets[0].unit}."
        )
    if move.is_stopped_by_reading:
        yield from (OVERLAPS_DOUBT, reading_stops("a charge"))
    if not move.proven:
        better = "More might get into contact." if move.targets else "It might get nearer."
        yield Doubt(better if plan else "A way may still exist.")
        yield Detail("Not every order and place is tried, and no base turns.")
    if start.waiting and start.members[1:]:
        yield from assumed_of_coherency(table, start.members)


def say_target(move: UnitMove) -> str:
    """Name the model or the unit that a unit is to charge."""
    target = move.start.named or move.targets[0]
    return the(target.id) if move.start.named else f"the unit {target.unit}"


def _unit_headline(move: UnitMove) -> str:
    start, unit = move.start, f"the unit {move.start.members[0].unit}"
    match move.verdict:
        case "no-plan":
            deed = "move there" if move.goal else f"charge {say_target(move)}"
            if move.proven:
                return f"No move: {unit} cannot {deed}."
            return f"No way was found for {unit} to {deed}."
        case "all-the-way":
            return f"All the way: {unit} {'moves' if move.end.moves else 'is already'} there."
        case "part-way":
            miss = start.table.units.say(move.miss, 0.0)
            return f"Part of the way: {unit} ends {miss} from that point."
        case "no-contact":
            return f"No contact: {unit} moves towards {say_target(move)}."
    enemy, count = say_target(move), len(move.contacts)
    if start.named and len(move.end.in_contact([start.named])) < count:
        which = f"but not {enemy}" if move.end.yet_to_meet else f"{enemy} first"
        enemy = f"{the(str(start.named.unit))}, {which}"
    return f"Charge: {unit} gets {count} of {len(start.members)} into contact with {enemy}."


def explain_breakthrough(search: Breakthrough) -> Iterator[Finding]:
    table, runner = search.table, search.runner
    if can_move(table, runner) and not search.is_too_far:
        yield from _found(search) if search.moves else _not_found(search)
        return
    yield Headline(f"No breakthrough: {the(runner.id)} cannot get there.")
    if can_move(table, runner):
        orders, say = table.orders_of(runner), table.units.say
        cap, far = cap_of(runner, orders), math.dist(runner.at, search.goal)
        allowed = f"it is allowed {say(cap, far)}{on_orders(table, orders)}"
        yield Fact(f"No charge can help: that point is {say(far, cap)} away, and {allowed}.")
        yield allowance_rule(table, orders)
    else:
        yield Fact(f"No charge can help: {why_it_stays(table, runner)}.")
        yield stays_rule(table, runner)
    yield from assumed_of_search(table, runner, turns=False)


def _found(search: Breakthrough) -> Iterator[Finding]:
    *charges, run = search.moves
    table, gets = search.table, f"{the(run.mover.id)} gets there"
    if charges:
        steps = (f"{the(c.mover.id)} charges {named(c.contacts, most=2)}" for c in charges)
        lost = "it is pinned" if table.options.zone_lost == "pinned" else "an enemy touches it"
        yield Headline(f"Breakthrough: {gets} after {counted(len(charges), 'charge')}.")
        yield Fact(f"First {listed(steps, 'and then', most=4)}.")
        yield cited(table, f"A model loses its zone while {lost}", "zone_lost")
        yield (
            Detail("No plan has fewer charges.")
            if search.proven
            else Caveat("Fewer charges might do.")
        )
    else:
        yield from (Headline(f"No charge is needed: {gets}."), way_rule(table))
        yield Fact(f"The way is {table.units.say(run.length)} long.")
    yield from _each_move(search.moves, search.after)
    moved, broken = {move.mover.unit for move in search.moves}, search.incoherent_units
    if ours := [unit for unit in broken if unit in moved]:
        yield Caveat(f"This leaves {named_units(ours, most=3)} out of coherency.")
    if untold := [unit for unit in broken if unit not in moved or ours[3:]]:
        yield Detail(f"Out of coherency afterwards: {named_units(untold)}.")
    yield from assumed_of_units(table, broken)
    yield from _limits(search)


def _not_found(search: Breakthrough) -> Iterator[Finding]:
    table, runner, way = search.table, search.runner, search.unaided
    orders, say = table.orders_of(runner), table.units.say
    if search.proven:
        yield Headline(f"No breakthrough: no charges can get {the(runner.id)} there this phase.")
    else:
        yield Headline(f"No breakthrough was found for {the(runner.id)}, but one may exist.")
    if isinstance(way, Obstruction):
        stops = why_obstructed(table, orders, way)
    else:
        cap = cap_of(runner, orders)
        stops = f"its way is {say(way.drawn, cap)} long, and it is allowed {say(cap, way.drawn)}"
    yield from (Fact(f"As things stand, {stops}."), way_rule(table))
    if not search.has_charger:
        yield Detail("It has no friend that may still charge.")
    elif moves := search.by_other_reading():
        yield from (OVERLAPS_DOUBT, reading_stops(f"a plan of {counted(len(moves) - 1, 'charge')}"))
    if not search.proven and may_fall_short_at(table, runner, orders, search.goal):
        yield SPENDING_DOUBT
    if gives_free_shots(table):
        yield Detail("Plans keep out of zones, although a move may cross one and give a free shot.")
    yield from _limits(search)


def _limits(search: Breakthrough) -> Iterator[Finding]:
    """Say what a search left unproved, and what it assumed of the runner's way."""
    if not search.proven:
        yield Detail(
            f"The search stopped at its budget of {TO_FIND + TO_PROVE:,} path searches."
            if search.doubt == "budget"
            else "Some plans could be neither made to work nor ruled out: "
            "they turn on just where a charger ends, or on how a base turns."
        )
        if search.least:
            yield Detail(f"Any plan needs at least {counted(search.least, 'charge')}.")
    table, way, charges = search.table, search.unaided, len(search.moves) > 1
    shut, met = (way, []) if isinstance(way, Obstruction) else (None, things_of(table, way.rounds))
    yield from assumed_of_search(table, search.runner, False, shut, charges=charges, met=met)


def _each_move(moves: Sequence[Judgement], after: Table) -> Iterator[Finding]:
    for number, move in enumerate(moves, 1):
        table, mover, far = move.table, move.mover, move.table.units.say(move.length)
        does = f"charges {named(move.contacts)}, {far} away" if move.contacts else f"moves {far}"
        if (
            pinned := [id for id in move.pins if id != mover.id]
        ) and not table.options.pinned_may_move:
            does += f", and pins {named(pinned) if move.contacts[1:] else 'it'}"
        yield Detail(f"Move {number}: {the(mover.id)} {does}.")
        yield from assumed_of_move(move)
        yield from overridden_orders(table, mover, move.orders)
    yield from starmap(say_mixed, status_of(after).mixed_orders.items()) if moves else ()
