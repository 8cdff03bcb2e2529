"""The map in a picture: its frame and scale, the mat, the pieces, the evidence and the labels."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from tablejudge.draw import styles
from tablejudge.draw.labels import Names, numbers_apart, place_labels
from tablejudge.draw.scene import (
    Mark,
    Marker,
    Scene,
    base_marks,
    bow_mark,
    figure,
    is_dot,
    line,
    liveries,
    pinned_marks,
    terrain_marks,
)
from tablejudge.draw.styles import Style
from tablejudge.draw.svg import Attributes, Inks, Lettering, Pen, element
from tablejudge.geometry.core.shapes import (
    Bounds,
    Outline,
    Point,
    Shape,
    joined,
    rectangle,
    upright,
    widened,
)
from tablejudge.geometry.core.tolerance import SHARE_TOLERANCE
from tablejudge.geometry.regions import region_of
from tablejudge.model.pieces import Model

#: This many pixels are left round the action, for its labels, and round the table's edge.
_ROOM = 64
_BORDER = 10
#: The frame closes in on no fewer millimetres than this, however tiny the bases.
_SMALLEST = 40.0
_LEAST_HEIGHT = 300
#: Once the scale is ample, in pixels to the millimetre, a frame keeps to this share of its height.
_AMPLE, _SQUAT = 1.6, 0.7

_AXIS = Lettering(10, colour=styles.MUTED)
#: The least grid spacing and the overhang are in pixels.
_LEAST_GRID = 56
_OVERHANG = 6


class Frame(NamedTuple):
    bounds: Bounds
    #: The scale is in pixels to the millimetre.
    scale: float

    @property
    def width(self) -> float:
        return (self.bounds[2] - self.bounds[0]) * self.scale

    @property
    def height(self) -> float:
        return (self.bounds[3] - self.bounds[1]) * self.scale


class Chart:
    """A scene seen through a frame, with the frame's top left corner at `corner` on the sheet."""

    def __init__(self, scene: Scene, frame: Frame, corner: Point, inks: Inks) -> None:
        self.scene, self.frame = scene, frame
        x, y = corner
        self.box = x, y, x + frame.width, y + frame.height
        origin = x - frame.bounds[0] * frame.scale, y + frame.bounds[3] * frame.scale
        self.pen = Pen(inks, frame.scale, origin)
        self.window = region_of(upright(frame.bounds))
        self.sides = liveries(scene.table)
        self.models = [m for m in scene.table.models_near(frame.bounds) if self._shows(m.shape)]
        self.terrain = [t for t in scene.table.terrain_near(frame.bounds) if self._shows(t.outline)]
        self.under = self._in_frame(scene.under)
        pinned = pinned_marks(scene.afterwards or scene.table, frame.bounds)
        over = self._in_frame([*scene.over, *pinned])
        self.over = list(numbers_apart(over, self.models, frame.scale))
        self.terrain_marks = self._in_frame(terrain_marks(self.terrain))
        # The model in a close-up is painted with the evidence, not in its side's colour.
        painted = scene.close_up.model if scene.close_up else None
        in_livery = [m for m in self.models if m != painted or is_dot(m, frame.scale)]
        self.base_marks = self._in_frame(base_marks(in_livery, self.sides, frame.scale))

    @cached_property
    def grid_step(self) -> float:
        """Choose a round length in the table's units, and give it in millimetres."""
        units = self.scene.table.units
        return _round_length(units.length(_LEAST_GRID / self.frame.scale)) * units.mm

    @property
    def styles_shown(self) -> list[Style]:
        marks = [*self.base_marks, *self.terrain_marks, *self.under, *self.over]
        shown = [mark.style for mark in marks]
        if self._bow_marks:
            shown.insert(len(self.base_marks), styles.BOW_KEY)
        return shown

    def draw(self) -> str:
        """Draw the map. It paints a little beyond its frame, so it must be drawn first."""
        left, top, right, bottom = self.box
        box: Attributes = {"x": left, "y": top, "width": right - left, "height": bottom - top}
        # A base as small as a dot goes on top, or any line to it would hide it.
        dots = [mark for mark in self.base_marks if isinstance(mark, Marker)]
        bases = [mark for mark in self.base_marks if not isinstance(mark, Marker)]
        involved = [m.shape for m in self._full_size if m.id in self.scene.involved]
        marks = [*self._in_frame(self._mat()), *self.terrain_marks, *self.under, *bases]
        marks += [*self._in_frame([figure(styles.INVOLVED, involved)]), *self._bow_marks]
        # Numbers go on last, so that no other marker hides one.
        numbered = [mark for mark in self.over if isinstance(mark, Marker) and mark.text]
        marked = [mark.at for mark in self.over if isinstance(mark, Marker)]
        names = Names(self.scene, self.models, self.terrain, self.pen, self.window, marked)
        evidence = [*self.terrain_marks, *self.under, *self.over]
        placed = place_labels(names.labels(), names.obstacles(evidence), self.box)
        # A white mount hides what overhangs: renderers draw it far faster than a clip path.
        outside = widened(self.frame.bounds, 3 * _OVERHANG / self.frame.scale)
        mount = figure(styles.MOUNT, (region_of(upright(outside)) - self.window).outlines)
        return "".join(
            [
                element("rect", fill=styles.OFF_TABLE, **box),
                self.pen.draw(marks),
                *names.numbers(),
                self.pen.draw([*(mark for mark in self.over if mark not in numbered), *dots]),
                self.pen.draw([*numbered, mount]),
                element("rect", fill="none", stroke=styles.RULE, **box),
                *self._axes(),
                *(label.write() for label in placed),
            ]
        )

    def _shows(self, shape: Shape | Outline) -> bool:
        if _lies_within(shape, self.frame.bounds):
            return True
        return self.window.meets(region_of(shape))

    def _in_frame(self, marks: Iterable[Mark]) -> list[Mark]:
        """Keep the marks that show, and cut them off just beyond the frame."""
        limits = widened(self.frame.bounds, _OVERHANG / self.frame.scale)
        shown: list[Mark] = []
        for mark in marks:
            if isinstance(mark, Marker):
                shown += [mark] if self._shows(Shape((mark.at,))) else []
            elif shapes := [shape for shape in mark.shapes if self._shows(shape)]:
                parts = (part for shape in shapes for part in _cut_to(shape, limits))
                shown.append(figure(mark.style, parts))
        return shown

    @cached_property
    def _full_size(self) -> list[Model]:
        return [model for model in self.models if not is_dot(model, self.frame.scale)]

    @cached_property
    def _bow_marks(self) -> list[Mark]:
        return self._in_frame(bow_mark(m, self.sides[m.side].bow) for m in self._full_size)

    def _grid_lines(self, axis: int) -> list[float]:
        low = max(0.0, self.frame.bounds[axis])
        high = min(self.scene.table.size[axis], self.frame.bounds[axis + 2])
        first = math.ceil(low / self.grid_step)
        last = math.floor(high / self.grid_step + SHARE_TOLERANCE)
        return [number * self.grid_step for number in range(first, last + 1)]

    def _mat(self) -> list[Mark]:
        width, height = self.scene.table.size
        mat = rectangle((width / 2, height / 2), height, width, 0.0)
        grid = [line((x, 0.0), (x, height)) for x in self._grid_lines(0) if 0 < x < width]
        grid += [line((0.0, y), (width, y)) for y in self._grid_lines(1) if 0 < y < height]
        return [figure(styles.TABLE, [mat]), figure(styles.GRID, grid), figure(styles.EDGE, [mat])]

    def _axes(self) -> Iterator[str]:
        """Write coordinates down the margins, from which a player can read a path or a goal."""
        units = self.scene.table.units
        for x in self._grid_lines(0):
            across = self.pen.place((x, 0.0))[0]
            yield _AXIS.write(f"{units.length(x):g}", across, self.box[3] + 10, "middle")
        for y in self._grid_lines(1):
            down = self.pen.place((0.0, y))[1]
            yield _AXIS.write(f"{units.length(y):g}", self.box[0] - 5, down, "end")


def frame_round(focus: Bounds, table: Bounds, width: float, most_height: float) -> Frame:
    """Find the closest view of `focus` in `width` pixels that wastes none beyond the table."""
    world = joined([focus, table])
    across, up = (max(span, _SMALLEST) for span in _spans(focus))
    tall, squat = ((share * most_height - 2 * _ROOM) / up for share in (1.0, _SQUAT))
    scale = max(
        min((width - 2 * _ROOM) / across, tall, max(squat, _AMPLE)),
        fitting_scale(world, width - 2 * _BORDER, most_height - 2 * _BORDER),
    )
    height = min(most_height, max(_LEAST_HEIGHT, up * scale + 2 * _ROOM))
    limits = widened(world, _BORDER / scale)
    left, right = _slid_into((focus[0] + focus[2]) / 2, width / scale, limits[0], limits[2])
    bottom, top = _slid_into((focus[1] + focus[3]) / 2, height / scale, limits[1], limits[3])
    return Frame((left, bottom, right, top), scale)


def fitting_scale(bounds: Bounds, width: float, height: float) -> float:
    across, up = _spans(bounds)
    return min(width / across, height / up)


def _round_length(least: float) -> float:
    """Round `least` up to 1, 2 or 5 times a power of ten."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(step * power for step in (1, 2, 5, 10, 20) if step * power >= least)


def _spans(bounds: Bounds) -> tuple[float, float]:
    return bounds[2] - bounds[0], bounds[3] - bounds[1]


def _slid_into(middle: float, span: float, low: float, high: float) -> tuple[float, float]:
    start = max(low, min(middle - span / 2, high - span))
    return start, min(high, start + span)


def _lies_within(shape: Shape | Outline, bounds: Bounds) -> bool:
    return joined([shape.bounds, bounds]) == bounds


def _cut_to(shape: Shape | Outline, bounds: Bounds) -> Sequence[Shape | Outline]:
    if _lies_within(shape, bounds):
        return [shape]
    whole, box = region_of(shape), region_of(upright(bounds))
    return (whole.repaired() & box).outlines if whole.area else (whole & box).lines
