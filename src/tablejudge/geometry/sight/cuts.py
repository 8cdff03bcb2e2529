"""Where a target must be cut, in its own frame."""

import math

from tablejudge.geometry.compiling import kernel, none_like
from tablejudge.geometry.sight.boxes import (
    Box,
    Line,
    corner,
    corner_count,
    depth_of_cut,
    disc_box,
    line_through,
    point_on,
    sliver_of,
    span,
    to_frame,
)
from tablejudge.geometry.sight.cells import Cut
from tablejudge.geometry.sight.scene import DISC, WALL, Look, Scene, blocker_at, bounds_at, edge_at
from tablejudge.geometry.sight.screens import may_meet
from tablejudge.geometry.tolerance import TOLERANCE


@kernel()
def add_line(cuts: list[Cut], target: Box, line: Line) -> None:
    add_stretch(cuts, target, line, -math.inf, math.inf)


@kernel()
def add_stretch(cuts: list[Cut], target: Box, line: Line, start: float, stop: float) -> None:
    """Cut along part of a line, unless the line only touches the target."""
    is_edge = target.half_width == 0.0 and target.radius == 0.0
    if depth_of_cut(target, line) <= (-TOLERANCE if is_edge else sliver_of(target)):
        return
    x, y = to_frame(target, line.x, line.y)
    dx, dy = line.dx * target.ux + line.dy * target.uy, line.dy * target.ux - line.dx * target.uy
    local = Line(x, y, dx, dy)
    top = 2.0 * TOLERANCE if is_edge else target.half_width + target.radius
    bounds = Box(0.0, 0.0, 1.0, 0.0, target.half_length + target.radius, top, 0.0)
    enters, leaves = span(bounds, local, 0.0)
    enters, leaves = max(enters, start), min(leaves, stop)
    if enters < leaves:
        (ax, ay), (bx, by) = point_on(local, enters), point_on(local, leaves)
        cuts.append(Cut(ax, ay, bx, by) if ax <= bx else Cut(bx, by, ax, ay))


@kernel()
def add_outlines(cuts: list[Cut], scene: Scene, look: Look, numbers: list[int]) -> list[Box]:
    """Cut along the outlines that cross the target. Returns the round ones, and its own."""
    source, target = look.source, look.target
    circles = none_like(target)
    if target.radius > 0.0:
        circles.append(disc_box(0.0, 0.0, target.radius))
    for number in numbers:
        bounds = bounds_at(scene, number)
        if not may_meet(target, bounds):
            continue
        kind, first, last = blocker_at(scene, number)
        if kind == DISC:
            circles.append(_in_frame(target, bounds))
        for edge in range(first, (first + last) // 2 if kind == WALL else last):
            ax, ay, bx, by = edge_at(scene, edge)
            line, length = line_through(ax, ay, bx, by)
            add_stretch(cuts, target, line, 0.0, length)
    if len(numbers) == 0:
        return circles
    if corner_count(source) == 2:
        # Its two faces may be screened differently, however far along its line the target is.
        add_line(cuts, target, Line(source.x, source.y, source.ux, source.uy))
    elif may_meet(target, source):
        if source.radius > 0.0:
            circles.append(_in_frame(target, source))
        for side in range(4):
            (ax, ay), (bx, by) = corner(source, side), corner(source, side + 1)
            line, length = line_through(ax, ay, bx, by)
            add_stretch(cuts, target, line, 0.0, length)
    return circles


@kernel()
def _in_frame(target: Box, disc: Box) -> Box:
    x, y = to_frame(target, disc.x, disc.y)
    return disc_box(x, y, disc.radius)
