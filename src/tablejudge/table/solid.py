"""Which pieces a model cannot stand on."""

from tablejudge.geometry.core.shapes import Bounds, Shape
from tablejudge.geometry.decomposition import convex_parts
from tablejudge.table.pieces import Model, Piece, Terrain
from tablejudge.table.table import Table


def is_solid(table: Table, piece: Piece, mover: Model) -> bool:
    """Whether `mover` may not stand on it."""
    return table.stops(piece, mover) if isinstance(piece, Terrain) else piece.id != mover.id


def is_passable(table: Table, piece: Piece, mover: Model) -> bool:
    """Whether it is a friend that `mover` may pass over, though never end on."""
    if isinstance(piece, Terrain) or piece.side != mover.side:
        return False
    return table.options.pass_friends or table.class_of(piece).passable


def bars_the_way(table: Table, piece: Piece, mover: Model) -> bool:
    return is_solid(table, piece, mover) and not is_passable(table, piece, mover)


def convex_shapes(piece: Piece) -> tuple[Shape, ...]:
    return (piece.shape,) if isinstance(piece, Model) else convex_parts(piece.outline)


def solids_near(table: Table, mover: Model, box: Bounds | None) -> list[Piece]:
    """The other models, then the terrain that blocks movement: all, or those that meet `box`."""
    models = table.models if box is None else table.models_near(box)
    terrain = table.terrain if box is None else table.terrain_near(box)
    pieces: list[Piece] = [*models, *terrain]
    return [piece for piece in pieces if is_solid(table, piece, mover)]
