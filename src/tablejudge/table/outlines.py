"""Make a sound outline from points as people trace them, or say what is wrong with them."""

import math
from collections.abc import Sequence

from tablejudge.geometry.core.shapes import Outline, Point, mean_of, ring_edges, signed_area
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.regions import region_of
from tablejudge.table.flaws import under
from tablejudge.table.units import Units

#: Radians. An edge that sweeps less, seen from the middle, may be turning back.
_LEAST_SWEEP = 1e-6


def without_repeats(points: Sequence[Point]) -> list[Point]:
    kept = list(points[:1])
    for point in points[1:]:
        if math.dist(point, kept[-1]) > TOLERANCE:
            kept.append(point)
    return kept


def wall(points: Sequence[Point]) -> Outline:
    chain = without_repeats(points)
    if len(chain) < 2:
        raise ValueError("a line needs at least two different points.")
    return Outline((tuple(chain),), traced=(tuple(points),))


def polygon(rim: Sequence[Point], holes: Sequence[Sequence[Point]], units: Units) -> Outline:
    """A polygon from rings in either winding, closed or not, with or without repeated points."""
    with under("polygon"):
        rings = [_ring(rim, units)]
    for number, hole in enumerate(holes):
        with under("holes", number):
            rings.append(_ring(hole, units)[::-1])
    if holes and (place := _fault_in(rings, units)):
        with under("holes"):
            raise ValueError(
                f"each hole must lie inside the polygon and clear of the others; see {place}."
            )
    return Outline(tuple(rings), filled=True, traced=tuple(map(tuple, [rim, *holes])))


def _ring(points: Sequence[Point], units: Units) -> tuple[Point, ...]:
    ring = without_repeats(points)
    while len(ring) > 1 and math.dist(ring[0], ring[-1]) <= TOLERANCE:
        ring.pop()
    if len(ring) < 3:
        raise ValueError("a polygon needs at least three different corners. For a wall, use line.")
    if signed_area(ring) < 0:
        ring.reverse()
    if _is_star_shaped(ring):
        return tuple(ring)
    far = max(ring, key=lambda corner: math.dist(corner, ring[0]))
    flat = TOLERANCE * math.dist(far, ring[0])
    if all(abs(signed_area([ring[0], far, corner])) <= flat for corner in ring):
        raise ValueError("the corners lie on one line, so there is no area. For a wall, use line.")
    if place := _fault_in([ring], units):
        raise ValueError(
            f"the polygon crosses or touches itself at {place}. List its corners in order round it."
        )
    return tuple(ring)


def _is_star_shaped(ring: Sequence[Point]) -> bool:
    """Whether it winds once round its middle without turning back, and so cannot cross itself.

    Most terrain does, which spares one ruling the wait for GEOS.
    """
    x, y = mean_of(ring)
    turns = [
        math.atan2(ax * by - ay * bx, ax * bx + ay * by)
        for (ax, ay), (bx, by) in ring_edges([(a - x, b - y) for a, b in ring])
    ]
    onwards = all(_LEAST_SWEEP < turn < math.pi - _LEAST_SWEEP for turn in turns)
    return onwards and sum(turns) < 3 * math.pi


def _fault_in(rings: Sequence[Sequence[Point]], units: Units) -> str | None:
    """Where rings fail to make a valid polygon."""
    fault = region_of(Outline(tuple(map(tuple, rings)), filled=True)).fault
    return units.say_point(fault) if fault else None
