"""Which blockers lie across some line from a source to a target.

Those lines fill the convex hull of the two. A blocker reaches into the hull unless some direction
parts them, and only the directions square to a side, or from a corner to a corner, can.
"""

from tablejudge.geometry.compiling.dialect import kernel
from tablejudge.geometry.core.lines import common_tangent, length_of, line_through
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.sight.boxes import Box, corner, corner_count, is_edge, reach
from tablejudge.geometry.sight.contact import covers
from tablejudge.geometry.sight.workspace import DISC, WALL, Blocker, Look, Workspace


@kernel
def find_hull(work: Workspace, look: Look) -> None:
    """The outward directions of the hull's straight sides, and a few that do no harm."""
    source, target, normals = look.source, look.target, work.hull_normals
    normals.clear()
    for one, other in ((source, target), (target, source)):
        for a in range(corner_count(one)):
            for b in range(corner_count(other)):
                (ax, ay), (bx, by) = corner(one, a), corner(other, b)
                if length_of(bx - ax, by - ay) > abs(one.radius - other.radius):
                    side = common_tangent(ax, ay, one.radius, bx, by, other.radius)
                    if _extent(look, side.x, side.y, side.dy, -side.dx) <= TOLERANCE:
                        normals.append((side.dy, -side.dx))
    for box in (source, target):
        for sign in (1.0, -1.0):
            normals.append((sign * box.ux, sign * box.uy))
            normals.append((-sign * box.uy, sign * box.ux))


@kernel
def lies_across(work: Workspace, look: Look, blocker: Blocker) -> bool:
    if blocker.kind == DISC:
        return _reaches_in(work, look, blocker.bounds)
    for number in range(blocker.first, blocker.last):
        line, end_x, end_y = work.edges[number]
        x, y = (line.x + end_x) / 2.0, (line.y + end_y) / 2.0
        side = Box(x, y, line.dx, line.dy, line.length / 2.0, 0.0, 0.0)
        if _reaches_in(work, look, side) or (blocker.kind == WALL and _lies_in_front(look, side)):
            return True
    return covers(work, blocker, look.target.x, look.target.y)


@kernel
def _extent(look: Look, x: float, y: float, dx: float, dy: float) -> float:
    """How far the hull extends past a point, in the direction of a unit vector."""
    source, target = look.source, look.target
    return max(
        (source.x - x) * dx + (source.y - y) * dy + reach(source, dx, dy),
        (target.x - x) * dx + (target.y - y) * dy + reach(target, dx, dy),
    )


@kernel
def _is_parted(look: Look, box: Box, dx: float, dy: float) -> bool:
    return _extent(look, box.x, box.y, dx, dy) + reach(box, dx, dy) <= TOLERANCE


@kernel
def _reaches_in(work: Workspace, look: Look, box: Box) -> bool:
    """Whether a disc or an edge reaches into the hull by more than the tolerance."""
    for dx, dy in work.hull_normals:
        if _is_parted(look, box, dx, dy):
            return False
    if _is_parted(look, box, -box.uy, box.ux) or _is_parted(look, box, box.uy, -box.ux):
        return False
    for end in (look.source, look.target):
        for a in range(corner_count(end)):
            for b in range(corner_count(box)):
                (ax, ay), (bx, by) = corner(end, a), corner(box, b)
                line = line_through(ax, ay, bx, by)
                if _is_parted(look, box, line.dx, line.dy):
                    return False
    return True


@kernel
def _lies_in_front(look: Look, wall: Box) -> bool:
    """Whether a wall lies along a source that is an edge, with some of the target beyond it."""
    edge, target = look.source, look.target
    dx, dy, nx, ny = wall.x - edge.x, wall.y - edge.y, -edge.uy, edge.ux
    along, half = dx * edge.ux + dy * edge.uy, reach(wall, edge.ux, edge.uy)
    beyond = (target.x - edge.x) * nx + (target.y - edge.y) * ny + reach(target, nx, ny)
    return (
        is_edge(edge)
        and abs(dx * nx + dy * ny) + reach(wall, nx, ny) <= TOLERANCE < beyond
        and abs(along) < edge.half_length + half - TOLERANCE
    )
