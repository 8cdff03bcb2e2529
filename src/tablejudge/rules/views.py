"""A view among hills and woods: the table is cut into parts that each have the same blockers."""

import math
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from tablejudge.geometry.core.convex import clipped, sides_of
from tablejudge.geometry.core.shapes import Shape, boxes_meet, joined, upright, widened
from tablejudge.geometry.regions import Region, region_of, union
from tablejudge.geometry.sight.workspace import Site
from tablejudge.geometry.view.region import (
    before_meeting_again,
    quick_area,
    seen_region,
    within_depth,
)
from tablejudge.model.pieces import Model, Piece
from tablejudge.model.table import Table
from tablejudge.rules.blockers import end_of, grounds_of, stance_of, stance_on, why_ignored
from tablejudge.rules.features import Feature

#: A part is looked at with this many millimetres round it, so that its rim cuts no cell.
_SURROUND = 1.0


class _Part(NamedTuple):
    region: Region
    hills: tuple[Feature, ...] = ()
    #: These ids name the woods that the part is seen into, and the viewer's hills that do not hide
    #: it.
    ignored: frozenset[str] = frozenset()


def area_seen_by(table: Table, viewer: Model, source: Site, field: Shape) -> float | None:
    """Find the area of `seen_by`, if there is a quicker way to it."""
    if grounds_of(table):
        return None
    return quick_area(source, [p.shape for p in blockers_for(table, viewer, table.pieces)], field)


def seen_by(table: Table, viewer: Model, source: Site, field: Shape) -> Region:
    """Find where in the convex `field` a tiny enemy of the usual height is seen from `source`."""
    blockers = cache(partial(blockers_for, table, viewer, table.pieces))

    if not grounds_of(table):
        return seen_region(source, [piece.shape for piece in blockers(())], field)
    found = []
    for region, hills, ignored in _parts(table, viewer, field):
        if within := clipped(field, sides_of(upright(widened(region.bounds, _SURROUND)))):
            shapes = [piece.shape for piece in blockers(hills) if piece.id not in ignored]
            found.append((seen_region(source, shapes, within) & region).filled)
    return union(found).filled


def blockers_for(
    table: Table, viewer: Model, pieces: Sequence[Piece], hills: Sequence[Feature] = ()
) -> list[Piece]:
    """List the `pieces` that could hide a tiny enemy that stands on `hills`."""
    stances = stance_of(table, viewer), stance_on(hills)
    return [p for p in pieces if p is not viewer and not why_ignored(table, p, *stances)]


def _parts(table: Table, viewer: Model, field: Shape) -> list[_Part]:
    parts, box = [_Part(region_of(field))], joined([field.bounds, viewer.bounds])
    radius, end = math.dist(box[:2], box[2:]), end_of(table, viewer)
    for ground in (each for each in grounds_of(table) if boxes_meet(each.bounds, box)):
        area = ground.region(outside=True)
        if ground.is_hill:
            parts = list(_cut(parts, area, hills=(ground,)))
        if ground in end.hills and blockers_for(table, viewer, ground.pieces):
            near = before_meeting_again(viewer.shape, viewer.at, ground.outlines, radius)
            parts = list(_cut(parts, near, ignored=ground.ids))
        if ground.is_wood:
            near = within_depth(viewer.shape, ground.outlines, ground.see_into, radius)
            parts = list(_cut(parts, near if ground in end.woods else near & area, (), ground.ids))
    return parts


def _cut(
    parts: Sequence[_Part],
    area: Region,
    hills: tuple[Feature, ...] = (),
    ignored: frozenset[str] = frozenset(),
) -> Iterator[_Part]:
    for part in parts:
        if within := (part.region & area).filled:
            yield _Part(within, part.hills + hills, part.ignored | ignored)
        if beyond := (part.region - area).filled if within else part.region:
            yield part._replace(region=beyond)
