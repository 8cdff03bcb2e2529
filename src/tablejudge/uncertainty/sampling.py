"""The other tables that a table's errors could hide, for Monte Carlo trials."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import chain
from operator import is_
from statistics import NormalDist

from tablejudge.files.bundle import Bundle, bundle_of, closed_up, has_ruler
from tablejudge.geometry.core.distance import signed_gap
from tablejudge.geometry.core.shapes import (
    Bounds,
    Shape,
    bounds_of,
    upright,
    widened,
)
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.fitting import Fit
from tablejudge.model.caching import cached, largest
from tablejudge.model.pieces import Model, Piece, Terrain, moved
from tablejudge.model.table import Table
from tablejudge.model.tracing import TAPE_ERROR
from tablejudge.rules.features import features_of
from tablejudge.uncertainty.close_calls import Motion, Perturbation
from tablejudge.uncertainty.taping import BY_EYE, Network, tapes_in_force

#: Trials come in Latin hypercubes of this size, which are steadier than plain chance.
BLOCK = 64
#: No point of a piece strays by more than this many of its errors.
_FURTHEST = 7.0
#: The marks' stated misses count for as much as this many spare observations.
_TRUST_IN_MISSES = 2
#: The eye judges a facing better than a place: a turn moves a piece's end by this share as much.
_TURN_BY_EYE = 0.25
#: A piece's room is this many millimetres wider than it needs, so that no trial lies on its edge.
_SPARE = 0.01
#: A slope is measured over this share of a trial's change.
_STEP = 0.001


def states_error(table: Table) -> bool:
    return bool(table.tracing or table.tapes) or _largest_error(table) is not None


@cached
def _largest_error(table: Table) -> float | None:
    errors = largest(table.column("error")), _largest_of_terrain(table.terrain)
    return max((error for error in errors if error is not None), default=None)


@cached
def _largest_of_terrain(terrain: tuple[Terrain, ...]) -> float | None:
    return max((piece.error for piece in terrain if piece.error is not None), default=None)


@lru_cache(maxsize=4096)
def _normals(name: str, block: int) -> list[float]:
    chance = random.Random(f"{name}/{block}")
    shares = [(slot + chance.uniform(0.01, 0.99)) / BLOCK for slot in range(BLOCK)]
    chance.shuffle(shares)
    return list(map(NormalDist().inv_cdf, shares))


def _normal(name: str, trial: int) -> float:
    return _normals(name, trial // BLOCK)[trial % BLOCK]


@lru_cache(maxsize=4096)
def _motions(id: str, block: int) -> list[tuple[float, ...]]:
    return list(zip(*(_normals(f"{id}/{part}", block) for part in Motion._fields), strict=True))


def samples_near(table: Table, box: Bounds, mover: Model | None = None) -> "Samples":
    """Sample the pieces that might extend into `box`, and all that are traced or taped."""
    box = widened(box, 2 * _FURTHEST * (_largest_error(table) or 0.0))
    near: list[Piece] = [*table.terrain_near(box), *table.models_near(box)]
    return _samples(table, tuple(piece.id for piece in near), mover.id if mover else None)


class Trials:
    """A run of sampled tables, which all have the same pieces."""

    def __init__(self, judged: Table, tables: Sequence[Table]) -> None:
        self.judged, self.tables = judged, tables
        self._gaps: dict[tuple[str, str], list[float]] = {}

    @cached_property
    def pieces(self) -> dict[str, tuple[Piece, ...]]:
        """Give each piece as it is in each trial."""
        rows = zip(*(table.pieces for table in self.tables), strict=True)
        return {row[0].id: row for row in rows}

    @cached_property
    def rooms(self) -> dict[str, Bounds]:
        """Give each piece that strays a box that holds it in all the trials, with a little over."""
        return {
            id: widened(_bounds_of(row), _SPARE)
            for id, row in self.pieces.items()
            if any(each is not row[0] for each in row) or row[0] is not self.judged.piece(id)
        }

    @cached_property
    def furthest(self) -> float:
        """Find how far any piece strays beyond its own bounds, along either axis."""
        boxes = ((room, self.judged.piece(id).bounds) for id, room in self.rooms.items())
        return max((abs(a - b) for pair in boxes for a, b in zip(*pair, strict=True)), default=0.0)

    def room_of(self, piece: Piece) -> Shape:
        return upright(self.rooms.get(piece.id) or widened(piece.bounds, _SPARE))

    def gaps(self, one: str, other: str) -> list[float]:
        if (one, other) not in self._gaps:
            pairs = zip(self.pieces[one], self.pieces[other], strict=True)
            if one not in self.rooms and other not in self.rooms:
                return [signed_gap(*(piece.shape for piece in next(pairs)))] * len(self.tables)
            self._gaps[one, other] = [signed_gap(a.shape, b.shape) for a, b in pairs]
        return self._gaps[one, other]


def _bounds_of(pieces: Sequence[Piece]) -> Bounds:
    shapes = [piece.shape for piece in pieces]
    rims = (each.corners if isinstance(each, Shape) else each.chains[0] for each in shapes)
    return bounds_of(chain.from_iterable(rims), max(shape.radius for shape in shapes))


class Samples:
    """Tables with only some of the pieces, which are the same on every run."""

    def __init__(self, table: Table, ids: Sequence[str], mover: str | None) -> None:
        self.judged, self._mover = table, mover
        self.bundle = bundle = bundle_of(table) if has_ruler(table) else None
        self._network = Network(table, tapes_in_force(table))
        # A feature's other pieces, and the hills under it, may lie further off.
        self._features = features_of(table)
        eyed = self._network.by_eye
        ids = [*ids, *self._features, *self._network.ids, *(bundle.marked if bundle else eyed)]
        self._pieces = {id: table.piece(id) for id in ids}
        self._errors = {id: piece.error for id, piece in self._pieces.items() if piece.error}
        self._errors |= dict.fromkeys(eyed, BY_EYE)
        self._turns = dict.fromkeys(eyed, _TURN_BY_EYE)
        aimed = bool(table.pack.arcs)
        self._ways = {id: Perturbation(table, self._pieces[id], 0.0, aimed) for id in self._errors}
        # A feature of several pieces shifts as one, with the piece that is least sure.
        self._moves_with = {
            id: together
            for id in self._errors
            for together in [sorted(self._features[id].ids) if id in self._features else [id]]
            if max(together, key=lambda each: self._errors.get(each, 0.0)) == id
        }
        self._samplers = {}
        self._touching = []
        if bundle and table.tracing:
            origin = table.tracing.at
            self._samplers = {id: bundle.sampler(self._pieces[id], origin) for id in bundle.marked}
            contacts = (tape.between for tape in bundle.tapes if not tape.gap)
            self._touching = [pair for pair in contacts if self._gap(*pair) <= TOLERANCE]
        self._gaps = {tape: self._gap(*tape.between) for tape in self._network.tapes}
        self._tables: dict[int, Table] = {}
        self._retracings: dict[int, tuple[Fit, Sequence[float]]] = {}

    def _gap(self, one: str, other: str) -> float:
        return signed_gap(self.judged.end_of_tape(one), self.judged.end_of_tape(other))

    def table(self, trial: int) -> Table:
        if trial not in self._tables:
            pieces = self._retraced(self.bundle, trial) if self.bundle else dict(self._pieces)
            pieces = self._retaped(self._perturbed(pieces, trial), trial)
            table = self.judged.with_only(pieces.values())
            first = next(iter(self._tables.values()), table)
            if all(map(is_, table.terrain, first.terrain)):
                # Terrain that stays where it is keeps what was worked out for it.
                table = replace(table, terrain=first.terrain)
            self._tables[trial] = table
        return self._tables[trial]

    @cached
    def trials(self, numbers: range) -> Trials:
        return Trials(self.judged, list(map(self.table, numbers)))

    def misses(self, id: str | None, trials: int) -> Iterator[list[float]]:
        """Find how far each trial so far has moved a piece's marks, to first order."""
        assert self.bundle
        usual = {fit.squares: self.bundle.misses(id, fit.values) for fit in self.bundle.fits}
        for fit, values in map(self._retracings.__getitem__, range(trials)):
            step = [a + _STEP * (b - a) for a, b in zip(fit.values, values, strict=True)]
            pairs = zip(usual[fit.squares], self.bundle.misses(id, step), strict=True)
            yield [(after - before) / _STEP for before, after in pairs]

    def _retraced(self, bundle: Bundle, trial: int) -> dict[str, Piece]:
        _, values = self._retracings[trial] = _retracing(bundle, trial)
        # If the mat's size and the bases' disagree, either may be the right one.
        if bundle.odd_scale and trial % 2:
            values = bundle.scaled(values, bundle.odd_scale)
        traced = {id: sample(values) for id, sample in self._samplers.items()}
        if isinstance(there := traced.get(self._mover or ""), Model):
            here = self.judged.model(there.id).at
            back = here[0] - there.at[0], here[1] - there.at[1]
            traced = {id: moved(piece, back) for id, piece in traced.items()}
        return closed_up(self._pieces | traced, self._touching)

    def _perturbed(self, pieces: dict[str, Piece], trial: int) -> dict[str, Piece]:
        for id, together in self._moves_with.items():
            error, turns = self._errors[id], self._turns.get(id, 1.0) * (len(together) == 1)
            x, y, swing = _motions(id, trial // BLOCK)[trial % BLOCK]
            degrees = self._ways[id].degrees(Motion(swing=error * swing * turns))
            for each in together:
                pieces[each] = moved(pieces[each], (error * x, error * y), degrees)
        return pieces

    def _retaped(self, pieces: dict[str, Piece], trial: int) -> dict[str, Piece]:
        """Bring the pieces back to what the tapes might have read. A contact is not in doubt."""
        gaps = {
            tape: tape.gap and max(0.0, gap + TAPE_ERROR * _normal(str(tape.between), trial))
            for tape, gap in self._gaps.items()
        }
        return self._network.slid(pieces, gaps)


_samples = cached(Samples)


def _retracing(bundle: Bundle, trial: int) -> tuple[Fit, Sequence[float]]:
    """Draw the fit that tapping every mark again might give. The misfit shows the hand's error."""
    fit = bundle.fit_at(NormalDist().cdf(_normal("minimum", trial)))
    freedom = max(0, fit.spare) + _TRUST_IN_MISSES
    # A chi-squared number, by Wilson and Hilferty's cube.
    ninth = 2 / (9 * freedom)
    chi_squared = freedom * max(0.1, 1 - ninth + _normal("hand", trial) * math.sqrt(ninth)) ** 3
    hand = math.sqrt((fit.squares + _TRUST_IN_MISSES) / chi_squared)
    # A steady hand does not make an assumed size or lens any surer.
    hand = hand if bundle.is_all_measured else max(hand, 1.0)
    return fit, fit.sampled([hand * _normal(str(n), trial) for n in range(len(fit.values))])
