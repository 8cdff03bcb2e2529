"""Finding each label a place where it touches no other and hides as little as it can.

Every label tries a few rings of places round the thing that it names. A place costs more the
further away it is and the more it covers; the cheapest wins. Lengths are in pixels.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tablejudge.draw.markup import element
from tablejudge.draw.text import Lettering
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
    heading,
    joined,
    middle_of,
    upright,
    widened,
)
from tablejudge.geometry.regions import Region, inner_points, region_of

#: What it costs to cover a base or a marker, a line of evidence, and the rim of an area.
SOLID, LINE, RIM = 200.0, 60.0, 6.0

#: How far a curve may be off, where it only has to be kept clear of.
PIXEL_ERROR = 0.25

_GAPS = (4.0, 16.0, 32.0, 56.0, 90.0)
# Above comes first, so that it wins a tie.
_BEARINGS = (0, 180, 90, 270, 45, 315, 135, 225, 20, 340, 160, 200, 70, 290, 110, 250)
#: A leader line pays this share of the cost of what it crosses.
_CROSSING = 0.4
#: A label needs a leader line if it is this close to another base, or this far from its own.
_DOUBTFUL = 13.0
#: So that a leader line is not charged for touching what it points at.
_CLEARANCE = 0.5


class Label(NamedTuple):
    text: str
    lettering: Lettering
    #: What it names.
    anchor: Region
    #: Whether it is worth covering a base for.
    needed: bool = False
    #: Whether it may lie on what it names.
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


def place_labels(
    labels: Iterable[Label], obstacles: Sequence[Obstacle], frame: Bounds
) -> list[Placed]:
    """Earlier labels choose first. One that finds no place is left out."""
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
        target = label.anchor.grown(_CLEARANCE, PIXEL_ERROR)
        least, best = math.inf if label.needed else SOLID, None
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
            if (cost := cost + self._cost_of_leader(ends) + 2 * RIM * doubtful) < least:
                least, best = cost, (box, math.dist(*ends) > (0 if doubtful else _DOUBTFUL))
        if best:
            box, led = best
            self.placed.append(Placed(label, box, _leader(box, label.anchor) if led else None))
            self._taken.append((joined([box.bounds, target.bounds]), self.placed[-1]))

    def _cost_of(self, box: Region, label: Label) -> float:
        cost = self._covered_by(box)
        if label.anchor.meets(box) and not label.anchor.covers(box):
            cost += LINE
        near = self._placed_near(widened(box.bounds, _DOUBTFUL))
        apart = min((box.distance(other.box) for other in near), default=math.inf)
        on_a_leader = any(other.leader and other.leader.meets(box) for other in near)
        return cost + RIM * (apart <= _DOUBTFUL) + SOLID * on_a_leader if apart else math.inf

    def _cost_of_leader(self, ends: tuple[Point, Point]) -> float:
        leader = region_of(Shape(ends))
        on_a_label = any(other.box.meets(leader) for other in self._placed_near(leader.bounds))
        return _CROSSING * self._covered_by(leader) + SOLID * on_a_label

    def _covered_by(self, region: Region) -> float:
        return sum(each.cost for each in self._near(region.bounds) if each.region.meets(region))

    def _is_near_another_solid(self, box: Region, anchor: Region) -> bool:
        near = (each for each in self._near(widened(box.bounds, _DOUBTFUL)) if each.cost >= SOLID)
        return any(
            box.distance(solid) <= _DOUBTFUL and not solid.meets(anchor) for solid, _ in near
        )

    def _near(self, bounds: Bounds) -> list[Obstacle]:
        return [self._obstacles[number] for number in self._grid.meeting(bounds)]

    def _placed_near(self, bounds: Bounds) -> list[Placed]:
        return [placed for box, placed in self._taken if boxes_meet(box, bounds)]


def _leader(box: Region, anchor: Region) -> Region:
    """From the box's edge, aimed away from the words: a line from a bare corner looks adrift."""
    left, top, right, bottom = box.bounds
    inset, middle = min(bottom - top, right - left) / 2, (top + bottom) / 2
    start = nearest_on_segment(anchor.centroid, (left + inset, middle), (right - inset, middle))
    return region_of(Outline(((start, anchor.nearest(start)),))) - box


def _places(label: Label) -> Iterator[tuple[float, Bounds]]:
    """Boxes that the label might fill, each after what its distance from the anchor costs."""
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
            cost = 0.6 * gap + 2 * RIM * label.inside
            yield cost, box_at(at_x + beyond_x * wide, at_y + beyond_y * high)
