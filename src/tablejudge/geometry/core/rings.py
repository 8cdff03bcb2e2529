"""The odd-crossing search.

A ring parts two points exactly when it crosses a path between them an odd number of times. So the
cheapest such ring is a shortest path from a node back to itself, in a graph with two copies of
each node: one for each parity of the crossings so far.

        a-------b
    x - | - x   |       The ring a b c d crosses the path once.
        d-------c
"""

import math
from collections.abc import Callable, Iterable, Iterator
from heapq import heappop, heappush
from typing import TypeVar

from tablejudge.geometry.core.shapes import Point, orientation
from tablejudge.geometry.core.tolerance import TOLERANCE

_Link = TypeVar("_Link")
#: A link's far node, whether it crosses the path, its cost, and what the caller knows it by.
Step = tuple[int, bool, float, _Link]
_Place = tuple[int, bool]


def segments_cross(a: Point, b: Point, c: Point, d: Point) -> bool:
    """An end on the other's line counts as right of it, so two that meet there count once."""
    astride = (orientation(a, b, c) > 0.0) != (orientation(a, b, d) > 0.0)
    return astride and (orientation(c, d, a) > 0.0) != (orientation(c, d, b) > 0.0)


def odd_rings(
    firsts: Iterable[int], steps_from: Callable[[int], Iterable[Step[_Link]]]
) -> Iterator[list[_Link]]:
    """Ever cheaper rings with an odd number of crossings, each through one of `firsts`."""
    limit, settled = math.inf, set[int]()
    for first in firsts:
        came: dict[_Place, tuple[_Place, int]] = {}
        links: list[_Link] = []
        waiting = [(0.0, (first, False), (first, False), -1)]
        while waiting and waiting[0][0] < limit - TOLERANCE:
            cost, place, before, link = heappop(waiting)
            if place in came or place[0] in settled:
                continue
            came[place] = before, link
            if place == (first, True):
                limit = cost
                yield [links[number] for number in _links_to(place, came)]
                break
            for other, crosses, price, name in steps_from(place[0]):
                heappush(waiting, (cost + price, (other, place[1] != crosses), place, len(links)))
                links.append(name)
        else:
            if not waiting:  # No ring goes through any node that this search met.
                settled.update(node for node, _ in came)
        settled.add(first)


def _links_to(place: _Place, came: dict[_Place, tuple[_Place, int]]) -> list[int]:
    links = []
    while came[place][1] >= 0:
        place, link = came[place]
        links.append(link)
    return links[::-1]
