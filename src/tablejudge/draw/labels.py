"""The names in a picture: what each piece is called, and where its label goes.

Placement is greedy. Each label tries a few rings of places round the thing that it names. A place
costs more the further away it is and the more it covers, and the cheapest wins. Lengths are in
pixels.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tablejudge.draw.scene import DOT, Mark, Marker, Scene, height_note, is_dot, liveries, on_base
from tablejudge.draw.svg import Lettering, Pen, element
from tablejudge.geometry.core.convex import span_through
from tablejudge.geometry.core.distance import nearest_on_segment
from tablejudge.geometry.core.grid import Grid
from tablejudge.geometry.core.lines import Line, point_on
from tablejudge.geometry.core.shapes import (
    Bounds,
    Outline,
    Point,
    Shape,
    boxes_meet,
    disc,
    heading,
    joined,
    middle_of,
    upright,
    widened,
)
from tablejudge.geometry.regions import Region, inner_points, region_of, union
from tablejudge.model.pieces import Model, Piece, Terrain

#: It costs this much to cover a base or a marker, a line of evidence, and the rim of an area.
_SOLID, _LINE, _RIM = 200.0, 60.0, 6.0

#: A curve may be off by this much, where it only has to be kept clear of.
_PIXEL_ERROR = 0.25

_GAPS = (4.0, 16.0, 32.0, 56.0, 90.0)
# Above comes first, so that it wins a tie.
_BEARINGS = (0, 180, 90, 270, 45, 315, 135, 225, 20, 340, 160, 200, 70, 290, 110, 250)
#: A leader line pays this share of the cost of what it crosses.
_CROSSING = 0.4
#: A label needs a leader line if it is this close to another base, or this far from its own.
_DOUBTFUL = 13.0
#: A leader line is costed only to this far from what it points at, so that touching it is free.
_CLEARANCE = 0.5

#: More pieces than this would drown in their names.
CROWD = 24
#: Of the pieces that a ruling is about, this many keep a label of their own in a crowd.
_CHIEF = 8
_MOST_LABELS = 150
_NUMBERED = re.compile(r"(.*\D)([0-9]{1,2})")

_INVOLVED = Lettering(14, bold=True, halo=True)
_MODEL = Lettering(12, halo=True)
_TERRAIN = Lettering(12, colour="#463f2d", halo=True)
#: These three sizes are in pixels.
_WIDEST_LABEL = 170
_MARKER_RADIUS = 9
_ROOM_FOR_A_NUMBER = 14

#: Two markers do not overlap if their middles are this far apart.
_APART = 20.0
_NUMBER_BEARINGS = (90, 270, 0, 180, 45, 135, 225, 315)
_RINGS = (0.0, 0.5, 1.0, 1.5)


class Label(NamedTuple):
    text: str
    lettering: Lettering
    #: The label names this region.
    anchor: Region
    #: A needed label is worth covering a base for.
    needed: bool = False
    #: If true, the label may lie on what it names.
    inside: bool = False


class Obstacle(NamedTuple):
    region: Region
    cost: float


class Placed(NamedTuple):
    label: Label
    box: Region
    leader: Region | None

    def write(self) -> str:
        lettering = self.label.lettering
        text = lettering.write(self.label.text, *middle_of(self.box.bounds), "middle")
        if not self.leader:
            return text
        (x1, y1), *_, (x2, y2) = self.leader.lines[0].chains[0]
        return element("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=lettering.colour) + text


@dataclass(frozen=True)
class Names:
    """The names for the `models` and `terrain` that show through `window`."""

    scene: Scene
    models: Sequence[Model]
    terrain: Sequence[Terrain]
    pen: Pen
    window: Region
    #: The markers stand at these points.
    marked: Sequence[Point] = ()

    @cached_property
    def _series(self) -> dict[tuple[str, str], list[Model]]:
        """Group a crowd's models by side and stem, where their ids differ only in a number.

        Each carries its number on its base, so that one label serves them all.
        """
        series: dict[tuple[str, str], list[Model]] = defaultdict(list)
        for model in self.models if len(self.models) > CROWD else ():
            match = _NUMBERED.fullmatch(model.id)
            if match and self._breadth(model) >= _ROOM_FOR_A_NUMBER and not self._is_marked(model):
                series[model.side, match[1]].append(model)
        return {key: members for key, members in series.items() if len(members) > 1}

    def _is_marked(self, model: Model) -> bool:
        """Say whether a marker would hide the model's number, so that it needs a label."""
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
        """List the labels, with the most important first."""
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
        found = [Obstacle(self._footprint(model), _SOLID) for model in self.models]
        for mark in marks:
            if isinstance(mark, Marker):
                found.append(Obstacle(self._spot(mark.at, _MARKER_RADIUS), _SOLID))
            elif mark.style.stroke:
                cost = _RIM if mark.style.fill else _LINE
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
        return region_of(disc(self.pen.place(at), radius), _PIXEL_ERROR)

    def _on_sheet(self, shape: Shape | Outline) -> Region:
        place, radius = self.pen.place, shape.radius * self.pen.scale
        if isinstance(shape, Shape):
            return region_of(Shape(tuple(map(place, shape.corners)), radius), _PIXEL_ERROR)
        chains = tuple(tuple(map(place, chain)) for chain in shape.chains)
        return region_of(Outline(chains, shape.filled, radius), _PIXEL_ERROR)


def _number_place(model: Model) -> Point:
    return on_base(model, -0.12 * model.base.length)


def numbers_apart(marks: Sequence[Mark], models: Sequence[Model], scale: float) -> Iterator[Mark]:
    """Move each numbered marker to the nearest place that is clear of markers and bases."""
    apart = _APART / scale
    taken = [model.at for model in models]
    taken += [mark.at for mark in marks if isinstance(mark, Marker) and not mark.text]

    def room_at(place: Point) -> float:
        return min([apart, *(math.dist(place, other) for other in taken)])

    for mark in marks:
        if isinstance(mark, Marker) and mark.text:
            x, y = mark.at
            ways = ((ring * apart, heading(way)) for ring in _RINGS for way in _NUMBER_BEARINGS)
            taken.append(max(((x + r * dx, y + r * dy) for r, (dx, dy) in ways), key=room_at))
            yield mark._replace(at=taken[-1])
        else:
            yield mark


def place_labels(
    labels: Iterable[Label], obstacles: Sequence[Obstacle], frame: Bounds
) -> list[Placed]:
    """Place the labels in order, and leave out any that finds no place."""
    layout = _Layout(obstacles, frame)
    for label in labels:
        layout.add(label)
    return layout.placed


class _Layout:
    def __init__(self, obstacles: Sequence[Obstacle], frame: Bounds) -> None:
        self._obstacles = [obstacle for obstacle in obstacles if obstacle.region]
        self._grid = Grid([obstacle.region.bounds for obstacle in self._obstacles])
        self._frame = frame
        self._taken: list[tuple[Bounds, Placed]] = []
        self.placed: list[Placed] = []

    def add(self, label: Label) -> None:
        if not label.anchor:
            return
        target = label.anchor.grown(_CLEARANCE, _PIXEL_ERROR)
        least, best = math.inf if label.needed else _SOLID, None
        for cost, bounds in sorted(_places(label), key=lambda place: place[0]):
            if cost >= least:
                break
            if joined([bounds, self._frame]) != self._frame:
                continue
            box = region_of(upright(bounds))
            if (cost := cost + self._cost_of(box, label)) >= least:
                continue
            ends = box.bridge_to(target)
            doubtful = self._is_near_another_solid(box, label.anchor)
            if (cost := cost + self._cost_of_leader(ends) + 2 * _RIM * doubtful) < least:
                least, best = cost, (box, math.dist(*ends) > (0 if doubtful else _DOUBTFUL))
        if best:
            box, led = best
            self.placed.append(Placed(label, box, _leader(box, label.anchor) if led else None))
            self._taken.append((joined([box.bounds, target.bounds]), self.placed[-1]))

    def _cost_of(self, box: Region, label: Label) -> float:
        cost = self._covered_by(box)
        if label.anchor.meets(box) and not label.anchor.covers(box):
            cost += _LINE
        near = self._placed_near(widened(box.bounds, _DOUBTFUL))
        apart = min((box.distance(other.box) for other in near), default=math.inf)
        on_a_leader = any(other.leader and other.leader.meets(box) for other in near)
        return cost + _RIM * (apart <= _DOUBTFUL) + _SOLID * on_a_leader if apart else math.inf

    def _cost_of_leader(self, ends: tuple[Point, Point]) -> float:
        leader = region_of(Shape(ends))
        on_a_label = any(other.box.meets(leader) for other in self._placed_near(leader.bounds))
        return _CROSSING * self._covered_by(leader) + _SOLID * on_a_label

    def _covered_by(self, region: Region) -> float:
        return sum(each.cost for each in self._near(region.bounds) if each.region.meets(region))

    def _is_near_another_solid(self, box: Region, anchor: Region) -> bool:
        near = (each for each in self._near(widened(box.bounds, _DOUBTFUL)) if each.cost >= _SOLID)
        return any(
            box.distance(solid) <= _DOUBTFUL and not solid.meets(anchor) for solid, _ in near
        )

    def _near(self, bounds: Bounds) -> list[Obstacle]:
        return [self._obstacles[number] for number in self._grid.meeting(bounds)]

    def _placed_near(self, bounds: Bounds) -> list[Placed]:
        return [placed for box, placed in self._taken if boxes_meet(box, bounds)]


def _leader(box: Region, anchor: Region) -> Region:
    """Draw a line from the box, aimed away from the words: one from a corner looks adrift."""
    left, top, right, bottom = box.bounds
    inset, middle = min(bottom - top, right - left) / 2, (top + bottom) / 2
    start = nearest_on_segment(anchor.centroid, (left + inset, middle), (right - inset, middle))
    return region_of(Outline(((start, anchor.nearest(start)),))) - box


def _places(label: Label) -> Iterator[tuple[float, Bounds]]:
    """List the boxes that the label might fill, each with the cost of its distance."""
    wide, high = label.lettering.width(label.text) / 2 + 2, label.lettering.size * 0.62
    (x, y), hull = inner_points([label.anchor])[0][0], label.anchor.hull.outlines

    def box_at(x: float, y: float) -> Bounds:
        return x - wide, y - high, x + wide, y + high

    if label.inside:
        yield 0.0, box_at(x, y)
    for dx, up in map(heading, _BEARINGS):
        ray = Line(x, y, dx, -up, math.inf)
        span = span_through(ray, Shape(hull[0].chains[0]), 0.0) if hull else None
        rim = span[1] if span else 0.0
        if label.inside:
            yield 1.0, box_at(*point_on(ray, rim / 2))
        # The box touches its ring with an edge or a corner, never with its middle.
        beyond_x, beyond_y = (min(max(2.5 * part, -1.0), 1.0) for part in (dx, -up))
        for gap in _GAPS:
            at_x, at_y = point_on(ray, rim + gap)
            cost = 0.6 * gap + 2 * _RIM * label.inside
            yield cost, box_at(at_x + beyond_x * wide, at_y + beyond_y * high)
