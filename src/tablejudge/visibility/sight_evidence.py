"""What a picture of a ruling on sight needs, in millimetres."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from tablejudge.geometry.shapes import Point, Shape
from tablejudge.geometry.sight.measure import Blockers
from tablejudge.geometry.sight.workspace import Look
from tablejudge.geometry.tolerance import SHARE_TOLERANCE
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
        return any(_is_overlapped(model, self.blockers) for model in (self.shooter, self.target))

    @property
    def line(self) -> ClearLine | None:
        return self.verdict.line

    @property
    def blockers(self) -> tuple[Piece, ...]:
        return self.verdict.blockers

    @cached_property
    def in_the_way(self) -> tuple[Piece, ...]:
        """The blockers that hide some of the target, alone or with others' help."""
        verdict, pieces = self.verdict, self.blockers
        if verdict.seen_share >= 1.0 - SHARE_TOLERANCE:
            return pieces if verdict.visibility == "blocked" else ()
        if len(pieces) == 1:
            return pieces

        def seen_past(some: list[Piece]) -> float:
            return Blockers([outline_of(piece) for piece in some], 0).sighting(self._look).seen

        kept = list(pieces)
        for piece in sorted(pieces, key=lambda piece: piece.id):
            others = [other for other in kept if other is not piece]
            if seen_past([piece]) >= 1.0 - SHARE_TOLERANCE and (
                seen_past(others) <= verdict.seen_share + SHARE_TOLERANCE
            ):
                kept = others
        return tuple(kept)

    @property
    def _look(self) -> Look:
        verdict = self.verdict
        source = verdict.viewpoint.point if verdict.viewpoint else verdict.source
        return Look(source, box_of(self.target))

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

        return seen_and_hidden([outline_of(piece) for piece in self.nearby], self._look)


def _is_overlapped(model: Model, pieces: tuple[Piece, ...]) -> bool:
    left, bottom, right, top = model.bounds
    shapes = [
        outline_of(piece)
        for piece in pieces
        if (box := piece.bounds)[0] < right and box[2] > left and box[1] < top and box[3] > bottom
        if isinstance(piece, Model) or piece.outline.filled or piece.outline.radius
    ]
    if not shapes:
        return False
    # The lines from a base to itself fill just that base.
    base = box_of(model)
    return bool(Blockers(shapes, work=0).evidence(Look(base, base))[1])
