"""What the pieces in a picture are called, and what their labels must keep off."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from tablejudge.draw.labels import LINE, PIXEL_ERROR, RIM, SOLID, Label, Obstacle
from tablejudge.draw.pen import Pen
from tablejudge.draw.scene import DOT, Mark, Marker, Scene, height_note, is_dot, liveries, on_base
from tablejudge.draw.text import Lettering
from tablejudge.geometry.core.shapes import Outline, Point, Shape, disc, upright
from tablejudge.geometry.regions import Region, region_of, union
from tablejudge.model.pieces import Model, Piece, Terrain

#: More pieces than this would drown in their names.
CROWD = 24
#: Of the pieces that a ruling is about, this many keep a label of their own in a crowd.
_CHIEF = 8
_MOST_LABELS = 150
_NUMBERED = re.compile(r"(.*\D)([0-9]{1,2})")

_INVOLVED = Lettering(14, bold=True, halo=True)
_MODEL = Lettering(12, halo=True)
_TERRAIN = Lettering(12, colour="#463f2d", halo=True)
#: Pixels.
_WIDEST_LABEL = 170
_MARKER_RADIUS = 9
_ROOM_FOR_A_NUMBER = 14


@dataclass(frozen=True)
class Names:
    """The names for the `models` and `terrain` that show through `window`."""

    scene: Scene
    models: Sequence[Model]
    terrain: Sequence[Terrain]
    pen: Pen
    window: Region
    #: Where the markers are.
    marked: Sequence[Point] = ()

    @cached_property
    def _series(self) -> dict[tuple[str, str], list[Model]]:
        """In a crowd, the models whose ids differ only in a final number, by side and stem.

        Each carries its number on its base, so that one label serves them all.
        """
        series: dict[tuple[str, str], list[Model]] = defaultdict(list)
        for model in self.models if len(self.models) > CROWD else ():
            match = _NUMBERED.fullmatch(model.id)
            if match and self._breadth(model) >= _ROOM_FOR_A_NUMBER and not self._is_marked(model):
                series[model.side, match[1]].append(model)
        return {key: members for key, members in series.items() if len(members) > 1}

    def _is_marked(self, model: Model) -> bool:
        """Whether a marker would hide its number. Then it gets a label of its own."""
        reach = (_MARKER_RADIUS + _ROOM_FOR_A_NUMBER / 2) / self.pen.scale
        return any(math.dist(_number_place(model), at) < reach for at in self.marked)

    def numbers(self) -> Iterator[str]:
        sides = liveries(self.scene.table)
        for (side, stem), members in self._series.items():
            for model in members:
                size = min(13.0, max(9.5, self._breadth(model) / 2))
                x, y = self.pen.place(_number_place(model))
                lettering = Lettering(size, bold=True, colour=sides[side].paint)
                yield lettering.write(model.id.removeprefix(stem), x, y, "middle")

    def labels(self) -> Iterator[Label]:
        """The most important first."""
        shown: dict[str, Piece] = {m.id: m for m in self.models}
        shown |= {piece.id: piece for piece in self.terrain}
        numbered = {model.id for members in self._series.values() for model in members}
        involved = [id for id in self.scene.involved if id in shown]
        if len(involved) > _CHIEF:
            involved[1:] = [id for id in involved[1:] if id not in numbered]
        for id in involved[:_MOST_LABELS]:
            yield self._label(shown.pop(id), _INVOLVED)
        for note in self.scene.notes[:_MOST_LABELS]:
            lettering = Lettering(12, bold=True, colour=note.colour, halo=True)
            yield Label(note.text, lettering, self._spot(note.at, _MARKER_RADIUS), needed=True)
        for (_, stem), members in self._series.items():
            if rest := [shown.pop(model.id) for model in members if model.id in shown]:
                numbers = sorted((model.id.removeprefix(stem) for model in members), key=int)
                text = _MODEL.shortened(f"{stem}{numbers[0]}\u2026{numbers[-1]}", _WIDEST_LABEL)
                yield Label(text, _MODEL, union([self._footprint(m) for m in rest]))
        models = [model for model in self.models if model.id in shown]
        if len(models) <= (_MOST_LABELS if self.scene.names_crowds else CROWD):
            inside = (model for model in models if self.window.distance(model.at) == 0.0)
            yield from (self._label(model, _MODEL) for model in inside)
        if len(self.terrain) <= CROWD:
            yield from (self._label(piece, _TERRAIN) for piece in self.terrain if piece.id in shown)

    def obstacles(self, marks: Iterable[Mark]) -> list[Obstacle]:
        found = [Obstacle(self._footprint(model), SOLID) for model in self.models]
        for mark in marks:
            if isinstance(mark, Marker):
                found.append(Obstacle(self._spot(mark.at, _MARKER_RADIUS), SOLID))
            elif mark.style.stroke:
                cost = RIM if mark.style.fill else LINE
                areas = map(self._on_sheet, mark.shapes)
                found += [Obstacle(area.boundary if area.area else area, cost) for area in areas]
        return found

    def _label(self, piece: Piece, lettering: Lettering) -> Label:
        text = lettering.shortened(piece.id, _WIDEST_LABEL)
        text += height_note(self.scene.table, piece) + self.scene.involved.get(piece.id, "")
        anchor = self._footprint(piece)
        if isinstance(piece, Terrain):
            return Label(text, lettering, anchor, inside=anchor.area > 0)
        return Label(text, lettering, anchor, needed=piece.id in self.scene.involved)

    def _breadth(self, model: Model) -> float:
        return model.base.narrowest * self.pen.scale

    def _footprint(self, piece: Piece) -> Region:
        if isinstance(piece, Model) and is_dot(piece, self.pen.scale):
            return self._spot(piece.at, DOT / 2)
        return self._on_sheet(piece.shape) & self._on_sheet(upright(self.window.bounds))

    def _spot(self, at: Point, radius: float) -> Region:
        return region_of(disc(self.pen.place(at), radius), PIXEL_ERROR)

    def _on_sheet(self, shape: Shape | Outline) -> Region:
        place, radius = self.pen.place, shape.radius * self.pen.scale
        if isinstance(shape, Shape):
            return region_of(Shape(tuple(map(place, shape.corners)), radius), PIXEL_ERROR)
        chains = tuple(tuple(map(place, chain)) for chain in shape.chains)
        return region_of(Outline(chains, shape.filled, radius), PIXEL_ERROR)


def _number_place(model: Model) -> Point:
    return on_base(model, -0.12 * model.base.length)
