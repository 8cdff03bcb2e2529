"""Weapon positions: who has which, the arc of each, and the range to a target in it.

A position is an edge of a rectangular base, or one of the pack's wedges, which any base has.
"""

import math
from collections.abc import Mapping
from typing import NamedTuple

from tablejudge.errors import BadInput
from tablejudge.geometry.core.distance import distance
from tablejudge.geometry.core.shapes import Shape, disc, heading
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.sight.boxes import Wedge, distance_within, wedge_beyond, wedge_from
from tablejudge.model.pack import position_named
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table

#: The sides of a rectangle, in the order of `Shape.edges`.
_SIDES = ("front", "left", "rear", "right")


class FireArc(NamedTuple):
    wedge: Wedge
    #: The bearing of its middle.
    direction: float
    #: What its range is measured from: the edge, or for a wedge the whole base.
    origin: Shape
    #: Where its lines start: the edge, the whole base or the apex.
    eye: Shape


def is_edge(table: Table, position: str) -> bool:
    return position not in table.pack.arcs


def can_use(table: Table, model: Model, position: str) -> bool:
    """Whether the model's base has the position, armed or not."""
    return not (model.base.round and is_edge(table, position))


def is_armed(model: Model, position: str) -> bool:
    return model.weapons is None or any(weapon.position == position for weapon in model.weapons)


def positions_of(table: Table, model: Model) -> tuple[str, ...]:
    """Those that it can shoot from."""
    positions = table.pack.positions
    return tuple(
        each for each in positions if can_use(table, model, each) and is_armed(model, each)
    )


def pack_position(table: Table, position: str | None) -> str | None:
    """The pack's own name for a position that a question gives."""
    pack = table.pack
    if position is None:
        return None
    if not pack.positions:
        message = f"The {pack.name} rules have no weapon positions. Leave the position out."
        raise BadInput("bad-question", message)
    try:
        return position_named(position, pack.positions)
    except ValueError as error:
        raise BadInput("bad-question", f"position: {error}") from None


def checked_position(table: Table, model: Model, position: str | None) -> str | None:
    """`pack_position`, if the model's base has it."""
    position = pack_position(table, position)
    if position is not None and not can_use(table, model, position):
        arcs = ", ".join(table.pack.arcs)
        lack = f"{position} edge. Choose from: {arcs}." if arcs else "weapon positions."
        mend = "" if arcs else " Leave the position out."
        raise BadInput("bad-question", f"{model.id} has a round base, which has no {lack}{mend}")
    return position


def check_target(model: Model, target: Model | None) -> None:
    if model is target:
        message = f"{model.id} is both the model and the target. Name another target."
        raise BadInput("bad-question", message)


def spread_option(position: str) -> str:
    """For an edge."""
    return "end_spread" if position in ("front", "rear") else "broadside_spread"


def arc_of(table: Table, model: Model, position: str) -> FireArc:
    if is_edge(table, position):
        corners, side = model.shape.corners, _SIDES.index(position)
        edge = Shape((corners[side], corners[(side + 1) % 4]))
        wedge = wedge_beyond(edge, getattr(table.options, spread_option(position)))
        return FireArc(wedge, model.facing - 90.0 * side, edge, edge)
    arc, (x, y), (dx, dy) = table.pack.arcs[position], model.at, heading(model.facing)
    ahead = model.base.length / 2 if arc.apex == "front" else 0.0
    apex, direction = (x + dx * ahead, y + dy * ahead), model.facing + arc.direction
    eye = disc(apex) if arc.eye == "apex" else model.shape
    return FireArc(wedge_from(apex, direction, arc.width), direction, model.shape, eye)


def range_in_arc(arc: FireArc, target: Model) -> float | None:
    """To the nearest part of the target inside the arc; None if it only touches."""
    return distance_within(arc.wedge, arc.origin, target.shape)


#: Each weapon's range, by its name. None where no range is known, so that none is judged.
Ranges = Mapping[str, float] | None


class Reach(NamedTuple):
    """What is known of a shot before anything in the way is looked at."""

    position: str
    range: float
    weapons: tuple[str, ...]


def ranges_at(table: Table, model: Model, position: str | None) -> Ranges:
    """A model's own weapons there, in its file's order; the pack's if it lists none."""
    usual = table.pack.weapons
    if position is None or not (usual or model.weapons):
        return None
    if model.weapons is None:
        return usual
    ranges: dict[str, float] = {}
    for at, name, own in model.weapons:
        if at == position:
            ranges[name] = max(usual[name] if own is None else own, ranges.get(name, 0.0))
    return ranges


def weapons_reaching(ranges: Ranges, range: float) -> tuple[str, ...]:
    return tuple(name for name, most in (ranges or {}).items() if range <= most + TOLERANCE)


def is_in_range(ranges: Ranges, range: float | None) -> bool | None:
    return None if range is None or ranges is None else bool(weapons_reaching(ranges, range))


def reach_from(table: Table, model: Model, position: str, target: Model) -> Reach | None:
    """None if the target is outside the arc, or out of range."""
    range = range_in_arc(arc_of(table, model, position), target)
    ranges = ranges_at(table, model, position)
    if range is None or is_in_range(ranges, range) is False:
        return None
    return Reach(position, range, weapons_reaching(ranges, range))


def beyond_range(table: Table, model: Model, position: str | None, target: Model) -> float:
    """How much of the range is beyond the longest weapon's: negative if it reaches.

    Outside the arc, the range is taken to the nearest part of the target.
    """
    ranges = ranges_at(table, model, position)
    if position is None or ranges is None:
        return -math.inf
    arc = arc_of(table, model, position)
    range = range_in_arc(arc, target)
    longest = max(ranges.values(), default=-math.inf)
    return (distance(arc.origin, target.shape) if range is None else range) - longest


def is_far_out_of_range(
    table: Table, model: Model, position: str | None, target: Model, margin: float = 0.0
) -> bool:
    """Whether no weapon would reach, whatever the arc, even `margin` nearer."""
    ranges = ranges_at(table, model, position)
    if position is None or ranges is None:
        return False
    nearest = distance(arc_of(table, model, position).origin, target.shape)
    return not weapons_reaching(ranges, nearest - margin)
