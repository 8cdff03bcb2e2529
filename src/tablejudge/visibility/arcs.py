"""Weapon positions: the edge that each fires from, its arc, and the range to a target."""

from typing import NamedTuple

from tablejudge.errors import BadInput, suggest
from tablejudge.geometry.core.shapes import Shape
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.sight.wedges import Wedge, distance_within, wedge_beyond
from tablejudge.table.options import Options
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table

#: The sides of a rectangle, in the order of `Shape.edges`.
_SIDES = ("front", "left", "rear", "right")


class FireArc(NamedTuple):
    """The region beyond a base's edge, between lines that lean outwards by `spread` degrees."""

    edge: Shape
    spread: float
    wedge: Wedge


def positions_of(table: Table, model: Model) -> tuple[str, ...]:
    return () if model.base.round else table.pack.positions


def check_pack_has(table: Table, position: str) -> None:
    pack = table.pack
    if position not in pack.positions:
        lack = f"{position} weapon position" if pack.positions else "weapon positions"
        mend = suggest(position, pack.positions) if pack.positions else "Leave the position out."
        raise BadInput("bad-question", f"The {pack.name} rules have no {lack}. {mend}")


def checked_position(table: Table, model: Model, position: str | None) -> str | None:
    """`position`, if the model can fire from it."""
    if position is not None:
        check_pack_has(table, position)
        if model.base.round:
            message = f"{model.id} has a round base, which has no weapon positions."
            raise BadInput("bad-question", f"{message} Leave the position out.")
    return position


def spread_option(position: str) -> str:
    return "end_spread" if position in ("front", "rear") else "broadside_spread"


def arc_of(model: Model, position: str, options: Options) -> FireArc:
    corners, side = model.shape.corners, _SIDES.index(position)
    edge = Shape((corners[side], corners[(side + 1) % 4]))
    spread: float = getattr(options, spread_option(position))
    return FireArc(edge, spread, wedge_beyond(edge, spread))


def range_in_arc(arc: FireArc, target: Model) -> float | None:
    """From the edge to the nearest part of the target inside the arc; None if it only touches."""
    return distance_within(arc.wedge, target.shape)


def weapons_reaching(table: Table, range: float) -> tuple[str, ...]:
    """In the pack's order."""
    return tuple(name for name, most in table.pack.weapons.items() if range <= most + TOLERANCE)


def is_in_range(table: Table, range: float | None) -> bool | None:
    """Whether some weapon reaches. None without a range, or under a pack without weapons."""
    return None if range is None or not table.pack.weapons else bool(weapons_reaching(table, range))
