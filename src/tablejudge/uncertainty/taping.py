"""Tapes: measurements that move the pieces by least squares, and bind their errors together.

A tape between two pieces that stand as they were photographed joins the photo's fit. Any other
is fitted with the pieces' present places, each of which gives way as far as it is in doubt.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from tablejudge.files.bundle import (
    BEYOND_BELIEF,
    bundle_of,
    closed_up,
    fitted,
    has_ruler,
    is_traced,
    rounded,
)
from tablejudge.geometry.core.distance import shift_to_gap, signed_gap
from tablejudge.geometry.core.shapes import EDGES, ORIGIN, Outline, Point, Shape, between
from tablejudge.geometry.fitting import Fit, Term, fit
from tablejudge.model import limits
from tablejudge.model.caching import cached
from tablejudge.model.pieces import Model, Piece, Terrain, moved
from tablejudge.model.table import Table
from tablejudge.model.tracing import TAPE_ERROR, Tape
from tablejudge.model.validation import ValidationError
from tablejudge.rules.features import features_of

#: A piece that was placed by eye is assumed to be off by so many millimetres along each axis.
BY_EYE = 10.0
#: A traced piece that is more millimetres from where its marks put it has been moved since.
_MOVED = 3.0
_SWEEPS = 3


class Taped(NamedTuple):
    table: Table
    #: One end could still be so many millimetres to either side, as seen from the other.
    play: float = 0.0


def tapes_in_force(table: Table) -> list[Tape]:
    return [tape for tape in table.tapes if table.agrees_with(tape)]


def without_lapsed_tapes(table: Table) -> Table:
    """Drop each tape whose ends no longer stand as it says."""
    kept = tuple(tapes_in_force(table))
    return table if kept == table.tapes else replace(table, tapes=kept)


def is_taped(table: Table, ends: Sequence[str]) -> bool:
    of_photo = table.tracing.tapes if table.tracing else ()
    return any(tape.joins(ends) for tape in (*of_photo, *tapes_in_force(table)))


def _placed_by_eye(table: Table, tapes: Sequence[Tape]) -> list[str]:
    """Name the pieces that state no error, though a tape or a mark shows that they have one."""
    pairs = [[table.piece(id) for id in tape.between if id in table] for tape in tapes]
    pieces = [piece for pair in pairs if not any(end.error for end in pair) for piece in pair]
    unmoved = _as_photographed(table) if pieces else ()
    if table.tracing and not has_ruler(table):
        pieces += filter(is_traced, table.terrain)
    return [piece.id for piece in pieces if piece.error is None and piece.id not in unmoved]


class Network:
    """Tapes, and how far each of the pieces that they join may give way."""

    def __init__(
        self, table: Table, tapes: Sequence[Tape], eye: float = BY_EYE, fixed: Collection[str] = ()
    ) -> None:
        self._table, self.tapes, self.by_eye = table, tapes, _placed_by_eye(table, tapes)
        pieces = {id: table.piece(id) for tape in tapes for id in tape.between if id in table}
        errors = {
            id: eye if id in self.by_eye else piece.error or TAPE_ERROR * is_traced(piece)
            for id, piece in pieces.items()
        }
        self.ids = list(pieces)
        self._errors = {id: error for id, error in errors.items() if error and id not in fixed}
        self._first = {id: 2 * number for number, id in enumerate(self._errors)}

    def _shape(self, pieces: Mapping[str, Piece], name: str) -> Shape | Outline:
        return pieces[name].shape if name in self.ids else self._table.edges[name]

    def _shifted(self, pieces: Mapping[str, Piece], id: str, by: Point) -> dict[str, Piece]:
        """Shift a piece, with any others that make one wood or hill with it."""
        feature = features_of(self._table).get(id)
        together = feature.ids & pieces.keys() if feature else [id]
        return {**pieces, **{each: moved(pieces[each], by) for each in together}}

    def fit(self) -> Fit:
        """Find each piece's shift."""

        def unknowns(name: str) -> list[int]:
            return [self._first[name], self._first[name] + 1] if name in self._first else []

        def gives_way(id: str, values: Sequence[float]) -> list[float]:
            return [values[number] / self._errors[id] for number in unknowns(id)]

        def misses(tape: Tape, values: Sequence[float]) -> list[float]:
            ends = {id: self._table.piece(id) for id in tape.between if id in self.ids}
            ends = {id: moved(piece, self._shift(id, values)) for id, piece in ends.items()}
            gap = signed_gap(*(self._shape(ends, name) for name in tape.between))
            return [(gap - tape.gap) / TAPE_ERROR]

        terms = [Term(unknowns(id), partial(gives_way, id)) for id in self._errors]
        terms += (
            Term([n for name in tape.between for n in unknowns(name)], partial(misses, tape))
            for tape in self.tapes
        )
        return fit([0.0] * 2 * len(self._errors), terms)

    def _shift(self, name: str, values: Sequence[float]) -> Point:
        first = self._first.get(name)
        return ORIGIN if first is None else (values[first], values[first + 1])

    def placed(self, found: Fit) -> dict[str, Piece]:
        pieces = {piece.id: piece for piece in self._table.pieces}
        for id in self._errors:
            pieces = self._shifted(pieces, id, self._shift(id, found.values))
        return pieces

    def play(self, found: Fit, tape: Tape) -> float:
        """Find the standard deviation of one end's place, as seen from the other."""
        count = len(found.values)
        ways = (found.sampled([float(n == each) for n in range(count)]) for each in range(count))

        def apart(values: Sequence[float]) -> complex:
            one, other = (complex(*self._shift(name, values)) for name in tape.between)
            return one - other

        return math.hypot(*(abs(apart(values) - apart(found.values)) for values in ways))

    def slid(self, pieces: dict[str, Piece], gaps: Mapping[Tape, float]) -> dict[str, Piece]:
        """Slide pieces until they are these `gaps` apart, by Kaczmarz's method."""
        for tape in list(gaps) * (_SWEEPS if len(gaps) > 1 else 1):
            one, other = tape.between
            by = shift_to_gap(self._shape(pieces, one), self._shape(pieces, other), gaps[tape])
            weights = {
                name: self._errors[name] ** 2 for name in (one, other) if name in self._errors
            }
            for id, weight in weights.items():
                share = weight / sum(weights.values()) * (1 if id == other else -1)
                pieces = self._shifted(pieces, id, between(ORIGIN, by, share))
        # A row of bases that touch would otherwise be left a hair apart.
        ends = [t.between for t in self.tapes if not t.gap and self._errors.keys() >= {*t.between}]
        return closed_up(pieces, ends) if ends and self.tapes[1:] else pieces


def with_tape(table: Table, tape: Tape) -> Taped:
    """Add a tape, in place of any between the same two, and move the pieces to suit."""
    was = signed_gap(*map(table.end_of_tape, tape.between))
    unmoved = _as_photographed(table)
    tapes = tuple(old for old in tapes_in_force(table) if not old.joins(tape.between))
    if not unmoved >= set(tape.between):
        shows_mat = table.tracing and table.tracing.shows_mat
        is_to_edge = any(name not in table for name in tape.between)
        if is_to_edge and unmoved & {*tape.between} and not shows_mat:
            raise ValidationError(
                "the photo does not show which way that edge lies. Tape it to another piece."
            )
        return _off_the_photo(replace(table, tapes=_with(tapes, tape)), tape, was)
    assert table.tracing
    others = tuple(old for old in table.tracing.tapes if not old.joins(tape.between))
    before = replace(table, tracing=table.tracing._replace(tapes=others))
    after = replace(table, tracing=table.tracing._replace(tapes=_with(others, tape)), tapes=tapes)
    if bundle_of(after).fit.squares > bundle_of(before).fit.squares + BEYOND_BELIEF:
        raise ValidationError(
            f"the photo has that gap at about {table.units.say(was)}, so it cannot be "
            f"{table.units.say(tape.gap)}. Check the tape, its unit and the sizes of the bases."
        )
    return Taped(with_new_fit(table, after))


def with_new_fit(before: Table, after: Table) -> Table:
    """Fit a table whose marks, sizes or tapes have changed.

    A piece that had been moved since the photo stays. It may have been placed by the old fit, so
    its `error` grows by as much as the fit has changed there.
    """
    unmoved, old = _as_photographed(before), _in_the_photo(before)

    def kept(piece: Piece) -> Piece:
        was = before.piece(piece.id) if piece.id in before and piece.id not in unmoved else None
        if is_traced(piece) and not (was and is_traced(was)):
            return piece
        if (
            was
            and is_traced(piece)
            and (change := _apart(piece, old.get(was.id, was))) > TAPE_ERROR
        ):
            piece = replace(piece, error=round(math.hypot(piece.error or 0.0, change), 1))
        if isinstance(piece, Model) and isinstance(was, Model):
            return replace(piece, at=was.at, facing=was.facing)
        if isinstance(piece, Terrain) and isinstance(was, Terrain):
            return replace(piece, outline=was.outline)
        return piece

    after = after.with_only(map(kept, fitted(after).pieces))
    if not (tapes := [tape for tape in tapes_in_force(before) if tape in after.tapes]):
        return after
    network = Network(after, tapes)
    return after.with_only(network.placed(network.fit()).values())


def _with(tapes: Sequence[Tape], tape: Tape) -> tuple[Tape, ...]:
    if len(tapes) >= limits.TAPES:
        problem = f"there would be more tapes than the limit of {limits.TAPES}. Drop one."
        raise ValidationError(problem, code="too-large")
    return *tapes, tape


@cached
def _in_the_photo(table: Table) -> dict[str, Piece]:
    """Put each traced piece where its marks say."""
    if not (table.tracing and has_ruler(table)):
        return {}
    # A base that still has its name was placed at the pack's size, and not at a refined one.
    models = tuple(replace(m, base=replace(m.base, name=None)) for m in table.models if m.marks)
    bundle = bundle_of(replace(table, models=models))
    return {id: bundle.placed(table.piece(id), table.tracing.at) for id in bundle.marked}


def _as_photographed(table: Table) -> set[str]:
    """Name the pieces that stand where the photo has them, and have gained no holes."""
    return {
        id
        for id, was in _in_the_photo(table).items()
        if _apart(now := table.piece(id), was) < _MOVED
        if isinstance(now, Model) or not now.outline.chains[1:]
    }


def _apart(now: Piece, was: Piece) -> float:
    """Find about how far a piece is from another place of it. A base's size does not count."""
    if isinstance(now, Model) and isinstance(was, Model):
        turn = math.radians(now.facing - was.facing)
        return math.hypot(math.dist(now.at, was.at), now.base.length * math.sin(turn / 2))
    return math.dist(now.bounds, was.bounds) / 2


def _off_the_photo(table: Table, tape: Tape, was: float) -> Taped:
    def settled(fixed: Collection[str]) -> tuple[Table, list[str]]:
        # A tape that is far from the drawing shows that the eye was further off than usual.
        network = Network(table, table.tapes, max(BY_EYE, abs(tape.gap - was)), fixed)
        # The player expects to see the length that was just typed.
        pieces = network.slid(network.placed(network.fit()), {tape: tape.gap})
        after = table.with_only(_tidied(piece, table) for piece in pieces.values())
        return after, [id for id in network.ids if _is_off(after, id) and not _is_off(table, id)]

    after, pushed_off = settled(())
    if pushed_off:  # What stands at the table's edge cannot give way, so the rest must.
        after, pushed_off = settled(pushed_off)
    if pushed_off or not all(map(after.agrees_with, after.tapes)):
        ends = " from ".join(
            f"the {n} edge" if n in EDGES and n not in table else n for n in tape.between
        )
        others = ", and keeps the other tapes" * (len(table.tapes) > 1)
        raise ValidationError(
            f"no place on the table puts {ends} at {table.units.say(tape.gap)}{others}. "
            "Check the tape and its unit."
        )
    network = Network(after, after.tapes)
    return Taped(after, network.play(network.fit(), tape))


def _tidied(piece: Piece, table: Table) -> Piece:
    """Round a piece's shift to figures that suit a file, unless that would open a contact."""
    old = table.piece(piece.id)
    if piece is old or not all(tape.gap for tape in table.tapes):
        return piece
    return moved(
        old,
        rounded((piece.bounds[0] - old.bounds[0], piece.bounds[1] - old.bounds[1]), table.units),
    )


def _is_off(table: Table, id: str) -> bool:
    left, bottom, right, top = table.piece(id).bounds
    return min(left, bottom, table.size[0] - right, table.size[1] - top) < -TAPE_ERROR
