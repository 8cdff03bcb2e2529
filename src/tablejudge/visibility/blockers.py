"""Which pieces stop a line of sight. Every question about sight asks here."""

from collections.abc import Iterable, Sequence

from tablejudge.geometry.core.distance import overlaps, signed_distance
from tablejudge.geometry.core.lines import Line, leftward, line_through
from tablejudge.geometry.core.shapes import Bounds, boxes_meet, joined, widened
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.table.pieces import Model, Piece, Terrain
from tablejudge.table.table import Table

#: With no more pieces than this, looking at each takes less time than asking the table's index.
_QUICKER_TO_SCAN = 50


def blockers_in(table: Table, box: Bounds | None = None) -> list[Piece]:
    """Terrain that blocks sight, and then every model: all, or those whose bounds meet `box`."""
    terrain: Sequence[Terrain] = table.terrain
    models: Sequence[Model] = table.models
    if box and len(terrain) + len(models) > _QUICKER_TO_SCAN:
        terrain, models = table.terrain_near(box), table.models_near(box)
    pieces: list[Piece] = [*(piece for piece in terrain if piece.blocks_sight), *models]
    return [piece for piece in pieces if boxes_meet(piece.bounds, box)] if box else pieces


def blockers_between(
    table: Table, shooter: Model, target: Model, margin: float = 0.0
) -> list[Piece]:
    """All that may stand between two models, even if things move by `margin`."""
    margin += TOLERANCE
    axis, own = line_through(*shooter.at, *target.at), (shooter.id, target.id)
    # The two bases stand on the axis, so their clearances are minus their half widths.
    limit = margin - min(_clearance(axis, shooter.bounds), _clearance(axis, target.bounds))
    near = blockers_in(table, widened(joined((shooter.bounds, target.bounds)), margin))
    return [
        piece for piece in near if piece.id not in own and _clearance(axis, piece.bounds) <= limit
    ]


def _clearance(axis: Line, bounds: Bounds) -> float:
    """How far a box keeps from a line; negative if the line cuts it."""
    left, bottom, right, top = bounds
    aside = abs(leftward(axis, (left + right) / 2, (bottom + top) / 2))
    return aside - ((right - left) * abs(axis.dy) + (top - bottom) * abs(axis.dx)) / 2


def is_inside_any(model: Model, blockers: Iterable[Piece]) -> bool:
    """Whether some of a base is inside a blocker. A thin wall has no inside."""
    for piece in (piece for piece in blockers if boxes_meet(piece.bounds, model.bounds)):
        if isinstance(piece, Model):
            if signed_distance(model.shape, piece.shape) < -TOLERANCE:
                return True
        elif (piece.outline.filled or piece.outline.radius) and overlaps(
            model.shape, piece.outline
        ):
            return True
    return False
