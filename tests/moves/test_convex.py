"""Convex helpers against Shapely, and the two descriptions of a solid against each other."""

import random

import pytest
import shapely
from support.move_tables import Dice

import tablejudge
from tablejudge.geometry.core.convex import minkowski_sum, shrunk
from tablejudge.geometry.core.distance import signed_distance
from tablejudge.geometry.core.shapes import Outline, Shape, disc, rectangle, signed_area
from tablejudge.geometry.paths.barriers import common_to, odd_rings, swept_in
from tablejudge.geometry.regions import convex_parts
from tablejudge.rules.solids import solids_for


def hull(points):
    return shapely.MultiPoint(list(points)).convex_hull


def test_a_grown_shape_is_the_hull_of_all_sums_of_corners():
    for seed in range(200):
        dice = Dice(random.Random(seed), snapped=seed % 2)
        base = rectangle((0, 0), dice.length(10, 60), dice.length(10, 60), dice.facing())
        other = rectangle(dice.point(), dice.length(10, 60), dice.length(10, 60), dice.facing())
        shape = Shape(other.corners[: dice.rng.randint(1, 4)])
        sums = hull((x + dx, y + dy) for x, y in shape.corners for dx, dy in base.corners)
        grown = minkowski_sum(shape, base)
        assert signed_area(grown.corners) == pytest.approx(sums.area)
        assert sums.hausdorff_distance(shapely.Polygon(grown.corners)) < 1e-9
        inner = shrunk(grown, 4.0)
        assert inner.area == pytest.approx(sums.buffer(-4.0, join_style="mitre").area, rel=1e-6)


def test_convex_parts_tile_a_polygon_with_holes():
    for seed in range(30):
        rng = random.Random(seed)
        cells = [shapely.box(x, y, x + 1, y + 1) for x in range(7) for y in range(7)]
        region = shapely.union_all(rng.sample(cells, 38))
        polygon = shapely.orient_polygons(
            max(shapely.get_parts(region), key=lambda part: part.area)
        )
        rings = tuple(tuple(ring.coords[:-1]) for ring in shapely.get_rings(polygon))
        parts = convex_parts(Outline(rings, filled=True))
        assert sum(part.area for part in parts) == pytest.approx(polygon.area)
        assert shapely.union_all([hull(part.corners) for part in parts]).equals(polygon)


def test_slices_bound_the_rectangle_at_every_facing_between():
    rng = random.Random(1)
    for _ in range(100):
        length, width, first = rng.uniform(1, 100), rng.uniform(1, 100), rng.uniform(0, 360)
        last = first + rng.choice([0.5, 2.5, 10])
        base = hull(rectangle((0, 0), length, width, rng.uniform(first, last)).corners)
        assert base.contains(hull(common_to(length, width, first, last).corners))
        assert hull(swept_in(length, width, first, last).corners).buffer(1e-9).contains(base)


def test_what_routes_keep_out_of_is_what_blocks_a_base():
    """Movers are dropped on terrain, so that the overlaps they start with are compared too."""
    for seed in range(30):
        dice = Dice(random.Random(seed), snapped=False)
        terrain = dice.terrain("t")
        x, y = (terrain.get("polygon") or terrain.get("line") or [terrain["circle"]["at"]])[0]
        mover = dice.model("mover", "red") | {
            "at": [x + dice.length(-9, 9), y + dice.length(-9, 9)]
        }
        table = tablejudge.load(dice.table(0, 0) | {"models": [mover], "terrain": [terrain]})
        model = table.model("mover")
        (solid,) = solids_for(table, model)
        footprint = model.base.placed((0, 0), model.facing)
        obstacles = solid.obstacles(footprint)
        places = [(x + dice.length(-30, 70), y + dice.length(-30, 70)) for _ in range(20)]
        for at in [model.at, *places]:
            inside = any(signed_distance(disc(at, 0), obstacle) < -1e-6 for obstacle in obstacles)
            assert inside == solid.blocks(footprint.shifted(*at), at), f"seed {seed}"


def test_the_search_for_a_cheaper_barrier_is_bounded():
    """Each node has a ring of its own, which is cheaper than the one before."""

    def steps_from(node):
        return [(node, True, 100.0 - node, node)]

    assert list(odd_rings(range(50), steps_from))[-1] == [49]
    assert list(odd_rings(range(50), steps_from, most_steps=3))[-1] == [3]
