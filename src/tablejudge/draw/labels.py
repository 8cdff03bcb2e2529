"""Finding each label a place where it touches no other and hides as little as it can.

Every label tries a few rings of places round the thing that it names. A place costs more the
further away it is and the more it covers; the cheapest wins. Lengths are in pixels.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from tablejudge.draw.markup import element
from tablejudge.draw.text import Lettering
from tablejudge.geometry.shapes import Bounds

#: What it costs to cover a base or a marker, a line of evidence, and the rim of an area.
SOLID, LINE, RIM = 200.0, 60.0, 6.0

_GAPS = (4.0, 16.0, 32.0, 56.0, 90.0)
# Above comes first, so that it wins a tie.
_ANGLES = numpy.radians([0, 180, 90, 270, 45, 315, 135, 225, 20, 340, 160, 200, 70, 290, 110, 250])
_DIRECTIONS = numpy.column_stack([numpy.sin(_ANGLES), -numpy.cos(_ANGLES)])
#: A leader line pays this share of the cost of what it crosses.
_CROSSING = 0.4
#: A label needs a leader line if it is this close to another base, or this far from its own.
_DOUBTFUL = 13.0
#: So that a leader line is not charged for touching what it points at.
_CLEARANCE = 0.5

Floats = NDArray[numpy.float64]


class Label(NamedTuple):
    text: str
    lettering: Lettering
    #: What it names.
    anchor: BaseGeometry
    #: Whether it is worth covering a base for.
    needed: bool = False
    #: Whether it may lie on what it names.
    inside: bool = False


class Obstacle(NamedTuple):
    geometry: BaseGeometry
    cost: float


class Placed(NamedTuple):
    label: Label
    box: BaseGeometry
    leader: BaseGeometry | None

    def write(self) -> str:
        lettering, middle = self.label.lettering, self.box.centroid
        text = lettering.write(self.label.text, middle.x, middle.y, "middle")
        if not self.leader:
            return text
        (x1, y1), (x2, y2) = shapely.get_coordinates(self.leader).tolist()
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
        self.obstacles = shapely.STRtree([obstacle.geometry for obstacle in obstacles])
        self.costs = numpy.array([obstacle.cost for obstacle in obstacles])
        self.frame = shapely.box(*frame)
        self.placed: list[Placed] = []

    def add(self, label: Label) -> None:
        boxes, costs = _places(label)
        leaders = shapely.shortest_line(boxes, label.anchor.buffer(_CLEARANCE, quad_segs=2))
        doubtful = self._near_other_solids(boxes, label.anchor)
        costs += self._cover(boxes) + _CROSSING * self._cover(leaders) + 2 * RIM * doubtful
        costs[~shapely.covers(self.frame, boxes)] = numpy.inf
        taken = shapely.STRtree([other.box for other in self.placed])
        lines = shapely.STRtree([other.leader for other in self.placed if other.leader])
        costs[taken.query(boxes, "intersects")[0]] = numpy.inf
        costs[taken.query(boxes, "dwithin", _DOUBTFUL)[0]] += RIM
        costs[taken.query(leaders, "intersects")[0]] += SOLID
        costs[lines.query(boxes, "intersects")[0]] += SOLID
        best = int(costs.argmin())
        if costs[best] < (numpy.inf if label.needed else SOLID):
            led = leaders[best].length > (0 if doubtful[best] else _DOUBTFUL)
            leader = _leader(boxes[best], label.anchor) if led else None
            self.placed.append(Placed(label, boxes[best], leader))

    def _cover(self, geometries: NDArray[numpy.object_]) -> Floats:
        which, what = self.obstacles.query(geometries, "intersects")
        return numpy.bincount(which, self.costs[what], len(geometries)).astype(float)

    def _near_other_solids(
        self, boxes: NDArray[numpy.object_], anchor: BaseGeometry
    ) -> NDArray[numpy.bool_]:
        which, what = self.obstacles.query(boxes, "dwithin", _DOUBTFUL)
        others = ~numpy.isin(what, self.obstacles.query(anchor, "intersects"))
        return numpy.isin(range(len(boxes)), which[others & (self.costs[what] >= SOLID)])


def _leader(box: BaseGeometry, anchor: BaseGeometry) -> BaseGeometry:
    """From the box's edge, aimed away from the words: a line from a bare corner looks adrift."""
    left, top, right, bottom = box.bounds
    inset, middle = min(bottom - top, right - left) / 2, (top + bottom) / 2
    words = shapely.LineString([(left + inset, middle), (right - inset, middle)])
    start = shapely.get_point(shapely.shortest_line(words, anchor.centroid), 0)
    return shapely.shortest_line(start, anchor) - box


def _places(label: Label) -> tuple[NDArray[numpy.object_], Floats]:
    """Boxes that the label might fill, and what their distance from its anchor costs."""
    half = numpy.array([label.lettering.width(label.text) / 2 + 2, label.lettering.size * 0.62])
    middle = shapely.get_coordinates(label.anchor.representative_point())[0]
    rays = shapely.linestrings([[middle, middle + 1e4 * way] for way in _DIRECTIONS])
    rim = shapely.length(shapely.intersection(rays, label.anchor.convex_hull))[:, None]
    # The box touches its ring with an edge or a corner, never with its middle.
    beyond = numpy.clip(2.5 * _DIRECTIONS, -1, 1) * half
    rings = [middle + _DIRECTIONS * (rim + gap) + beyond for gap in _GAPS]
    costs = numpy.repeat(_GAPS, len(_DIRECTIONS)) * 0.6
    if label.inside:
        rings.append(middle + numpy.vstack([[0, 0], _DIRECTIONS * rim / 2]))
        costs = numpy.concatenate([costs + 2 * RIM, [0], numpy.ones(len(_DIRECTIONS))])
    centres = numpy.vstack(rings)
    boxes = shapely.box(*(centres - half).T, *(centres + half).T)
    return boxes, costs + LINE * shapely.overlaps(boxes, label.anchor)
