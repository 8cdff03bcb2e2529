"""Evidence that several questions show in the same way."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

from tablejudge.draw import pieces, styles
from tablejudge.draw.scene import Marker, Note, Scene, figure, line
from tablejudge.draw.styles import Style
from tablejudge.geometry.core.shapes import Point, Shape, bearing, between, turn_between
from tablejudge.geometry.regions import region_of, union
from tablejudge.model.pieces import Model
from tablejudge.rules.paths import Pose
from tablejudge.rules.zones import Zone, zones_binding
from tablejudge.uncertainty.close_calls import Nudge

#: Degrees between the positions that outline a turn.
_TURN_STEP = 4.0


def show_zones(scene: Scene, zones: Iterable[Zone], style: Style = styles.ZONE) -> None:
    scene.under.append(figure(style, [zone.shape for zone in zones]))


def show_barrier(scene: Scene, ids: Iterable[str | None], mover: Model) -> None:
    """Outline the pieces that shut a way, each by its zone if that binds the mover."""
    zone_shapes = {zone.owner.id: zone.shape for zone in zones_binding(scene.table, mover)}
    barrier = pieces.named(scene.table, ids)
    scene.involve(*barrier)
    shapes = [zone_shapes.get(piece.id, piece.shape) for piece in barrier]
    scene.under.append(figure(styles.SEAL, shapes))
    scene.focus += [shape.bounds for shape in shapes if isinstance(shape, Shape)]


def show_goal(scene: Scene, goal: Point) -> None:
    scene.over.append(Marker(styles.GOAL, goal))
    scene.keep_in_frame(goal)


def show_measure(scene: Scene, style: Style, start: Point, end: Point, words: str) -> None:
    """A line with a bar across each end, and what it measures."""
    bar = Style(stroke=style.stroke, width=style.width, symbol=styles.BAR)
    scene.over.append(figure(style, [line(start, end)]))
    scene.over += [Marker(bar, at, bearing(start, end)) for at in (start, end)]
    scene.notes.append(Note(between(start, end), words, style.stroke or styles.INK))
    scene.keep_in_frame(start, end)


def show_nudge(scene: Scene, nudge: Nudge | None) -> None:
    if nudge is not None:
        scene.involve(nudge.moved)
        style = styles.NUDGE.called(f"moved here: {nudge.verdict}")
        scene.over.append(figure(style, [nudge.moved.shape]))


def show_line(scene: Scene, style: Style, points: Sequence[Point]) -> None:
    if len(set(points)) > 1:
        scene.over.append(figure(style, [line(*points)]))


def show_arrow(scene: Scene, style: Style, points: Sequence[Point]) -> None:
    legs = [(start, end) for start, end in pairwise(points) if start != end]
    if legs:
        head = Style(fill=style.stroke, symbol=styles.ARROWHEAD, rim=True)
        scene.over += [figure(style, [line(*points)]), Marker(head, points[-1], bearing(*legs[-1]))]


def show_travel(scene: Scene, mover: Model, poses: Sequence[Pose]) -> None:
    """The ground that a base sweeps through `poses`, the first its start, and where it ends."""
    if len(poses) < 2:
        return
    swept = union([region_of(shape) for shape in _sweeps(mover, poses)])
    end = pieces.placed(mover, *poses[-1])
    scene.under += [figure(styles.SWEPT, swept.outlines), figure(styles.END, [end.shape])]
    scene.under.append(pieces.bow_mark(end, styles.END_BOW))
    scene.focus.append(swept.bounds)


def _sweeps(mover: Model, poses: Sequence[Pose]) -> Iterable[Shape]:
    """Each leg's two ends as one shape, which `region_of` wraps in its hull; turns go in steps."""
    for start, end in pairwise(poses):
        turn = turn_between(start.facing, end.facing)
        count = 0 if mover.base.round else math.ceil(abs(turn) / _TURN_STEP)
        facings = [start.facing % 360.0 + turn * n / max(count, 1) for n in range(count + 1)]
        bases = [mover.base.placed(start.at, start.facing)]
        bases += [mover.base.placed(end.at, facing) for facing in facings]
        for before, after in pairwise(bases):
            yield Shape(before.corners + after.corners, after.radius)
