"""What a judge says about a screen."""

import math
from collections.abc import Iterator, Sequence

from tablejudge.geometry.shapes import Point
from tablejudge.geometry.tolerance import TOLERANCE
from tablejudge.movement.facings import SLICE_WIDTHS
from tablejudge.movement.gaps import Post, Span, narrowest
from tablejudge.movement.hindrances import Hindrance
from tablejudge.movement.path import Step
from tablejudge.movement.route_words import why_hindered
from tablejudge.rulings.words import counted, listed
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table

_MOST_GAPS_TOLD = 8


def about_opening(
    table: Table, mover: Model, goal: Point, steps: Sequence[Step], gaps: Sequence[Span]
) -> Iterator[str]:
    say = table.units.say
    way = f"by a way of {say(sum(step.length for step in steps))}"
    turning = " on which it turns" if any(step.turn for step in steps) else ""
    yield f"Not sealed: {mover.id} can get to {table.units.say_point(goal)}, {way}{turning}."
    if len(gaps) > 1:
        needs = f"{mover.id} needs {say(narrowest(mover))}"
        yield f"To seal it, {counted(len(gaps), 'gap')} must be shut; {needs} to pass."
    for span in gaps[:_MOST_GAPS_TOLD]:
        yield _about_gap(table, mover, span, alone=len(gaps) == 1)
    if untold := len(gaps[_MOST_GAPS_TOLD:]):
        yield f"The answer lists {counted(untold, 'more gap')}."


def _about_gap(table: Table, mover: Model, span: Span, alone: bool) -> str:
    say, needed = table.units.say, narrowest(mover)
    said = f"The gap {_between(span)} is {say(span.width, needed)} wide"
    said += f", and {mover.id} needs {say(needed, span.width)}." if alone else "."
    models = {model.id for model in table.models}
    if span.one.id not in models and span.other.id not in models:
        return f"{said} Only a model put there can shut it."
    spare = span.width - needed
    if spare <= TOLERANCE:
        return f"{said} That is an exact fit, so any closing up shuts it."
    shut_when_equal = any(post.zone and post.zone.edge_inside for post in span)
    return f"{said} The defender must close up by {'' if shut_when_equal else 'over '}{say(spare)}."


def about_seal(
    table: Table,
    mover: Model,
    goal: Point,
    chain: Sequence[str],
    hindrance: Hindrance | None,
    joints: Sequence[Span],
    at_a_price: bool,
) -> Iterator[str]:
    say, needed = table.units.say, narrowest(mover)
    facing = "" if mover.base.round else " at any facing"
    there = table.units.say_point(goal)
    verdict = f"Sealed: {mover.id} cannot get to {there}{facing}"
    if at_a_price:
        verdict = f"Only at a price: {mover.id} may get to {there}, but must give a free shot"
    if hindrance is None:
        by = listed(chain) or "the table's edges"
        yield f"{verdict}: its base is too long for the room left by {by}, however it turns."
    elif hindrance.cause != "barrier" or not joints:
        yield f"{verdict}: {why_hindered(table, table.orders_of(mover), hindrance)}."
    else:
        yield f"{verdict}."
        yield _about_chain(joints)
        widest = max(joints, key=lambda span: round(span.width, 6))
        if widest.width <= TOLERANCE:
            yield "There is no gap in it at all."
        else:
            fit = abs(widest.width - needed) <= 4 * TOLERANCE
            yield (
                f"Its widest gap, {_between(widest)}, is {say(widest.width, needed)}, and "
                f"{mover.id} needs {'more than ' if fit else ''}{say(needed, widest.width)}."
            )


def _about_chain(joints: Sequence[Span]) -> str:
    names = listed(dict.fromkeys(span.one.id for span in joints if span.one.id), most=12)
    edges = [post.edge for span in joints for post in span if post.edge]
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


def _between(span: Span) -> str:
    one, other = sorted(span, key=lambda post: post.id is None)
    if one.zone and other.zone:
        return f"between the zones of {one.id} and {other.id}"
    return f"in {one.id}" if one.id == other.id else f"between {_name(one)} and {_name(other)}"


def _name(post: Post) -> str:
    if post.id is None:
        return f"the table's {post.edge} edge"
    return f"the zone of {post.id}" if post.zone else post.id
