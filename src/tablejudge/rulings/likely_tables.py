"""The tables that a table's errors could hide: the same ones on every run."""

import math
import random
from collections.abc import Sequence
from functools import lru_cache
from statistics import NormalDist

from tablejudge.geometry.core.gaps import gap_between
from tablejudge.geometry.core.shapes import Bounds, widened
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.rulings.leeway import Leeway, Motion
from tablejudge.table.features import features_of
from tablejudge.table.pieces import Model, Piece, moved
from tablejudge.table.table import Table
from tablejudge.table.tracing.bundle import Bundle, closed_up, is_traced

#: Trials come in Latin hypercubes of this size, which are steadier than plain chance.
BLOCK = 64
#: No point of a piece strays by more than this many of its errors.
_FURTHEST = 7.0
#: The marks' stated misses count for as much as this many spare observations.
_TRUST_IN_MISSES = 2


def states_error(table: Table) -> bool:
    return table.tracing is not None or _largest_error(table) is not None


def _largest_error(table: Table) -> float | None:
    def largest() -> float | None:
        return max((p.error for p in table.pieces if p.error is not None), default=None)

    return table.remember("largest error", largest, lasting=True)


@lru_cache(maxsize=4096)
def _normals(name: str, block: int) -> list[float]:
    chance = random.Random(f"{name}/{block}")
    shares = [(slot + chance.uniform(0.01, 0.99)) / BLOCK for slot in range(BLOCK)]
    chance.shuffle(shares)
    return list(map(NormalDist().inv_cdf, shares))


def _normal(name: str, trial: int) -> float:
    return _normals(name, trial // BLOCK)[trial % BLOCK]


class LikelyTables:
    """Each holds just the pieces that might reach into `box`.

    A path is given from where its mover was traced, so with `mover` every traced piece is off only
    as much as it is from that model.
    """

    def __init__(self, table: Table, box: Bounds, mover: Model | None = None) -> None:
        self._table, self._mover = table, mover
        tracing = table.tracing
        self.bundle = tracing and table.remember("bundle", lambda: Bundle(tracing, table.pieces))
        box = widened(box, 2 * _FURTHEST * (_largest_error(table) or 0.0))
        near: list[Piece] = [*table.terrain_near(box), *table.models_near(box)]
        # A feature's other pieces, and the hills under it, may lie outside the box.
        self._features = features_of(table)
        near += (piece for piece in table.terrain if piece.id in self._features)
        if self.bundle:
            near += filter(is_traced, table.pieces)
        self._pieces = {piece.id: piece for piece in near}
        aimed = bool(table.pack.arcs)
        self._leeways = {
            piece.id: Leeway(table, piece, 0.0, aimed) for piece in near if piece.error
        }
        touching = (
            [tape.between for tape in self.bundle.tapes if not tape.gap] if self.bundle else []
        )
        self._touching = [pair for pair in touching if self._still_touch(*pair)]

    def _still_touch(self, one: str, other: str) -> bool:
        return gap_between(self._pieces[one].shape, self._pieces[other].shape).width <= TOLERANCE

    def table(self, trial: int) -> Table:
        pieces = self._retraced(self.bundle, trial) if self.bundle else dict(self._pieces)
        for id, leeway in self._leeways.items():
            motion = Motion(*(_normal(f"{id}/{part}", trial) for part in Motion._fields))
            motion = motion.times(leeway.piece.error or 0.0)
            together = self._features[id].pieces if id in self._features else (leeway.piece,)
            # A feature of several pieces shifts as one, with the piece that is least sure.
            if max(together, key=lambda piece: piece.error or 0.0).id == id:
                turn = leeway.degrees(motion) if len(together) == 1 else 0.0
                for piece in together:
                    pieces[piece.id] = moved(pieces[piece.id], (motion.x, motion.y), turn)
        return self._table.with_only(pieces.values())

    def _retraced(self, bundle: Bundle, trial: int) -> dict[str, Piece]:
        values, mover = retracing(bundle, trial), self._mover
        traced = {id: bundle.shaken(p, values) for id, p in self._pieces.items() if is_traced(p)}
        if mover and isinstance(there := traced.get(mover.id), Model):
            back = mover.at[0] - there.at[0], mover.at[1] - there.at[1]
            traced = {id: moved(piece, back) for id, piece in traced.items()}
        return closed_up(self._pieces | traced, self._touching)


def retracing(bundle: Bundle, trial: int) -> Sequence[float]:
    """The fit if every mark were tapped again. Their misfit shows how steady the hand is."""
    fit, freedom = bundle.fit, max(0, bundle.fit.spare) + _TRUST_IN_MISSES
    # A chi-squared number, by Wilson and Hilferty's cube.
    ninth = 2 / (9 * freedom)
    chi_squared = freedom * max(0.1, 1 - ninth + _normal("hand", trial) * math.sqrt(ninth)) ** 3
    hand = math.sqrt((fit.squares + _TRUST_IN_MISSES) / chi_squared)
    return fit.shaken([hand * _normal(str(number), trial) for number in range(len(fit.values))])
