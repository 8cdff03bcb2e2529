"""Does this base fit between those two?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from tablejudge.errors import BadInput
from tablejudge.explain.doubts import TOO_CLOSE, how_likely
from tablejudge.explain.findings import assumed, listed
from tablejudge.explain.movement import of_base, of_what_it_meets
from tablejudge.geometry.core.shapes import joined, widened
from tablejudge.model.annotations import InCases, hidden
from tablejudge.model.pieces import Model, Piece
from tablejudge.model.table import Table
from tablejudge.model.validation import find_name, folded
from tablejudge.questions.answers import Answer, Standing
from tablejudge.questions.declaring import ModelId, OptionValues, TwoSides, at_sea, question
from tablejudge.rules.gaps import Strait, pieces_across, strait_between
from tablejudge.rules.solids import is_passable, is_solid
from tablejudge.rules.zones import gives_free_shots
from tablejudge.uncertainty.confidence import (
    Confidence,
    MonteCarlo,
    Remedy,
    confidence_in,
    say_remedy,
    states_error,
)

_RULE = (
    "A base fits a gap that is at least as wide as the base at its narrowest. A side includes its "
    "zone if that binds the mover. An exact fit passes, unless a zone's edge counts as inside. "
    "(Source: tablejudge's own definition.)"
)


@dataclass(frozen=True, kw_only=True)
class PassageAnswer(Answer):
    """Whether a model's base fits one gap."""

    fits: bool
    #: Between the two sides, less any zone that binds the mover.
    width: float
    #: The base's narrowest width.
    needs: float
    #: Negative if the gap is too narrow.
    spare: float
    #: None if the table states no error.
    confidence: float | None
    remedy: Annotated[Remedy | None, InCases.LEFT_OUT]
    evidence: Strait = hidden()

    def standing(self) -> Standing:
        return Standing(self.fits, "fits" if self.fits else "does not fit")


@question("Does it fit between those two?", at_sea(model="sloop", between=["rock", None]))
def passage(
    table: Table, model: ModelId, between: TwoSides, *, options: OptionValues | None = None
) -> PassageAnswer:
    """Whether a model's base fits between two pieces, or a piece and the nearest table edge.

    >>> import tablejudge
    >>> tablejudge.passage(tablejudge.example("example-a"), "boomboat", ["isle", None]).fits
    True
    """
    table = table.with_options(options)
    mover, units = table.model(model), table.units
    pieces = _pieces_named(table, mover, between)
    strait = strait_between(table, mover, *pieces)
    sure = _confidence(table, strait, pieces)
    headline, fact, doubt = _headline(table, strait), _fact(table, strait), None
    if sure and not sure.is_firm:
        verdict = "it fits" if strait.fits else "it does not fit"
        headline = f"{TOO_CLOSE}: {how_likely(verdict, sure.share)}."
        by_tape = f"Measure from {strait.one.name} to {strait.other.name}."
        doubt = say_remedy(sure.remedy) if sure.remedy else by_tape
    return PassageAnswer(
        fits=strait.fits,
        width=units.length(strait.gap.width),
        needs=units.length(mover.base.narrowest),
        spare=units.length(strait.spare),
        confidence=sure and sure.share,
        remedy=sure and sure.remedy,
        headline=headline,
        fact=fact,
        doubt=doubt,
        rule=_RULE,
        reasons=(*filter(None, (headline, fact, doubt)), *_more_reasons(table, strait)),
        warnings=(*table.warnings, *_warnings(table, strait, pieces)),
        judged=table,
        evidence=strait,
    )


def _pieces_named(table: Table, mover: Model, names: Sequence[str | None]) -> list[Piece]:
    """Two, or one if the other side is the table's edge."""
    ids = [piece.id for piece in table.pieces]
    pieces = [
        table.piece(name)
        for name in names
        if name is not None and (folded(name) != "edge" or find_name(name, ids))
    ]
    if not pieces:
        raise BadInput("bad-question", "Only one side can be the table's edge. Name a piece.")
    if mover in pieces:
        raise BadInput("bad-question", f"{mover.id} is the mover. Name two other things as sides.")
    if pieces[1:] == pieces[:1]:
        raise BadInput("bad-question", f"{pieces[0].id} is on both sides. Name two things.")
    return pieces


def _confidence(table: Table, strait: Strait, pieces: Sequence[Piece]) -> Confidence | None:
    if not states_error(table):
        return None
    mover, ids = strait.mover, [piece.id for piece in pieces]

    def holds(on: Table) -> bool:
        return strait_between(on, on.model(mover.id), *map(on.piece, ids)).fits == strait.fits

    # Whoever touches the owner of a zone may pin it.
    box = widened(joined(p.bounds for p in (mover, *pieces)), table.options.contact_gap)
    return confidence_in(holds, MonteCarlo(table, box), ids)


def _headline(table: Table, strait: Strait) -> str:
    mover, sides = strait.mover.id, f"between {strait.one.name} and {strait.other.name}"
    by = table.units.say(abs(strait.spare))
    if strait.fits:
        fits = "Fits, but must turn" if strait.must_turn else "Fits"
        return f"{fits}: {mover} passes {sides} with {by if strait.spare else 'nothing'} to spare."
    if strait.spare < 0:
        return f"Does not fit: the gap {sides} is {by} too narrow for {mover}."
    return f"Does not fit: {mover} cannot pass {sides} without touching a zone."


def _fact(table: Table, strait: Strait) -> str:
    say, width, needs = table.units.say, strait.gap.width, strait.mover.base.narrowest
    zones = sum(side.zone is not None for side in (strait.one, strait.other))
    gap = ("The gap", "The gap beside the zone", "The gap between their zones")[zones]
    fact = f"{gap} is {say(width, needs)}, and the base needs {say(needs, width)}"
    if strait.must_turn:
        return f"{fact} once turned, but {say(strait.needs_unturned, width)} at this facing."
    return f"{fact}."


def _more_reasons(table: Table, strait: Strait) -> Iterator[str]:
    mover = strait.mover
    zones = [side.zone for side in (strait.one, strait.other) if side.zone]
    for zone in zones:
        shrunken = f", which is as near as {mover.id} starts" if zone.shrunken else ""
        radius = table.units.say(zone.radius)
        yield f"The zone of {zone.owner.id} binds {mover.id}, and reaches {radius}{shrunken}."
    if zones and not strait.fits and gives_free_shots(table):
        yield "These rules let it cross a zone, at the price of a free shot."
    if strait.fits and not (mover.base.round or strait.must_turn):
        yield "It may have to turn, to take the gap at its narrowest."
    yield "Only this gap is judged, and not the way to it."
    met = (side.zone or side.piece for side in (strait.one, strait.other))
    values = of_what_it_meets(table, mover, filter(None, met))
    yield from assumed(table, also=[*values, *of_base(table, mover)])


def _warnings(table: Table, strait: Strait, pieces: Sequence[Piece]) -> Iterator[str]:
    for piece in pieces:
        if is_passable(table, piece, strait.mover):
            yield f"{strait.mover.id} may pass over {piece.id}, but it is taken as a side."
        elif not is_solid(table, piece, strait.mover):
            yield f"{piece.id} does not block movement, but is taken as a side."
    if across := pieces_across(table, strait):
        yield f"Also across this gap, and not counted: {listed(across)}."
