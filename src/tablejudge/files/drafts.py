"""Make a table from the page's draft of a photo, in which corners are tapped in any order.

A swipe along each base, from stern to bow, says which corners they are. Where it leaves that open,
the player is asked.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

from pydantic import Field

from tablejudge.errors import quoted
from tablejudge.files.bundle import bundle_of, centre_of, fitted, is_traced, rounded
from tablejudge.files.table_file import ModelEntry, TracingEntry
from tablejudge.files.tables import build_model, build_table, crosses_itself
from tablejudge.geometry.core.shapes import Point, bearing, joined, widened
from tablejudge.geometry.fitting import Camera, Term, anticlockwise, could_be_rectangle, fit
from tablejudge.model.pieces import Base, Mark, Marks, Piece, marks_to_plain
from tablejudge.model.table import Table
from tablejudge.model.tracing import points_of
from tablejudge.model.validation import Data, Entry, ValidationError, under

#: Of two ways up that fit about as well, the one with its bottom edge nearer the camera wins.
_NEARNESS = 0.01
#: This many millimetres are left round the pieces when the table's edges are only a guess.
_MARGIN = 25.0
#: Another way of lying is asked about unless it is worse by so many squared deviations.
_RULED_OUT = 6.0
#: These say which way each corner of a base lies from its centre: to the right, and ahead.
_CORNERS = ((1, 1), (-1, 1), (-1, -1), (1, -1))
#: Any outline will do for terrain until its marks are fitted.
_SOMEWHERE = [[0, 0], [1, 0], [0, 1]]


class Way(NamedTuple):
    """One way in which a base may lie on its marks."""

    #: The cost is in squared deviations, and less is likelier.
    cost: float
    corners: tuple[int, ...]
    #: It is in the photo's pixels, and starts with the front edge.
    outline: list[Point]


class Traced(NamedTuple):
    table: Table
    #: Each base that could lie in several ways maps to them, with the one that was taken first.
    open_ways: dict[str, list[Way]]


class _Marked(Entry):
    marks: Marks = ()
    swipe: Marks = Field((), max_length=2)

    @classmethod
    def of(cls, piece: object) -> "_Marked":
        if not isinstance(piece, dict):
            raise ValidationError(f"expected a piece's keys, not {quoted(piece)}.")
        return cls.read({key: piece.get(key) for key in ("marks", "swipe")})


def trace(draft: Data, *, is_mat: bool = False, unordered: bool = False) -> Traced:
    """Fit a draft table to its marks. Unless `is_mat`, any rectangle is a sheet lying anywhere.

    Marked terrain is an area, or a wall if it has the key `line`.
    """
    bare = build_table(draft | dict.fromkeys(("terrain", "models", "tracing", "tapes")), None)
    with under("tracing"):
        entry = TracingEntry.read(draft.get("tracing"), bare.units)
        if unordered and entry.rectangle and entry.marks:
            entry.marks = in_order(entry.photo, entry.rectangle, entry.marks)
        tracing = entry.built()
    filled: Data = {"terrain": [], "models": [], "tracing": tracing.to_dict(bare.units)}
    open_ways: dict[str, list[Way]] = {}
    swipes: dict[str, Sequence[Mark]] = {}
    for section in ("terrain", "models"):
        for number, piece in enumerate(draft.get(section) or ()):
            with under(section, number):
                marked, piece = _Marked.of(piece), {k: piece[k] for k in piece if k != "swipe"}
                if marked.marks and section == "terrain":
                    piece = _with_outline(piece, marked.marks)
                elif marked.marks:
                    piece, ways = _with_corners(piece | {"at": [0, 0]}, marked, bare)
                    open_ways |= {str(piece["id"]): ways} if ways[1:] else {}
                    swipes[str(piece["id"])] = marked.swipe
                filled[section].append(piece)
    table = build_table(draft | filled, None)
    with under("tracing"):
        table = _with_round_bases_turned(fitted(table), swipes)
        return Traced(table if is_mat or "at" in entry.given else _laid_out(table), open_ways)


def _with_round_bases_turned(table: Table, swipes: Mapping[str, Sequence[Mark]]) -> Table:
    """Marks on a rim do not say which way a model faces, so its swipe does."""
    bundle = bundle_of(table)
    for model in table.models:
        if model.base.round and len(swipe := swipes.get(model.id, ())) == 2:
            back, front = points_of(bundle.camera(bundle.fit.values), swipe)
            table = table.with_piece(replace(model, facing=round(bearing(back, front)) % 360))
    return table


def _with_outline(piece: Data, marks: Sequence[Mark]) -> Data:
    """Corners are joined as they were tapped, unless the outline would then cross itself."""
    spots = [mark.at for mark in marks]
    if "line" not in piece and crosses_itself(spots):
        marks = [marks[number] for number in anticlockwise(spots)]
    shapeless = piece | dict.fromkeys(("polygon", "holes", "circle"))
    return shapeless | {
        "line" if "line" in piece else "polygon": _SOMEWHERE,
        "marks": marks_to_plain(marks),
    }


def _with_corners(piece: Data, marked: _Marked, bare: Table) -> tuple[Data, list[Way]]:
    """Say which corner each mark is on, unless the draft does."""
    base, marks = build_model(ModelEntry.read(piece, bare.units), bare.pack).base, marked.marks
    if len({mark.at for mark in marks}) < len(marks):
        raise ValidationError("two marks are in one place. Move one.", ("marks",))
    if len(marks) < 2 or (len(marks) > 4 and not base.round):
        raise ValidationError("mark two to four corners of a base that is not round.", ("marks",))
    if base.round or all(mark.corner is not None for mark in marks):
        return piece, []
    if len(marked.swipe) < 2 or marked.swipe[0].at == marked.swipe[1].at:
        raise ValidationError("swipe along the base, from back to front.", ("swipe",))
    ways = list(_ways(marks, marked.swipe, base))
    if not bare.pack.positions and base.length != base.width:
        # Where facing is no matter, the swipe may as well run along the base's width.
        sideways = _ways(marks, marked.swipe, Base(base.width, base.length))
        ways += (w._replace(corners=tuple((c + 1) % 4 for c in w.corners)) for w in sideways)
    ways = _likely(ways)
    named = [mark._replace(corner=c) for mark, c in zip(marks, ways[0].corners, strict=True)]
    return piece | {"marks": marks_to_plain(named)}, ways


def _ways(marks: Sequence[Mark], swipe: Sequence[Mark], base: Base) -> Iterator[Way]:
    """Lay a base on its marks in each way, and say how ill that suits the swipe and its shape.

    Seen from close by, a base is nearly a parallelogram. Its unknowns are its centre, and its arms
    ahead and to the right, all in a frame in which the swipe runs from (0, -1) to (0, 1).
    """
    stern, bow = (complex(end.at[0], -end.at[1]) for end in swipe)
    middle, unit = (stern + bow) / 2, (bow - stern) / 2j
    spots = [(complex(mark.at[0], -mark.at[1]) - middle) / unit for mark in marks]
    wide = base.width / base.length
    # A swipe keeps to the line of a long base better than to that of a square one.
    astray = math.hypot(swipe[0].miss / abs(unit), wide * (0.12 + 0.5 * min(wide, 1.0) ** 2))

    def parts(values: Sequence[float]) -> Iterator[complex]:
        return (complex(*values[n : n + 2]) for n in (0, 2, 4))

    def at_wrong_end(corners: Sequence[int]) -> int:
        return sum(_CORNERS[c][1] * at.imag < -0.5 for c, at in zip(corners, spots, strict=True))

    namings = list(permutations(range(4), len(marks)))
    fewest = min(map(at_wrong_end, namings))
    for corners in (each for each in namings if at_wrong_end(each) == fewest):
        signs = [_CORNERS[corner] for corner in corners]

        def misfits(values: Sequence[float], signs: Sequence[Point] = signs) -> list[float]:
            centre, ahead, right = parts(values)
            pairs = zip(signs, spots, strict=True)
            misses = [(centre + u * right + v * ahead - at) / (0.06 * wide) for (u, v), at in pairs]
            return [
                *(part for miss in misses for part in (miss.real, miss.imag)),
                # The hull that was swiped stands above its base, and is seen beside it.
                *(centre.real / (0.6 * wide), centre.imag / 0.3),
                *(ahead.real / astray, (ahead.imag - 1.0) / 0.25),
                *((right.real / wide - 1.0) / 0.35, (right.imag / wide + ahead.real) / 0.2),
            ]

        found = fit([0.0, 0.0, 0.0, 1.0, wide, 0.0], [Term(range(6), misfits)])
        centre, ahead, right = parts(found.values)
        outline = (middle + unit * (centre + u * right + v * ahead) for u, v in _CORNERS)
        yield Way(found.squares, corners, [(round(z.real, 1), round(-z.imag, 1)) for z in outline])


def _likely(ways: Sequence[Way]) -> list[Way]:
    """Keep the best way, and each that is nearly as good and puts the base somewhere else."""
    kept: dict[tuple[int, ...], Way] = {}
    least = min(way.cost for way in ways)
    for way in sorted(way for way in ways if way.cost < least + _RULED_OUT):
        kept.setdefault(tuple((corner - way.corners[0]) % 4 for corner in way.corners), way)
    return list(kept.values())


def in_order(photo: Point, rectangle: Point, marks: Sequence[Mark]) -> tuple[Mark, ...]:
    """Order a rectangle's four marks anticlockwise from the likeliest bottom left corner."""
    ring = [marks[number] for number in anticlockwise([mark.at for mark in marks])]

    def misfit(way: Sequence[Mark]) -> float:
        stretch = abs(Camera.through(photo, rectangle, [mark.at for mark in way]).skew()[0])
        return stretch - _NEARNESS * (way[0].at[1] + way[1].at[1]) / photo[1]

    ways = [(*ring[first:], *ring[:first]) for first in range(len(ring))]
    is_sound = len(ring) == 4 and could_be_rectangle([mark.at for mark in ring])
    return min(ways, key=misfit) if is_sound else tuple(ring)


def _laid_out(table: Table) -> Table:
    """Put the traced pieces in the middle of the table, which grows only if it must."""
    assert table.tracing
    traced: list[Piece] = list(filter(is_traced, table.pieces))
    if not traced:
        return table
    left, bottom, right, top = widened(joined(piece.bounds for piece in traced), _MARGIN)
    size = max(table.size[0], math.ceil(right - left)), max(table.size[1], math.ceil(top - bottom))
    x, y = centre_of(traced)
    at = rounded((size[0] / 2 - x, size[1] / 2 - y), table.units)
    return fitted(replace(table, size=size, tracing=table.tracing._replace(at=at)))
