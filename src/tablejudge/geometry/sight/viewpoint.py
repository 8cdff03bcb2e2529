"""The one point of a source that sees the most of a target.

No point of a patch sees more than the whole patch does, and the kernel measures both. So the source
is halved again and again, and a patch is dropped once it cannot beat the best point so far.
"""

import math
from typing import NamedTuple

from tablejudge.geometry.core.lines import length_of
from tablejudge.geometry.core.shapes import Outline, Point
from tablejudge.geometry.core.tolerance import CURVE_ERROR
from tablejudge.geometry.regions import Region, region_of, union
from tablejudge.geometry.sight.boxes import EVERYWHERE, Box, from_frame, to_frame
from tablejudge.geometry.sight.cells import height_of, rise_of
from tablejudge.geometry.sight.corridors import corridor_of, find_nearby
from tablejudge.geometry.sight.looks import Blockers, is_seen, survey
from tablejudge.geometry.sight.workspace import (
    Cell,
    Look,
    Site,
    Workspace,
    new_workspace,
    unpack_blockers,
)

#: A patch must promise this much more of the target to be worth halving.
PRECISION = 0.0004
#: Where every point sees nearly the same, thousands of patches stay in the running. Only this many
#: go on: half for what their point sees, half for what they promise.
_MOST_PATCHES = 16
#: Patches stop at this many millimetres, and points keep as far from the source's corners.
_FINEST = 2e-5
#: Points stand a little off their patch's middle, where a tidy table may have a pinhole.
_OFF_CENTRE = 0.0137
#: A step towards the target changes the view by this share of a step across the line of sight.
_WEIGHT_OF_DEPTH = 0.3


class Viewpoint(NamedTuple):
    seen: float
    #: Its box has no size, and its left is the way out of the source.
    site: Site

    @property
    def at(self) -> Point:
        return self.site.box.x, self.site.box.y


class _Patch(NamedTuple):
    """A rectangle in the source's frame."""

    along: float
    across: float
    half_length: float
    half_width: float


class _Tried(NamedTuple):
    seen: float
    promise: float
    patch: _Patch


def first_point(source: Site) -> Site:
    """Find the point that every search tries first."""
    return source._replace(box=_point_in(source.box, _whole(source.box)))


def best_viewpoint(
    blockers: Blockers, source: Site, target: Site, most: float, enough: float | None = None
) -> Viewpoint:
    """Find the best point by branch and bound. `most` is what the whole source sees.

    Given `enough`, the search stops as soon as it is clear whether a point sees more than that.
    """
    look, point = Look(source.box, target.box), first_point(source)
    best = Viewpoint(min(most, blockers.sighting(point, target).seen), point)
    running = [_Tried(best.seen, most, _whole(source.box))]
    while running := _most_hopeful(running, best.seen):
        if enough is not None and not best.seen <= enough < max(t.promise for t in running):
            break
        patches = [half for tried in running for half in _halves(look, tried.patch)]
        points = [source._replace(box=_point_in(source.box, patch)) for patch in patches]
        wholes = [source._replace(box=_box_of(source.box, patch)) for patch in patches]
        shares, promises = (blockers.seen_from_each(sites, target) for sites in (points, wholes))
        running = []
        for patch, point, share, promise in zip(patches, points, shares, promises, strict=True):
            running.append(_Tried(min(share, promise, most), min(promise, most), patch))
            if running[-1].seen > best.seen:
                best = Viewpoint(running[-1].seen, point)
    return best


def _most_hopeful(running: list[_Tried], best: float) -> list[_Tried]:
    bar = best + min(PRECISION, best)
    hopeful = sorted((tried for tried in running if tried.promise > bar), reverse=True)
    half = _MOST_PATCHES // 2
    by_promise = sorted(hopeful[half:], key=lambda tried: -tried.promise)
    return hopeful[:half] + by_promise[:half]


def _whole(source: Box) -> _Patch:
    return _Patch(0.0, 0.0, source.half_length + source.radius, source.half_width + source.radius)


def _box_of(source: Box, patch: _Patch) -> Box:
    x, y = from_frame(source, patch.along, patch.across)
    return Box(x, y, source.ux, source.uy, patch.half_length, patch.half_width, 0.0)


def _halves(look: Look, patch: _Patch) -> list[_Patch]:
    """Halve a patch, mostly across the line of sight, since a step sideways changes most."""
    along, across, half_length, half_width = patch
    if max(half_length, half_width) < _FINEST:
        return []
    x, y = to_frame(look.source, look.target.x, look.target.y)
    dx, dy = abs(x - along), abs(y - across)
    lengthwise = half_length * (dy + _WEIGHT_OF_DEPTH * dx) >= half_width * (
        dx + _WEIGHT_OF_DEPTH * dy
    )
    if half_width < _FINEST or (half_length >= _FINEST and dx + dy > 0.0 and lengthwise):
        step = half_length / 2
        halves = [_Patch(along + way, across, step, half_width) for way in (-step, step)]
    else:
        step = half_width / 2
        halves = [_Patch(along, across + way, half_length, step) for way in (-step, step)]
    radius = look.source.radius
    return [half for half in halves if not radius or _distances(half)[0] < radius]


def _distances(patch: _Patch) -> tuple[float, float]:
    """Measure from the source's centre to the patch's nearest point and its furthest."""
    along, across = abs(patch.along), abs(patch.across)
    nearest = length_of(max(0.0, along - patch.half_length), max(0.0, across - patch.half_width))
    return nearest, length_of(along + patch.half_length, across + patch.half_width)


def _point_in(source: Box, patch: _Patch) -> Box:
    """Choose a point near the patch's middle, or on the source's outline, the usual best."""
    along = patch.along + _OFF_CENTRE * patch.half_length
    across = patch.across + _OFF_CENTRE * patch.half_width
    if source.radius:
        nearest, furthest = _distances(patch)
        if nearest > 0.0 and furthest > source.radius:
            scale = source.radius / length_of(along, across)
            along, across = along * scale, across * scale
    else:
        at_end = _is_at_end(patch.along, patch.half_length, source.half_length)
        at_side = _is_at_end(patch.across, patch.half_width, source.half_width)
        inset = _FINEST if at_end and (at_side or not source.half_width) else 0.0
        along = math.copysign(source.half_length - inset, along) if at_end else along
        across = math.copysign(source.half_width - inset, across) if at_side else across
    x, y = from_frame(source, along, across)
    if not source.half_width and not source.radius:
        return Box(x, y, source.ux, source.uy, 0.0, 0.0, 0.0)
    outward = length_of(x - source.x, y - source.y)
    return Box(x, y, (y - source.y) / outward, (source.x - x) / outward, 0.0, 0.0, 0.0)


def _is_at_end(middle: float, half: float, limit: float) -> bool:
    """Say whether a stretch is the last before one end of the source, and not before both."""
    return middle != 0.0 and abs(middle) + 2.0 * half > limit


#: Cells overlap by the first share of the target's size, and a curve may be off by the second.
_HAIR, _ERROR = 1e-7, 5e-4


def seen_and_hidden(blockers: Blockers, source: Site, target: Site) -> tuple[Region, Region]:
    work, look = new_workspace(), Look(source.box, target.box)
    unpack_blockers(work, blockers.packed)
    find_nearby(work, look, corridor := corridor_of(look))
    survey(work, look, corridor, EVERYWHERE)
    cells: dict[bool, list[Region]] = {True: [], False: []}
    for cell in work.cells:
        seen = is_seen(work, look, *from_frame(look.target, cell.x, cell.y))
        cells[seen].append(_polygon(work, cell, look.target))
    return union(cells[True]).filled, union(cells[False]).filled


def _polygon(work: Workspace, cell: Cell, target: Box) -> Region:
    """Draw a cell a hair too large, so that it is valid and leaves no seam with its neighbours."""
    size = max(target.half_length, target.half_width, target.radius)
    hair, error = size * _HAIR, min(CURVE_ERROR, size * _ERROR)
    bends = {x for curve in (cell.floor, cell.ceiling) for x in _bends(work, cell, curve, error)}
    floor, ceiling = [], []
    for x in (cell.left - hair, *sorted(bends), cell.right + hair):
        within = min(max(x, cell.left), cell.right)
        low, high = _height(work, cell.floor, within), _height(work, cell.ceiling, within)
        floor.append((x, low - hair))
        ceiling.append((x, max(low, high) + hair))
    ring = tuple(from_frame(target, *point) for point in floor + ceiling[::-1])
    return region_of(Outline((ring,), filled=True))


def _height(work: Workspace, curve: int, x: float) -> float:
    if curve >= 0:
        return height_of(work.cuts[curve], x)
    number, upper = divmod(-1 - curve, 2)
    circle = work.circles[number]
    return circle.y + rise_of(circle, x) * (1 if upper else -1)


def _bends(work: Workspace, cell: Cell, curve: int, error: float) -> list[float]:
    """Find where a polyline must bend to stay within `error` of a cell's floor or ceiling."""
    if curve >= 0:
        return []
    circle = work.circles[(-1 - curve) // 2]
    start, end = (math.atan2(rise_of(circle, x), x - circle.x) for x in (cell.left, cell.right))
    steps = math.ceil((start - end) / math.sqrt(8 * error / circle.radius))
    angles = (start + (end - start) * step / steps for step in range(1, steps))
    return [circle.x + circle.radius * math.cos(angle) for angle in angles]
