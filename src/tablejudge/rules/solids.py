"""What a mover's base may not overlap: other bases, terrain and the table's edge."""

from dataclasses import dataclass, replace
from functools import lru_cache

from tablejudge.geometry.core.convex import as_convex, minkowski_sum, rim_parts, shrunk
from tablejudge.geometry.core.distance import depth_in, overlaps, signed_distance
from tablejudge.geometry.core.shapes import (
    Bounds,
    Outline,
    Point,
    Shape,
    boxes_meet,
    joined,
)
from tablejudge.geometry.core.tolerance import ROUNDING, TOLERANCE
from tablejudge.geometry.regions import convex_parts, deep_parts, region_of, union
from tablejudge.model.caching import cached
from tablejudge.model.pieces import Model, Piece, Terrain
from tablejudge.model.table import Table
from tablejudge.rules.features import touching_groups


def is_solid(table: Table, piece: Piece, mover: Model) -> bool:
    """Say whether `mover` may not stand on a piece."""
    return table.stops(piece, mover) if isinstance(piece, Terrain) else piece.id != mover.id


def is_passable(table: Table, piece: Piece, mover: Model) -> bool:
    """Say whether a piece is a friend that `mover` may pass over, though never end on."""
    if isinstance(piece, Terrain) or piece.side != mover.side:
        return False
    return table.options.pass_friends or table.class_of(piece).passable


def bars_the_way(table: Table, piece: Piece, mover: Model) -> bool:
    return is_solid(table, piece, mover) and not is_passable(table, piece, mover)


def convex_shapes(piece: Piece) -> tuple[Shape, ...]:
    return (piece.shape,) if isinstance(piece, Model) else convex_parts(piece.outline)


def solids_near(table: Table, mover: Model, box: Bounds | None) -> list[Piece]:
    """List the other models, then the terrain that stops `mover`: all, or those that meet `box`."""
    models = table.models if box is None else table.models_near(box)
    terrain = table.terrain if box is None else table.terrain_near(box)
    pieces: list[Piece] = [*models, *terrain]
    return [piece for piece in pieces if is_solid(table, piece, mover)]


@dataclass(frozen=True)
class Solid:
    """A base or a piece of terrain, as it stops one mover for one move.

    A mover that starts on it may stay as deep as it starts. For a convex piece the depth is the
    least shift that would part them. Concave terrain is measured side by side, and by how far
    inside it the mover's centre is, so that no way of cutting it up shows in a ruling.
    """

    piece: Piece
    #: The mover's centre starts here.
    start: Point
    #: The base may overlap these convex shapes by `depth` and no more.
    parts: tuple[Shape, ...]
    depth: float = 0.0
    #: The centre may be this far inside concave terrain. It is None unless the mover starts on it.
    buried: float | None = None
    #: It is a friend that the mover may pass over, though not end on.
    passable: bool = False

    def blocks(self, base: Shape, at: Point) -> bool:
        """Say whether the mover may not stand with its centre `at`, its base placed as `base`."""
        box = base.bounds
        near = (part for part in self.parts if boxes_meet(part.bounds, box))
        if any(signed_distance(base, part) < -self.depth - TOLERANCE for part in near):
            return True
        outline = self.concave_outline
        return outline is not None and depth_in(outline, at) > (self.buried or 0.0) + TOLERANCE

    @property
    def concave_outline(self) -> Outline | None:
        """Give the polygon whose rim `parts` trace, if they do not fill it."""
        piece = self.piece
        if isinstance(piece, Terrain) and piece.outline.filled and len(self.parts) != 1:
            return piece.outline
        return None

    def obstacles(self, base: Shape) -> list[Shape]:
        """List where the centre may not be, for a `base` centred on (0, 0). Rims are allowed."""
        outline = self.concave_outline
        if outline is not None and self.buried is None:
            return [minkowski_sum(part, base) for part in convex_parts(outline)]
        grown = [minkowski_sum(part, base) for part in self.parts]
        if self.depth:  # What is left no thicker than the tolerance stops nothing.
            grown = [shape for shape in grown if shrunk(shape, self.depth + TOLERANCE)]
        obstacles = [left for shape in grown if (left := shrunk(shape, self.depth))]
        if outline is not None and self.buried is not None:
            obstacles += deep_parts(outline, self.buried, self.start)
        return obstacles


@lru_cache(maxsize=1024)
def _parts_of(outline: Outline) -> tuple[Shape, ...]:
    whole = as_convex(outline)
    return (whole,) if whole else rim_parts(outline)


def solid_for(table: Table, mover: Model, piece: Piece) -> Solid:
    """Work out how a piece stops a mover that sets out from where it stands."""
    if isinstance(piece, Terrain) and (whole := _underfoot(table, mover).get(piece.id)):
        if len(whole) == 1:
            return _solid_for(table, mover, replace(piece, outline=whole[0]))
        each = (_solid_for(table, mover, replace(piece, outline=outline)) for outline in whole)
        return replace(_solid_for(table, mover, piece), depth=max(solid.depth for solid in each))
    return _solid_for(table, mover, piece)


@cached
def _underfoot(table: Table, mover: Model) -> dict[str, list[Outline]]:
    """Join solid terrain that a mover starts on to all that is like it and touches it."""
    found: dict[str, list[Outline]] = {}
    for piece in table.terrain_near(mover.bounds):
        solid = piece.id not in found and table.stops(piece, mover)
        if solid and overlaps(mover.shape, piece.outline):
            alike = [t for t in table.terrain if t.kind == piece.kind and table.stops(t, mover)]
            group = next(group for group in touching_groups(alike) if piece in group)
            outlines = [each.outline for each in group]
            if len(group) > 1:
                whole = all(outline.filled for outline in outlines)
                together = _united(tuple(outlines)) if whole else outlines
                found |= {each.id: together for each in group}
    return found


@lru_cache(maxsize=64)
def _united(outlines: tuple[Outline, ...]) -> list[Outline]:
    """Unite outlines, growing and shrinking them again to close the seams that rounding leaves."""
    grown = union(region_of(outline).grown(TOLERANCE, mitred=True) for outline in outlines)
    return grown.grown(-TOLERANCE, mitred=True).simplified(ROUNDING).outlines


def _solid_for(table: Table, mover: Model, piece: Piece) -> Solid:
    parts = (piece.shape,) if isinstance(piece, Model) else _parts_of(piece.outline)
    passable = is_passable(table, piece, mover)
    if not boxes_meet(piece.bounds, mover.bounds):
        return Solid(piece, mover.at, parts, passable=passable)
    near = (part for part in parts if boxes_meet(part.bounds, mover.bounds))
    depth = max((-signed_distance(mover.shape, part) for part in near), default=0.0)
    solid = Solid(piece, mover.at, parts, depth if depth > TOLERANCE else 0.0, passable=passable)
    outline = solid.concave_outline
    if outline is None:
        return solid
    if (buried := depth_in(outline, mover.at)) > TOLERANCE:
        return Solid(piece, mover.at, (), buried=buried)
    return Solid(piece, mover.at, parts, depth, buried=0.0) if solid.depth else solid


def solids_for(table: Table, mover: Model, box: Bounds | None = None) -> list[Solid]:
    return [solid_for(table, mover, piece) for piece in solids_near(table, mover, box)]


def room_for_base(table: Table, mover: Model) -> Bounds:
    """Give the box that the base must stay in: the table, and any overhang that it starts with."""
    return joined([(0.0, 0.0, *table.size), mover.bounds])


def room_for_centre(table: Table, mover: Model, base: Shape) -> Bounds:
    """Give the box that the centre must stay in, for a `base` centred on (0, 0)."""
    room, own = room_for_base(table, mover), base.bounds
    return room[0] - own[0], room[1] - own[1], room[2] - own[2], room[3] - own[3]
