"""The job that fits a table to the marks on a photo, and says where its pieces lie in the photo."""

from collections.abc import Iterable
from itertools import combinations
from typing import Any

from tablejudge.explain.doubts import say_odd_base, say_odd_mat
from tablejudge.files.bundle import bundle_of, is_traced
from tablejudge.files.documents import Document
from tablejudge.files.drafts import Traced, trace
from tablejudge.geometry.core.distance import shortest_line
from tablejudge.geometry.core.shapes import ORIGIN, Bounds, Point, joined, turned, widened
from tablejudge.model.pieces import Marks, Model, Piece
from tablejudge.model.table import Table
from tablejudge.model.tracing import points_of
from tablejudge.model.validation import Data, Entry, Flag
from tablejudge.web.messages import Reply, json_reply, read_request

#: The page straightens the photo by a mesh with this many squares along each side.
_MESH = 32
#: Unless it shows the whole mat, the photo is kept to within so many millimetres of the pieces.
_SURROUNDINGS = 200.0
#: A base whose marks and size miss by more squared deviations than this is of another size.
_MISFIT = 16.0
#: A gap of more millimetres is plain to see, so the player is not asked whether it is shut.
_NEAR = 5.0


class _TraceRequest(Entry):
    table: dict[str, Any]
    #: If true, the rectangle is the mat, and not a sheet or a card on it.
    is_mat: Flag = False
    #: If true, the rectangle's marks are still as they were tapped.
    unordered: Flag = False
    #: These are the waypoints of a move, as they were tapped.
    path: Marks = ()
    mesh: Flag = False


def trace_draft(body: bytes) -> Reply:
    request = read_request(body, _TraceRequest)
    with Document(request.table).locating("bad-table"):
        traced = trace(request.table, is_mat=request.is_mat, unordered=request.unordered)
        table, bundle = traced.table, bundle_of(traced.table)
        path = points_of(bundle.camera(bundle.fit.values), request.path)
    (x, y), pieces = _origin(table), list(filter(is_traced, table.pieces))
    pairs = combinations(pieces, 2)
    reply = {
        "table": table.to_dict(),
        "pieces": {piece.id: _describe(traced, piece) for piece in pieces},
        "near": [[a.id, b.id] for a, b in pairs if shortest_line(a.shape, b.shape).width < _NEAR],
        "path": [table.units.point((round(x + at[0], 1), round(y + at[1], 1))) for at in path],
        "doubt": bundle.odd_scale and say_odd_mat(bundle.odd_scale),
    }
    box = table.top.bounds
    if pieces and not request.is_mat:
        left, bottom, right, top = widened(joined(p.bounds for p in pieces), _SURROUNDINGS)
        box = max(left, 0), max(bottom, 0), min(right, box[2]), min(top, box[3])
    return json_reply(reply | ({"box": box, "mesh": _mesh(table, box)} if request.mesh else {}))


def _origin(table: Table) -> Point:
    return table.tracing.at if table.tracing else ORIGIN


def _mesh(table: Table, box: Bounds) -> list[list[Point]]:
    (left, bottom, right, top), steps = box, [step / _MESH for step in range(_MESH + 1)]
    across, up = (
        [left + (right - left) * n for n in steps],
        [bottom + (top - bottom) * n for n in steps],
    )
    pixels = _pixels(table, ((x, y) for y in up for x in across))
    return [pixels[first : first + len(steps)] for first in range(0, len(pixels), len(steps))]


def _pixels(table: Table, points: Iterable[Point]) -> list[Point]:
    bundle, (left, bottom) = bundle_of(table), _origin(table)
    camera = bundle.camera(bundle.fit.values)
    pixels = (camera.pixel((x - left, y - bottom)) for x, y in points)
    return [(round(x, 2), round(y, 2)) for x, y in pixels]


def _describe(traced: Traced, piece: Piece) -> Data:
    """Outline a piece in the photo. A rectangular base starts with its front edge."""
    table = traced.table
    if not isinstance(piece, Model):
        return {"outline": _pixels(table, piece.outline.chains[0])}
    top = piece.at[0], piece.at[1] + piece.base.length / 2
    rim = (turned(top, piece.at, degrees) for degrees in range(0, 360, 10))
    ways = traced.open_ways.get(piece.id, ())
    return {
        "outline": _pixels(table, rim if piece.base.round else piece.shape.corners),
        "ways": [{"corners": way.corners, "outline": way.outline} for way in ways],
        "doubt": say_odd_base(piece) if bundle_of(table).misfit(piece.id) > _MISFIT else None,
    }
