"""Bundle adjustment: the camera and every piece, fitted to all the marks and tapes at once.

Each base is a ruler, with right angles and a size that is known or nearly so. With no rectangle
to start from, the fit has more than one minimum, so it is begun from several tilts.
"""

import cmath
import math
from bisect import bisect
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import accumulate, combinations

from tablejudge.files.tables import polygon, wall
from tablejudge.geometry.core.distance import parting_direction, shortest_line, signed_gap
from tablejudge.geometry.core.shapes import (
    ORIGIN,
    Outline,
    Point,
    Shape,
    bearing,
    between,
    joined,
    mean_of,
    turned,
    upright,
)
from tablejudge.geometry.fitting import USUAL_LENS, Camera, Fit, Pinhole, Term, fit
from tablejudge.model.pack import Pack
from tablejudge.model.pieces import Base, Mark, Model, Piece, Terrain, moved
from tablejudge.model.table import Table, Tape, Tracing, points_of
from tablejudge.model.units import Units
from tablejudge.model.validation import ValidationError

#: This is one standard deviation of how much a phone's lens stretches its picture's corners.
_BEND = 0.02
#: This is one standard deviation of how far a lens is from a pinhole at the picture's middle.
_SKEW = 0.003
#: A tape measurement has a standard deviation of this many millimetres.
TAPE_ERROR = 1.0
#: Pieces that touch are fitted this many millimetres apart, where a gap still has a slope.
_ALL_BUT_TOUCHING = 0.3
#: A stated size is right to so many millimetres, and an assumed one to this share.
_STATED_SIZE, _ASSUMED_SIZE = 0.3, 0.15
#: A focal length is right to the first share if the photo states it, and else to the second.
_STATED_LENS, _UNSTATED_LENS = 0.03, 0.15
#: The half-diagonal of 35 mm film is this long.
_FILM = 21.63
#: Marks lie between a base's foot and its top: so many millimetres up, give or take as many.
_LIFT = 1.5
#: The camera's tilt, in radians, and the logarithm of its distance vary by so much.
_TILT, _DISTANCE = 0.8, 2.0
_USUAL_DISTANCE, _LEAST_SIZE = 500.0, 1.0
_FIRST_TILTS = ((0.0, 0.0), *((0.55 * math.cos(n), 0.55 * math.sin(n)) for n in range(6)))
#: Another minimum is a rival unless it is worse by this many squared deviations.
_BEATEN = 10.0
#: Two minima are one if their tilts are within so many radians.
_SAME_TILT = 0.05
Values = Sequence[float]
_Sighted = tuple[Mark, Term]
#: Places and facings are rounded to so many more decimals than a sentence gives.
_MORE_DECIMALS = 2


def is_traced(piece: Piece) -> bool:
    return len(piece.marks) >= (2 if isinstance(piece, Model) else 1)


def arms_of(base: Base, marks: Sequence[Mark]) -> list[Point]:
    """Find where marks lie on a base at the origin. On a round one, two are opposite each other."""
    if base.round:
        step = 360 / len(marks)
        return [turned((0.0, base.length / 2), ORIGIN, -step * n) for n in range(len(marks))]
    corners = base.placed(ORIGIN, 0.0).corners
    return [corners[n % 4 if mark.corner is None else mark.corner] for n, mark in enumerate(marks)]


def best_pose(arms: Sequence[Point], points: Sequence[Point]) -> tuple[Point, float]:
    """Find the place and facing that bring `arms` nearest to `points`, by Procrustes analysis."""
    arm, point = complex(*mean_of(arms)), complex(*mean_of(points))
    pairs = zip(arms, points, strict=True)
    spin = sum((complex(*p) - point) * (complex(*a) - arm).conjugate() for a, p in pairs)
    at = point - arm * cmath.rect(1.0, cmath.phase(spin))
    return (at.real, at.imag), -math.degrees(cmath.phase(spin))


def posed(arm: Point, at: Point, facing: float) -> Point:
    return turned((at[0] + arm[0], at[1] + arm[1]), at, facing)


class Bundle:
    """Its unknowns are each base's place and facing, corners of terrain, and the camera's.

    A rectangle gives the camera as a homography, which even a cropped photo has. Without one the
    camera is a pinhole, and each base's length and width are unknowns too.
    """

    def __init__(self, tracing: Tracing, pieces: Sequence[Piece], pack: Pack) -> None:
        self.tracing, self._pack = tracing, pack
        self._pieces = {piece.id: piece for piece in pieces if is_traced(piece)}
        self._unknowns: dict[str, range] = {}
        count = 0
        for id, piece in self._pieces.items():
            own = 2 * len(piece.marks) if isinstance(piece, Terrain) else 3 if tracing.marks else 5
            self._unknowns[id], count = range(count, count + own), count + own
        self._of_camera = range(count, count + (10 if tracing.marks else 6))
        #: Each piece's id maps to its marks, and None maps to the rectangle's.
        self.marks: dict[str | None, list[_Sighted]] = {None: self._rectangle_terms()}
        self.marks |= {id: self._mark_terms(piece) for id, piece in self._pieces.items()}
        self.tapes = [tape for tape in tracing.tapes if self._can_use(tape)]
        terms = [term for marks in self.marks.values() for _, term in marks]
        terms += map(self._tape_term, self.tapes)
        #: These are the minima that the marks cannot tell apart, with the best first.
        self.fits: list[Fit]
        if tracing.marks:
            start = [*self._first_guess(tracing.camera), self._lens, *tracing.camera.numbers]
            self.fits = [fit(start, [*terms, Term(self._of_camera, self._unlike_a_phone)])]
        else:
            terms += [*self._size_terms(), Term(self._of_camera, self._unlike_a_snapshot)]
            self.fits = _rivals([fit(start, terms) for start in self._starts()])
        self.fit = self.fits[0]

    @property
    def _lens(self) -> float:
        return self.tracing.lens / _FILM if self.tracing.lens else USUAL_LENS

    def _unlike_a_phone(self, values: Values) -> list[float]:
        lens, camera = values[self._of_camera[0]], self.camera(values)
        # A cropped photo's middle is not its lens's, so a large skew counts for less and less.
        skews = (math.asinh(skew / _SKEW) for skew in camera.skew(lens))
        return [camera.numbers[-1] / _BEND, lens / self._lens - 1.0, *skews]

    def _unlike_a_snapshot(self, values: Values) -> list[float]:
        across, down, distance, lens, bend, lift = values[-6:]
        return [
            *(across / _TILT, down / _TILT, distance / _DISTANCE),
            lens / (_STATED_LENS if self.tracing.lens else _UNSTATED_LENS),
            *(bend / _BEND, lift / _LIFT - 1.0),
        ]

    def _pinhole(self, values: Values) -> Pinhole:
        across, down, distance, lens, bend, _ = values[-6:]
        # A wild step of the fit must not overflow.
        distance, lens = (math.exp(max(-20.0, min(each, 20.0))) for each in (distance, lens))
        return Pinhole((across, down), _USUAL_DISTANCE * distance, self._lens * lens, bend)

    def camera(self, values: Values) -> Camera:
        if self.tracing.marks:
            return Camera(self.tracing.photo, self.tracing.rectangle, values[-9:])
        return self._pinhole(values).camera(self.tracing.photo)

    def _starts(self) -> Iterator[list[float]]:
        """Put the camera at each tilt, as far off as makes the bases look their size."""
        models = [piece for piece in self._pieces.values() if isinstance(piece, Model)]
        if not models:
            raise ValidationError("a photo needs a ruler. Mark a base, or a rectangle.")
        true = sum(_span(arms_of(model.base, model.marks)) for model in models)
        for tilt in _FIRST_TILTS:
            with suppress(ValidationError):  # At this tilt, a mark is in the sky.
                camera = self.camera([*tilt, 0.0, 0.0, 0.0, 0.0])
                seen = sum(_span(points_of(camera, model.marks)) for model in models)
                own = [*tilt, math.log(true / max(seen, 1e-6)), 0.0, 0.0, _LIFT]
                yield [*self._first_guess(self.camera(own)), *own]

    def misfit(self, id: str) -> float:
        """Sum the squared misses of a piece's marks, in deviations."""
        return sum(m * m for _, term in self.marks[id] for m in term.misfits(self.fit.values))

    def pose(self, id: str, values: Values) -> tuple[Point, float]:
        x, y, facing = (values[number] for number in self._unknowns[id][:3])
        return self._on_table(x, y), facing

    def corners(self, id: str, values: Values) -> list[Point]:
        return [self._on_table(values[n], values[n + 1]) for n in self._unknowns[id][::2]]

    def _on_table(self, x: float, y: float) -> Point:
        return x + self.tracing.at[0], y + self.tracing.at[1]

    def _base(self, model: Model, values: Values) -> Base:
        sizes = [max(values[number], _LEAST_SIZE) for number in self._unknowns[model.id][3:]]
        if not sizes:
            return model.base
        return Base(sizes[0], sizes[0] if model.base.round else sizes[1], model.base.round)

    def assumed_base(self, model: Model) -> str | None:
        """Name the pack's base that a model is on, if its size is a guess for marks to refine."""
        name = model.nominal or model.base.name
        return (
            name
            if name and not self.tracing.marks and self._pack.is_assumed("bases", name)
            else None
        )

    def _size_terms(self) -> Iterator[Term]:
        def misfits(model: Model, values: Values) -> list[float]:
            name = self.assumed_base(model)
            told = self._pack.bases[name] if name else model.base
            pairs = zip(self._unknowns[model.id][3:], (told.length, told.width), strict=True)
            if name:
                return [math.log(max(values[n], 1e-3) / mm) / _ASSUMED_SIZE for n, mm in pairs]
            return [(values[n] - mm) / _STATED_SIZE for n, mm in pairs]

        for piece in self._pieces.values():
            if isinstance(piece, Model):
                yield Term(self._unknowns[piece.id][3:], partial(misfits, piece))

    def _first_guess(self, camera: Camera) -> Iterator[float]:
        for piece in self._pieces.values():
            points = points_of(camera, piece.marks)
            if isinstance(piece, Terrain):
                yield from (part for point in points for part in point)
                continue
            at, facing = best_pose(arms_of(piece.base, piece.marks), points)
            yield from (*at, facing)
            yield from () if self.tracing.marks else (piece.base.length, piece.base.width)

    def _seen_at(
        self, mark: Mark, place: Callable[[Values], Point], own: Sequence[int]
    ) -> _Sighted:
        def misfits(values: Values) -> list[float]:
            x, y = self.camera(values).pixel(place(values))
            return [(x - mark.at[0]) / mark.miss, (y - mark.at[1]) / mark.miss]

        return mark, Term([*own, *self._of_camera], misfits)

    def _rectangle_terms(self) -> list[_Sighted]:
        corners = upright((0, 0, *self.tracing.rectangle)).corners
        pairs = zip(self.tracing.marks, corners, strict=False)
        return [self._seen_at(mark, partial(_fixed, corner), ()) for mark, corner in pairs]

    def _mark_terms(self, piece: Piece) -> list[_Sighted]:
        own = self._unknowns[piece.id]
        if isinstance(piece, Terrain):
            return [
                self._seen_at(mark, partial(_free, first), (first, first + 1))
                for mark, first in zip(piece.marks, own[::2], strict=True)
            ]
        pairs = zip(piece.marks, arms_of(piece.base, piece.marks), strict=True)
        return [self._seen_at(m, partial(self._on_base, piece, m, arm), own) for m, arm in pairs]

    def _on_base(self, model: Model, mark: Mark, arm: Point, values: Values) -> Point:
        """Find the point of the table that a mark on a base hides."""
        x, y, facing, *sizes = (values[number] for number in self._unknowns[model.id])
        base = model.base
        if sizes:
            arm = arm[0] * sizes[not base.round] / base.width, arm[1] * sizes[0] / base.length
        pinhole, lift = (self._pinhole(values), values[-1]) if sizes else (None, 0.0)
        if base.round and len(model.marks) > 2:
            # A mark may be anywhere on the rim, so only its distance from the centre counts.
            seen = self.camera(values).point(mark.at) or (x, y)
            seen = pinhole.raised(seen, lift) if pinhole else seen
            arm, facing = (0.0, self._base(model, values).length / 2), bearing((x, y), seen)
        point = posed(arm, (x, y), facing)
        return pinhole.hidden_by(point, lift) if pinhole else point

    def _can_use(self, tape: Tape) -> bool:
        """Say whether both ends of a tape are traced pieces that are still on the table."""
        return len(set(tape.between) & self._unknowns.keys()) == 2

    def _tape_term(self, tape: Tape) -> Term:
        wanted, error = (tape.gap, TAPE_ERROR) if tape.gap else (_ALL_BUT_TOUCHING, 0.1)

        def misfits(values: Values) -> list[float]:
            one, other = (self.placed(id, values).shape for id in tape.between)
            return [(signed_gap(one, other) - wanted) / error]

        return Term([number for id in tape.between for number in self._unknowns[id]], misfits)

    def placed(self, id: str, values: Values) -> Piece:
        """Put a piece where its marks say, wherever it stands now."""
        piece = self._pieces[id]
        if isinstance(piece, Model):
            at, facing = self.pose(id, values)
            facing = piece.facing if piece.base.round else facing
            return replace(piece, at=at, facing=facing, base=self._base(piece, values))
        corners = tuple(self.corners(id, values))
        filled = piece.outline.filled and len(corners) > 2
        return replace(piece, outline=Outline((corners,), filled, piece.outline.radius))

    def sampled(self, piece: Piece, values: Values) -> Piece:
        """Shift a piece from where it stands now by as much as `values` are from the best fit."""
        best = self.fit.values
        if isinstance(piece, Model):
            (at, facing), (was, faced) = self.pose(piece.id, values), self.pose(piece.id, best)
            turn = 0.0 if piece.base.round else facing - faced
            at, base = _carried(piece.at, was, at), self._base(piece, values)
            return replace(
                piece, at=at, facing=piece.facing + turn, base=replace(base, name=piece.base.name)
            )
        moves = list(zip(self.corners(piece.id, best), self.corners(piece.id, values), strict=True))
        chains = tuple(
            tuple(_carried(p, *min(moves, key=lambda move: math.dist(move[0], p))) for p in chain)
            for chain in piece.outline.chains
        )
        return replace(piece, outline=replace(piece.outline, chains=chains))

    def fit_at(self, share: float) -> Fit:
        """Pick among the rival minima. Each has as much of 0 to 1 as it is likely."""
        weights = list(accumulate(math.exp((self.fit.squares - f.squares) / 2) for f in self.fits))
        return self.fits[min(bisect(weights, share * weights[-1]), len(weights) - 1)]


def _rivals(fits: list[Fit]) -> list[Fit]:
    kept: list[Fit] = []
    for each in sorted(fits, key=lambda each: each.squares):
        is_new = all(math.dist(each.values[-6:-4], k.values[-6:-4]) > _SAME_TILT for k in kept)
        if not kept or (is_new and each.squares < kept[0].squares + _BEATEN):
            kept.append(each)
    return kept


def _span(points: Sequence[Point]) -> float:
    return max(math.dist(one, other) for one, other in combinations(points, 2))


def _fixed(point: Point, values: Values) -> Point:
    return point


def _free(first: int, values: Values) -> Point:
    return values[first], values[first + 1]


def _carried(point: Point, start: Point, end: Point) -> Point:
    return point[0] + end[0] - start[0], point[1] + end[1] - start[1]


def closed_up(pieces: dict[str, Piece], pairs: Sequence[tuple[str, str]]) -> dict[str, Piece]:
    """Slide the second of each pair into contact, so that no line slips between them."""
    pieces = dict(pieces)
    for one, other in pairs:
        fixed, loose = pieces[one].shape, pieces[other].shape
        width, start, end = shortest_line(fixed, loose)
        by = start[0] - end[0], start[1] - end[1]
        if not width and isinstance(fixed, Shape) and isinstance(loose, Shape):
            by = between(ORIGIN, parting_direction(fixed, loose), -signed_gap(fixed, loose))
        pieces[other] = moved(pieces[other], by)
    return pieces


def fitted(table: Table, bundle: Bundle) -> Table:
    """Put every traced piece where the fit has it."""
    pieces = {p.id: as_fitted(p, bundle, table.units) if is_traced(p) else p for p in table.pieces}
    pieces = closed_up(pieces, [tape.between for tape in bundle.tapes if not tape.gap])
    return replace(table.with_only(pieces.values()), tracing=bundle.tracing)


def as_fitted(piece: Piece, bundle: Bundle, units: Units) -> Piece:
    """Give a piece its place in figures that suit a file, and its size too if that was assumed."""

    def short(point: Point) -> Point:
        return units.read_point(
            [round(x, units.decimals + _MORE_DECIMALS) for x in units.point(point)]
        )

    found = bundle.placed(piece.id, bundle.fit.values)
    if isinstance(found, Terrain):
        corners = list(map(short, found.outline.chains[0]))
        is_area = found.outline.filled
        return replace(found, outline=polygon(corners, [], units) if is_area else wall(corners))
    assert isinstance(piece, Model)
    placed = replace(piece, at=short(found.at), facing=round(found.facing % 360, _MORE_DECIMALS))
    if name := bundle.assumed_base(piece):
        base = Base(*short((found.base.length, found.base.width)), found.base.round)
        return replace(placed, base=base, nominal=name)
    return placed


def with_marked_placed(table: Table, unplaced: Collection[str]) -> Table:
    """Place the pieces that have only marks. With no rectangle, they go by those that have a
    place already, or else to the middle of the table."""
    assert table.tracing
    bundle = Bundle(table.tracing, table.pieces, table.pack)
    if not table.tracing.marks:
        traced = list(filter(is_traced, table.pieces))
        anchors = [piece for piece in traced if piece.id not in unplaced]
        found = [bundle.placed(piece.id, bundle.fit.values) for piece in anchors or traced]
        middle = _middle_of(anchors) if anchors else (table.size[0] / 2, table.size[1] / 2)
        x, y = _carried(table.tracing.at, _middle_of(found), middle)
        bundle.tracing = table.tracing._replace(at=(round(x, 1), round(y, 1)))
    placed = fitted(table, bundle)
    return placed.with_only(placed.piece(p.id) if p.id in unplaced else p for p in table.pieces)


def _middle_of(pieces: Sequence[Piece]) -> Point:
    left, bottom, right, top = joined(piece.bounds for piece in pieces)
    return (left + right) / 2, (bottom + top) / 2
