"""Terrain as the rules see it: pieces that touch and are alike make one feature."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from operator import attrgetter

from tablejudge.geometry.core.distance import shortest_line
from tablejudge.geometry.core.grid import Grid
from tablejudge.geometry.core.shapes import Bounds, Outline, boxes_meet, joined, widened
from tablejudge.geometry.core.tolerance import TOLERANCE
from tablejudge.geometry.regions import Region, region_of, union
from tablejudge.model.caching import cached
from tablejudge.model.pieces import Terrain
from tablejudge.model.table import Table

_LIKENESS = attrgetter("kind", "see_into", "height", "hill", "blocks_sight")


@dataclass(frozen=True)
class Feature:
    """One wood, hill or wall of some height, however many pieces it is drawn in."""

    pieces: tuple[Terrain, ...]
    #: The feature stands on a hill of this height.
    ground: float = 0.0

    @cached_property
    def ids(self) -> frozenset[str]:
        return frozenset(piece.id for piece in self.pieces)

    @cached_property
    def outlines(self) -> tuple[Outline, ...]:
        return tuple(piece.outline for piece in self.pieces)

    @cached_property
    def bounds(self) -> Bounds:
        return joined(piece.bounds for piece in self.pieces)

    @property
    def top(self) -> float:
        """Give its height above the table."""
        height = self.pieces[0].height
        return math.inf if height is None else self.ground + height

    @property
    def is_hill(self) -> bool:
        return self.pieces[0].hill

    @property
    def is_wood(self) -> bool:
        """Say whether it blocks sight, but can be seen into."""
        return self.pieces[0].blocks_sight and self.pieces[0].see_into is not None

    @property
    def see_into(self) -> float:
        return self.pieces[0].see_into or 0.0

    def region(self, *, outside: bool = False) -> Region:
        return union(region_of(outline, outside=outside) for outline in self.outlines)


def features_of(table: Table) -> dict[str, Feature]:
    """Give the feature of each piece that has a height or can be seen into, by the piece's id."""
    return features_among(table.terrain)


@cached
def features_among(terrain: tuple[Terrain, ...]) -> dict[str, Feature]:
    return _features(tuple(p for p in terrain if p.height is not None or p.see_into is not None))


@lru_cache(maxsize=8)
def _features(terrain: tuple[Terrain, ...]) -> dict[str, Feature]:
    alike: dict[object, list[Terrain]] = {}
    for piece in terrain:
        alike.setdefault(_LIKENESS(piece), []).append(piece)
    found = [Feature(group) for pieces in alike.values() for group in touching_groups(pieces)]
    hills = [feature for feature in found if feature.is_hill]

    @cache
    def raised(feature: Feature) -> Feature:
        tops = (raised(hill).top for hill in hills if _lies_on(feature, hill))
        return replace(feature, ground=max(tops, default=0.0))

    return {piece.id: raised(feature) for feature in found for piece in feature.pieces}


def touching_groups(pieces: Sequence[Terrain]) -> Iterable[tuple[Terrain, ...]]:
    """Part terrain into groups that touch or overlap, each in the order given."""
    grid, left = Grid([piece.bounds for piece in pieces]), set(range(len(pieces)))
    while left:
        left.remove((group := [min(left)])[0])
        for member in group:
            outline = pieces[member].outline
            near = left.intersection(grid.meeting(widened(outline.bounds, TOLERANCE)))
            touching = [n for n in near if _touch(outline, pieces[n].outline)]
            left.difference_update(touching)
            group += touching
        yield tuple(pieces[number] for number in sorted(group))


@lru_cache(maxsize=4096)
def _touch(one: Outline, other: Outline) -> bool:
    return shortest_line(one, other).width <= TOLERANCE


@lru_cache(maxsize=4096)
def _lies_on(feature: Feature, hill: Feature) -> bool:
    """Terrain that has a height is on a hill if more than half of it lies there."""
    if feature == hill or feature.top == math.inf or not boxes_meet(feature.bounds, hill.bounds):
        return False
    whole, ground = feature.region(), hill.region()
    # Of two hills that each hold most of the other, the smaller is the one on top.
    if feature.is_hill and whole.area >= ground.area:
        return False
    size = attrgetter("area" if whole.area else "length")
    return bool(size(whole & ground) > size(whole) * (0.5 + TOLERANCE))
