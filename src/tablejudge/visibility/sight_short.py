"""A ruling on sight in a few words, to be read aloud."""

from collections.abc import Iterator
from dataclasses import replace

from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.rulings.close_call import say_close_call
from tablejudge.rulings.readings import say_other_way, say_together
from tablejudge.rulings.short_form import NEAR_MISS, Short, short
from tablejudge.rulings.words import listed, sentence, the
from tablejudge.table.table import Table
from tablejudge.visibility import sight_rules as rules
from tablejudge.visibility.arc_words import arc_rule
from tablejudge.visibility.arcs import spread_option
from tablejudge.visibility.assumptions import (
    deciding_terrain,
    is_between_arcs,
    say_deciding_terrain,
)
from tablejudge.visibility.blockers import depth_between
from tablejudge.visibility.crossing_words import depth_rule, say_depth, say_feature, woods_measured
from tablejudge.visibility.doubts import SightDoubts
from tablejudge.visibility.sight_evidence import SightEvidence
from tablejudge.visibility.sight_words import (
    conditions,
    out_of_arc,
    say_unarmed,
    say_verdict,
    why_blocked,
)
from tablejudge.visibility.weapons import Ranges, is_far_out_of_range, is_in_range

#: Degrees. An assumed arc is in doubt if so small a change to it would change the verdict.
_LIKELY_LEAN = 20.0


def sight_in_short(
    table: Table, shot: SightEvidence, range: float | None, doubts: SightDoubts, edge: str | None
) -> Short:
    """`edge` is what `say_edge_of_range` has to say."""
    shooter, target, say = the(shot.shooter.id), the(shot.target.id), table.units.say
    if unarmed := say_unarmed(table, shot):
        headline = f"No weapon: {shooter} has no {shot.position} shot at {target}."
        return short(headline, sentence(unarmed), [], rule=rules.range_rule(table, shot.shooter))
    if range is not None and shot.ranges and not is_in_range(shot.ranges, range):
        longest = max(shot.ranges.values())
        return short(
            f"Out of range: {shooter} cannot reach {target}.",
            f"The range is {say(range, longest)}, and the longest weapon reaches "
            f"{say(longest, range)}.",
            [edge or (say_close_call(doubts.nudge, 0.0, table.units) if doubts.nudge else None)],
            rule=rules.range_rule(table, shot.shooter),
        )
    if shot.verdict.visibility == "blocked":
        cannot = f"has no {shot.position} shot at" if shot.position else "cannot see"
        headline = f"Blocked: {shooter} {cannot} {target}."
        fact, rule = _blocked(table, shot)
    else:
        well = "sees" if shot.verdict.visibility == "full" else "partly sees"
        can = "can shoot at" if shot.position else well
        headline = f"{say_verdict(shot, table.options)}: {shooter} {can} {target}."
        fact, rule = _not_blocked(table, shot)
    if edge and doubts.nudge and doubts.nudge.verdict == "out of range":
        doubts = replace(doubts, nudge=None)
    first, *others = [*_doubts(table, shot, doubts)] or [""]
    first = " ".join(filter(None, [first, edge]))
    return short(headline, sentence(fact), [first, *others], rule=rule)


def _blocked(table: Table, shot: SightEvidence) -> tuple[str, str]:
    rule = rules.line_rule(table, shot.position)
    if shot.position and out_of_arc(shot):
        return why_blocked(table, shot), f"{rule} {arc_rule(table, shot.position)}"
    if not shot.in_the_way:
        return why_blocked(table, shot), rule
    for wood in woods_measured(table, shot):
        if wood.ids.issuperset(piece.id for piece in shot.in_the_way):
            return say_depth(table, shot, wood), depth_rule(table, wood)
    names = listed((the(piece.id) for piece in shot.in_the_way), most=3)
    within = " within the arc" if shot.position and table.options.line_in_arc else ""
    return f"every line{within} is stopped by {names}", rule


def _not_blocked(table: Table, shot: SightEvidence) -> tuple[str, str]:
    """The first condition of full visibility that fails, or else the two chief ones."""
    stated = [rules.seen_rule(table)]
    if shot.position:
        stated.append(f"{rules.in_arc_rule(table)} {arc_rule(table, shot.position)}")
    if shot.verdict.eyes.masked:
        stated.append(rules.unmasked_rule(table))
    facts = list(conditions(table, shot, naming=shot.in_the_way))
    for (fact, holds), rule in zip(facts, stated, strict=True):
        if not holds:
            return fact, f"{rule} {rules.modifier_rule(table)}" if shot.position else rule
    return ", and ".join(fact for fact, _ in facts[:2]), " ".join(stated)


def _doubts(table: Table, shot: SightEvidence, doubts: SightDoubts) -> Iterator[str]:
    if doubts.nudge:
        yield say_close_call(doubts.nudge, 0.0, table.units)
    for wood in () if out_of_arc(shot) else woods_measured(table, shot):
        spare = wood.see_into - depth_between(wood, shot.shooter, shot.target)
        if abs(spare) <= NEAR_MISS + TOLERANCE:
            yield f"The depth into {say_feature(wood)} is close to the limit: check it with a tape."
    pair = shot.shooter, shot.target
    if is_far_out_of_range(table, shot.shooter, shot.position, shot.target):
        return
    yield from map(say_other_way, doubts.other_readings or ())
    if doubts.together:
        yield say_together(table, doubts.together)
    yield from (say_deciding_terrain(*it) for it in deciding_terrain(table, *pair, shot.position))
    if shot.position and doubts.other_spreads and table.is_assumed(spread_option(shot.position)):
        present = getattr(table.options, spread_option(shot.position))
        nearest = min(doubts.other_spreads, key=lambda other: abs(other.value - present))
        if abs(change := nearest.value - present) <= _LIKELY_LEAN or is_between_arcs(table, *pair):
            way = f"{abs(change):.2g}° {'wider' if change > 0 else 'narrower'}"
            yield f"The arc is assumed: {nearest.verdict} if it is {way} each side."


def say_edge_of_range(
    table: Table, weapons: Ranges, range: float | None, near: float
) -> str | None:
    """A sentence if `range` is within `near` of some weapon's. Both are in millimetres."""
    if range is None or not weapons:
        return None
    most = min(weapons.values(), key=lambda most: abs(most - range))
    if abs(spare := most - range) > near + TOLERANCE:
        return None
    by = f"{'in' if spare > 0 else 'out'} by {table.units.say(abs(spare))}"
    names = listed(name for name in weapons if weapons[name] == most)
    return f"At the edge of {names} range: {'just in' if abs(spare) <= TOLERANCE else by}."
