"""What a mover's base may not overlap: other bases, terrain and the table's edge."""

import math
from dataclasses import dataclass
from functools import lru_cache

from tablejudge.geometry.convex import (
    as_convex,
    convex_parts,
    deep_parts,
    grown_by,
    rim_parts,
    shrunk,
)
from tablejudge.geometry.distance import encloses, gap, nearest_on_segment
from tablejudge.geometry.shapes import Bounds, Outline, Point, Shape, joined, widened
from tablejudge.geometry.sweep import boxes_meet
from tablejudge.geometry.tolerance import TOLERANCE
from tablejudge.table.pieces import Model, Terrain
from tablejudge.table.table import Table

EDGES = ("left", "right", "bottom", "top")


@dataclass(frozen=True)
class Solid:
    """A base or a piece of terrain, as it stops one mover for one move.

    A mover that starts on it may stay as deep as it starts. For a convex piece the depth is the
    least shift that would part them. Concave terrain is measured side by side, and by how far
    inside it the mover's centre is, so that no way of cutting it up shows in a ruling.
    """

    piece: Model | Terrain
    #: Where the mover's centre starts.
    start: Point
    #: Convex shapes that the base may overlap by `depth` and no more.
    parts: tuple[Shape, ...]
    depth: float = 0.0
    #: How far inside concave terrain the centre may be. None unless the mover starts on it.
    buried: float | None = None
    #: A friend that the mover may pass over, though not end on.
    passable: bool = False

    def blocks(self, base: Shape, at: Point) -> bool:
        """Whether the mover may not stand with its centre `at`, its base placed as `base`."""
        box = base.bounds
        near = (part for part in self.parts if boxes_meet(part.bounds, box))
        if any(gap(base, part) < -self.depth - TOLERANCE for part in near):
            return True
        outline = self.concave_outline
        return outline is not None and _depth_in(outline, at) > (self.buried or 0.0) + TOLERANCE

    @property
    def concave_outline(self) -> Outline | None:
        """The polygon whose rim `parts` trace, if they do not fill it."""
        piece = self.piece
        if isinstance(piece, Terrain) and piece.outline.filled and len(self.parts) != 1:
            return piece.outline
        return None

    def obstacles(self, base: Shape) -> list[Shape]:
        """Where the centre may not be, for a `base` centred on (0, 0). Their rims are allowed."""
        outline = self.concave_outline
        if outline is not None and self.buried is None:
            return [grown_by(part, base) for part in _convex_parts(outline)]
        grown = [grown_by(part, base) for part in self.parts]
        if self.depth:  # What is left no thicker than the tolerance stops nothing.
            grown = [shape for shape in grown if shrunk(shape, self.depth + TOLERANCE)]
        obstacles = [left for shape in grown if (left := shrunk(shape, self.depth))]
        if outline is not None and self.buried is not None:
            obstacles += _deep_parts(outline, self.buried, self.start)
        return obstacles


_convex_parts = lru_cache(maxsize=1024)(convex_parts)
_deep_parts = lru_cache(maxsize=16)(deep_parts)


@lru_cache(maxsize=1024)
def _parts_of(outline: Outline) -> tuple[Shape, ...]:
    whole = as_convex(outline)
    return (whole,) if whole else rim_parts(outline)


def _depth_in(outline: Outline, point: Point) -> float:
    if not encloses(outline.edges, point):
        return 0.0
    return min(math.dist(point, nearest_on_segment(point, *edge)) for edge in outline.edges)


def solid_for(table: Table, mover: Model, piece: Model | Terrain) -> Solid:
    """`piece` as it stops `mover`, setting out from where it stands."""
    parts = (piece.shape,) if isinstance(piece, Model) else _parts_of(piece.outline)
    passable = isinstance(piece, Model) and piece.side == mover.side and table.options.pass_friends
    if not boxes_meet(piece.bounds, mover.bounds):
        return Solid(piece, mover.at, parts, passable=passable)
    near = (part for part in parts if boxes_meet(part.bounds, mover.bounds))
    depth = max((-gap(mover.shape, part) for part in near), default=0.0)
    solid = Solid(piece, mover.at, parts, depth if depth > TOLERANCE else 0.0, passable=passable)
    outline = solid.concave_outline
    if outline is None:
        return solid
    if (buried := _depth_in(outline, mover.at)) > TOLERANCE:
        return Solid(piece, mover.at, (), buried=buried)
    return Solid(piece, mover.at, parts, depth, buried=0.0) if solid.depth else solid


def pieces_near(table: Table, mover: Model, box: Bounds | None) -> list[Model | Terrain]:
    """The other models, then the terrain that blocks movement: all, or those that meet `box`."""
    models = table.models if box is None else table.models_near(box)
    terrain = table.terrain if box is None else table.terrain_near(box)
    others: list[Model | Terrain] = [model for model in models if model.id != mover.id]
    return others + [piece for piece in terrain if piece.blocks_movement]


def solids_for(table: Table, mover: Model, box: Bounds | None = None) -> list[Solid]:
    return [solid_for(table, mover, piece) for piece in pieces_near(table, mover, box)]


def room_for_base(table: Table, mover: Model) -> Bounds:
    """The box that the base must stay in: the table, and any overhang that it starts with."""
    return joined([(0.0, 0.0, *table.size), mover.bounds])


def room_for_centre(table: Table, mover: Model, base: Shape) -> Bounds:
    """The box that the centre must stay in, for a `base` centred on (0, 0)."""
    room, reach = room_for_base(table, mover), base.bounds
    return room[0] - reach[0], room[1] - reach[1], room[2] - reach[2], room[3] - reach[3]


def walls_round(room: Bounds, thickness: float) -> list[Shape]:
    """A wall beyond each of the `EDGES` of a box."""
    left, bottom, right, top = room
    west, south, east, north = widened(room, thickness)
    walls = [
        (west, south, left, north),
        (right, south, east, north),
        (west, south, east, bottom),
        (west, top, east, north),
    ]
    return [Shape(((x0, y0), (x1, y0), (x1, y1), (x0, y1))) for x0, y0, x1, y1 in walls]
