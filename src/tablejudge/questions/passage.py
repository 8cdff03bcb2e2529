"""Does this base fit between those two?"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from tablejudge.errors import BadInput
from tablejudge.explain.doubts import spoken
from tablejudge.explain.findings import Finding
from tablejudge.explain.measures import explain_passage
from tablejudge.geometry.core.shapes import joined, widened
from tablejudge.model.annotations import hidden
from tablejudge.model.pieces import Model, Piece
from tablejudge.model.table import Table
from tablejudge.model.validation import find_name, folded
from tablejudge.questions.answers import Standing, WeighedAnswer, answer_class
from tablejudge.questions.declaring import ModelId, OptionValues, TwoSides, at_sea, question
from tablejudge.rules.gaps import Gap, gap_between
from tablejudge.uncertainty.confidence import (
    Scope,
)
from tablejudge.uncertainty.disputes import Dispute


@dataclass(frozen=True, kw_only=True)
class _Dispute(Dispute):
    mover: Model
    sides: Sequence[Piece]

    def verdict_on(self, table: Table) -> str:
        mover, sides = table.model(self.mover.id), (table.piece(each.id) for each in self.sides)
        return "fits" if gap_between(table, mover, *sides).admits(mover.base) else "does-not-fit"

    def scope(self) -> Scope:
        box = joined(piece.bounds for piece in (self.mover, *self.sides))
        # Whoever touches the owner of a zone may pin it.
        return Scope(widened(box, self.table.options.contact_gap), [each.id for each in self.sides])


@answer_class
class PassageAnswer(WeighedAnswer):
    """Whether a model's base fits one gap."""

    fits: bool
    #: It runs between the two sides, less any zone that binds the mover.
    width: float
    #: The base is this wide at its narrowest.
    needs: float
    #: It is negative if the gap is too narrow.
    spare: float
    mover: Model = hidden()
    gap: Gap = hidden()

    @cached_property
    def verdict(self) -> Literal["fits", "does-not-fit"]:
        return "fits" if self.fits else "does-not-fit"

    def explain(self) -> Iterable[Finding]:
        return explain_passage(self.judged, self.mover, self.gap)

    def standing(self) -> Standing:
        return Standing(self.fits, spoken(self.verdict))


@question("Does it fit between those two?", at_sea(model="sloop", between=["rock", None]))
def passage(
    table: Table, model: ModelId, between: TwoSides, *, options: OptionValues | None = None
) -> PassageAnswer:
    """Say whether a base fits between two pieces, or a piece and the nearest table edge.

    >>> import tablejudge
    >>> tablejudge.passage(tablejudge.example("example-a"), "boomboat", ["isle", None]).fits
    True
    """
    table = table.with_options(options)
    mover, units = table.model(model), table.units
    sides = _pieces_named(table, mover, between)
    gap = gap_between(table, mover, *sides)
    return PassageAnswer(
        fits=gap.admits(mover.base),
        width=units.length(gap.width),
        needs=units.length(mover.base.narrowest),
        spare=units.length(gap.clearance(mover.base)),
        judged=table,
        dispute=_Dispute(table=table, mover=mover, sides=sides),
        mover=mover,
        gap=gap,
    )


def _pieces_named(table: Table, mover: Model, names: Sequence[str | None]) -> list[Piece]:
    """Find the two pieces, or one if the other side is the table's edge."""
    pieces = [
        table.piece(name)
        for name in names
        if name is not None and (folded(name) != "edge" or find_name(name, list(table)))
    ]
    if not pieces:
        raise BadInput("bad-question", "Only one side can be the table's edge. Name a piece.")
    if mover in pieces:
        raise BadInput("bad-question", f"{mover.id} is the mover. Name two other things as sides.")
    if pieces[1:] == pieces[:1]:
        raise BadInput("bad-question", f"{pieces[0].id} is on both sides. Name two things.")
    return pieces
