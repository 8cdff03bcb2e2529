"""The usual way to a seen share: Shapely shadows from some viewpoints."""

import math
from typing import Any

import numpy
import shapely

VIEWPOINTS = 64


class ShadowTable:
    """A table of rectangular bases and convex islands, as Shapely polygons."""

    def __init__(self, data: dict[str, Any]) -> None:
        self.bases = [_base(model) for model in data["models"]]
        islands = [shapely.Polygon(piece["polygon"]) for piece in data.get("terrain", ())]
        self._pieces = self.bases + islands
        self._tree = shapely.STRtree(self._pieces)

    def blockers(self, model: int, target: int) -> list[shapely.Polygon]:
        """List what enters the corridor between two bases."""
        corridor = shapely.MultiPolygon([self.bases[model], self.bases[target]]).convex_hull
        numbers = self._tree.query(corridor, predicate="intersects")
        return [self._pieces[number] for number in numbers if number not in (model, target)]

    def seen_share(self, model: int, target: int) -> float:
        """Measure the union of what each of 64 points round the base sees."""
        rim, steps = self.bases[model].exterior, numpy.arange(VIEWPOINTS) / VIEWPOINTS
        points = shapely.line_interpolate_point(rim, steps, normalized=True)
        return self.seen_from(shapely.get_coordinates(points), model, target)

    def seen_from(self, viewpoints: Any, model: int, target: int) -> float:
        base = self.bases[target]
        outlines = [shapely.get_coordinates(piece) for piece in self.blockers(model, target)]
        if not outlines:
            return 1.0
        views = [
            base.difference(shapely.union_all([_shadow(point, ring) for ring in outlines]))
            for point in viewpoints
        ]
        return float(shapely.union_all(views).area / base.area)


def _base(model: dict[str, Any]) -> shapely.Polygon:
    sin, cos = math.sin(math.radians(model["facing"])), math.cos(math.radians(model["facing"]))
    ahead = numpy.array([sin, cos]) * model["base"]["length"] / 2
    right = numpy.array([cos, -sin]) * model["base"]["width"] / 2
    return shapely.Polygon(
        model["at"] + numpy.array([ahead + right, ahead - right, -ahead - right, right - ahead])
    )


def _shadow(viewpoint: Any, ring: Any) -> shapely.Polygon:
    """Cover a convex blocker and all behind it, by the hull of its corners near and far away."""
    away = ring - viewpoint
    far = ring + away * (1e5 / numpy.hypot(*away.T))[:, None]
    return shapely.linestrings(numpy.concatenate([ring, far])).convex_hull
