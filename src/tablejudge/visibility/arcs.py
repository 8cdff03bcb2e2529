"""Weapon positions: the edge that each fires from, its arc, and the range to a target."""

from typing import NamedTuple

from tablejudge.errors import BadInput, suggest
from tablejudge.geometry.shapes import Point, heading
from tablejudge.geometry.sight.boxes import Box, corner, disc_box
from tablejudge.geometry.sight.spacing import apart_in_wedge
from tablejudge.geometry.sight.wedges import Wedge, ring_round, wedge_beyond
from tablejudge.geometry.tolerance import TOLERANCE
from tablejudge.table.options import Options
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table


class Arc(NamedTuple):
    """The region beyond a base's edge, between lines that lean outwards by `spread` degrees."""

    edge: Box
    spread: float
    wedge: Wedge

    @property
    def ends(self) -> tuple[Point, Point]:
        """The edge's ends, anticlockwise round the base."""
        return corner(self.edge, 0), corner(self.edge, 1)

    @property
    def sides(self) -> list[tuple[float, float, float, float]]:
        """For each of its three straight sides, a point on it and the unit vector inwards."""
        return [(line.x, line.y, -line.dy, line.dx) for line in self.wedge]

    def outline(self, reach: float) -> list[Point]:
        """An anticlockwise ring round all of the arc that lies within `reach` of the edge."""
        return list(ring_round(self.wedge, reach))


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


def box_of(model: Model) -> Box:
    base = model.base
    if base.round:
        return disc_box(*model.at, base.length / 2)
    return Box(*model.at, *heading(model.facing), base.length / 2, base.width / 2, 0.0)


def arc_of(model: Model, position: str, options: Options) -> Arc:
    x, y, ux, uy, half_length, half_width, _ = box_of(model)
    if position in ("front", "rear"):
        out_x, out_y, depth, half_edge = ux, uy, half_length, half_width
    else:
        out_x, out_y, depth, half_edge = uy, -ux, half_width, half_length
    if position in ("rear", "left"):
        out_x, out_y = -out_x, -out_y
    edge = Box(x + out_x * depth, y + out_y * depth, out_y, -out_x, half_edge, 0.0, 0.0)
    spread: float = getattr(options, spread_option(position))
    return Arc(edge, spread, wedge_beyond(edge, spread))


def range_in_arc(arc: Arc, target: Model) -> float | None:
    """From the edge to the nearest part of the target inside the arc; None if it only touches."""
    return apart_in_wedge(arc.edge, arc.wedge, box_of(target))


def weapons_reaching(table: Table, range: float) -> tuple[str, ...]:
    """In the pack's order."""
    return tuple(name for name, most in table.pack.weapons.items() if range <= most + TOLERANCE)


def is_in_range(table: Table, range: float | None) -> bool | None:
    """Whether some weapon reaches. None without a range, or under a pack without weapons."""
    return None if range is None or not table.pack.weapons else bool(weapons_reaching(table, range))
