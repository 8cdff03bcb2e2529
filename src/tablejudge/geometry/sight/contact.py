"""Whether a blocker covers or touches a point."""

from tablejudge.geometry.compiling.dialect import kernel
from tablejudge.geometry.core.lines import (
    Line,
    forward,
    leftward,
    length_of,
    line_through,
    point_on,
)
from tablejudge.geometry.core.shapes import Point
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.sight.boxes import holds
from tablejudge.geometry.sight.workspace import DISC, SOLID, WALL, Blocker, Edge, Workspace


@kernel
def covers(work: Workspace, blocker: Blocker, x: float, y: float) -> bool:
    """A point on the blocker's outline may go either way."""
    if not holds(blocker.bounds, x, y, 0.0):
        return False
    if blocker.kind != SOLID:
        return blocker.kind == DISC
    inside = False
    for number in range(blocker.first, blocker.last):
        line, _, end_y = work.edges[number]
        if (line.y > y) != (end_y > y) and (leftward(line, x, y) > 0.0) == (end_y > y):
            inside = not inside
    return inside


@kernel
def is_buried(work: Workspace, x: float, y: float, wall_margin: float) -> bool:
    """Whether a point is inside a blocker, or nearer to a wall than `wall_margin`."""
    for blocker in work.nearby:
        if covers(work, blocker, x, y):
            return True
        if blocker.kind == WALL and wall_margin > 0.0:
            for number in range(blocker.first, blocker.last):
                near_x, near_y = nearest_on(work.edges[number], x, y)
                if length_of(near_x - x, near_y - y) < wall_margin:
                    return True
    return False


@kernel
def is_pinched(work: Workspace, ray: Line, x: float, y: float) -> bool:
    """Whether a blocker on the other side of a ray touches a corner that the ray just misses."""
    side = leftward(ray, x, y)
    for blocker in work.nearby:
        bounds = blocker.bounds
        if not holds(bounds, x, y, TOLERANCE):
            continue
        if blocker.kind == DISC:
            outward = line_through(bounds.x, bounds.y, x, y)
            near_x, near_y = point_on(outward, bounds.radius)
            outside = outward.length > bounds.radius - TOLERANCE
            if outside and side * leftward(ray, near_x, near_y) < 0.0:
                return True
        for number in range(blocker.first, blocker.last):
            near_x, near_y = nearest_on(work.edges[number], x, y)
            touches = length_of(near_x - x, near_y - y) <= TOLERANCE
            if touches and side * leftward(ray, near_x, near_y) < 0.0:
                return True
    return False


@kernel
def nearest_on(edge: Edge, x: float, y: float) -> Point:
    along = forward(edge.line, x, y)
    if along >= edge.line.length:
        return edge.end_x, edge.end_y
    return point_on(edge.line, max(along, 0.0))
