"""A ruling on a screen in a few words."""

from collections.abc import Sequence

from tablejudge.geometry.core.shapes import Point
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.movement.judging.path import Step
from tablejudge.movement.routing.obstructions import Obstruction
from tablejudge.movement.routing.route_short import obstruction_rule
from tablejudge.movement.routing.route_words import why_obstructed
from tablejudge.movement.rules.statements import way_rule
from tablejudge.movement.screening.gaps import Opening
from tablejudge.movement.screening.screen_words import say_between
from tablejudge.rulings.short_form import CHECK_IT, NEAR_MISS, Short, short
from tablejudge.rulings.words import listed, sentence
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table


def opening_in_short(
    table: Table, mover: Model, goal: Point, steps: Sequence[Step], gaps: Sequence[Opening]
) -> Short:
    say, needed = table.units.say, mover.base.narrowest
    fact, doubts = f"The way is {say(sum(step.length for step in steps))} long.", []
    if gaps:
        gap = max(gaps, key=lambda opening: opening.width)
        spare = gap.width - needed
        fit = f"{say(spare)} more than it needs" if spare > TOLERANCE else "just what it needs"
        fact = f"The gap {say_between(gap)} is {say(gap.width, needed)}, {fit}."
        if spare <= NEAR_MISS:
            doubts.append(CHECK_IT)
    headline = f"Not sealed: {mover.id} can get to {table.units.say_point(goal)}."
    return short(headline, fact, doubts, rule=way_rule(table))


def seal_in_short(
    table: Table,
    mover: Model,
    goal: Point,
    chain: Sequence[str],
    obstruction: Obstruction | None,
    joints: Sequence[Opening],
    at_a_price: bool,
    broken: Sequence[str],
) -> Short:
    there = table.units.say_point(goal)
    headline = f"Sealed: {mover.id} cannot get to {there}."
    if at_a_price:
        headline = f"Only at a price: {mover.id} must give a free shot to get to {there}."
    by = listed(chain, most=5) or "the table's edges"
    if obstruction is None:
        return short(
            headline, f"Its base is too long to get past {by}.", broken, rule=way_rule(table)
        )
    fact = f"The way is shut by {by}."
    if obstruction.cause != "barrier":
        fact = sentence(why_obstructed(table, table.orders_of(mover), obstruction))
    widest, doubts = max(joints, key=lambda joint: joint.width, default=None), [*broken]
    if widest and TOLERANCE < (lack := mover.base.narrowest - widest.width) <= NEAR_MISS:
        doubts.append(f"The gap {say_between(widest)} is only {table.units.say(lack)} too narrow.")
    return short(headline, fact, doubts, rule=obstruction_rule(table, obstruction))


def undecided_in_short(table: Table, mover: Model, goal: Point) -> Short:
    return short(
        f"Undecided: no way was found for {mover.id} to {table.units.say_point(goal)}.",
        doubts=["One may still exist. Try it on the table."],
        rule=way_rule(table),
    )
