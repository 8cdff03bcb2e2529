"""Blockers as flat sequences of numbers, and questions about them that need no source."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from tablejudge.geometry.compiling import Floats, as_floats, kernel
from tablejudge.geometry.shapes import Outline, Point, Shape
from tablejudge.geometry.sight.boxes import (
    Box,
    Line,
    forward,
    holds,
    leftward,
    length_of,
    line_through,
    point_on,
)
from tablejudge.geometry.tolerance import TOLERANCE

SOLID, WALL, DISC = 0, 1, 2
_BLOCKER_SIZE = 8


class Scene(NamedTuple):
    """Every edge has its blocker on its left, so a wall is listed once in each direction."""

    #: For each: its kind, its first edge and the one after its last, then its upright bounds as
    #: x, y, half width, half height and radius. A disc's bounds are the disc.
    blockers: Floats
    #: For each: where it starts and where it ends.
    edges: Floats


class Look(NamedTuple):
    """From a source to a target. If their own bases are among the blockers, which those are."""

    source: Box
    target: Box
    source_number: int = -1
    target_number: int = -1


def pack(blockers: Iterable[Shape | Outline], compiled: bool) -> Scene:
    rows: list[float] = []
    edges: list[float] = []
    for blocker in blockers:
        first = len(edges) // 4
        rings = (blocker.corners,) if isinstance(blocker, Shape) else blocker.chains
        if blocker.radius:
            rows += DISC, first, first, *rings[0][0], 0.0, 0.0, blocker.radius
            continue
        solid = isinstance(blocker, Shape) or blocker.filled
        for ring in rings:
            # A wall is a ring of no area: there and back again.
            xs, ys = zip(*(ring if solid else ring + ring[-2:0:-1]), strict=True)
            edges += chain.from_iterable(zip(xs, ys, xs[1:] + xs[:1], ys[1:] + ys[:1], strict=True))
        xs, ys = zip(*rings[0], strict=True)
        left, bottom, right, top = min(xs), min(ys), max(xs), max(ys)
        rows += SOLID if solid else WALL, first, len(edges) // 4
        rows += (left + right) / 2, (bottom + top) / 2, (right - left) / 2, (top - bottom) / 2, 0.0
    return Scene(as_floats(rows, compiled), as_floats(edges, compiled))


@kernel()
def blocker_count(scene: Scene) -> int:
    return len(scene.blockers) // _BLOCKER_SIZE


@kernel()
def bounds_at(scene: Scene, number: int) -> Box:
    rows, at = scene.blockers, number * _BLOCKER_SIZE
    return Box(rows[at + 3], rows[at + 4], 1.0, 0.0, rows[at + 5], rows[at + 6], rows[at + 7])


@kernel()
def blocker_at(scene: Scene, number: int) -> tuple[int, int, int]:
    """A blocker's kind, its first edge and the one after its last."""
    rows, at = scene.blockers, number * _BLOCKER_SIZE
    return int(rows[at]), int(rows[at + 1]), int(rows[at + 2])


@kernel()
def edge_at(scene: Scene, number: int) -> tuple[float, float, float, float]:
    edges, at = scene.edges, number * 4
    return edges[at], edges[at + 1], edges[at + 2], edges[at + 3]


@kernel()
def is_own(look: Look, number: int) -> bool:
    return number == look.source_number or number == look.target_number  # noqa: SIM109


@kernel()
def is_inside(scene: Scene, number: int, x: float, y: float) -> bool:
    """Whether a blocker covers a point. A point on its outline may go either way."""
    if not holds(bounds_at(scene, number), x, y, 0.0):
        return False
    kind, first, last = blocker_at(scene, number)
    if kind != SOLID:
        return kind == DISC
    inside = False
    for edge in range(first, last):
        ax, ay, bx, by = edge_at(scene, edge)
        if (ay > y) != (by > y) and x - ax < (y - ay) * (bx - ax) / (by - ay):
            inside = not inside
    return inside


@kernel()
def is_buried(scene: Scene, look: Look, x: float, y: float, wall_margin: float) -> bool:
    """Whether a point is inside a blocker, or nearer to a wall than `wall_margin`."""
    for number in range(blocker_count(scene)):
        if is_own(look, number) or not holds(bounds_at(scene, number), x, y, wall_margin):
            continue
        if is_inside(scene, number, x, y):
            return True
        kind, first, last = blocker_at(scene, number)
        if kind == WALL and wall_margin > 0.0:
            for edge in range(first, last):
                near_x, near_y = _nearest_on_edge(scene, edge, x, y)
                if length_of(near_x - x, near_y - y) < wall_margin:
                    return True
    return False


@kernel()
def is_pinched(scene: Scene, look: Look, ray: Line, x: float, y: float) -> bool:
    """Whether a blocker on the other side of a ray touches a corner that the ray just misses."""
    side = leftward(ray, x, y)
    for number in range(blocker_count(scene)):
        bounds = bounds_at(scene, number)
        if is_own(look, number) or not holds(bounds, x, y, TOLERANCE):
            continue
        kind, first, last = blocker_at(scene, number)
        if kind == DISC:
            outward, apart = line_through(bounds.x, bounds.y, x, y)
            near_x, near_y = point_on(outward, bounds.radius)
            if apart > bounds.radius - TOLERANCE and side * leftward(ray, near_x, near_y) < 0.0:
                return True
        for edge in range(first, last):
            near_x, near_y = _nearest_on_edge(scene, edge, x, y)
            touches = length_of(near_x - x, near_y - y) <= TOLERANCE
            if touches and side * leftward(ray, near_x, near_y) < 0.0:
                return True
    return False


@kernel()
def _nearest_on_edge(scene: Scene, edge: int, x: float, y: float) -> Point:
    ax, ay, bx, by = edge_at(scene, edge)
    line, length = line_through(ax, ay, bx, by)
    along = forward(line, x, y)
    return (bx, by) if along >= length else point_on(line, max(along, 0.0))
