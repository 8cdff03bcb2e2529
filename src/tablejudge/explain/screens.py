"""What a judge says about a screen."""

import math
from collections.abc import Iterator, Sequence

from tablejudge.explain.findings import CHECK_IT, NEAR_MISS, counted, listed, sentence
from tablejudge.explain.movement import way_rule
from tablejudge.explain.routes import obstruction_rule, why_obstructed
from tablejudge.geometry.core.shapes import Point
from tablejudge.geometry.core.tolerance import TOLERANCE, snapped
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.planning.routes import Obstruction
from tablejudge.planning.screens import SLICE_WIDTHS, Opening, Post
from tablejudge.questions.old import Short, short
from tablejudge.rules.paths import Step

_MOST_GAPS_TOLD = 8


def about_opening(
    table: Table, mover: Model, goal: Point, steps: Sequence[Step], gaps: Sequence[Opening]
) -> Iterator[str]:
    say = table.units.say
    way = f"by a way of {say(sum(step.length for step in steps))}"
    turning = " on which it turns" if any(step.turn for step in steps) else ""
    yield f"Not sealed: {mover.id} can get to {table.units.say_point(goal)}, {way}{turning}."
    if len(gaps) > 1:
        needs = f"{mover.id} needs {say(mover.base.narrowest)}"
        yield f"To seal it, {counted(len(gaps), 'gap')} must be shut; {needs} to pass."
    for opening in gaps[:_MOST_GAPS_TOLD]:
        yield _about_gap(table, mover, opening, alone=len(gaps) == 1)
    if untold := len(gaps[_MOST_GAPS_TOLD:]):
        yield f"The answer lists {counted(untold, 'more gap')}."


def _about_gap(table: Table, mover: Model, opening: Opening, alone: bool) -> str:
    say, needed = table.units.say, mover.base.narrowest
    said = f"The gap {say_between(opening)} is {say(opening.width, needed)} wide"
    said += f", and {mover.id} needs {say(needed, opening.width)}." if alone else "."
    models = {model.id for model in table.models}
    if opening.one.id not in models and opening.other.id not in models:
        return f"{said} Only a model put there can shut it."
    spare = opening.width - needed
    if spare <= TOLERANCE:
        return f"{said} That is an exact fit, so any closing up shuts it."
    shut_when_equal = any(post.zone and post.zone.edge_inside for post in opening)
    return f"{said} The defender must close up by {'' if shut_when_equal else 'over '}{say(spare)}."


def about_seal(
    table: Table,
    mover: Model,
    goal: Point,
    chain: Sequence[str],
    obstruction: Obstruction | None,
    joints: Sequence[Opening],
    at_a_price: bool,
) -> Iterator[str]:
    say, needed = table.units.say, mover.base.narrowest
    facing = "" if mover.base.round else " at any facing"
    there = table.units.say_point(goal)
    verdict = f"Sealed: {mover.id} cannot get to {there}{facing}"
    if at_a_price:
        verdict = f"Only at a price: {mover.id} may get to {there}, but must give a free shot"
    if obstruction is None:
        by = listed(chain) or "the table's edges"
        yield f"{verdict}: its base is too long for the room left by {by}, however it turns."
    elif obstruction.cause != "barrier" or not joints:
        yield f"{verdict}: {why_obstructed(table, table.orders_of(mover), obstruction)}."
    else:
        yield f"{verdict}."
        yield _about_chain(joints)
        widest = max(joints, key=lambda opening: snapped(opening.width))
        if widest.width <= TOLERANCE:
            yield "There is no gap in it at all."
        else:
            fit = abs(widest.width - needed) <= 4 * TOLERANCE
            yield (
                f"Its widest gap, {say_between(widest)}, is {say(widest.width, needed)}, and "
                f"{mover.id} needs {'more than ' if fit else ''}{say(needed, widest.width)}."
            )


def _about_chain(joints: Sequence[Opening]) -> str:
    names = listed(dict.fromkeys(opening.one.id for opening in joints if opening.one.id), most=12)
    edges = [post.edge for opening in joints for post in opening if post.edge]
    if not edges:
        return f"The way is shut by a ring of {names}."
    back = "back to that" if edges[0] == edges[-1] else f"to its {edges[-1]}"
    return f"The chain runs from the table's {edges[0]} edge, through {names}, {back} edge."


def about_moved_goal(table: Table, mover: Model, asked: Point, goal: Point) -> str:
    units = table.units
    return (
        f"{mover.id} cannot stand at {units.say_point(asked)}, so this is judged for the nearest "
        f"place where it can, {units.say(math.dist(asked, goal))} away."
    )


def undecided(table: Table, mover: Model, goal: Point) -> Iterator[str]:
    yield (
        f"Undecided: no way was found for {mover.id} to {table.units.say_point(goal)}, "
        "and no proof that there is none."
    )
    if not mover.base.round:
        yield (
            "It turns on whether the base can be worked through a tight place. Facings were tried "
            f"in steps down to {SLICE_WIDTHS[-1]:g} degrees, or as fine as the table's size allows."
        )


def say_between(opening: Opening) -> str:
    one, other = sorted(opening, key=lambda post: post.id is None)
    if one.zone and other.zone:
        return f"between the zones of {one.id} and {other.id}"
    return f"in {one.id}" if one.id == other.id else f"between {_name(one)} and {_name(other)}"


def _name(post: Post) -> str:
    if post.id is None:
        return f"the table's {post.edge} edge"
    return f"the zone of {post.id}" if post.zone else post.id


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
