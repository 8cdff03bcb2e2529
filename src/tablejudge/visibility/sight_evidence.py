"""What a picture of a ruling on sight needs, in millimetres."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from tablejudge.geometry.distance import gap, outline_gap
from tablejudge.geometry.shapes import Point, Shape
from tablejudge.geometry.sight.scene import Look
from tablejudge.geometry.tolerance import TOLERANCE
from tablejudge.table.pieces import Model
from tablejudge.visibility.arcs import Arc, box_of
from tablejudge.visibility.verdicts import ClearLine, Piece, Verdict, outline_of

if TYPE_CHECKING:
    from shapely import MultiPolygon


@dataclass(frozen=True)
class SightEvidence:
    shooter: Model
    target: Model
    position: str | None
    verdict: Verdict
    #: All the pieces that the ruling looked at.
    nearby: tuple[Piece, ...]

    @property
    def arc(self) -> Arc | None:
        return self.verdict.arc

    @property
    def from_edge(self) -> bool:
        """Whether the seen share is measured from the position's edge, not the whole base."""
        return self.arc is not None and self.verdict.source == self.arc.edge

    @property
    def source(self) -> Shape:
        return Shape(self.arc.ends) if self.arc and self.from_edge else self.shooter.shape

    @property
    def overlaps_a_blocker(self) -> bool:
        """Whether some of either base is inside something that is in the way."""
        return any(
            _overlap(model, piece)
            for piece in self.blockers
            for model in (self.shooter, self.target)
        )

    @property
    def line(self) -> ClearLine | None:
        return self.verdict.line

    @property
    def blockers(self) -> tuple[Piece, ...]:
        return self.verdict.blockers

    @property
    def viewpoint(self) -> Point | None:
        """The best point to look from, if the rules allow just one and something is in the way."""
        viewpoint = self.verdict.viewpoint
        return viewpoint.at if viewpoint and self.blockers else None

    @property
    def seen(self) -> "MultiPolygon":
        """The part of the target's base that the seen share counts."""
        return self._parts[0]

    @property
    def hidden(self) -> "MultiPolygon":
        return self._parts[1]

    @cached_property
    def _parts(self) -> "tuple[MultiPolygon, MultiPolygon]":
        from tablejudge.geometry.sight.parts import seen_and_hidden

        verdict = self.verdict
        source = verdict.viewpoint.point if verdict.viewpoint else verdict.source
        outlines = [outline_of(piece) for piece in self.nearby]
        return seen_and_hidden(outlines, Look(source, box_of(self.target)))


def _overlap(model: Model, piece: Piece) -> bool:
    (left, bottom, right, top), other = model.bounds, piece.bounds
    if left >= other[2] or right <= other[0] or bottom >= other[3] or top <= other[1]:
        return False
    if isinstance(piece, Model):
        return gap(model.shape, piece.shape) < -TOLERANCE
    outline = piece.outline
    if not outline.filled and not outline.radius:
        return False
    return outline_gap(model.shape, outline) < -TOLERANCE
