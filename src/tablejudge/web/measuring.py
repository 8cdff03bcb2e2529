"""Jobs that fit a table to real measurements: the marks on a photo, and tape measures."""

import math
from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations
from typing import Any, Literal

from pydantic import Field

from tablejudge.errors import BadInput
from tablejudge.files.bundle import Bundle, fitted, is_traced
from tablejudge.files.documents import Document
from tablejudge.geometry.core.distance import shortest_line
from tablejudge.geometry.core.rims import Tether, nearest_place
from tablejudge.geometry.core.shapes import ORIGIN, Point
from tablejudge.geometry.regions import region_of
from tablejudge.model.pieces import Model, Piece, moved
from tablejudge.model.table import Table, Tape
from tablejudge.model.validation import Data, Entry, Flag, Millimetres, Name
from tablejudge.rules.solids import table_edges
from tablejudge.uncertainty.photo import Traced, trace
from tablejudge.web.messages import Reply, json_reply, load_table, read_request
from tablejudge.web.playing import actions_between

#: The page straightens the photo by a mesh with this many squares along each side.
_MESH = 32
#: A guess within `_LIKELY` of the best is still likely, and a base whose marks each miss by
#: `_MISFIT` is of another size. Both are in squared deviations.
_LIKELY, _MISFIT = 3.0, 9.0
_MOST_GUESSES = 12
#: A gap of more millimetres is plain to see, so the player is not asked whether it is shut.
_NEAR = 5.0
#: A piece that is more millimetres from where its marks put it has been moved by hand.
_MOVED = 1.0
#: This is one standard deviation of a tape, in millimetres.
_TAPE_ERROR = 1.0


class _TraceRequest(Entry):
    table: dict[str, Any]
    #: If true, the rectangle is the mat, and not a sheet of paper on it.
    is_mat: Flag = True
    #: If true, the rectangle's marks are still as they were tapped.
    unordered: Flag = False
    mesh: Flag = False


def trace_draft(body: bytes) -> Reply:
    """Fit a draft's table, and say where its pieces lie in the photo."""
    request = read_request(body, _TraceRequest)
    with Document(request.table).locating("bad-table"):
        traced = trace(request.table, is_mat=request.is_mat, unordered=request.unordered)
    table = traced.table
    (wide, high), steps = table.size, [step / _MESH for step in range(_MESH + 1)]
    rows = [_pixels(traced, ((x * wide, y * high) for x in steps)) for y in steps * request.mesh]
    pieces = {piece.id: _describe(traced, piece) for piece in table.pieces if is_traced(piece)}
    near = [
        [one.id, other.id]
        for one, other in combinations(filter(is_traced, table.pieces), 2)
        if shortest_line(one.shape, other.shape).width < _NEAR
    ]
    return json_reply({"table": table.to_dict(), "pieces": pieces, "near": near, "mesh": rows})


def _pixels(traced: Traced, points: Iterable[Point]) -> list[Point]:
    camera = traced.bundle.camera(traced.bundle.fit.values)
    left, bottom = traced.bundle.tracing.at
    pixels = (camera.pixel((x - left, y - bottom)) for x, y in points)
    return [(round(x, 2), round(y, 2)) for x, y in pixels]


def _describe(traced: Traced, piece: Piece) -> Data:
    """Outline a piece in the photo. A rectangular base starts with its front edge."""
    if not isinstance(piece, Model):
        return {"outline": _pixels(traced, piece.outline.chains[0])}
    rim = region_of(piece.shape, 0.1).outlines[0].chains[0] if piece.base.round else None
    guesses, units = traced.guesses[piece.id], traced.table.units
    offered = [guess for guess in guesses if guess.cost > float("-inf")][:_MOST_GUESSES]
    return {
        "outline": _pixels(traced, rim or piece.shape.corners),
        "guesses": [
            {"base": base.name or base.to_dict(units), "corners": [m.corner for m in marks]}
            for _, base, marks in offered
        ],
        "ambiguous": len(guesses) > 1 and guesses[1].cost < guesses[0].cost + _LIKELY,
        "misfit": traced.bundle.misfit(piece.id) > _MISFIT * len(piece.marks),
    }


class _TapeEntry(Entry):
    """A tape to the piece `id`, or else to an `edge`. A bare `gap` is in millimetres."""

    id: Name | None = None
    edge: Literal["left", "right", "bottom", "top"] | None = None
    gap: Millimetres


class _SlideRequest(Entry):
    table: Any
    model: Name
    tapes: list[_TapeEntry] = Field(min_length=1, max_length=2)


def slide_to_tapes(body: bytes) -> Reply:
    """Slide a model until the tapes hold. The reply has the actions that do so."""
    request = read_request(body, _SlideRequest)
    table = load_table(request.table)
    model, tapes = table.model(request.model), request.tapes
    tethers = [_tether(table, model, tape) for tape in tapes]
    base = model.base.placed(ORIGIN, model.facing)
    at = nearest_place(base, tethers, model.at, table.top.bounds)
    if at is None:
        raise BadInput("bad-question", _problem(table, model, tapes))
    after = table.with_piece(replace(model, at=at))
    for tape in tapes:
        after = _noted(after, model, tape)
    return json_reply({"actions": actions_between(table, after)})


class _RemedyRequest(Entry):
    table: Any
    between: tuple[Name, Name]
    gap: Millimetres


def take_remedy(body: bytes) -> Reply:
    """Take the tape that a ruling asked for. The reply has the actions that follow from it."""
    request = read_request(body, _RemedyRequest)
    table = load_table(request.table)
    one, other = map(table.piece, request.between)
    unmoved = _unmoved(table) if table.tracing else set()
    if {one.id, other.id} <= unmoved:
        again = _fitted(_noted(table, other, _TapeEntry(id=one.id, gap=request.gap)))
        pieces = (again.piece(p.id) if p.id in unmoved else p for p in table.pieces)
        after = replace(table.with_only(pieces), tracing=again.tracing)
    else:
        loose, firm = sorted((one, other), key=lambda piece: -(piece.error or 0.0))
        after = table.with_piece(_slid(loose, firm, request.gap))
    return json_reply({"actions": actions_between(table, after)})


def _fitted(table: Table) -> Table:
    assert table.tracing
    with Document(None).locating("bad-table"):
        return fitted(table, Bundle(table.tracing, table.pieces, table.pack))


def _unmoved(table: Table) -> set[str]:
    """Name the pieces that stand where the photo has them."""
    again = _fitted(table)
    traced = filter(is_traced, table.pieces)
    return {p.id for p in traced if math.dist(p.bounds, again.piece(p.id).bounds) < _MOVED}


def _slid(loose: Piece, firm: Piece, gap: float) -> Piece:
    """Slide a piece to match a tape, which says nothing of where it is across the line."""
    line = shortest_line(loose.shape, firm.shape)
    ends = (line.start, line.end) if line.width else map(_middle, (loose, firm))
    (x, y), (to_x, to_y) = ends
    share = (line.width - gap) / (math.hypot(to_x - x, to_y - y) or 1.0)
    slid = moved(loose, ((to_x - x) * share, (to_y - y) * share))
    if not loose.error:
        return slid
    mean = round(math.hypot(loose.error, _TAPE_ERROR) / math.sqrt(2), 1)
    return replace(slid, error=min(loose.error, mean))


def _middle(piece: Piece) -> Point:
    left, bottom, right, top = piece.bounds
    return (left + right) / 2, (bottom + top) / 2


def _tether(table: Table, model: Model, tape: _TapeEntry) -> Tether:
    if tape.edge:
        return Tether(table_edges(table)[tape.edge], tape.gap)
    if tape.id is None or table.piece(tape.id) is model:
        raise BadInput("bad-question", f"Measure from {model.id} to another piece or to an edge.")
    return Tether(table.piece(tape.id).shape, tape.gap)


def _problem(table: Table, model: Model, tapes: list[_TapeEntry]) -> str:
    wishes = " and ".join(
        f"{table.units.say(tape.gap)} from {tape.id or f'the {tape.edge} edge'}" for tape in tapes
    )
    lead = "These cannot both hold: no" if len(tapes) > 1 else "No"
    return f"{lead} place on the table puts {model.id} {wishes}. Nothing has moved."


def _noted(table: Table, model: Piece, tape: _TapeEntry) -> Table:
    """Keep the measurement in the tracing, which takes some of the photo's doubt away."""
    other = table.piece(tape.id) if tape.id and not tape.edge else None
    if not (table.tracing and other and is_traced(model) and is_traced(other)):
        return table
    pair = other.id, model.id
    kept = (old for old in table.tracing.tapes if set(old.between) != set(pair))
    return replace(table, tracing=table.tracing._replace(tapes=(*kept, Tape(pair, tape.gap))))
