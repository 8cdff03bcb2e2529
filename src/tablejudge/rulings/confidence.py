"""How sure a verdict is on a table that states its errors, and what would settle it."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import covariance, variance
from typing import NamedTuple

from tablejudge.geometry.core.gaps import gap_between
from tablejudge.rulings.likely_tables import BLOCK, LikelyTables, retracing
from tablejudge.table.table import Table
from tablejudge.table.tracing.bundle import TAPE_ERROR, Bundle

#: A verdict that is this sure is firm.
FIRM = 0.95
#: Trials go on until three standard errors of plain chance are no more than this.
_WITHIN = 0.05
_LEAST_BLOCKS = 2
#: The trials and the pieces from which a remedy is chosen.
_ADVISERS, _MOST_TAPED = 4 * BLOCK, 5
#: Pixels. What a mark misses by when it is aimed through the magnifier.
_FINE_MISS = 0.5


@dataclass(frozen=True)
class Remedy:
    """The one measurement that tells most: a `tape` between two pieces, or a mark made again.

    `mark` counts from 0 among those of `piece`, or among the rectangle's if that is null.
    """

    tape: tuple[str, str] | None = None
    piece: str | None = None
    mark: int | None = None


class Confidence(NamedTuple):
    share: float
    #: None if the verdict is firm.
    remedy: Remedy | None = None

    @property
    def is_firm(self) -> bool:
        return self.share >= FIRM


def confidence_in(
    holds: Callable[[Table], bool], likely: LikelyTables, about: Sequence[str] = ()
) -> Confidence:
    """The share of likely tables on which a verdict `holds`. Remedies are among `about`."""
    tables: list[Table] = []
    held: list[bool] = []
    while len(held) < _LEAST_BLOCKS * BLOCK or _uncertainty(held) > _WITHIN:
        block = [likely.table(len(held) + number) for number in range(BLOCK)]
        held += map(holds, block)
        tables += block[: _ADVISERS - len(tables)]
    sure = Confidence(round(sum(held) / len(held), 3))
    if sure.is_firm or not about:
        return sure
    outcomes = list(map(float, held[: len(tables)]))
    remedies = [*_tapes(tables, about, outcomes), *_marks(likely.bundle, about, outcomes)]
    worth, remedy = max(remedies, key=lambda each: each[0], default=(0.0, None))
    return sure._replace(remedy=remedy) if worth else sure


def _uncertainty(held: Sequence[bool]) -> float:
    share = (sum(held) + 2) / (len(held) + 4)
    return 3 * math.sqrt(share * (1 - share) / len(held))


def _worth(measured: Sequence[float], error: float, outcomes: Sequence[float]) -> float:
    """How much of the outcomes' variance a measurement with that error explains."""
    return covariance(measured, outcomes) ** 2 / (variance(measured) + error**2)


def _tapes(
    tables: Sequence[Table], about: Sequence[str], outcomes: Sequence[float]
) -> Iterator[tuple[float, Remedy]]:
    shapes = [{piece.id: piece.shape for piece in table.pieces} for table in tables]
    for one, other in combinations([id for id in about if id in shapes[0]][:_MOST_TAPED], 2):
        gaps = [gap_between(each[one], each[other]).width for each in shapes]
        yield _worth(gaps, TAPE_ERROR, outcomes), Remedy(tape=(one, other))


def _marks(
    bundle: Bundle | None, about: Sequence[str], outcomes: Sequence[float]
) -> Iterator[tuple[float, Remedy]]:
    if bundle is None:
        return
    fits = [retracing(bundle, trial) for trial in range(len(outcomes))]
    for id in (None, *about):
        for number, (mark, term) in enumerate(bundle.marks.get(id, ())):
            if mark.miss > 2 * _FINE_MISS:
                axes = zip(*map(term.misfits, fits), strict=True)
                worth = sum(_worth(axis, _FINE_MISS / mark.miss, outcomes) for axis in axes)
                yield worth, Remedy(piece=id, mark=number)


def say_remedy(remedy: Remedy | None) -> str:
    if remedy is None:
        return "Judge it on the table."
    if remedy.tape:
        return f"Measure from {remedy.tape[0]} to {remedy.tape[1]}."
    corner = f"corner {(remedy.mark or 0) + 1} of {remedy.piece or 'the mat or sheet'}"
    return f"Zoom in and mark {corner} again."
