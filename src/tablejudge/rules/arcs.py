"""Weapon positions: who has which, their arcs, their weapons, and what is in range.

A position is an edge of a rectangular base, or one of the pack's wedges, which any base has.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from tablejudge.errors import BadInput
from tablejudge.geometry.core.distance import distance
from tablejudge.geometry.core.shapes import Shape, disc, heading
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.sight.boxes import (
    Wedge,
    box_of,
    distance_within,
    holds_all,
    wedge_beyond,
    wedge_from,
)
from tablejudge.model.pack import position_named
from tablejudge.model.pieces import Model, Weapon
from tablejudge.model.table import Table

#: A rectangle's sides come in this order in `Shape.edges`.
_SIDES = ("front", "left", "rear", "right")


class FireArc(NamedTuple):
    wedge: Wedge
    #: Its middle lies on this bearing.
    direction: float
    #: Range is measured from here: the edge, or for a wedge the whole base.
    origin: Shape
    #: Lines start here: on the edge, the whole base or the apex.
    eye: Shape


def is_edge(table: Table, position: str) -> bool:
    return position not in table.pack.arcs


def can_use(table: Table, model: Model, position: str) -> bool:
    """Say whether the model's base has the position, armed or not."""
    return not (model.base.round and is_edge(table, position))


def is_armed(model: Model, position: str) -> bool:
    return model.weapons is None or any(weapon.position == position for weapon in model.weapons)


def positions_of(table: Table, model: Model) -> tuple[str, ...]:
    """List the positions that a model can shoot from."""
    positions = table.pack.positions
    return tuple(
        each for each in positions if can_use(table, model, each) and is_armed(model, each)
    )


def pack_position(table: Table, position: str | None) -> str | None:
    """Give the pack's own name for a position that a question names."""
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
    """Give that name, if the model's base has the position."""
    position = pack_position(table, position)
    if position is not None and not can_use(table, model, position):
        arcs = ", ".join(table.pack.arcs)
        lack = f"{position} edge. Choose from: {arcs}." if arcs else "weapon positions."
        hint = "" if arcs else " Leave the position out."
        raise BadInput("bad-question", f"{model.id} has a round base, which has no {lack}{hint}")
    return position


def spread_option(position: str) -> str:
    """Name the option that holds the spread of an edge's arc."""
    return "end_spread" if position in ("front", "rear") else "broadside_spread"


def arc_of(table: Table, model: Model, position: str) -> FireArc:
    """An edge's arc is the ground beyond it, and a wedge's starts at a point of the base."""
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


def is_in_arc(arc: FireArc, target: Model) -> bool:
    return holds_all(arc.wedge, box_of(target.shape)) or range_in_arc(arc, target) is not None


def range_in_arc(arc: FireArc, target: Model) -> float | None:
    """Range runs to the nearest part of a target inside the arc. A mere touch is not inside."""
    return distance_within(arc.wedge, arc.origin, target.shape)


#: Each weapon's name leads to its range. Where none is known, range is not judged.
Ranges = Mapping[str, float] | None


def ranges_at(table: Table, model: Model, position: str | None) -> Ranges:
    """A model has its own weapons at a position, or all of the pack's if it lists none."""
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
    """A shot is in range if any weapon reaches. Without a range or weapons, that is not judged."""
    return None if range is None or ranges is None else bool(weapons_reaching(ranges, range))


def is_far_out_of_range(
    table: Table, model: Model, target: Model, position: str | None, margin: float = 0.0
) -> bool:
    """Say whether no weapon would reach, whatever the arc, even from `margin` nearer."""
    if position is None:
        return False
    nearest = distance(arc_of(table, model, position).origin, target.shape)
    return is_in_range(ranges_at(table, model, position), nearest - margin) is False


class Reach(NamedTuple):
    """The weapons of a position that reach a target, whatever is in the way."""

    position: str
    range: float
    weapons: tuple[str, ...]


def reach_from(table: Table, model: Model, target: Model, position: str) -> Reach | None:
    """Say what reaches a target from a position, if it is in that arc and in range."""
    range = range_in_arc(arc_of(table, model, position), target)
    return None if range is None else reach_at(position, ranges_at(table, model, position), range)


def reach_at(position: str, ranges: Ranges, range: float) -> Reach | None:
    """Say what reaches so far, if that is in range."""
    if is_in_range(ranges, range) is False:
        return None
    return Reach(position, range, weapons_reaching(ranges, range))


def with_one_weapon(table: Table, shooters: Sequence[Model], weapon: str) -> Table:
    """Leave some shooters only the weapon that a question names, so that all else follows."""
    usual = [Weapon(at, name) for at in table.pack.positions for name in table.pack.weapons]
    for model in shooters:
        carried = usual if model.weapons is None else model.weapons
        kept = tuple(each for each in carried if each.name == weapon)
        table = table.with_piece(replace(model, weapons=kept))
    return table
