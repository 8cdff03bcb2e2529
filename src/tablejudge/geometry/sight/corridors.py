r"""The corridor between a source and a target: which blockers reach into it, and if they shut it.

A blocker that comes in from the left must be passed on its right, and the other way about. Most
hidden targets are behind a few such, with no straight line between them, and need no more work.

    -------\###/---------------\###/-------
    source  \#/       /#\       \#/  target
    -----------------/###\-----------------
"""

import math

from tablejudge.geometry.compiling.dialect import kernel
from tablejudge.geometry.core.lines import (
    Line,
    common_tangent,
    forward,
    leftward,
    length_of,
    line_through,
    point_on,
)
from tablejudge.geometry.core.shapes import Point
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.sight.boxes import (
    Box,
    corner,
    corner_count,
    holds,
    is_edge,
    support,
    to_frame,
)
from tablejudge.geometry.sight.workspace import DISC, SOLID, WALL, Blocker, Edge, Look, Workspace

#: Tests that only leave out what cannot matter keep this many millimetres to spare.
MARGIN = 10 * TOLERANCE
#: Blockers are sorted into this many sectors round a source that has many targets.
_SECTORS = 256
#: Two segments that pass each other by so many millimetres cross, whatever the tolerance.
_WELL_ACROSS = 0.1


@kernel
def corridor_of(look: Look) -> Box:
    """Find a rectangle that holds every line from the source to the target."""
    source, target = look.source, look.target
    axis = line_through(source.x, source.y, target.x, target.y)
    behind, beyond = support(source, axis.dx, axis.dy), support(target, axis.dx, axis.dy)
    start, end = min(-behind, axis.length - beyond), max(behind, axis.length + beyond)
    half_width = max(support(source, -axis.dy, axis.dx), support(target, -axis.dy, axis.dx))
    x, y = point_on(axis, (start + end) / 2.0)
    return Box(x, y, axis.dx, axis.dy, (end - start) / 2.0 + MARGIN, half_width + MARGIN, 0.0)


@kernel
def may_meet(box: Box, other: Box) -> bool:
    """Say whether two boxes may meet. The answer is no only if they are clear of each other."""
    x, y, ux, uy, length, width, radius = box
    other_x, other_y, other_ux, other_uy, other_length, other_width, other_radius = other
    dx, dy, spare = other_x - x, other_y - y, radius + other_radius + MARGIN
    cos, sin = abs(ux * other_ux + uy * other_uy), abs(ux * other_uy - uy * other_ux)
    return (
        abs(dy * ux - dx * uy) <= width + sin * other_length + cos * other_width + spare
        and abs(dx * ux + dy * uy) <= length + cos * other_length + sin * other_width + spare
    )


@kernel
def size_of(box: Box) -> float:
    return length_of(box.half_length, box.half_width) + box.radius


@kernel
def sort_by_bearing(work: Workspace, source: Box, size: float) -> None:
    """Chain the blockers of each sector, for targets of no more than `size`, in their order."""
    heads, links = work.sector_heads, work.sector_links
    heads.clear()
    links.clear()
    for _ in range(_SECTORS):
        heads.append(-1)
    # As far as a corridor's corner can be from its axis.
    aside = math.sqrt(2.0) * (max(size, size_of(source)) + MARGIN)
    for number in range(len(work.blockers) - 1, -1, -1):
        first, last = sectors_met(source, work.blockers[number].bounds, aside + MARGIN, _SECTORS)
        for sector in range(first, last + 1):
            links.append((number, heads[sector % _SECTORS]))
            heads[sector % _SECTORS] = len(links) - 1


@kernel
def sectors_met(source: Box, box: Box, margin: float, count: int) -> tuple[int, int]:
    """Find the first and last of `count` sectors round the source that come near a box.

    The numbers wrap round.
    """
    dx, dy, radius = box.x - source.x, box.y - source.y, size_of(box) + margin
    apart = length_of(dx, dy)
    if apart <= radius:
        return 0, count - 1
    angle, half = math.atan2(dy, dx), math.asin(radius / apart)
    return _sector(angle - half, count), _sector(angle + half, count)


@kernel
def first_link(heads: list[int], dx: float, dy: float) -> int:
    """Find where the chain of blockers starts for the sector that holds a direction."""
    return heads[_sector(math.atan2(dy, dx), len(heads)) % len(heads)]


@kernel
def _sector(angle: float, count: int) -> int:
    return int((angle / math.tau + 1.0) * count)


@kernel
def find_nearby(work: Workspace, look: Look, corridor: Box) -> None:
    work.nearby.clear()
    if len(work.sector_heads) == 0:
        for blocker in work.blockers:
            if may_meet(corridor, blocker.bounds):
                _add_unless_own(work, look, blocker)
        return
    link = first_link(work.sector_heads, corridor.ux, corridor.uy)
    while link >= 0:
        number, link = work.sector_links[link]
        if may_meet(corridor, work.blockers[number].bounds):
            _add_unless_own(work, look, work.blockers[number])


@kernel
def _add_unless_own(work: Workspace, look: Look, blocker: Blocker) -> None:
    if blocker.number != look.source_number and blocker.number != look.target_number:
        work.nearby.append(blocker)


@kernel
def is_shut(work: Workspace, look: Look, corridor: Box) -> bool:
    """Say yes only if no line passes all the nearby blockers, by Fourier-Motzkin elimination."""
    if len(work.nearby) == 0:
        return False
    source, target, (_, _, ux, uy, _, width, _) = look.source, look.target, corridor
    start = to_frame(corridor, source.x, source.y)[0] + support(source, ux, uy)
    end = to_frame(corridor, target.x, target.y)[0] - support(target, ux, uy)
    if end - start <= 2.0 * MARGIN:
        return False
    ceilings, floors = work.ceilings, work.floors
    ceilings.clear()
    floors.clear()
    for along in (start, end):
        ceilings.append((along, width))
        floors.append((along, -width))
    least, most = -math.inf, math.inf
    for blocker in work.nearby:
        _find_barriers(work, corridor, blocker, start + MARGIN, end - MARGIN)
        for low_x, low_y, high_x, high_y in work.barriers:
            if high_y > width:
                if low_y < -width:
                    return True
                ceilings.append((low_x, low_y + MARGIN))
                for floor in floors:
                    least, most = _slopes(floor, (low_x, low_y + MARGIN), least, most)
            elif low_y < -width:
                floors.append((high_x, high_y - MARGIN))
                for ceiling in ceilings:
                    least, most = _slopes((high_x, high_y - MARGIN), ceiling, least, most)
            if least > most:
                return True
    return False


@kernel
def _find_barriers(
    work: Workspace, corridor: Box, blocker: Blocker, start: float, end: float
) -> None:
    """Find the unbroken stretches of a blocker's outline from `start` to `end` of the corridor."""
    barriers, (x, y, ux, uy, _, _, _) = work.barriers, corridor
    barriers.clear()
    if blocker.kind == DISC:
        disc = blocker.bounds
        (ax, ay), radius = to_frame(corridor, disc.x, disc.y), disc.radius
        if start < ax < end:
            barriers.append((ax, ay - radius, ax, ay + radius))
        return
    low_x = high_x = 0.0
    low_y, high_y, last_x, last_y = math.inf, -math.inf, math.inf, math.inf
    for number in range(blocker.first, blocker.last):
        line, bx, by = work.edges[number]
        ax, ay, bx, by = line.x - x, line.y - y, bx - x, by - y
        ax, ay, bx, by = ax * ux + ay * uy, ay * ux - ax * uy, bx * ux + by * uy, by * ux - bx * uy
        if not (start < ax < end and start < bx < end):
            if (ax <= start and bx <= start) or (ax >= end and bx >= end):
                continue
            slope, a, b = (by - ay) / (bx - ax), min(max(ax, start), end), min(max(bx, start), end)
            ax, ay, bx, by = a, ay + slope * (a - ax), b, by + slope * (b - bx)
        if ax != last_x or ay != last_y:
            if low_y <= high_y:
                barriers.append((low_x, low_y, high_x, high_y))
            low_x, low_y, high_x, high_y = ax, ay, ax, ay
        if by < low_y:
            low_x, low_y = bx, by
        elif by > high_y:
            high_x, high_y = bx, by
        last_x, last_y = bx, by
    if low_y <= high_y:
        barriers.append((low_x, low_y, high_x, high_y))


@kernel
def _slopes(floor: Point, ceiling: Point, least: float, most: float) -> tuple[float, float]:
    """Find the slopes left to a line that must also pass above `floor` and below `ceiling`."""
    run, rise = ceiling[0] - floor[0], ceiling[1] - floor[1]
    if run > 0.0:
        return least, min(most, rise / run)
    if run < 0.0:
        return max(least, rise / run), most
    return (least, most) if rise >= 0.0 else (math.inf, -math.inf)


@kernel
def covers(work: Workspace, blocker: Blocker, x: float, y: float) -> bool:
    """Say whether a blocker covers a point. One on its outline may go either way."""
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
    """Say whether a point is inside a blocker, or nearer to a wall than `wall_margin`."""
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
    """Say whether a blocker on a ray's other side touches a corner that the ray just misses."""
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


@kernel
def _find_hull(work: Workspace, look: Look) -> None:
    """Find the outward normals of the convex hull of the source and the target, and a few more.

    The lines between the two fill that hull. By the separating axis theorem, a blocker is outside
    it only if a direction square to a side, or from a corner to a corner, parts them.
    """
    source, target, normals = look.source, look.target, work.hull_normals
    for one, other in ((source, target), (target, source)):
        for a in range(corner_count(one)):
            ax, ay = corner(one, a)
            for b in range(corner_count(other)):
                bx, by = corner(other, b)
                # A side of the hull has both centres on its left.
                dx, dy = bx - ax, by - ay
                left = min(
                    dx * (one.y - ay) - dy * (one.x - ax), dx * (other.y - ay) - dy * (other.x - ax)
                )
                if one.radius + other.radius == 0.0 and left < -MARGIN * (abs(dx) + abs(dy)):
                    continue
                if length_of(dx, dy) > abs(one.radius - other.radius):
                    side = common_tangent(ax, ay, one.radius, bx, by, other.radius)
                    if _extent(look, side.x, side.y, side.dy, -side.dx) <= TOLERANCE:
                        normals.append((side.dy, -side.dx))
    for box in (source, target):
        for sign in (1.0, -1.0):
            normals.append((sign * box.ux, sign * box.uy))
            normals.append((-sign * box.uy, sign * box.ux))


@kernel
def passes_by(box: Box, edge: Edge) -> bool:
    """Say whether both ends of an edge lie beyond one side of a rectangle."""
    (x, y, ux, uy, length, width, _), (line, bx, by) = box, edge
    ax, ay, bx, by = line.x - x, line.y - y, bx - x, by - y
    a, b = ay * ux - ax * uy, by * ux - bx * uy
    if (a > width and b > width) or (a < -width and b < -width):
        return True
    a, b = ax * ux + ay * uy, bx * ux + by * uy
    return (a > length and b > length) or (a < -length and b < -length)


@kernel
def lies_across(work: Workspace, look: Look, corridor: Box, blocker: Blocker) -> bool:
    """Say whether a blocker reaches into the hull. Clear `hull_normals` for each new look."""
    if blocker.kind == DISC:
        return _enters_hull(work, look, blocker.bounds)
    for number in range(blocker.first, blocker.last):
        if _parts_centres(look, work.edges[number]):
            return True
    for number in range(blocker.first, blocker.last):
        if passes_by(corridor, work.edges[number]):
            continue
        line, end_x, end_y = work.edges[number]
        x, y = (line.x + end_x) / 2.0, (line.y + end_y) / 2.0
        side = Box(x, y, line.dx, line.dy, line.length / 2.0, 0.0, 0.0)
        if _enters_hull(work, look, side) or (blocker.kind == WALL and _lies_in_front(look, side)):
            return True
    return covers(work, blocker, look.target.x, look.target.y)


@kernel
def _parts_centres(look: Look, edge: Edge) -> bool:
    """Say whether an edge lies well across the line from centre to centre."""
    source, target, (line, x, y) = look.source, look.target, edge
    near, far = leftward(line, source.x, source.y), leftward(line, target.x, target.y)
    if near * far >= 0.0 or min(abs(near), abs(far)) <= _WELL_ACROSS:
        return False
    axis = line_through(source.x, source.y, target.x, target.y)
    one, other = leftward(axis, line.x, line.y), leftward(axis, x, y)
    return one * other < 0.0 and min(abs(one), abs(other)) > _WELL_ACROSS


@kernel
def _extent(look: Look, x: float, y: float, dx: float, dy: float) -> float:
    """Find how far the hull extends past a point, in the direction of a unit vector."""
    source, target = look.source, look.target
    near = (source.x - x) * dx + (source.y - y) * dy + support(source, dx, dy)
    far = (target.x - x) * dx + (target.y - y) * dy + support(target, dx, dy)
    return near if near > far else far


@kernel
def _is_parted(look: Look, box: Box, dx: float, dy: float) -> bool:
    return _extent(look, box.x, box.y, dx, dy) + support(box, dx, dy) <= TOLERANCE


@kernel
def _enters_hull(work: Workspace, look: Look, box: Box) -> bool:
    """Say whether a disc or an edge reaches into the hull by more than the tolerance."""
    if len(work.hull_normals) == 0:
        _find_hull(work, look)
    for dx, dy in work.hull_normals:
        if _is_parted(look, box, dx, dy):
            return False
    if _is_parted(look, box, -box.uy, box.ux) or _is_parted(look, box, box.uy, -box.ux):
        return False
    for end in (look.source, look.target):
        # Between two polygons, the directions square to their sides are enough.
        for a in range(corner_count(end) if end.radius + box.radius > 0.0 else 0):
            ax, ay = corner(end, a)
            for b in range(corner_count(box)):
                bx, by = corner(box, b)
                line = line_through(ax, ay, bx, by)
                if _is_parted(look, box, line.dx, line.dy):
                    return False
    return True


@kernel
def _lies_in_front(look: Look, wall: Box) -> bool:
    """Say whether a wall lies along a source that is an edge, with some of the target beyond."""
    edge, target = look.source, look.target
    dx, dy, nx, ny = wall.x - edge.x, wall.y - edge.y, -edge.uy, edge.ux
    along, half = dx * edge.ux + dy * edge.uy, support(wall, edge.ux, edge.uy)
    beyond = (target.x - edge.x) * nx + (target.y - edge.y) * ny + support(target, nx, ny)
    return (
        is_edge(edge)
        and abs(dx * nx + dy * ny) + support(wall, nx, ny) <= TOLERANCE < beyond
        and abs(along) < edge.half_length + half - TOLERANCE
    )
