"""The weapons at a position, and which of them reach."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from tablejudge.geometry.core.distance import distance
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table
from tablejudge.visibility.arcs import arc_of, range_in_arc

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
