"""Where a target must be cut, in its own frame."""

import math

from tablejudge.geometry.compiling.dialect import kernel
from tablejudge.geometry.core.lines import Line, point_on
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.sight.boxes import (
    Box,
    depth_of_cut,
    disc_box,
    is_edge,
    side_of,
    sliver_of,
    span,
    to_frame,
)
from tablejudge.geometry.sight.corridors import may_meet
from tablejudge.geometry.sight.workspace import DISC, WALL, Cut, Look, Workspace


@kernel
def start_cuts(work: Workspace, target: Box) -> None:
    """Begin with the target's own outline."""
    right, top = target.half_length + target.radius, target.half_width + target.radius
    work.cuts.clear()
    work.cuts.append(Cut(-right, -top, right, -top))
    work.cuts.append(Cut(-right, top, right, top))
    work.circles.clear()
    if target.radius > 0.0:
        work.circles.append(disc_box(0.0, 0.0, target.radius))


@kernel
def add_line(cuts: list[Cut], target: Box, line: Line) -> None:
    _add_stretch(cuts, target, line, -math.inf, math.inf)


@kernel
def add_leg(cuts: list[Cut], target: Box, leg: Line) -> None:
    _add_stretch(cuts, target, leg, 0.0, leg.length)


@kernel
def _add_stretch(cuts: list[Cut], target: Box, line: Line, start: float, stop: float) -> None:
    """Cut along part of a line, unless the line only touches the target."""
    if depth_of_cut(target, line) <= (-TOLERANCE if is_edge(target) else sliver_of(target)):
        return
    x, y = to_frame(target, line.x, line.y)
    dx, dy = line.dx * target.ux + line.dy * target.uy, line.dy * target.ux - line.dx * target.uy
    local = Line(x, y, dx, dy, line.length)
    top = 2.0 * TOLERANCE if is_edge(target) else target.half_width + target.radius
    bounds = Box(0.0, 0.0, 1.0, 0.0, target.half_length + target.radius, top, 0.0)
    enters, leaves = span(bounds, local, 0.0)
    enters, leaves = max(enters, start), min(leaves, stop)
    if enters < leaves:
        (ax, ay), (bx, by) = point_on(local, enters), point_on(local, leaves)
        cuts.append(Cut(ax, ay, bx, by) if ax <= bx else Cut(bx, by, ax, ay))


@kernel
def cut_along_outlines(work: Workspace, look: Look) -> None:
    """Those of the blockers and of the source, where they cross the target."""
    source, target = look.source, look.target
    for _, kind, first, last, bounds in work.nearby:
        if not may_meet(target, bounds):
            continue
        if kind == DISC:
            work.circles.append(_in_frame(target, bounds))
        for number in range(first, (first + last) // 2 if kind == WALL else last):
            add_leg(work.cuts, target, work.edges[number].line)
    if is_edge(source):
        # Its two faces may be occluded differently, however far along its line the target is.
        add_line(work.cuts, target, Line(source.x, source.y, source.ux, source.uy, 0.0))
    elif may_meet(target, source):
        if source.radius > 0.0:
            work.circles.append(_in_frame(target, source))
        for side in range(4):
            add_leg(work.cuts, target, side_of(source, side))


@kernel
def _in_frame(target: Box, disc: Box) -> Box:
    x, y = to_frame(target, disc.x, disc.y)
    return disc_box(x, y, disc.radius)
