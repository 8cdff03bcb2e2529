"""Bundle adjustment: the camera and every piece, fitted to all the marks and tapes at once.

A base has three unknowns and a known size, so each is a ruler that steadies the rest.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from tablejudge.geometry.core.gaps import gap_between, parting_direction, signed_gap
from tablejudge.geometry.core.shapes import ORIGIN, Outline, Point, Shape, between, upright
from tablejudge.geometry.fitting.camera import USUAL_LENS, Camera
from tablejudge.geometry.fitting.least_squares import Term, fit
from tablejudge.table.pieces import Model, Piece, Terrain, moved
from tablejudge.table.tracing.guessing import arms_of, best_pose, posed
from tablejudge.table.tracing.marks import Mark, Tape, Tracing

#: One standard deviation of how much a phone's lens stretches the corners of its picture.
_BEND = 0.02
#: The same for how far it is from a pinhole that looks through the picture's middle.
_SKEW = 0.003
#: Millimetres, one standard deviation of a tape measurement.
TAPE_ERROR = 1.0
#: Millimetres. Pieces that touch are fitted this far apart, where a gap still has a slope.
_ALL_BUT_TOUCHING = 0.3
_CAMERA_SIZE = 9

Values = Sequence[float]
_Sighted = tuple[Mark, Term]


def is_traced(piece: Piece) -> bool:
    return len(piece.marks) >= (2 if isinstance(piece, Model) else 1)


class Bundle:
    """Its unknowns are each base's place and facing, corners of terrain, a lens and a camera."""

    def __init__(self, tracing: Tracing, pieces: Sequence[Piece]) -> None:
        self.tracing = tracing
        self._pieces = {piece.id: piece for piece in pieces}
        self._unknowns: dict[str, range] = {}
        start: list[float] = []
        for piece in filter(is_traced, pieces):
            guess = self._first_guess(piece)
            self._unknowns[piece.id] = range(len(start), len(start) + len(guess))
            start += guess
        self._of_camera = range(len(start), len(start) + 1 + _CAMERA_SIZE)
        #: The marks of each piece, and under None the rectangle's.
        self.marks: dict[str | None, list[_Sighted]] = {None: self._rectangle_terms()}
        self.marks |= {id: self._mark_terms(self._pieces[id]) for id in self._unknowns}
        self.tapes = [tape for tape in tracing.tapes if self._can_use(tape)]
        terms = [term for marks in self.marks.values() for _, term in marks]
        terms += map(self._tape_term, self.tapes)
        start += USUAL_LENS, *tracing.camera.numbers
        self.fit = fit(start, [*terms, Term(self._of_camera, self._unlike_a_phone)])

    def _unlike_a_phone(self, values: Values) -> list[float]:
        lens, camera = values[self._of_camera[0]], self.camera(values)
        # A cropped photo's middle is not its lens's, so a large skew counts for less and less.
        skews = (math.asinh(skew / _SKEW) for skew in camera.skew(lens))
        return [camera.numbers[-1] / _BEND, lens / USUAL_LENS - 1.0, *skews]

    def camera(self, values: Values) -> Camera:
        return Camera(self.tracing.photo, self.tracing.rectangle, values[-_CAMERA_SIZE:])

    def misfit(self, id: str) -> float:
        """The sum of the squared misses of a piece's marks, in deviations."""
        return sum(m * m for _, term in self.marks[id] for m in term.misfits(self.fit.values))

    def pose(self, id: str, values: Values) -> tuple[Point, float]:
        x, y, facing = (values[number] for number in self._unknowns[id])
        return self._on_table(x, y), facing

    def corners(self, id: str, values: Values) -> list[Point]:
        return [self._on_table(values[n], values[n + 1]) for n in self._unknowns[id][::2]]

    def _on_table(self, x: float, y: float) -> Point:
        return x + self.tracing.at[0], y + self.tracing.at[1]

    def _first_guess(self, piece: Piece) -> list[float]:
        points = self.tracing.points(piece.marks)
        if isinstance(piece, Terrain):
            return [part for point in points for part in point]
        at, facing = best_pose(arms_of(piece.base, piece.marks), points)
        return [*at, facing]

    def _seen_at(
        self, mark: Mark, place: Callable[[Values], Point], own: Sequence[int]
    ) -> _Sighted:
        def misfits(values: Values) -> list[float]:
            x, y = self.camera(values).pixel(place(values))
            return [(x - mark.at[0]) / mark.miss, (y - mark.at[1]) / mark.miss]

        return mark, Term([*own, *self._of_camera], misfits)

    def _rectangle_terms(self) -> list[_Sighted]:
        pairs = zip(
            self.tracing.marks, upright((0, 0, *self.tracing.rectangle)).corners, strict=True
        )
        return [self._seen_at(mark, partial(_fixed, corner), ()) for mark, corner in pairs]

    def _mark_terms(self, piece: Piece) -> list[_Sighted]:
        own = self._unknowns[piece.id]
        if isinstance(piece, Model):
            pairs = zip(piece.marks, arms_of(piece.base, piece.marks), strict=True)
            return [self._seen_at(mark, partial(_on_base, own[0], arm), own) for mark, arm in pairs]
        return [
            self._seen_at(mark, partial(_free, first), (first, first + 1))
            for mark, first in zip(piece.marks, own[::2], strict=True)
        ]

    def _can_use(self, tape: Tape) -> bool:
        """One of its pieces may have been taken off the table since."""
        return len(set(tape.between) & self._unknowns.keys()) == 2

    def _tape_term(self, tape: Tape) -> Term:
        wanted, error = (tape.gap, TAPE_ERROR) if tape.gap else (_ALL_BUT_TOUCHING, 0.1)

        def misfits(values: Values) -> list[float]:
            one, other = (self.placed(id, values).shape for id in tape.between)
            return [(signed_gap(one, other) - wanted) / error]

        return Term([number for id in tape.between for number in self._unknowns[id]], misfits)

    def placed(self, id: str, values: Values) -> Piece:
        """A piece where its marks put it, wherever it stands now."""
        piece = self._pieces[id]
        if isinstance(piece, Model):
            at, facing = self.pose(id, values)
            return replace(piece, at=at, facing=piece.facing if piece.base.round else facing)
        corners = tuple(self.corners(id, values))
        filled = piece.outline.filled and len(corners) > 2
        return replace(piece, outline=Outline((corners,), filled, piece.outline.radius))

    def shaken(self, piece: Piece, values: Values) -> Piece:
        """A piece where it stands now, but off by as much as `values` are from the best."""
        best = self.fit.values
        if isinstance(piece, Model):
            (at, facing), (was, faced) = self.pose(piece.id, values), self.pose(piece.id, best)
            turn = 0.0 if piece.base.round else facing - faced
            return replace(piece, at=_carried(piece.at, was, at), facing=piece.facing + turn)
        moves = list(zip(self.corners(piece.id, best), self.corners(piece.id, values), strict=True))
        chains = tuple(
            tuple(_carried(p, *min(moves, key=lambda move: math.dist(move[0], p))) for p in chain)
            for chain in piece.outline.chains
        )
        return replace(piece, outline=replace(piece.outline, chains=chains))


def _fixed(point: Point, values: Values) -> Point:
    return point


def _free(first: int, values: Values) -> Point:
    return values[first], values[first + 1]


def _on_base(first: int, arm: Point, values: Values) -> Point:
    return posed(arm, _free(first, values), values[first + 2])


def _carried(point: Point, start: Point, end: Point) -> Point:
    return point[0] + end[0] - start[0], point[1] + end[1] - start[1]


def closed_up(pieces: dict[str, Piece], pairs: Sequence[tuple[str, str]]) -> dict[str, Piece]:
    """With the second of each pair slid into contact, so that no line slips between them."""
    pieces = dict(pieces)
    for one, other in pairs:
        fixed, loose = pieces[one].shape, pieces[other].shape
        width, start, end = gap_between(fixed, loose)
        by = start[0] - end[0], start[1] - end[1]
        if not width and isinstance(fixed, Shape) and isinstance(loose, Shape):
            by = between(ORIGIN, parting_direction(fixed, loose), -signed_gap(fixed, loose))
        pieces[other] = moved(pieces[other], by)
    return pieces
