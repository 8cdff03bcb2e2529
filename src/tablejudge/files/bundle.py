"""Bundle adjustment: the camera and every piece, fitted to all of a photo's marks and tapes.

Each base is a ruler, with right angles and a size that is known or nearly so. With no rectangle
to start from, the fit has more than one minimum, so it is begun from several tilts.
"""

import cmath
import math
from bisect import bisect
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from itertools import accumulate, combinations
from typing import NamedTuple

from tablejudge.files.tables import polygon, wall
from tablejudge.geometry.core.distance import shift_to_gap, signed_gap
from tablejudge.geometry.core.shapes import (
    ORIGIN,
    Outline,
    Point,
    Shape,
    between,
    joined,
    mean_of,
    middle_of,
    turned,
    upright,
)
from tablejudge.geometry.fitting import USUAL_LENS, Camera, Fit, Pinhole, Term, fit
from tablejudge.model.pack import Pack
from tablejudge.model.pieces import Base, Mark, Model, Piece, Terrain, moved
from tablejudge.model.table import Table
from tablejudge.model.tracing import TAPE_ERROR, Tape, Tracing, points_of
from tablejudge.model.units import Units
from tablejudge.model.validation import ValidationError

#: This is one standard deviation of how much a phone's lens stretches its picture's corners.
_BEND = 0.02
#: This is one standard deviation of how far a lens is from a pinhole at the picture's middle.
_SKEW = 0.003
#: Pieces that touch are fitted this many millimetres apart, where a gap still has a slope.
_ALL_BUT_TOUCHING = 0.3
#: A stated size is right to so many millimetres, and an assumed one to this share.
STATED_SIZE, _ASSUMED_SIZE = 0.3, 0.15
#: A focal length is right to the first share if the photo states it, and else to the second.
_STATED_LENS, _UNSTATED_LENS = 0.03, 0.15
#: The half-diagonal of 35 mm film is this long.
_FILM = 21.63
#: Marks lie between a base's foot and its top: so many millimetres up, give or take as many.
_LIFT = 1.5
#: In radians: how far a camera usually looks up from overhead, how much that varies, and how
#: much it leans to one side.
_USUAL_TILT, _TILT, _ROLL = 0.3, 0.4, 0.07
#: The logarithm of its distance varies by so much.
_DISTANCE = 2.0
_USUAL_DISTANCE, _LEAST_SIZE = 500.0, 1.0
_FIRST_TILTS = ((-0.55, 0), (-0.1, 0), (0, 0.5), (0, -0.5), (0.5, 0), (-0.4, 0.4), (-0.4, -0.4))
#: Another minimum is a rival unless it is worse by this many squared deviations.
_BEATEN = 10.0
#: A tape that adds more squared deviations than this to a photo's fit cannot be right.
BEYOND_BELIEF = 25.0
#: Two minima are one if their tilts are within so many radians.
_SAME_TILT = 0.08
#: A mat's size is in doubt if by it, stated or assumed bases are off by this logarithm.
_ODD_FOR_STATED, _ODD_FOR_ASSUMED = 0.1, 0.27
#: Places and facings are rounded to so many more decimals than a sentence gives.
_MORE_DECIMALS = 2

Values = Sequence[float]


def is_traced(piece: Piece) -> bool:
    return len(piece.marks) >= (2 if isinstance(piece, Model) else 1)


def has_ruler(table: Table) -> bool:
    """Say whether a table has a photo that can be fitted. Its last base may have been removed."""
    return bool(table.tracing and (table.tracing.marks or any(map(is_traced, table.models))))


def assumed_base(model: Model, pack: Pack) -> str | None:
    """Name the base that a model is on, if its size is a guess for marks to refine.

    One that marks have refined stays a guess, whatever the pack says by now.
    """
    name = model.base.name
    return model.nominal or (name if name and pack.is_assumed("bases", name) else None)


class Marked(NamedTuple):
    """All that the fit knows of a piece. Where it stands now is no part of that."""

    marks: tuple[Mark, ...]
    #: Terrain has no base. A base has a name only if its size is assumed.
    base: Base | None = None
    is_area: bool = False

    @classmethod
    def of(cls, piece: Piece, pack: Pack) -> "Marked":
        if isinstance(piece, Terrain):
            return cls(piece.marks, None, piece.outline.filled and len(piece.marks) > 2)
        name = assumed_base(piece, pack)
        base = pack.bases.get(name) if name and pack.is_assumed("bases", name) else None
        return cls(piece.marks, replace(base or piece.base, name=name))


class _View(NamedTuple):
    """A camera, and how it displaces a mark that is on top of a base."""

    camera: Camera
    #: Such a mark is seen `stretch` times as far from the point under the camera as it is.
    foot: Point
    stretch: float


def bundle_of(table: Table) -> "Bundle":
    """Fit a traced table's marks. A photo is fitted once, however its pieces move afterwards."""
    assert table.tracing
    marked = tuple((p.id, Marked.of(p, table.pack)) for p in table.pieces if is_traced(p))
    return _bundle(table.tracing._replace(at=ORIGIN), marked)


class Bundle:
    """Its unknowns are each base's place, facing and size, corners of terrain, and the camera's.

    A rectangle gives the camera as a homography, which even a cropped photo has. Without one the
    camera is a pinhole. Places are measured from the tracing's `at`.
    """

    def __init__(self, tracing: Tracing, marked: Iterable[tuple[str, Marked]]) -> None:
        self.tracing, self.marked = tracing, dict(marked)
        self._bases = {id: each.base for id, each in self.marked.items() if each.base}
        self._unknowns: dict[str, range] = {}
        count = 0
        for id, each in self.marked.items():
            own = 5 if each.base else 2 * len(each.marks)
            self._unknowns[id], count = range(count, count + own), count + own
        self._of_camera = range(count, count + (11 if tracing.marks else 6))
        self._lens = tracing.lens / _FILM if tracing.lens else USUAL_LENS
        self._view_of = lru_cache(maxsize=32)(self._new_view)
        self._arms = {id: _arms(base, self.marked[id].marks) for id, base in self._bases.items()}
        self.tapes = [t for t in tracing.tapes if len(set(t.between) & self.marked.keys()) == 2]
        #: These are the minima that the marks cannot tell apart, with the best first.
        self.fits = [self._with_rectangle()] if tracing.marks else self._rivals()
        self.fit = self.fits[0]

    # The camera

    def camera(self, values: Values) -> Camera:
        return self._view(values).camera

    def _view(self, values: Values) -> _View:
        return self._view_of(*values[self._of_camera.start :])

    def _new_view(self, lens: float, lift: float, *numbers: float) -> _View:
        lens = self._lens * _bounded_exp(lens)
        if self.tracing.marks:
            camera = Camera(self.tracing.photo, self.tracing.rectangle, numbers)
        else:
            across, down, distance, bend = numbers
            pinhole = Pinhole((across, down), _USUAL_DISTANCE * _bounded_exp(distance), lens, bend)
            camera = pinhole.camera(self.tracing.photo)
        foot, height = camera.place(lens)
        return _View(camera, foot, height / max(height - lift, 1e-6))

    def _unlike_a_phone(self, values: Values) -> list[float]:
        lens, lift, *numbers, bend = values[self._of_camera.start :]
        if self.tracing.marks:
            # A cropped photo's middle is not its lens's, so a large skew counts for less and less.
            skews = self.camera(values).skew(self._lens * _bounded_exp(lens))
            own = [math.asinh(skew / _SKEW) for skew in skews]
        else:
            across, down, distance = numbers
            # A phone is nearly always held level, though its picture may be stored on its side.
            roll = math.asinh(across * down / math.hypot(across, down, _ROLL) / _ROLL)
            own = [(across + _USUAL_TILT) / _TILT, down / _TILT, roll, distance / _DISTANCE]
        # A photo of a whole mat is often cropped, or taken with another lens.
        spread = (
            _STATED_LENS if self.tracing.lens else 1.0 if self.tracing.marks else _UNSTATED_LENS
        )
        return [lens / spread, lift / _LIFT - 1.0, bend / _BEND, *own]

    # The observations

    def misses(self, id: str | None, values: Values) -> list[float]:
        """List how far a piece's marks miss along each axis, in deviations.

        None stands for the rectangle.
        """
        view = self._view(values)
        if id is None:
            points: Sequence[Point] = upright((0, 0, *self.tracing.rectangle)).corners
        elif id in self._bases:
            points = self._behind_marks(id, values, view)
        else:
            points = self._corners(id, values)
        marks = self.tracing.marks if id is None else self.marked[id].marks
        pairs = zip(marks, points, strict=False)
        return [miss for mark, point in pairs for miss in _miss(view.camera, mark, point)]

    def _behind_marks(self, id: str, values: Values, view: _View) -> list[Point]:
        """Find the points of the table that the marks on a base hide."""
        x, y, facing, length, width = (values[number] for number in self._unknowns[id])
        centre, marks = complex(x, y), self.marked[id].marks
        if self._bases[id].round and len(marks) > 2:
            # A mark may be anywhere on the rim, so only its distance from the centre counts.
            seen = (view.camera.point(mark.at) or (x, y) for mark in marks)
            ways = (complex(*between(view.foot, at, 1 / view.stretch)) - centre for at in seen)
            arms = [cmath.rect(length / 2, cmath.phase(way)) for way in ways]
        else:
            width = length if self._bases[id].round else width
            spin = cmath.rect(1.0, -math.radians(facing))
            arms = [complex(across * width, up * length) * spin for across, up in self._arms[id]]
        return [between(view.foot, (x + arm.real, y + arm.imag), view.stretch) for arm in arms]

    def _size_misses(self, ids: Sequence[str], values: Values) -> list[float]:
        """Compare some bases with their size. Sides of one assumed length are likely off alike."""
        told, misses = self._bases[ids[0]], []
        sides = [(told.length, [3]), (told.width, [4])]
        for mm, places in [(told.length, [3, 4])] if told.length == told.width else sides:
            sizes = [values[self._unknowns[id][place]] for id in ids for place in places]
            if not told.name:
                misses += [(size - mm) / STATED_SIZE for size in sizes]
                continue
            logs = [math.log(max(size, 1e-3) / mm) for size in sizes]
            # So their mean is no surer than one of them is.
            shared = sum(logs) / len(logs) * (1 - 1 / math.sqrt(len(logs)))
            misses += [(log - shared) / _ASSUMED_SIZE for log in logs]
        return misses

    def _tape_miss(self, tape: Tape, values: Values) -> list[float]:
        wanted, error = (tape.gap, TAPE_ERROR) if tape.gap else (_ALL_BUT_TOUCHING, 0.1)
        one, other = (self._shape(id, values) for id in tape.between)
        return [(signed_gap(one, other) - wanted) / error]

    def _corner_miss(self, mark: Mark, first: int, values: Values) -> list[float]:
        return _miss(self.camera(values), mark, (values[first], values[first + 1]))

    def _terms(self, ids: Iterable[str]) -> Iterator[Term]:
        own, camera = self._unknowns, self._of_camera
        yield Term(camera, self._unlike_a_phone)
        yield from [Term(camera, partial(self.misses, None))] if self.tracing.marks else []
        alike: dict[object, list[str]] = {}
        for id in ids:
            if base := self._bases.get(id):
                alike.setdefault((base.name,) if base.name else id, []).append(id)
                yield Term([*own[id], *camera], partial(self.misses, id))
                continue
            for mark, first in zip(self.marked[id].marks, own[id][::2], strict=True):
                yield Term([first, first + 1, *camera], partial(self._corner_miss, mark, first))
        for group in alike.values():
            yield Term([n for id in group for n in own[id][3:]], partial(self._size_misses, group))
        for tape in self.tapes:
            yield Term([n for id in tape.between for n in own[id]], partial(self._tape_miss, tape))

    def misfit(self, id: str) -> float:
        """Sum the squared misses of a base's marks and size, in deviations."""
        values = self.fit.values
        return sum(m * m for m in [*self.misses(id, values), *self._size_misses([id], values)])

    # The search

    def _with_rectangle(self) -> Fit:
        start = self._first_guess([0.0, _LIFT, *self.tracing.camera.numbers])
        return fit(start, list(self._terms(self.marked)))

    def _rivals(self) -> list[Fit]:
        if not self._bases:
            raise ValidationError("a photo needs a ruler. Mark a base, or a rectangle.")
        # Terrain that is not taped says nothing of the camera, so it waits for the last round.
        rulers = dict.fromkeys([*self._bases, *(id for tape in self.tapes for id in tape.between)])
        terms, minima = list(self._terms(rulers)), list[Fit]()

        def is_known(values: Values) -> bool:
            return any(math.dist(values[-4:-2], m.values[-4:-2]) < _SAME_TILT for m in minima)

        for tilt in _FIRST_TILTS:
            with suppress(ValidationError):  # At this tilt, a mark is in the sky.
                far = math.log(self._shortfall(self._new_view(0, 0, *tilt, 0, 0).camera))
                found = fit(self._first_guess([0.0, _LIFT, *tilt, far, 0.0]), terms, is_known)
                minima += [] if is_known(found.values) else [found]
        minima.sort(key=lambda each: each.squares)
        terms, rivals = list(self._terms(self.marked)), []
        for each in (m for m in minima if m.squares < minima[0].squares + _BEATEN):
            with suppress(ValidationError):
                start = self._first_guess(each.values[self._of_camera.start :])
                for number in (number for id in rulers for number in self._unknowns[id]):
                    start[number] = each.values[number]
                rivals.append(fit(start, terms))
        if not rivals:
            raise ValidationError("no camera could have seen these marks. Check each of them.")
        return sorted(rivals, key=lambda each: each.squares)

    def _shortfall(self, camera: Camera) -> float:
        """Find how many times larger the bases are than a camera makes them look."""
        true = sum(_span(_on_base(base, self._arms[id])) for id, base in self._bases.items())
        seen = sum(_span(points_of(camera, self.marked[id].marks)) for id in self._bases)
        return max(true, 1e-6) / max(seen, 1e-6)

    def _first_guess(self, of_camera: Values) -> list[float]:
        camera, guess = self._new_view(*of_camera).camera, []
        for id, (marks, base, _) in self.marked.items():
            points = points_of(camera, marks)
            if base:
                at, facing = _best_pose(_on_base(base, self._arms[id]), points)
                guess += [*at, facing, base.length, base.width]
            else:
                guess += [part for point in points for part in point]
        return [*guess, *of_camera]

    def fit_at(self, share: float) -> Fit:
        """Pick among the rival minima. Each has as much of 0 to 1 as it is likely."""
        weights = list(accumulate(math.exp((self.fit.squares - f.squares) / 2) for f in self.fits))
        return self.fits[min(bisect(weights, share * weights[-1]), len(weights) - 1)]

    @cached_property
    def is_all_measured(self) -> bool:
        """Say whether the marks alone would give the camera and the size of every base."""
        guessed = (id for id, base in self._bases.items() if base.name)
        return bool(self.tracing.marks) and all(len(self.marked[id].marks) > 2 for id in guessed)

    @cached_property
    def odd_scale(self) -> float | None:
        """Find how many times larger the bases say that the mat is, if that is too many."""
        if not (self.tracing.shows_mat and self._bases):
            return None
        is_assumed = any(base.name for base in self._bases.values())
        scale = self._shortfall(self.tracing.camera)
        is_odd = abs(math.log(scale)) > (_ODD_FOR_ASSUMED if is_assumed else _ODD_FOR_STATED)
        return scale if is_odd else None

    def scaled(self, values: Values, scale: float) -> list[float]:
        """Make every length so many times as long."""
        kept = {*self._of_camera, *(self._unknowns[id][2] for id in self._bases)}
        return [value if n in kept else value * scale for n, value in enumerate(values)]

    # The pieces

    def _corners(self, id: str, values: Values) -> list[Point]:
        return [(values[n], values[n + 1]) for n in self._unknowns[id][::2]]

    def _pose(self, id: str, values: Values) -> tuple[Point, float, Base]:
        x, y, facing, *sizes = (values[number] for number in self._unknowns[id])
        (length, width), is_round = (max(mm, _LEAST_SIZE) for mm in sizes), self._bases[id].round
        return (
            (x, y),
            facing * (not is_round),
            Base(length, length if is_round else width, is_round),
        )

    def _shape(self, id: str, values: Values) -> Shape | Outline:
        if id not in self._bases:
            return Outline((tuple(self._corners(id, values)),), self.marked[id].is_area)
        at, facing, base = self._pose(id, values)
        return base.placed(at, facing)

    def placed(self, piece: Piece, origin: Point) -> Piece:
        """Put a piece where its marks say, wherever it stands now."""
        if isinstance(piece, Terrain):
            corners = tuple(self._corners(piece.id, self.fit.values))
            radius = 0.0 if corners[1:] else piece.outline.radius  # One mark is a circle's centre.
            outline = Outline((corners,), self.marked[piece.id].is_area, radius)
            return moved(replace(piece, outline=outline), origin)
        at, facing, base = self._pose(piece.id, self.fit.values)
        facing = piece.facing if base.round else facing
        return moved(replace(piece, at=at, facing=facing, base=base), origin)

    def sampler(self, piece: Piece, origin: Point) -> Callable[[Values], Piece]:
        """Make a function that changes a piece by as much as some values are from the best fit."""
        if isinstance(piece, Terrain):
            return self._terrain_sampler(piece, origin)
        was, faced, sized = self._pose(piece.id, self.fit.values)
        own = piece.base

        def sample(values: Values) -> Piece:
            at, facing, size = self._pose(piece.id, values)
            length = own.length * size.length / sized.length
            base = Base(length, own.width * size.width / sized.width, own.round, own.name)
            at, facing = _carried(piece.at, was, at), piece.facing + facing - faced
            return replace(piece, at=at, facing=facing, base=base)

        return sample

    def _terrain_sampler(self, piece: Terrain, origin: Point) -> Callable[[Values], Piece]:
        best = self._corners(piece.id, self.fit.values)

        def nearest(point: Point) -> int:
            point = _carried(point, origin, ORIGIN)
            return min(range(len(best)), key=lambda number: math.dist(best[number], point))

        ties = [[(point, nearest(point)) for point in chain] for chain in piece.outline.chains]

        def sample(values: Values) -> Piece:
            now = self._corners(piece.id, values)
            chains = tuple(tuple(_carried(at, best[n], now[n]) for at, n in each) for each in ties)
            return replace(
                piece, outline=Outline(chains, piece.outline.filled, piece.outline.radius)
            )

        return sample


_bundle = lru_cache(maxsize=8)(Bundle)


def _arms(base: Base, marks: Sequence[Mark]) -> list[Point]:
    """Find where marks lie on a base of unit size. On a round one, two are opposite each other."""
    if base.round:
        return [turned((0.0, 0.5), ORIGIN, -360 * n / len(marks)) for n in range(len(marks))]
    corners = Base(1.0, 1.0).placed(ORIGIN, 0.0).corners
    return [corners[n % 4 if mark.corner is None else mark.corner] for n, mark in enumerate(marks)]


def _on_base(base: Base, arms: Sequence[Point]) -> list[Point]:
    return [(across * base.width, up * base.length) for across, up in arms]


def _best_pose(arms: Sequence[Point], points: Sequence[Point]) -> tuple[Point, float]:
    """Find the place and facing that bring `arms` nearest to `points`, by Procrustes analysis."""
    arm, point = complex(*mean_of(arms)), complex(*mean_of(points))
    pairs = zip(arms, points, strict=True)
    spin = sum((complex(*p) - point) * (complex(*a) - arm).conjugate() for a, p in pairs)
    at = point - arm * cmath.rect(1.0, cmath.phase(spin))
    return (at.real, at.imag), -math.degrees(cmath.phase(spin))


def _miss(camera: Camera, mark: Mark, point: Point) -> list[float]:
    x, y = camera.pixel(point)
    return [(x - mark.at[0]) / mark.miss, (y - mark.at[1]) / mark.miss]


def _bounded_exp(power: float) -> float:
    """Raise e to a power, without letting a wild step of the fit overflow."""
    return math.exp(max(-20.0, min(power, 20.0)))


def _span(points: Sequence[Point]) -> float:
    return max(math.dist(one, other) for one, other in combinations(points, 2))


def _carried(point: Point, start: Point, end: Point) -> Point:
    return point[0] + end[0] - start[0], point[1] + end[1] - start[1]


def closed_up(pieces: dict[str, Piece], pairs: Sequence[tuple[str, str]]) -> dict[str, Piece]:
    """Slide the second of each pair into contact, so that no line slips between them."""
    pieces, groups = dict(pieces), {id: {id} for pair in pairs for id in pair}
    for one, other in pairs:
        by = shift_to_gap(pieces[one].shape, pieces[other].shape, 0.0)
        # What it touches already goes with it, unless they have come round in a ring.
        for id in [other] if one in groups[other] else groups[other]:
            pieces[id] = moved(pieces[id], by)
        groups |= dict.fromkeys(group := groups[one] | groups[other], group)
    return pieces


def fitted(table: Table, only: Collection[str] | None = None) -> Table:
    """Put every traced piece, or `only` some, where the fit has it."""
    assert table.tracing
    bundle, origin = bundle_of(table), table.tracing.at
    pieces = {piece.id: piece for piece in table.pieces}
    ids = bundle.marked.keys() if only is None else bundle.marked.keys() & only
    for id in ids:
        pieces[id] = _as_fitted(pieces[id], bundle.placed(pieces[id], origin), table)
    touching = [t.between for t in bundle.tapes if not t.gap and ids >= set(t.between)]
    return table.with_only(closed_up(pieces, touching).values())


def _as_fitted(piece: Piece, found: Piece, table: Table) -> Piece:
    """Give a piece its place in figures that suit a file, and its size too if that was assumed."""
    units = table.units
    if isinstance(found, Terrain):
        if found.outline.radius:
            return found
        corners = [rounded(corner, units) for corner in found.outline.chains[0]]
        is_area = found.outline.filled
        return replace(found, outline=polygon(corners, [], units) if is_area else wall(corners))
    assert isinstance(piece, Model)
    facing = round(found.facing % 360, _MORE_DECIMALS)
    placed = replace(piece, at=rounded(found.at, units), facing=facing)
    if name := assumed_base(piece, table.pack):
        base = Base(*rounded((found.base.length, found.base.width), units), found.base.round)
        return replace(placed, base=base, nominal=name)
    return placed


def rounded(point: Point, units: Units) -> Point:
    """Round a point to figures that suit a file."""
    return units.read_point([round(x, units.decimals + _MORE_DECIMALS) for x in units.point(point)])


def with_marked_placed(table: Table, unplaced: Collection[str]) -> Table:
    """Place the pieces that have only marks.

    With no rectangle, they go by those that have a place already, or else to the table's middle.
    """
    assert table.tracing
    if tapes := bundle_of(table).tapes:
        untaped = bundle_of(replace(table, tracing=table.tracing._replace(tapes=())))
        if bundle_of(table).fit.squares > untaped.fit.squares + BEYOND_BELIEF * len(tapes):
            problem = "the marks rule these out. Check each gap, its unit and the bases' sizes."
            raise ValidationError(problem, ("tapes",))
    if not table.tracing.marks:
        traced = list(filter(is_traced, table.pieces))
        anchors = [piece for piece in traced if piece.id not in unplaced]
        found = [bundle_of(table).placed(piece, ORIGIN) for piece in anchors or traced]
        middle = centre_of(anchors) if anchors else (table.size[0] / 2, table.size[1] / 2)
        at = rounded(_carried(ORIGIN, centre_of(found), middle), table.units)
        table = replace(table, tracing=table.tracing._replace(at=at))
    return fitted(table, unplaced)


def centre_of(pieces: Sequence[Piece]) -> Point:
    return middle_of(joined(piece.bounds for piece in pieces))
