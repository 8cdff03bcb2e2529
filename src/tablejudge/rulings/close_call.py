"""Close calls: whether a small shift and turn of one piece changes a verdict."""

from dataclasses import dataclass

from tablejudge.geometry.shapes import Point
from tablejudge.rulings.answer import hidden
from tablejudge.table.pieces import Model, Terrain


@dataclass(frozen=True)
class Nudge:
    """Turn the piece `id` clockwise by `turn` degrees about its centre, and shift it `by`.

    A base's centre is its `at`; terrain's is the middle of its upright bounding box.
    """

    id: str
    by: Point
    turn: float
    #: The verdict after the nudge.
    verdict: str
    #: The piece where the nudge leaves it.
    moved: Model | Terrain = hidden()
