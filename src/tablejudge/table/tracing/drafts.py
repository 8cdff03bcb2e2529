"""From a draft to a table. A draft is a table whose marked pieces need no place, shape or base."""

import math
from dataclasses import replace
from typing import NamedTuple, NoReturn

from tablejudge.geometry.core.shapes import Point, joined, widened
from tablejudge.table import outlines
from tablejudge.table.flaws import Flaw, under
from tablejudge.table.pieces import Base, Model, Piece, moved
from tablejudge.table.plain import Data
from tablejudge.table.reading import build_table
from tablejudge.table.table import Table
from tablejudge.table.tracing.bundle import Bundle, closed_up, is_traced
from tablejudge.table.tracing.entries import MarksEntry, TracingEntry, marks_to_plain
from tablejudge.table.tracing.guessing import Guess, guess_bases, in_order
from tablejudge.table.tracing.marks import Tracing
from tablejudge.table.units import Units
from tablejudge.table.writing import base_to_plain

#: Millimetres of room round the pieces, when the table's edges are only a guess.
_MARGIN = 25.0
#: Places and facings are rounded to so many more decimals than a sentence gives.
_MORE_DECIMALS = 2


class Traced(NamedTuple):
    table: Table
    bundle: Bundle
    #: For each marked base, what its marks might be of, likeliest first.
    guesses: dict[str, list[Guess]]


def trace(draft: Data, *, is_mat: bool = True, unordered: bool = False) -> Traced:
    """Unless `is_mat`, the rectangle is a sheet that lies anywhere. Raises `Flaw`.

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


def _with_outline(piece: Data, tracing: Tracing, units: Units) -> Data:
    points = [units.point(point) for point in tracing.points(MarksEntry.of(piece))]
    shapeless = piece | dict.fromkeys(("polygon", "holes", "circle"))
    return shapeless | {"line" if "line" in piece else "polygon": points}


def _guesses(piece: Data, tracing: Tracing, bare: Table) -> list[Guess]:
    """What the draft says of the base and the corners comes first, however ill it fits."""
    marks = MarksEntry.of(piece)
    if not 2 <= len(marks) <= 4:
        raise Flaw("mark two to four corners of a base.", ("marks",))
    bases: list[Base] = list(bare.pack.bases.values())
    if piece.get("base") is None and not bases:
        raise Flaw("these rules name no bases. Give its size.", ("base",))
    if piece.get("base") is None:
        return guess_bases(tracing, marks, bases) or _no_fit()
    told = build_table(bare.to_dict() | {"models": [piece | {"at": [0, 0]}]}, None).models[0].base
    found = guess_bases(tracing, marks, dict.fromkeys([told, *bases]))
    first = next((guess for guess in found if guess.base == told), None) or _no_fit()
    if not told.round and all(mark.corner is not None for mark in marks):
        return [Guess(-math.inf, told, marks), *found]
    return [first._replace(cost=-math.inf), *found]


def _no_fit() -> NoReturn:
    raise Flaw("mark just two opposite points on the rim of a round base.", ("marks",))


def _with_base(piece: Data, guess: Guess, units: Units) -> Data:
    base = guess.base.name or base_to_plain(guess.base, units)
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
    outline = outlines.polygon(corners, [], units) if is_area else outlines.wall(corners)
    return replace(piece, outline=outline)


def _laid_out(table: Table, tracing: Tracing) -> tuple[Table, Tracing]:
    """The sheet goes as near the middle as the pieces allow. The table grows only if it must."""
    back = -tracing.at[0], -tracing.at[1]
    boxes = [moved(piece, back).bounds for piece in table.pieces if is_traced(piece)]
    box = widened(joined([(0.0, 0.0, *tracing.rectangle), *boxes]), _MARGIN)
    size, at = [], []
    for axis, (least, most) in enumerate((box[::2], box[1::2])):
        size.append(max(table.size[axis], math.ceil(most - least)))
        centred = (size[axis] - tracing.rectangle[axis]) / 2
        at.append(min(size[axis] - most, max(-least, centred)))
    return replace(table, size=(size[0], size[1])), tracing._replace(at=(at[0], at[1]))
