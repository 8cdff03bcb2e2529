"""Bundle adjustment: the camera and every piece, fitted to all the marks and tapes at once.

A base has three unknowns and a known size, so each is a ruler that steadies the rest.
"""

import cmath
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import permutations
from typing import NamedTuple, NoReturn

from tablejudge.files.table_file import MarksEntry, TracingEntry
from tablejudge.files.tables import build_table, polygon, wall
from tablejudge.geometry.core.distance import parting_direction, shortest_line, signed_gap
from tablejudge.geometry.core.shapes import (
    ORIGIN,
    Outline,
    Point,
    Shape,
    between,
    joined,
    mean_of,
    turned,
    upright,
    widened,
)
from tablejudge.geometry.fitting import (
    USUAL_LENS,
    Camera,
    Term,
    anticlockwise,
    could_be_rectangle,
    fit,
)
from tablejudge.model.pieces import Base, Mark, Model, Piece, Terrain, marks_to_plain, moved
from tablejudge.model.table import Table, Tape, Tracing
from tablejudge.model.units import Units
from tablejudge.model.validation import Data, ValidationError, under

#: The rectangle's scale may be off at a base by this share of its size.
_SCALE_ERROR = 0.015
#: A guess pays this if its base lies this side of its marks, where the hull hides least.
_IN_FRONT = 2.0
#: Of two ways up that fit about as well, the one with its bottom edge nearer the camera wins.
_NEARNESS = 0.01
#: This is one standard deviation of how much a phone's lens stretches its picture's corners.
_BEND = 0.02
#: This is one standard deviation of how far a lens is from a pinhole at the picture's middle.
_SKEW = 0.003
#: A tape measurement has a standard deviation of this many millimetres.
TAPE_ERROR = 1.0
#: Pieces that touch are fitted this many millimetres apart, where a gap still has a slope.
_ALL_BUT_TOUCHING = 0.3
_CAMERA_SIZE = 9
Values = Sequence[float]
_Sighted = tuple[Mark, Term]
#: This many millimetres are left round the pieces when the table's edges are only a guess.
_MARGIN = 25.0
#: Places and facings are rounded to so many more decimals than a sentence gives.
_MORE_DECIMALS = 2


class Guess(NamedTuple):
    #: The cost is in squared deviations, and less is likelier.
    cost: float
    base: Base
    marks: tuple[Mark, ...]


def trace(draft: Data, *, is_mat: bool = True, unordered: bool = False) -> "Traced":
    """Fit a draft table to its marks. Unless `is_mat`, the rectangle is a sheet lying anywhere.

    Marked terrain is an area, or a wall if it has the key `line`.
    """
    bare = build_table(draft | {"terrain": None, "models": None, "tracing": None}, None)
    with under("tracing"):
        entry = TracingEntry.read(draft.get("tracing"), bare.units)
        if unordered:
            entry.marks = in_order(entry.photo, entry.rectangle, entry.marks)
        tracing = entry.built()
    guesses: dict[str, list[Guess]] = {}
    filled: Data = {"terrain": [], "models": [], "tracing": None}
    for section in ("terrain", "models"):
        for number, piece in enumerate(draft.get(section) or ()):
            with under(section, number):
                if not MarksEntry.of(piece):
                    filled[section].append(piece)
                elif section == "terrain":
                    filled[section].append(_with_outline(piece, tracing, bare.units))
                else:
                    guesses[str(piece.get("id"))] = found = _guesses(piece, tracing, bare)
                    filled[section].append(_with_base(piece, found[0], bare.units))
    table = build_table(draft | filled, None)
    if not is_mat:
        table, tracing = _laid_out(_fitted(table, Bundle(tracing, table.pieces)), tracing)
    bundle = Bundle(tracing, table.pieces)
    return Traced(_fitted(table, bundle), bundle, guesses)


def _arms_of(base: Base, marks: Sequence[Mark]) -> list[Point]:
    """Find where marks lie on a base at the origin. On a round one they are opposite each other."""
    if base.round:
        return [(0.0, base.length / 2 * (-1) ** number) for number in range(len(marks))]
    corners = base.placed(ORIGIN, 0.0).corners
    return [corners[n % 4 if mark.corner is None else mark.corner] for n, mark in enumerate(marks)]


def _best_pose(arms: Sequence[Point], points: Sequence[Point]) -> tuple[Point, float]:
    """Find the place and facing that bring `arms` nearest to `points`, by Procrustes analysis."""
    arm, point = complex(*mean_of(arms)), complex(*mean_of(points))
    pairs = zip(arms, points, strict=True)
    spin = sum((complex(*p) - point) * (complex(*a) - arm).conjugate() for a, p in pairs)
    at = point - arm * cmath.rect(1.0, cmath.phase(spin))
    return (at.real, at.imag), -math.degrees(cmath.phase(spin))


def _posed(arm: Point, at: Point, facing: float) -> Point:
    return turned((at[0] + arm[0], at[1] + arm[1]), at, facing)


def _guess_bases(tracing: Tracing, marks: Sequence[Mark], bases: Iterable[Base]) -> list[Guess]:
    """List each way of laying one of `bases` on two to four marks, likeliest first."""
    guesses = (guess for base in bases for guess in _ways(tracing, marks, base))
    return sorted(guesses, key=lambda guess: guess.cost)


def _ways(tracing: Tracing, marks: Sequence[Mark], base: Base) -> Iterator[Guess]:
    camera, points = tracing.camera, tracing.points(marks)
    if base.round and len(marks) != 2:
        return
    for corners in [(None, None)] if base.round else permutations(range(4), len(marks)):
        named = tuple(mark._replace(corner=c) for mark, c in zip(marks, corners, strict=True))
        arms = _arms_of(base, named)
        at, facing = _best_pose(arms, points)
        # Marks cannot tell the bow from the stern, so only the way that faces up the table counts.
        if not base.round and not -base.period / 2 < facing <= base.period / 2:
            continue
        middle, size = camera.pixel(at), _pixels_across(camera, at, base.swing)
        cost = sum(
            (math.dist(camera.pixel(_posed(arm, at, facing)), mark.at) ** 2)
            / (mark.miss**2 + (_SCALE_ERROR * size) ** 2)
            for arm, mark in zip(arms, marks, strict=True)
        )
        nearer = middle[1] - mean_of([mark.at for mark in marks])[1]
        yield Guess(cost + _IN_FRONT * math.tanh(10 * nearer / size), base, named)


def _pixels_across(camera: Camera, at: Point, length: float) -> float:
    ends = ((at[0] + length, at[1]), (at[0], at[1] + length))
    return max(math.dist(camera.pixel(at), camera.pixel(end)) for end in ends)


def in_order(photo: Point, rectangle: Point, marks: Sequence[Mark]) -> tuple[Mark, ...]:
    """Order a rectangle's four marks anticlockwise from the likeliest bottom left corner."""
    ring = [marks[number] for number in anticlockwise([mark.at for mark in marks])]

    def misfit(way: Sequence[Mark]) -> float:
        stretch = abs(Camera.through(photo, rectangle, [mark.at for mark in way]).skew()[0])
        return stretch - _NEARNESS * (way[0].at[1] + way[1].at[1]) / photo[1]

    ways = [(*ring[first:], *ring[:first]) for first in range(len(ring))]
    is_sound = len(ring) == 4 and could_be_rectangle([mark.at for mark in ring])
    return min(ways, key=misfit) if is_sound else tuple(ring)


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
        #: Each piece's id maps to its marks, and None maps to the rectangle's.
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
        """Sum the squared misses of a piece's marks, in deviations."""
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
        at, facing = _best_pose(_arms_of(piece.base, piece.marks), points)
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
            pairs = zip(piece.marks, _arms_of(piece.base, piece.marks), strict=True)
            return [self._seen_at(mark, partial(_on_base, own[0], arm), own) for mark, arm in pairs]
        return [
            self._seen_at(mark, partial(_free, first), (first, first + 1))
            for mark, first in zip(piece.marks, own[::2], strict=True)
        ]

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
            return replace(piece, at=at, facing=piece.facing if piece.base.round else facing)
        corners = tuple(self.corners(id, values))
        filled = piece.outline.filled and len(corners) > 2
        return replace(piece, outline=Outline((corners,), filled, piece.outline.radius))

    def sampled(self, piece: Piece, values: Values) -> Piece:
        """Shift a piece from where it stands now by as much as `values` are from the best fit."""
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
    return _posed(arm, _free(first, values), values[first + 2])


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


class Traced(NamedTuple):
    table: Table
    bundle: Bundle
    #: Each marked base maps to what its marks might be of, likeliest first.
    guesses: dict[str, list[Guess]]


def _with_outline(piece: Data, tracing: Tracing, units: Units) -> Data:
    points = [units.point(point) for point in tracing.points(MarksEntry.of(piece))]
    shapeless = piece | dict.fromkeys(("polygon", "holes", "circle"))
    return shapeless | {"line" if "line" in piece else "polygon": points}


def _guesses(piece: Data, tracing: Tracing, bare: Table) -> list[Guess]:
    """Guess a piece's base. What the draft says of it comes first, however ill it fits."""
    marks = MarksEntry.of(piece)
    if not 2 <= len(marks) <= 4:
        raise ValidationError("mark two to four corners of a base.", ("marks",))
    bases: list[Base] = list(bare.pack.bases.values())
    if piece.get("base") is None and not bases:
        raise ValidationError("these rules name no bases. Give its size.", ("base",))
    if piece.get("base") is None:
        return _guess_bases(tracing, marks, bases) or _no_fit()
    told = build_table(bare.to_dict() | {"models": [piece | {"at": [0, 0]}]}, None).models[0].base
    found = _guess_bases(tracing, marks, dict.fromkeys([told, *bases]))
    first = next((guess for guess in found if guess.base == told), None) or _no_fit()
    if not told.round and all(mark.corner is not None for mark in marks):
        return [Guess(-math.inf, told, marks), *found]
    return [first._replace(cost=-math.inf), *found]


def _no_fit() -> NoReturn:
    raise ValidationError("mark just two opposite points on the rim of a round base.", ("marks",))


def _with_base(piece: Data, guess: Guess, units: Units) -> Data:
    base = guess.base.name or guess.base.to_dict(units)
    return piece | {"base": base, "at": [0, 0], "marks": marks_to_plain(guess.marks)}


def _fitted(table: Table, bundle: Bundle) -> Table:
    pieces = {
        piece.id: _tidied(bundle.placed(piece.id, bundle.fit.values), table.units)
        if is_traced(piece)
        else piece
        for piece in table.pieces
    }
    pieces = closed_up(pieces, [tape.between for tape in bundle.tapes if not tape.gap])
    return replace(table.with_only(pieces.values()), tracing=bundle.tracing)


def _tidied(piece: Piece, units: Units) -> Piece:
    def short(point: Point) -> Point:
        return units.read_point(
            [round(x, units.decimals + _MORE_DECIMALS) for x in units.point(point)]
        )

    if isinstance(piece, Model):
        return replace(piece, at=short(piece.at), facing=round(piece.facing % 360, _MORE_DECIMALS))
    corners = list(map(short, piece.outline.chains[0]))
    is_area = piece.outline.filled
    outline = polygon(corners, [], units) if is_area else wall(corners)
    return replace(piece, outline=outline)


def _laid_out(table: Table, tracing: Tracing) -> tuple[Table, Tracing]:
    """Put the sheet as near the middle as the pieces allow. The table grows only if it must."""
    back = -tracing.at[0], -tracing.at[1]
    boxes = [moved(piece, back).bounds for piece in table.pieces if is_traced(piece)]
    box = widened(joined([(0.0, 0.0, *tracing.rectangle), *boxes]), _MARGIN)
    size, at = [], []
    for axis, (least, most) in enumerate((box[::2], box[1::2])):
        size.append(max(table.size[axis], math.ceil(most - least)))
        centred = (size[axis] - tracing.rectangle[axis]) / 2
        at.append(min(size[axis] - most, max(-least, centred)))
    return replace(table, size=(size[0], size[1])), tracing._replace(at=(at[0], at[1]))
