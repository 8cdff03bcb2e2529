"""What a picture shows, in millimetres, before any frame or scale is chosen.

A `Scene` holds marks, each of which is a `Figure` or a `Marker`. The `show_` functions add the
evidence that several questions share, and the `_marks` functions draw the pieces themselves.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal, NamedTuple

from tablejudge.draw import styles
from tablejudge.draw.styles import Livery, Style
from tablejudge.geometry.core.shapes import (
    Bounds,
    Outline,
    Point,
    Shape,
    bearing,
    between,
    bounds_of,
    heading,
    turn_between,
)
from tablejudge.geometry.regions import region_of, union
from tablejudge.model.pieces import Model, Piece, Terrain
from tablejudge.model.table import Table
from tablejudge.rules.blockers import USUAL_HEIGHT, own_height
from tablejudge.rules.paths import Pose
from tablejudge.rules.zones import Zone, is_held, zones_binding
from tablejudge.uncertainty.close_calls import Nudge

#: A tone says how a ruling went for whoever asked.
Tone = Literal["yes", "partly", "no", "unsure"]

#: A base smaller than this many pixels is drawn as a dot this wide.
DOT = 7.0

#: A turn is outlined by positions this many degrees apart.
_TURN_STEP = 4.0


class Figure(NamedTuple):
    """Areas or lines in one style. Where they overlap they are filled once."""

    style: Style
    shapes: tuple[Shape | Outline, ...]


class Marker(NamedTuple):
    """A symbol that keeps its size at any scale, perhaps with a number on it."""

    style: Style
    at: Point
    facing: float = 0.0
    text: str = ""


class Note(NamedTuple):
    """A few words about a point, set beside it."""

    at: Point
    text: str
    colour: str


class Meter(NamedTuple):
    """A share, against the mark that it has to pass."""

    label: str
    share: float
    needed: float


class CloseUp(NamedTuple):
    """One base, enlarged beside the map."""

    model: Model
    figures: list[Figure]
    meters: list[Meter]


Mark = Figure | Marker


def figure(style: Style, shapes: Iterable[Shape | Outline]) -> Figure:
    return Figure(style, tuple(shapes))


def line(*points: Point) -> Outline:
    return Outline((points,))


@dataclass
class Scene:
    """A table, and the evidence for one answer."""

    table: Table
    #: This states the question in a few words.
    subject: str = ""
    tone: Tone | None = None
    #: Marks are drawn `under` the bases or `over` them.
    under: list[Mark] = field(default_factory=list)
    over: list[Mark] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    close_up: CloseUp | None = None
    #: The moves shown leave this table, which says who is marked as pinned.
    afterwards: Table | None = None
    #: The frame must hold these boxes.
    focus: list[Bounds] = field(default_factory=list)
    #: The ruling is about these ids, chief ones first. Each maps to any more words for its label.
    involved: dict[str, str] = field(default_factory=dict)
    #: If true, other pieces are named even in a crowd. A small picture has no room for that.
    names_crowds: bool = True

    def involve(self, *pieces: Piece) -> None:
        """Name these pieces boldly, and keep the models among them in the frame."""
        for piece in pieces:
            self.involved.setdefault(piece.id, "")
            if isinstance(piece, Model):
                self.focus.append(piece.bounds)

    def keep_in_frame(self, *points: Point) -> None:
        self.focus.append(bounds_of(points))

    def show_whole_table(self) -> None:
        self.keep_in_frame((0.0, 0.0), self.table.size)


def liveries(table: Table) -> dict[str, Livery]:
    dressed = {side: styles.LIVERIES[colour] for side, colour in table.colours.items()}
    return {side: each._replace(base=each.base.called(side)) for side, each in dressed.items()}


def terrain_marks(terrain: Iterable[Terrain]) -> list[Mark]:
    """Draw the terrain with hills lowest, and with what blocks most on top."""
    ordered = sorted(terrain, key=lambda p: (not p.hill, bool(p.blocks_movement), p.blocks_sight))
    return [figure(styles.terrain_style(piece), [piece.outline]) for piece in ordered]


def height_note(table: Table, piece: Piece) -> str:
    """Give the words after the name of terrain with a height, or of a model of unusual height."""
    height = own_height(table, piece) if isinstance(piece, Model) else piece.height
    is_usual = isinstance(piece, Model) and height == USUAL_HEIGHT
    return "" if height is None or is_usual else f" ({height:g} high)"


def pieces_with_ids(table: Table, ids: Iterable[str | None]) -> list[Piece]:
    wanted = set(ids)
    every: list[Piece] = [*table.models, *table.terrain]
    return [piece for piece in every if piece.id in wanted]


def is_dot(model: Model, scale: float) -> bool:
    return max(model.base.length, model.base.width) * scale < DOT


def base_marks(models: Iterable[Model], sides: dict[str, Livery], scale: float) -> list[Mark]:
    bases: dict[Style, list[Shape]] = defaultdict(list)
    dots: list[Mark] = []
    for model in models:
        style = sides[model.side].base
        if is_dot(model, scale):
            dots.append(Marker(replace(style, symbol=styles.circle_symbol(DOT / 2)), model.at))
        else:
            bases[style].append(model.shape)
    return [*(figure(style, shapes) for style, shapes in bases.items()), *dots]


def pinned_marks(table: Table, bounds: Bounds) -> list[Mark]:
    """Put a pin towards the rear of each pinned base, clear of any path from its centre."""
    return [
        Marker(styles.PINNED, on_base(model, -0.25 * model.base.length))
        for model in table.models_near(bounds)
        if is_held(table, model)
    ]


def bow_mark(model: Model, style: Style) -> Figure:
    """Draw a triangle whose tip is at the middle of the base's front edge."""
    depth = min(0.3 * model.base.width, 0.25 * model.base.length)
    tip = model.base.length / 2
    corners = (on_base(model, tip), *(on_base(model, tip - depth, s) for s in (-depth, depth)))
    return figure(style, [Shape(corners)])


def placed(model: Model, at: Point, facing: float) -> Model:
    return replace(model, at=at, facing=facing)


def on_base(model: Model, ahead: float, right: float = 0.0) -> Point:
    sin, cos = heading(model.facing)
    return model.at[0] + sin * ahead + cos * right, model.at[1] + cos * ahead - sin * right


def show_zones(scene: Scene, zones: Iterable[Zone], style: Style = styles.ZONE) -> None:
    scene.under.append(figure(style, [zone.shape for zone in zones]))


def show_barrier(scene: Scene, ids: Iterable[str | None], mover: Model) -> None:
    """Outline the pieces that shut a way, each by its zone if that binds the mover."""
    zone_shapes = {zone.owner.id: zone.shape for zone in zones_binding(scene.table, mover)}
    barrier = pieces_with_ids(scene.table, ids)
    scene.involve(*barrier)
    shapes = [zone_shapes.get(piece.id, piece.shape) for piece in barrier]
    scene.under.append(figure(styles.SEAL, shapes))
    scene.focus += [shape.bounds for shape in shapes if isinstance(shape, Shape)]


def show_goal(scene: Scene, goal: Point) -> None:
    scene.over.append(Marker(styles.GOAL, goal))
    scene.keep_in_frame(goal)


def show_measure(scene: Scene, style: Style, start: Point, end: Point, words: str) -> None:
    """Draw a line with a bar across each end, and say what it measures."""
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
    """Draw the ground that a base sweeps from the first of `poses`, and where it ends."""
    if len(poses) < 2:
        return
    swept = union([region_of(shape) for shape in _sweeps(mover, poses)])
    end = placed(mover, *poses[-1])
    scene.under += [figure(styles.SWEPT, swept.outlines), figure(styles.END, [end.shape])]
    scene.under.append(bow_mark(end, styles.END_BOW))
    scene.focus.append(swept.bounds)


def _sweeps(mover: Model, poses: Sequence[Pose]) -> Iterable[Shape]:
    """Join each leg's two ends as one shape, whose hull is swept. A turn goes in small steps."""
    for start, end in pairwise(poses):
        turn = turn_between(start.facing, end.facing)
        count = 0 if mover.base.round else math.ceil(abs(turn) / _TURN_STEP)
        facings = [start.facing % 360.0 + turn * n / max(count, 1) for n in range(count + 1)]
        bases = [mover.base.placed(start.at, start.facing)]
        bases += [mover.base.placed(end.at, facing) for facing in facings]
        for before, after in pairwise(bases):
            yield Shape(before.corners + after.corners, after.radius)
