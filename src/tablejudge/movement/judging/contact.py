"""A player moves until the bases touch, so a move's end goes with the model that it touches."""

import math
from collections.abc import Sequence

from tablejudge.geometry.core.distance import signed_distance
from tablejudge.geometry.core.gaps import parting_direction
from tablejudge.geometry.core.impact import impact_on_leg
from tablejudge.geometry.core.shapes import ORIGIN, along, widened
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.movement.judging.judge import Judgement, judge_move
from tablejudge.movement.judging.path import Waypoint, is_straight, path_of, poses_of, steps_of
from tablejudge.table.pieces import Model
from tablejudge.table.solid import bars_the_way
from tablejudge.table.table import Table


def touched_at_end(table: Table, move: Judgement) -> list[Model]:
    """List the enemies that a move ends against, or else the friends: the nearest first."""
    base, gap = move.arrived.shape, table.options.contact_gap + TOLERANCE
    touched = [
        model
        for model in table.models_near(widened(base.bounds, gap))
        if model.id != move.mover.id and -TOLERANCE <= signed_distance(base, model.shape) <= gap
    ]
    enemies = [model for model in touched if model.side != move.mover.side]
    ahead = sorted(enemies or touched, key=lambda m: (math.dist(m.at, move.arrived.at), m.id))
    return ahead if move.length else []


def judge_following(
    table: Table, move: Judgement, path: Sequence[Waypoint], touched: Sequence[Model]
) -> Judgement:
    """Judge a move again on a `table` whose pieces have shifted, ending against `touched`."""
    mover = table.model(move.mover.id)
    if not touched:
        return judge_move(table, mover, path, move.orders)
    was = next((model for model in touched if table.model(model.id) != model), touched[0])
    now = table.model(was.id)
    # Waypoints on the last straight go with its end.
    last = first = max(number for number, step in enumerate(move.steps) if step.length)
    while first and is_straight(move.steps[first - 1].start.at, move.steps[first - 1 : last + 1]):
        first -= 1
    before, turns = (
        path_of(move.steps[:first]),
        [step.end.facing for step in move.steps[last + 1 :]],
    )
    start, facing = poses_of(mover, steps_of(mover, before))[-1]
    x, y = (end + to - at for end, to, at in zip(move.arrived.at, now.at, was.at, strict=True))
    base = mover.base.placed((x, y), turns[-1] if turns else facing)
    dx, dy = parting_direction(now.shape, base)
    # The middle of the contact gap, so that rounding cannot break the contact.
    push = table.options.contact_gap / 2 - signed_distance(base, now.shape)
    end, sliding = (x + dx * push, y + dy * push), mover.base.placed(ORIGIN, facing)
    for model in (table.model(each.id) for each in touched):
        if bars_the_way(table, model, mover):
            met = impact_on_leg(sliding, start, end, model.shape)
            if met is not None and math.dist(start, end) - met <= 2 * mover.base.swing:
                end = along(start, end, met)
    return judge_move(
        table, mover, [*before, *(Waypoint(end, turn) for turn in [None, *turns])], move.orders
    )
