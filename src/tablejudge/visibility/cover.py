"""Where a model could not be shot, or not be seen."""

import math
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Literal

import numpy

from tablejudge.errors import BadInput
from tablejudge.geometry.arrays import Numbers
from tablejudge.geometry.compiling import stay_plain
from tablejudge.geometry.convex import convex_parts
from tablejudge.geometry.shapes import Shape
from tablejudge.geometry.standing import free_places
from tablejudge.geometry.tolerance import TOLERANCE
from tablejudge.rulings import progress, words
from tablejudge.rulings.answer import Answer, hidden
from tablejudge.rulings.declare import question
from tablejudge.rulings.fields import Length, Name, OptionValues
from tablejudge.table import limits
from tablejudge.table.pieces import Model
from tablejudge.table.table import Table
from tablejudge.table.units import tidy
from tablejudge.visibility.arcs import positions_of
from tablejudge.visibility.grading import VISIBILITIES
from tablejudge.visibility.matrix import NO_ANSWER, Levels, Shooter, best_visibility
from tablejudge.visibility.spreads import assumed_spreads

#: Rulings between two reports of progress, which is also when Ctrl-C is heard.
_RULINGS_IN_A_CHUNK = 60_000
#: Fewer rulings than this take a second or two in plain Python.
_WORTH_COMPILING = 5_000


HiddenFrom = Literal["shots", "sight"]
#: What each visibility means for the model, on each kind of map.
MEANINGS: dict[HiddenFrom, dict[str, str]] = {
    "shots": {
        "blocked": "cannot be shot",
        "partial": "can be shot, partly visible",
        "full": "can be shot in full view",
    },
    "sight": {
        "blocked": "cannot be seen",
        "partial": "is partly visible",
        "full": "is fully visible",
    },
}


@dataclass(frozen=True)
class CoverEvidence:
    model: Model
    hidden_from: HiddenFrom
    step: float
    xs: tuple[float, ...]
    ys: tuple[float, ...]


@dataclass(frozen=True, kw_only=True)
class CoverAnswer(Answer):
    """The best visibility that any enemy has of the model, at each point of a grid."""

    xs: tuple[float, ...]
    ys: tuple[float, ...]
    #: A row for each of `ys`; None where the model cannot stand.
    grid: tuple[tuple[str | None, ...], ...]
    #: For each visibility, its share of the points where the model can stand.
    shares: dict[str, float]
    #: The same ruling for the place where it stands now.
    here: str
    evidence: CoverEvidence = hidden()


@question
def cover(
    table: Table,
    model: Name,
    step: Length,
    *,
    hidden_from: HiddenFrom = "shots",
    options: OptionValues | None = None,
) -> CoverAnswer:
    """Map where a model, at its present facing, could not be shot, or not be seen.

    The table is ruled into squares `step` wide, and the model is tried at the middle of each.

    >>> import tablejudge
    >>> answer = tablejudge.cover(tablejudge.example("example-a"), "boomboat", 300)
    >>> answer.xs[:2], sorted(answer.shares)
    ((150.0, 450.0), ['blocked', 'full', 'partial'])
    """
    table = table.with_options(options)
    ship, units, step_mm = table.model(model), table.units, table.units.read(step)
    xs, ys = _grid(table, step_mm)
    hidden_from = hidden_from if table.pack.positions else "sight"
    shooters = _shooters(table, ship, hidden_from)
    free = free_places(
        ship.base.placed((0.0, 0.0), ship.facing), _solids(table, ship), table.size, xs, ys
    )
    levels = numpy.full(free.shape, NO_ANSWER, numpy.int8)
    levels[free] = _levels(table, shooters, ship, numpy.stack(numpy.meshgrid(xs, ys), -1)[free])
    counts = numpy.bincount(levels[free], minlength=len(VISIBILITIES))
    shares = dict(zip(VISIBILITIES, (counts / max(1, counts.sum())).tolist(), strict=True))
    with stay_plain():
        here = VISIBILITIES[best_visibility(table, shooters, ship, numpy.array([ship.at]))[0]]
    evidence = CoverEvidence(ship, hidden_from, step_mm, tuple(xs.tolist()), tuple(ys.tolist()))
    names = {NO_ANSWER: None, **dict(enumerate(VISIBILITIES))}
    return CoverAnswer(
        xs=tuple(float(tidy(units.length(x))) for x in xs),
        ys=tuple(float(tidy(units.length(y))) for y in ys),
        grid=tuple(tuple(names[level] for level in row.tolist()) for row in levels),
        shares=shares,
        here=here,
        reasons=tuple(_reasons(table, evidence, shooters, here, shares, int(counts.sum()))),
        warnings=table.warnings,
        judged=table,
        evidence=evidence,
    )


def _grid(table: Table, step: float) -> tuple[Numbers, Numbers]:
    if step <= 0.0:
        raise BadInput("bad-question", "step: the grid needs a step above 0, such as '25 mm'.")
    width, height = table.size
    # Less the tolerance, or a change of units could add a row on the table's very edge.
    columns, rows = (
        max(1, math.ceil(min((side - TOLERANCE) / step - 0.5, 2.0 * limits.GRID_POINTS)))
        for side in table.size
    )
    if columns * rows > limits.GRID_POINTS:
        least = max(
            math.sqrt(width * height / limits.GRID_POINTS), max(width, height) / limits.GRID_POINTS
        )
        message = (
            f"That step is over the limit of {limits.GRID_POINTS:,} grid points. "
            f"Try {table.units.length(least * 1.1):.2g} {table.units.name} or more."
        )
        raise BadInput("too-large", message)
    xs, ys = (
        (numpy.arange(count) + 0.5) * min(step, side)
        for count, side in ((columns, width), (rows, height))
    )
    return xs, ys


def _solids(table: Table, ship: Model) -> Iterator[Shape]:
    yield from (other.shape for other in table.models if other.id != ship.id)
    for piece in table.terrain:
        if piece.blocks_movement:
            yield from convex_parts(piece.outline)


def _shooters(table: Table, ship: Model, hidden_from: HiddenFrom) -> list[Shooter]:
    enemies = [other for other in table.models if other.side != ship.side]
    if hidden_from == "sight":
        return [(enemy, None) for enemy in enemies]
    return [(enemy, position) for enemy in enemies for position in positions_of(table, enemy)]


def _levels(table: Table, shooters: Sequence[Shooter], ship: Model, places: Numbers) -> Levels:
    levels = numpy.zeros(len(places), numpy.int8)
    at_once = max(1, _RULINGS_IN_A_CHUNK // max(1, len(shooters)))
    with stay_plain() if len(places) * len(shooters) < _WORTH_COMPILING else nullcontext():
        for first in range(0, len(places), at_once):
            progress.report(first, len(places))
            chunk = slice(first, first + at_once)
            levels[chunk] = best_visibility(table, shooters, ship, places[chunk])
    progress.report(len(places), len(places))
    return levels


def _reasons(
    table: Table,
    evidence: CoverEvidence,
    shooters: Sequence[Shooter],
    here: str,
    shares: dict[str, float],
    places: int,
) -> Iterator[str]:
    model, meanings = evidence.model, MEANINGS[evidence.hidden_from]
    yield f"Where it stands, {model.id} {meanings[here]}."
    if not places:
        yield "It cannot stand at any point of this grid. Try a smaller step."
        return
    hidden_at, partly, fully = (words.percent(shares[name]) for name in VISIBILITIES)
    yield (
        f"It {meanings['blocked']} at {hidden_at} of the places where it can stand, "
        f"and is partly visible at {partly} and fully visible at {fully}."
    )
    yield (
        f"It was tried at {words.counted(places, 'place')}, {table.units.say(evidence.step)} "
        f"apart, at its present facing of {model.facing % 360.0:.4g}°."
    )
    if not shooters:
        yield f"There is no enemy{' that can shoot' if evidence.hidden_from == 'shots' else ''}."
    elif evidence.hidden_from == "shots":
        yield "Each place shows the best shot that any enemy has, within its arcs and its range."
        spreads = assumed_spreads(table, table.pack.positions)
        yield from words.assumed(table, "arc-shape", "half-by-area", "range-in-arc", also=spreads)
    else:
        yield "Each place shows the best view from any enemy's base."
        yield from words.assumed(table, "half-by-area")
