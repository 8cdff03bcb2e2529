"""The map in a picture: the mat, the pieces, the evidence and their labels."""

import math
from collections.abc import Iterable, Iterator
from functools import cached_property

import shapely
from shapely.affinity import affine_transform
from shapely.geometry.base import BaseGeometry

from tablejudge.draw import labels, pieces, styles
from tablejudge.draw.areas import area_of, cut_to, outlines_of
from tablejudge.draw.frame import Frame, round_length
from tablejudge.draw.labels import Label, Obstacle
from tablejudge.draw.markup import Attributes, element
from tablejudge.draw.naming import numbered_series, series_name
from tablejudge.draw.pen import Inks, Pen
from tablejudge.draw.scene import Mark, Marker, Scene, figure, line
from tablejudge.draw.styles import Style
from tablejudge.draw.text import Lettering
from tablejudge.geometry.shapes import Outline, Point, Shape, rectangle, widened
from tablejudge.geometry.sweep import boxes_meet
from tablejudge.table.pieces import Model, Terrain

_INVOLVED = Lettering(14, bold=True, halo=True)
_MODEL = Lettering(12, halo=True)
_TERRAIN = Lettering(12, colour="#5d5540", halo=True)
_AXIS = Lettering(10, colour=styles.MUTED)
#: Pixels.
_WIDEST_LABEL = 170
_LEAST_GRID = 56
_MARKER_RADIUS = 9
_OVERHANG = 6
_MOST_LABELS = 150


class Chart:
    """A scene seen through a frame, with the frame's top left corner at `corner` on the sheet."""

    def __init__(self, scene: Scene, frame: Frame, corner: Point, inks: Inks) -> None:
        self.scene, self.frame = scene, frame
        x, y = corner
        self.box = x, y, x + frame.width, y + frame.height
        origin = x - frame.bounds[0] * frame.scale, y + frame.bounds[3] * frame.scale
        self.pen = Pen(inks, frame.scale, origin)
        self.window = shapely.box(*frame.bounds)
        self.sides = pieces.liveries(scene.table)
        self.models = [m for m in scene.table.models_near(frame.bounds) if self._shows(m.shape)]
        self.terrain = [t for t in scene.table.terrain_near(frame.bounds) if self._shows(t.outline)]
        self.series = numbered_series(self.models, frame.scale)
        self.under, self.over = self._in_frame(scene.under), self._in_frame(scene.over)
        self.terrain_marks = self._in_frame(pieces.terrain_marks(self.terrain))
        # The model in a close-up is painted with the evidence, not in its side's colour.
        painted = scene.close_up.model if scene.close_up else None
        in_livery = [m for m in self.models if m != painted or pieces.is_dot(m, frame.scale)]
        self.base_marks = self._in_frame(pieces.base_marks(in_livery, self.sides, frame.scale))

    @cached_property
    def grid_step(self) -> float:
        """In millimetres: a round length in the table's units."""
        units = self.scene.table.units
        return round_length(units.length(_LEAST_GRID / self.frame.scale)) * units.mm

    @property
    def styles_shown(self) -> list[Style]:
        marks = [*self.base_marks, *self.terrain_marks, *self.under, *self.over]
        shown = [mark.style for mark in marks]
        if self._bow_marks:
            shown.insert(len(self.base_marks), styles.BOW_KEY)
        return shown

    def draw(self) -> str:
        """The map. It paints a little beyond its frame, so it must be drawn first."""
        left, top, right, bottom = self.box
        box: Attributes = {"x": left, "y": top, "width": right - left, "height": bottom - top}
        involved = [m.shape for m in self._full_size if m.id in self.scene.involved]
        marks = [*self._in_frame(self._mat()), *self.terrain_marks, *self.under, *self.base_marks]
        marks += [*self._in_frame([figure(styles.INVOLVED, involved)]), *self._bow_marks]
        placed = labels.place_labels(self._labels(), list(self._obstacles()), self.box)
        # A white mount hides what overhangs: renderers draw it far faster than a clip path.
        outside = widened(self.frame.bounds, 3 * _OVERHANG / self.frame.scale)
        mount = figure(styles.MOUNT, outlines_of(shapely.box(*outside) - self.window))
        return "".join(
            [
                element("rect", fill=styles.OFF_TABLE, **box),
                self.pen.draw(marks),
                *self._numbers(),
                self.pen.draw([*self.over, mount]),
                element("rect", fill="none", stroke=styles.RULE, **box),
                *self._axes(),
                *(label.write() for label in placed),
            ]
        )

    def _shows(self, shape: Shape | Outline) -> bool:
        return boxes_meet(shape.bounds, self.frame.bounds) and self.window.intersects(
            area_of(shape)
        )

    def _in_frame(self, marks: Iterable[Mark]) -> list[Mark]:
        """The marks that show, cut off just beyond the frame."""
        limits = widened(self.frame.bounds, _OVERHANG / self.frame.scale)
        shown: list[Mark] = []
        for mark in marks:
            if isinstance(mark, Marker):
                shown += [mark] if self._shows(Shape((mark.at,))) else []
            elif shapes := [shape for shape in mark.shapes if self._shows(shape)]:
                parts = (part for shape in shapes for part in cut_to(shape, limits))
                shown.append(figure(mark.style, parts))
        return shown

    @cached_property
    def _full_size(self) -> list[Model]:
        return [model for model in self.models if not pieces.is_dot(model, self.frame.scale)]

    @cached_property
    def _bow_marks(self) -> list[Mark]:
        return self._in_frame(pieces.bow_mark(m, self.sides[m.side].bow) for m in self._full_size)

    def _grid_lines(self, axis: int) -> list[float]:
        low = max(0.0, self.frame.bounds[axis])
        high = min(self.scene.table.size[axis], self.frame.bounds[axis + 2])
        first, last = math.ceil(low / self.grid_step), math.floor(high / self.grid_step + 1e-9)
        return [number * self.grid_step for number in range(first, last + 1)]

    def _mat(self) -> list[Mark]:
        width, height = self.scene.table.size
        mat = rectangle((width / 2, height / 2), height, width, 0.0)
        grid = [line((x, 0.0), (x, height)) for x in self._grid_lines(0) if 0 < x < width]
        grid += [line((0.0, y), (width, y)) for y in self._grid_lines(1) if 0 < y < height]
        return [figure(styles.TABLE, [mat]), figure(styles.GRID, grid), figure(styles.EDGE, [mat])]

    def _axes(self) -> Iterator[str]:
        """Coordinates down the margins, from which a player can read a path or a goal."""
        units = self.scene.table.units
        for x in self._grid_lines(0):
            across = self.pen.place((x, 0.0))[0]
            yield _AXIS.write(f"{units.length(x):g}", across, self.box[3] + 10, "middle")
        for y in self._grid_lines(1):
            down = self.pen.place((0.0, y))[1]
            yield _AXIS.write(f"{units.length(y):g}", self.box[0] - 5, down, "end")

    def _numbers(self) -> Iterator[str]:
        for stem, members in self.series.items():
            for model in members:
                lettering = Lettering(9.5, bold=True, colour=self.sides[model.side].paint)
                x, y = self.pen.place(pieces.on_base(model, -0.12 * model.base.length))
                yield lettering.write(model.id.removeprefix(stem), x, y, "middle")

    def _on_sheet(self, area: BaseGeometry) -> BaseGeometry:
        scale, (x, y) = self.pen.scale, self.pen.origin
        return affine_transform(area, [scale, 0, 0, -scale, x, y])

    def _spot(self, at: Point, radius: float) -> BaseGeometry:
        return shapely.Point(self.pen.place(at)).buffer(radius, quad_segs=4)

    def _footprint(self, piece: Model | Terrain) -> BaseGeometry:
        if isinstance(piece, Model) and pieces.is_dot(piece, self.frame.scale):
            return self._spot(piece.at, pieces.DOT / 2)
        shape = piece.shape if isinstance(piece, Model) else piece.outline
        return self._on_sheet(area_of(shape) & self.window)

    def _obstacles(self) -> Iterator[Obstacle]:
        for model in self.models:
            yield Obstacle(self._footprint(model), labels.SOLID)
        for mark in [*self.terrain_marks, *self.under, *self.over]:
            if isinstance(mark, Marker):
                yield Obstacle(self._spot(mark.at, _MARKER_RADIUS), labels.SOLID)
            elif mark.style.stroke:
                cost = labels.RIM if mark.style.fill else labels.LINE
                for area in map(area_of, mark.shapes):
                    yield Obstacle(self._on_sheet(area.boundary if area.area else area), cost)

    def _labels(self) -> Iterator[Label]:
        shown: list[Model | Terrain] = [*self.models, *self.terrain]
        rank = {id: number for number, id in enumerate(self.scene.involved)}
        involved = sorted((p for p in shown if p.id in rank), key=lambda piece: rank[piece.id])
        for piece in involved[:_MOST_LABELS]:
            yield self._label(piece, _INVOLVED, needed=isinstance(piece, Model))
        for note in self.scene.notes[:_MOST_LABELS]:
            lettering = Lettering(12, bold=True, colour=note.colour, halo=True)
            text = lettering.shortened(note.text, 1.5 * _WIDEST_LABEL)
            yield Label(text, lettering, self._spot(note.at, _MARKER_RADIUS), needed=True)
        named = set(rank)
        for stem, members in self.series.items():
            if others := [model for model in members if model.id not in rank]:
                named.update(model.id for model in others)
                text = _MODEL.shortened(series_name(stem, members), _WIDEST_LABEL)
                yield Label(text, _MODEL, shapely.union_all([self._footprint(m) for m in others]))
        for piece in [piece for piece in shown if piece.id not in named][:_MOST_LABELS]:
            yield self._label(piece, _MODEL if isinstance(piece, Model) else _TERRAIN)

    def _label(self, piece: Model | Terrain, lettering: Lettering, needed: bool = False) -> Label:
        text = lettering.shortened(piece.id, _WIDEST_LABEL) + self.scene.involved.get(piece.id, "")
        anchor = self._footprint(piece)
        return Label(
            text, lettering, anchor, needed, isinstance(piece, Terrain) and anchor.area > 0
        )
