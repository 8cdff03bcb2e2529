"""Makes a table of the page's draft, by guessing which base and which corners were marked."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple, NoReturn

from tablejudge.files.bundle import Bundle, arms_of, best_pose, fitted, is_traced, posed
from tablejudge.files.table_file import MarksEntry, TracingEntry
from tablejudge.files.tables import build_table
from tablejudge.geometry.core.shapes import (
    Point,
    joined,
    mean_of,
    widened,
)
from tablejudge.geometry.fitting import (
    Camera,
    anticlockwise,
    could_be_rectangle,
)
from tablejudge.model.pieces import Base, Mark, marks_to_plain, moved
from tablejudge.model.table import Table, Tracing
from tablejudge.model.units import Units
from tablejudge.model.validation import Data, ValidationError, under

#: The rectangle's scale may be off at a base by this share of its size.
_SCALE_ERROR = 0.015
#: A guess pays this if its base lies this side of its marks, where the hull hides least.
_IN_FRONT = 2.0
#: Of two ways up that fit about as well, the one with its bottom edge nearer the camera wins.
_NEARNESS = 0.01
#: This many millimetres are left round the pieces when the table's edges are only a guess.
_MARGIN = 25.0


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
        if entry.rectangle is None:
            raise ValidationError("'rectangle' is missing. Add its size.")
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
        table, tracing = _laid_out(
            fitted(table, Bundle(tracing, table.pieces, table.pack)), tracing
        )
    bundle = Bundle(tracing, table.pieces, table.pack)
    return Traced(fitted(table, bundle), bundle, guesses)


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
        arms = arms_of(base, named)
        at, facing = best_pose(arms, points)
        # Marks cannot tell the bow from the stern, so only the way that faces up the table counts.
        if not base.round and not -base.period / 2 < facing <= base.period / 2:
            continue
        middle, size = camera.pixel(at), _pixels_across(camera, at, base.swing)
        cost = sum(
            (math.dist(camera.pixel(posed(arm, at, facing)), mark.at) ** 2)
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
