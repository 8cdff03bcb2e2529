"""A view among hills and woods: the table is cut into parts that each have the same blockers."""

import math
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from tablejudge.geometry.core.convex import clipped, sides_of
from tablejudge.geometry.core.shapes import Shape, boxes_meet, joined, upright, widened
from tablejudge.geometry.depths import within_depth
from tablejudge.geometry.regions import Region, region_of, union
from tablejudge.geometry.sight.packing import Site
from tablejudge.geometry.view.region import quick_area, seen_region
from tablejudge.table.pieces import Model, Piece, Terrain
from tablejudge.table.table import Table
from tablejudge.visibility.blockers import (
    grounds_of,
    is_wood,
    stance_of,
    stance_on,
    why_ignored,
    woods_at,
)

#: Millimetres. A part is looked at with this much round it, so that its rim cuts no cell.
_SURROUND = 1.0


class _Part(NamedTuple):
    region: Region
    #: Those that it is on, and the woods that it is seen into.
    hills: tuple[Terrain, ...] = ()
    woods: tuple[Terrain, ...] = ()


def area_seen_by(table: Table, viewer: Model, source: Site, field: Shape) -> float | None:
    """The area of `seen_by`, if there is a quicker way to it."""
    if grounds_of(table):
        return None
    return quick_area(source, [p.shape for p in blockers_for(table, viewer, table.pieces)], field)


def seen_by(table: Table, viewer: Model, source: Site, field: Shape) -> Region:
    """Where in the convex `field` a tiny enemy of the usual height would be seen from `source`."""
    blockers = cache(partial(blockers_for, table, viewer, table.pieces))

    def seen(
        within: Shape, hills: tuple[Terrain, ...] = (), woods: Sequence[Terrain] = ()
    ) -> Region:
        shapes = [piece.shape for piece in blockers(hills) if not woods or piece not in woods]
        return seen_region(source, shapes, within)

    if not grounds_of(table):
        return seen(field)
    found = []
    for region, hills, woods in _parts(table, viewer, field):
        if within := clipped(field, sides_of(upright(widened(region.bounds, _SURROUND)))):
            found.append((seen(within, hills, woods) & region).filled)
    return union(found).filled


def blockers_for(
    table: Table, viewer: Model, pieces: Sequence[Piece], hills: Sequence[Terrain] = ()
) -> list[Piece]:
    """Those of `pieces` that could hide a tiny enemy that stands on `hills`."""
    stances = stance_of(table, viewer), stance_on(hills)
    return [p for p in pieces if p is not viewer and not why_ignored(table, p, *stances)]


def _parts(table: Table, viewer: Model, field: Shape) -> list[_Part]:
    parts, box = [_Part(region_of(field))], joined([field.bounds, viewer.bounds])
    reach, inside = math.dist(box[:2], box[2:]), woods_at(table, viewer)
    for piece in (piece for piece in grounds_of(table) if boxes_meet(piece.bounds, box)):
        area = region_of(piece.outline, outside=True)
        if piece.hill:
            parts = list(_cut(parts, area, hills=(piece,)))
        if is_wood(piece):
            near = within_depth(viewer.shape, piece.outline, piece.see_into or 0.0, reach)
            parts = list(_cut(parts, near if piece in inside else near & area, woods=(piece,)))
    return parts


def _cut(
    parts: Sequence[_Part],
    area: Region,
    hills: tuple[Terrain, ...] = (),
    woods: tuple[Terrain, ...] = (),
) -> Iterator[_Part]:
    for part in parts:
        if within := (part.region & area).filled:
            yield _Part(within, part.hills + hills, part.woods + woods)
        if beyond := (part.region - area).filled if within else part.region:
            yield part._replace(region=beyond)
