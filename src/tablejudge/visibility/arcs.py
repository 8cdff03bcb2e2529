"""Weapon positions: the edge that each fires from, its arc, and the range to a target."""

import math
from typing import NamedTuple

from tablejudge.errors import BadInput, suggest
from tablejudge.geometry.distance import distance, nearest_on_segment
from tablejudge.geometry.shapes import Point, Shape, heading, ring_edges
from tablejudge.geometry.sight.boxes import (
    Box,
    Line,
    corner,
    disc_box,
    leftward,
    line_through,
    point_on,
    span,
)
from tablejudge.geometry.sight.wedges import Wedge, is_clear_of, wedge_beyond, wedge_holds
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
        inward, base, outward = self.wedge
        start, end = point_on(inward, -reach), point_on(outward, reach)
        dx, dy = -base.dy * reach, base.dx * reach
        far = [(end[0] + dx, end[1] + dy), (start[0] + dx, start[1] + dy)] if self.spread else []
        return [start, *reversed(self.ends), end, *far]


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
    box = box_of(target)
    if is_clear_of(arc.wedge, box):
        return None
    parts = _round_parts(arc, box) if target.base.round else _straight_parts(arc, target)
    edge = Shape(arc.ends)
    return min((distance(edge, part) for part in parts), default=None)


def _straight_parts(arc: Arc, target: Model) -> list[Shape]:
    ring = list(target.shape.corners)
    for line in arc.wedge:
        depths = [leftward(line, x, y) for x, y in ring]
        if max(depths) <= 0.0:
            return []
        if min(depths) < -TOLERANCE:
            ring = _left_part(ring, line)
    return [Shape(tuple(ring))]


def _left_part(ring: list[Point], line: Line) -> list[Point]:
    kept = []
    for (ax, ay), (bx, by) in ring_edges(ring):
        a_left, b_left = leftward(line, ax, ay), leftward(line, bx, by)
        if a_left >= 0.0:
            kept.append((ax, ay))
        if a_left * b_left < 0.0:
            share = a_left / (a_left - b_left)
            kept.append((ax + (bx - ax) * share, ay + (by - ay) * share))
    return kept


def _round_parts(arc: Arc, disc: Box) -> list[Shape]:
    """Where the nearest point may be: the disc's own nearest, or on one of the arc's sides."""
    centre = disc.x, disc.y
    inwards, apart = line_through(*centre, *nearest_on_segment(centre, *arc.ends))
    nearest = point_on(inwards, min(apart, disc.radius))
    parts = [Shape((nearest,))] if wedge_holds(arc.wedge, *nearest) else []
    stretches = (-math.inf, 0.0), (0.0, 2 * arc.edge.half_length), (0.0, math.inf)
    for line, (start, stop) in zip(arc.wedge, stretches, strict=True):
        enters, leaves = span(disc, line, 0.0)
        enters, leaves = max(enters, start), min(leaves, stop)
        if enters <= leaves:
            parts.append(Shape((point_on(line, enters), point_on(line, leaves))))
    return parts


def weapons_reaching(table: Table, range: float) -> tuple[str, ...]:
    """In the pack's order."""
    return tuple(name for name, most in table.pack.weapons.items() if range <= most + TOLERANCE)
