"""What a picture of a ruling on sight needs, in millimetres."""

from dataclasses import dataclass
from functools import cached_property

from tablejudge.geometry.core.shapes import Point
from tablejudge.geometry.core.tolerance import SHARE_TOLERANCE
from tablejudge.geometry.regions import Region
from tablejudge.geometry.sight.measure import Blockers
from tablejudge.geometry.sight.packing import Site, site_of
from tablejudge.geometry.sight.parts import seen_and_hidden
from tablejudge.table.pieces import Model, Piece
from tablejudge.visibility.arcs import FireArc
from tablejudge.visibility.blockers import is_inside_any
from tablejudge.visibility.crossing import Crossed
from tablejudge.visibility.verdicts import ClearLine, Verdict
from tablejudge.visibility.weapons import Ranges


@dataclass(frozen=True)
class SightEvidence:
    shooter: Model
    target: Model
    position: str | None
    verdict: Verdict
    #: All the pieces that the ruling looked at.
    nearby: tuple[Piece, ...]
    ranges: Ranges
    #: What lies across the lines without stopping them, and why.
    crossed: Crossed

    @property
    def arc(self) -> FireArc | None:
        return self.verdict.eyes.arc

    @property
    def overlaps_a_blocker(self) -> bool:
        """Whether some of either base is inside something that is in the way."""
        return any(is_inside_any(model, self.blockers) for model in (self.shooter, self.target))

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
        if verdict.shares.counted >= 1.0 - SHARE_TOLERANCE:
            return pieces if verdict.visibility == "blocked" else ()
        if len(pieces) == 1:
            return pieces

        def seen_past(some: list[Piece]) -> float:
            return Blockers(piece.shape for piece in some).sighting(*self._sites).seen

        kept = list(pieces)
        for piece in sorted(pieces, key=lambda piece: piece.id):
            others = [other for other in kept if other is not piece]
            if seen_past([piece]) >= 1.0 - SHARE_TOLERANCE and (
                seen_past(others) <= verdict.shares.counted + SHARE_TOLERANCE
            ):
                kept = others
        return tuple(kept)

    @cached_property
    def _sites(self) -> tuple[Site, Site]:
        eyes, viewpoint = self.verdict.eyes, self.verdict.viewpoint
        source = viewpoint.site if viewpoint else eyes.site(eyes.source)
        return source, site_of(self.target.shape)

    @property
    def viewpoint(self) -> Point | None:
        """The best point to look from, if the rules allow just one and something is in the way."""
        viewpoint = self.verdict.viewpoint
        return viewpoint.at if viewpoint and self.blockers else None

    def seen_and_hidden(self) -> tuple[Region, Region]:
        """The part of the target's base that the seen share counts, and the rest."""
        return seen_and_hidden(Blockers(piece.shape for piece in self.nearby), *self._sites)
