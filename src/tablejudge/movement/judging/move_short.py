"""A ruling on a move in a few words, to be read aloud."""

from collections.abc import Iterable

from tablejudge.movement.judging.impacts import terrain_crossed
from tablejudge.movement.judging.judge import Fault, Judgement
from tablejudge.movement.judging.move_words import say_fault, say_travel
from tablejudge.movement.judging.squeezes import Squeeze
from tablejudge.movement.rules import statements as rules
from tablejudge.rulings.short_form import Short, short
from tablejudge.rulings.words import listed
from tablejudge.table.table import Table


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
        doubts = [*doubts] or [rules.OVERLAPS_DOUBT]
    return short(headline, f"It {fact}.", doubts, rule=rule)


def say_squeeze(table: Table, move: Judgement, squeeze: Squeeze) -> str:
    say, (_, width, needed) = table.units.say, squeeze
    turned = " at this facing" if say(needed) != say(move.mover.base.narrowest) else ""
    return (
        f"Between {listed(squeeze.between)} there is {say(width, needed)}, "
        f"and it needs {say(needed, width)}{turned}."
    )


def _legal(table: Table, move: Judgement) -> tuple[str, str]:
    mover, rule = move.mover.id, rules.allowance_rule(table, move.orders)
    if move.free_shots:
        shooters = listed((shot.by for shot in move.free_shots if shot.by), most=2)
        return f"Legal, but {mover} gives a free shot to {shooters}.", rules.zone_rule(table)
    if move.contacts:
        charged = listed((enemy.id for enemy in move.contacts), most=3)
        return f"Legal: {mover} charges {charged}.", f"{rules.charge_rule(table)} {rule}"
    if move.target:
        headline = f"Legal: {mover} charges at {move.target.id}, and falls short."
        return headline, f"{rules.falling_short_rule(table)} {rule}"
    return f"Legal: {mover} may make this move.", f"{rule} {rules.way_rule(table)}"


def broken_rule(table: Table, move: Judgement, fault: Fault) -> str:
    match fault.code:
        case "already-moved" | "pinned":
            return rules.stays_rule(table, move.mover)
        case "too-far":
            return rules.allowance_rule(table, move.orders)
        case "contact-without-charge":
            return rules.contact_rule(table)
        case "too-many-attackers":
            return rules.attackers_rule(table)
        case "collision" | "off-table":
            return rules.solid_rule(table)
        case "zone":
            if fault.cause == "stops-short":
                return rules.falling_short_rule(table)
            if fault.cause == "other-unit":
                return rules.other_units_rule(table)
            if fault.cause == "nearer":
                return rules.charge_rule(table)
            if fault.zone and (fault.zone.shrunken or fault.zone.must_leave):
                return rules.start_inside_rule(table)
            charging = fault.cause != "not-charging"
            return rules.charge_rule(table) if charging else rules.zone_rule(table)
