"""How sure a verdict is on a table that states its errors, and what would settle it."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from statistics import NormalDist, covariance, variance
from typing import NamedTuple

from tablejudge.files.bundle import TAPE_ERROR, Bundle, closed_up, is_traced
from tablejudge.geometry.core.distance import shortest_line
from tablejudge.geometry.core.shapes import Bounds, widened
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.model.caching import cached, largest
from tablejudge.model.pack import Pack
from tablejudge.model.pieces import Model, Piece, Terrain, moved
from tablejudge.model.table import Table, Tracing
from tablejudge.rules.features import features_of
from tablejudge.uncertainty.close_calls import Motion, Perturbation

#: Trials come in Latin hypercubes of this size, which are steadier than plain chance.
BLOCK = 64
#: No point of a piece strays by more than this many of its errors.
_FURTHEST = 7.0
#: The marks' stated misses count for as much as this many spare observations.
_TRUST_IN_MISSES = 2


def states_error(table: Table) -> bool:
    return table.tracing is not None or _largest_error(table) is not None


@cached
def _largest_error(table: Table) -> float | None:
    errors = largest(table.column("error")), _largest_of_terrain(table.terrain)
    return max((error for error in errors if error is not None), default=None)


@cached
def _largest_of_terrain(terrain: tuple[Terrain, ...]) -> float | None:
    return max((piece.error for piece in terrain if piece.error is not None), default=None)


@cached
def _bundle(
    models: tuple[Model, ...], terrain: tuple[Terrain, ...], tracing: Tracing, pack: Pack
) -> Bundle | None:
    has_ruler = tracing.marks or any(map(is_traced, models))
    return Bundle(tracing, (*terrain, *models), pack) if has_ruler else None


@lru_cache(maxsize=4096)
def _normals(name: str, block: int) -> list[float]:
    chance = random.Random(f"{name}/{block}")
    shares = [(slot + chance.uniform(0.01, 0.99)) / BLOCK for slot in range(BLOCK)]
    chance.shuffle(shares)
    return list(map(NormalDist().inv_cdf, shares))


def _normal(name: str, trial: int) -> float:
    return _normals(name, trial // BLOCK)[trial % BLOCK]


class MonteCarlo:
    """Samples of the tables that a table's errors could hide, which are the same on every run.

    Each holds just the pieces that might extend into `box`.
    """

    def __init__(self, table: Table, box: Bounds, mover: Model | None = None) -> None:
        self._table, self._mover = table, mover
        tracing = table.tracing
        self.bundle = tracing and _bundle(table.models, table.terrain, tracing, table.pack)
        box = widened(box, 2 * _FURTHEST * (_largest_error(table) or 0.0))
        near: list[Piece] = [*table.terrain_near(box), *table.models_near(box)]
        # A feature's other pieces, and the hills under it, may lie outside the box.
        self._features = features_of(table)
        near += (piece for piece in table.terrain if piece.id in self._features)
        if self.bundle:
            near += filter(is_traced, table.pieces)
        self._pieces = {piece.id: piece for piece in near}
        aimed = bool(table.pack.arcs)
        self._perturbations = {
            piece.id: Perturbation(table, piece, 0.0, aimed) for piece in near if piece.error
        }
        touching = (
            [tape.between for tape in self.bundle.tapes if not tape.gap] if self.bundle else []
        )
        self._touching = [pair for pair in touching if self._still_touch(*pair)]

    def _still_touch(self, one: str, other: str) -> bool:
        return shortest_line(self._pieces[one].shape, self._pieces[other].shape).width <= TOLERANCE

    def table(self, trial: int) -> Table:
        pieces = self._retraced(self.bundle, trial) if self.bundle else dict(self._pieces)
        for id, ways in self._perturbations.items():
            motion = Motion(*(_normal(f"{id}/{part}", trial) for part in Motion._fields))
            motion = motion.times(ways.piece.error or 0.0)
            together = self._features[id].pieces if id in self._features else (ways.piece,)
            # A feature of several pieces shifts as one, with the piece that is least sure.
            if max(together, key=lambda piece: piece.error or 0.0).id == id:
                turn = ways.degrees(motion) if len(together) == 1 else 0.0
                for piece in together:
                    pieces[piece.id] = moved(pieces[piece.id], (motion.x, motion.y), turn)
        return self._table.with_only(pieces.values())

    def _retraced(self, bundle: Bundle, trial: int) -> dict[str, Piece]:
        values, mover = retracing(bundle, trial), self._mover
        traced = {id: bundle.sampled(p, values) for id, p in self._pieces.items() if is_traced(p)}
        if mover and isinstance(there := traced.get(mover.id), Model):
            back = mover.at[0] - there.at[0], mover.at[1] - there.at[1]
            traced = {id: moved(piece, back) for id, piece in traced.items()}
        return closed_up(self._pieces | traced, self._touching)


def retracing(bundle: Bundle, trial: int) -> Sequence[float]:
    """Draw the fit that tapping every mark again might give. The misfit shows the hand's error."""
    fit = bundle.fit_at(NormalDist().cdf(_normal("minimum", trial)))
    freedom = max(0, fit.spare) + _TRUST_IN_MISSES
    # A chi-squared number, by Wilson and Hilferty's cube.
    ninth = 2 / (9 * freedom)
    chi_squared = freedom * max(0.1, 1 - ninth + _normal("hand", trial) * math.sqrt(ninth)) ** 3
    hand = math.sqrt((fit.squares + _TRUST_IN_MISSES) / chi_squared)
    # A steady hand does not make an assumed size or lens any surer.
    hand = hand if bundle.tracing.marks else max(hand, 1.0)
    return fit.sampled([hand * _normal(str(number), trial) for number in range(len(fit.values))])


#: A verdict that is this sure is firm.
FIRM = 0.95
#: Trials go on until three standard errors of plain chance are no more than this.
_WITHIN = 0.05
_LEAST_BLOCKS = 2
#: A remedy is chosen from so many trials and so many pieces.
_ADVISERS, _MOST_TAPED = 4 * BLOCK, 5
#: A mark misses by so many pixels when it is aimed through the magnifier.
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
    #: A firm verdict has no remedy.
    remedy: Remedy | None = None

    @property
    def is_firm(self) -> bool:
        return self.share >= FIRM


class Scope(NamedTuple):
    """The part of a table that an outcome turns on."""

    box: Bounds
    #: A remedy is sought among the pieces with these ids.
    about: Sequence[str]
    #: A path is given from where its mover was traced, so traced pieces err relative to that model.
    mover: Model | None = None


def confidence_in(holds: Callable[[Table], bool], table: Table, scope: Scope) -> Confidence:
    """Estimate the chance that a verdict `holds`, by Monte Carlo sampling of the table's errors."""
    samples, about = MonteCarlo(table, scope.box, scope.mover), list(dict.fromkeys(scope.about))
    tables: list[Table] = []
    held: list[bool] = []
    while len(held) < _LEAST_BLOCKS * BLOCK or _uncertainty(held) > _WITHIN:
        block = [samples.table(len(held) + number) for number in range(BLOCK)]
        held += map(holds, block)
        tables += block[: _ADVISERS - len(tables)]
    sure = Confidence(round(sum(held) / len(held), 3))
    if sure.is_firm or not about:
        return sure
    outcomes = list(map(float, held[: len(tables)]))
    remedies = [*_tapes(tables, about, outcomes), *_marks(samples.bundle, about, outcomes)]
    worth, remedy = max(remedies, key=lambda each: each[0], default=(0.0, None))
    return sure._replace(remedy=remedy) if worth else sure


def _uncertainty(held: Sequence[bool]) -> float:
    share = (sum(held) + 2) / (len(held) + 4)
    return 3 * math.sqrt(share * (1 - share) / len(held))


def _worth(measured: Sequence[float], error: float, outcomes: Sequence[float]) -> float:
    """Estimate how much of the outcomes' variance a measurement with that error explains."""
    return covariance(measured, outcomes) ** 2 / (variance(measured) + error**2)


def _tapes(
    tables: Sequence[Table], about: Sequence[str], outcomes: Sequence[float]
) -> Iterator[tuple[float, Remedy]]:
    shapes = [{piece.id: piece.shape for piece in table.pieces} for table in tables]
    for one, other in combinations([id for id in about if id in shapes[0]][:_MOST_TAPED], 2):
        gaps = [shortest_line(each[one], each[other]).width for each in shapes]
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


def is_unsure(share: float | None) -> bool:
    return share is not None and share < FIRM
