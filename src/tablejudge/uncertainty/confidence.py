"""How sure a verdict is on a table that states its errors, and what would settle it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from tablejudge.files.bundle import STATED_SIZE, assumed_base
from tablejudge.geometry.core.shapes import Bounds
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table
from tablejudge.model.tracing import TAPE_ERROR
from tablejudge.uncertainty.sampling import BLOCK, Samples, Trials, samples_near
from tablejudge.uncertainty.taping import is_taped

#: A verdict that is this sure is firm.
FIRM = 0.95
#: There are so many trials if next to none fails, and otherwise so many.
_FEW_TRIALS, _MOST_TRIALS = 2 * BLOCK, 4 * BLOCK
_NEXT_TO_NONE = 2
#: A tape is sought among so many pieces, and at most so many corners are marked again.
_MOST_TAPED, _MOST_MARKS = 4, 8
#: A mark misses by so many pixels when it is made again, zoomed right in.
_FINE_MISS = 0.7
#: A measurement that explains less than this share of the doubt is not worth taking.
_LEAST_WORTH = 0.01


@dataclass(frozen=True)
class Remedy:
    """What to measure: a `tape` between two pieces, a model's `base`, or some `marks` again.

    Each of the marks is a piece, or null for the rectangle, and a number that counts from 0.
    `piece` and `mark` repeat the first, which matters most. With `mat`, its size looks wrong.
    """

    tape: tuple[str, str] | None = None
    piece: str | None = None
    mark: int | None = None
    marks: tuple[tuple[str | None, int], ...] = ()
    base: str | None = None
    mat: bool = False


class Confidence(NamedTuple):
    share: float
    #: The one that tells most comes first. A firm verdict has none.
    remedies: tuple[Remedy, ...] = ()

    @property
    def is_firm(self) -> bool:
        return self.share >= FIRM

    @property
    def remedy(self) -> Remedy | None:
        return next(iter(self.remedies), None)


class Scope(NamedTuple):
    """The part of a table that an outcome turns on."""

    box: Bounds
    #: A remedy is sought among the pieces with these ids.
    about: Sequence[str]
    #: A path is given from where its mover was traced, so traced pieces err relative to that model.
    mover: Model | None = None


def confidence_in(holds: Callable[[Trials], list[bool]], table: Table, scope: Scope) -> Confidence:
    """Estimate the chance that a verdict `holds`, by Monte Carlo sampling of the table's errors."""
    samples = samples_near(table, scope.box, scope.mover)
    runs = [samples.trials(range(_FEW_TRIALS))]
    held = holds(runs[0])
    if held.count(False) > _NEXT_TO_NONE:
        runs.append(samples.trials(range(_FEW_TRIALS, _MOST_TRIALS)))
        held += holds(runs[1])
    sure = Confidence(round(sum(held) / len(held), 3))
    if sure.is_firm:
        return sure
    if samples.bundle and samples.bundle.odd_scale:
        return sure._replace(remedies=(Remedy(mat=True),))
    advice = _Advice(samples, runs, list(dict.fromkeys(scope.about)), held)
    found = sorted([*advice.tapes(), *advice.bases(), *advice.marks()], key=lambda each: -each[0])
    return sure._replace(remedies=tuple(each for worth, each in found if worth > _LEAST_WORTH))


class _Advice:
    """Values each measurement by the share of the outcomes' variance that it would explain."""

    def __init__(
        self, samples: Samples, runs: Sequence[Trials], about: Sequence[str], held: Sequence[bool]
    ) -> None:
        self._samples, self._runs, self._held = samples, runs, held
        self._tables = [table for run in runs for table in run.tables]
        self._about = [id for id in about if id in runs[0].pieces]

    def _worth(self, measured: Sequence[float], error: float) -> float:
        count, share = len(self._held), sum(self._held) / len(self._held)
        mean = sum(measured) / count
        variance = sum([(each - mean) ** 2 for each in measured]) / count
        together = sum([m - mean for m, held in zip(measured, self._held, strict=True) if held])
        explained = (together / count) ** 2 / (variance + error**2) / (share * (1 - share) or 1.0)
        # So much is explained by mere chance.
        return explained - variance / (variance + error**2) / count

    def tapes(self) -> Iterator[tuple[float, Remedy]]:
        for one, other in combinations(self._about[:_MOST_TAPED], 2):
            if not is_taped(self._samples.judged, (one, other)):
                gaps = [gap for run in self._runs for gap in run.gaps(one, other)]
                yield self._worth(gaps, TAPE_ERROR), Remedy(tape=(one, other))

    def bases(self) -> Iterator[tuple[float, Remedy]]:
        table = self._samples.judged
        for model in (model for model in table.models if model.marks and model.id in self._about):
            if assumed_base(model, table.pack):
                bases = [each.model(model.id).base for each in self._tables]
                sizes = [base.length for base in bases], [base.width for base in bases]
                yield max(self._worth(each, STATED_SIZE) for each in sizes), Remedy(base=model.id)

    def marks(self) -> Iterator[tuple[float, Remedy]]:
        if not (bundle := self._samples.bundle):
            return
        worths = {}
        owners = {None: bundle.tracing.marks} | {id: m.marks for id, m in bundle.marked.items()}
        for id in (id for id in (None, *self._about) if owners.get(id)):
            axes = list(zip(*self._samples.misses(id, len(self._held)), strict=True))
            for number, mark in enumerate(owners[id]):
                if mark.miss > 1.5 * _FINE_MISS:
                    own = axes[2 * number : 2 * number + 2]
                    worths[id, number] = sum(self._worth(a, _FINE_MISS / mark.miss) for a in own)
        best = sorted(worths, key=lambda mark: -worths[mark])[:_MOST_MARKS]
        if best := [mark for mark in best if worths[mark] > _LEAST_WORTH / 4]:
            remedy = Remedy(piece=best[0][0], mark=best[0][1], marks=tuple(best))
            yield sum(worths[mark] for mark in best), remedy


def is_unsure(share: float | None) -> bool:
    return share is not None and share < FIRM
