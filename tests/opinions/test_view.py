import copy
import math
import random
from fractions import Fraction

import numpy as np
import pytest
import shapely
from support.opinions import base_of, model, move_piece, random_file, table_file
from support.sight_oracle import Ruling, View, cross
from support.sight_tables import random_question, random_table

import tablejudge

pytestmark = pytest.mark.compiled


def region_of(file, id, **fields):
    answer = tablejudge.view(tablejudge.load(file), id, **fields)
    region = shapely.geometry.shape(answer.region)
    assert region.is_valid, shapely.is_valid_reason(region)
    assert region.area == pytest.approx(answer.area, rel=1e-9, abs=1e-9)
    return region


def turned_table(file, degrees):
    """The same position, turned on a larger table, so that what touched is parted by rounding."""
    file = copy.deepcopy(file)
    for piece in file["models"] + file["terrain"]:
        move_piece(piece, (100, 100), degrees, (100, 100))
    return {**file, "size": [400, 400]}


@pytest.mark.parametrize("snapped", [False, True], ids=["loose", "snapped"])
def test_the_view_agrees_with_the_oracle_point_by_point(snapped):
    """`view` and `sight` share a kernel, so only this is a second opinion on both."""
    verdicts = []
    for seed in range(30):
        file = random_table(seed, snapped, blockers=6)
        question = random_question(seed, file)
        spread = question.get("options", {}).get("end_spread", 0)
        oracle = Ruling(file, "a", "b", question.get("position"), spread)
        region, chance = region_of(file, "a", **question), np.random.default_rng(seed)
        points = chance.uniform((400, 380), (750, 620), (30, 2))
        if not region.is_empty:
            rim = shapely.line_interpolate_point(
                region.boundary, chance.random(30), normalized=True
            )
            points = np.vstack(
                [points, shapely.get_coordinates(rim) + chance.normal(0, 0.1, (30, 2))]
            )
            points = points[~shapely.dwithin(region.boundary, shapely.points(points), 0.02)]
        points = points[((points > 0) & (points < file["size"])).all(axis=1)]
        expected = View(oracle.source, [oracle.target, *oracle.others.values()]).sees(points)
        for point, way in oracle.arc:
            expected &= cross(way, points - point) < 0
        assert shapely.contains_xy(region, points).tolist() == expected.tolist(), f"seed {seed}"
        verdicts += expected.tolist()
    assert min(verdicts.count(True), verdicts.count(False)) > 300


def check_against_sight(file, position=None):
    """Returns how many targets were partly hidden."""
    table, (viewer, *others) = tablejudge.load(file), file["models"]
    partly = 0
    for target in others:
        lifted = {**file, "models": [each for each in file["models"] if each is not target]}
        base = base_of(target)
        share = (region_of(lifted, viewer["id"], position=position) & base).area / base.area
        ruling = tablejudge.sight(table, viewer["id"], target["id"], position=position)
        # Discs are drawn a little large, and lose a strip of up to 0.0025 mm along their rims.
        expected = ruling.evidence.shares.seen_in_arc
        assert share == pytest.approx(expected, abs=5e-4), target["id"]
        partly += 0.001 < share < 0.999
    return partly


@pytest.mark.parametrize(("snap", "turn"), [(0, 0), (10, 0), (20, 0), (10, 33), (20, 71)])
def test_the_view_of_a_lifted_target_is_its_seen_share(snap, turn):
    partly = 0
    for seed in range(5):
        file = random_file(seed, snap=snap)
        file = turned_table(file, turn) if turn else file
        partly += check_against_sight(file)
        if "length" in file["models"][0]["base"]:
            partly += check_against_sight(file, ["front", "right", "rear", "left"][seed % 4])
    assert partly >= 3


@pytest.mark.parametrize("base", [0.001, (0.001, 0.001)])
def test_a_tiny_base_agrees_with_sight_too(base):
    for seed in range(6):
        file = random_file(seed, snap=10 * (seed % 2))
        file["models"][0] = model("m0", file["models"][0]["at"], base)
        check_against_sight(file)


WEDGE = {"polygon": [[180, 120], [140, 160], [100, 120], [140, 100]]}
AWKWARD = {
    "fog flush with three sides": [
        model("a", (140, 80)),
        model("b", (120, 150), 40),
        model("c", (140, 100), (60, 20)),
    ],
    "a circle touching fog from inside": [
        model("a", (100, 140), 20),
        model("b", (60, 80)),
        model("c", (80, 140), (20, 60)),
    ],
    "a wall along the base's diagonal": [
        model("a", (180, 160)),
        model("b", (195, 160)),
        {"id": "c", "line": [[200, 140], [140, 200]]},
    ],
    "a corner on a round base's rim": [
        model("a", (160, 160), 40),
        model("b", (140, 180)),
        model("c", (160, 200), 40),
        model("d", (200, 140), 40),
        model("e", (140, 220), 40),
        {"id": "f", **WEDGE},
    ],
}


@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize("turn", [0, 45])
def test_blockers_that_overlap_the_source(name, turn):
    models = [piece for piece in AWKWARD[name] if "base" in piece]
    terrain = [piece for piece in AWKWARD[name] if "base" not in piece]
    check_against_sight(turned_table(table_file(models, terrain), turn))


def test_an_arc_that_opens_to_the_line_of_its_own_edge():
    ships = [
        model("a", (183.3203, 181.9039), facing=358.7956),
        model("b", (140.2806, 166.5645), 40),
        model("c", (155.8722, 192.902), (60, 20), 99.8562),
    ]
    check_against_sight(table_file(ships, options={"broadside_spread": 90}), "left")


def test_a_disc_casts_the_shadow_between_its_tangents():
    rock = {"id": "rock", "circle": {"at": [200, 200], "diameter": 40}}
    region = region_of(table_file([model("eye", (100, 200), 0.001)], [rock]), "eye")
    half = math.asin(20 / 100)
    lit = 20 * 100 * math.cos(half) - 20**2 * (math.pi / 2 - half)
    assert 400**2 - region.area == pytest.approx(300**2 * math.tan(half) - lit, abs=1)
    assert 20 <= region.distance(shapely.Point(200, 200)) <= 20.01


@pytest.mark.parametrize("turn", [0, 17])
@pytest.mark.parametrize(("slit", "open"), [(0, False), (5e-7, False), (1e-5, True)])
@pytest.mark.parametrize("kind", ["walls", "corners", "discs", "corner on a side"])
def test_a_slit_is_open_and_a_pinhole_is_shut(kind, slit, open, turn):
    top = 100 + slit
    low, high = {
        "walls": ({"line": [[100, 40], [100, 100]]}, {"line": [[100, top], [100, 160]]}),
        "corners": (
            {"polygon": [[90, 40], [110, 40], [100, 100]]},
            {"polygon": [[100, top], [110, 160], [90, 160]]},
        ),
        "discs": (
            {"circle": {"at": [100, 70], "diameter": 60}},
            {"circle": {"at": [100, top + 30], "diameter": 60}},
        ),
        "corner on a side": (
            {"polygon": [[90, 40], [110, 40], [100, 100]]},
            {"polygon": [[99.9999, top], [100.0001, top], [100.0001, 160], [99.9999, 160]]},
        ),
    }[kind]
    pen = {"id": "pen", "line": [[100, 50], [180, 50], [180, 150], [100, 150]]}
    terrain = [pen, {"id": "low", **low}, {"id": "high", **high}]
    file = turned_table(table_file([model("eye", (20, 100), (60, 20))], terrain), turn)
    inside = turned_table(table_file([model("in", (155, 100), (90, 40))]), turn)["models"][0]
    assert ((region_of(file, "eye") & base_of(inside)).area > 1e-3) == open


def test_a_ship_half_in_fog_looks_from_its_other_half():
    fog = {"id": "fog", "polygon": [[-10, -10], [200, -10], [200, 410], [-10, 410]]}
    assert region_of(table_file([model("a", (200, 200))], [fog]), "a").area == pytest.approx(80000)
    lost = tablejudge.view(tablejudge.load(table_file([model("a", (100, 200))], [fog])), "a")
    assert lost.region == {"type": "MultiPolygon", "coordinates": []}
    assert "neither sees nor is seen" in lost.reasons[-1]


def test_lines_from_the_whole_base_see_past_a_wall_along_the_broadside():
    wall = {"id": "wall", "line": [[120, 190], [120, 210]]}
    file = table_file([model("a", (100, 200), (20, 20))], [wall], options={"broadside_spread": 90})
    shadow = 280 * 20
    assert region_of(file, "a", position="right").area == pytest.approx(290 * 400 - shadow)
    file["terrain"] = [{"id": "wall", "line": [[110, 190], [110, 210]]}]
    assert region_of(file, "a", position="right").is_empty
    whole = region_of(file, "a", position="right", options={"lines_from": "whole-base"})
    assert whole.area == pytest.approx(290 * 400 - 290 * 20)


def test_the_region_is_in_the_tables_units():
    file = table_file([model("a", (10, 20), (5, 3))], size=(48, 36), units="in")
    assert region_of(file, "a", position="right").bounds == pytest.approx((11.5, 17.5, 48, 22.5))


def test_an_arc_that_points_off_the_table_sees_nothing():
    assert region_of(table_file([model("a", (390, 200))]), "a", position="right").is_empty


def test_islands_with_two_hundred_corners():
    rng = random.Random(2)
    terrain = []
    for x, y in [(130, 100), (140, 210), (250, 150)]:
        spokes = [rng.uniform(30, 40) * 1j ** (n / 50) for n in range(200)]
        terrain.append({"id": f"i{x}", "polygon": [[x + s.real, y + s.imag] for s in spokes]})
    ships = [model("a", (40, 150), (100, 30), 10), model("b", (340, 90), (100, 30))]
    assert check_against_sight(table_file(ships, terrain)) == 1


def read_cgal(path):
    """The viewer, the walls and the outline that it should see."""
    text = "".join(line for line in path.read_text().splitlines(True) if not line.startswith("#"))
    numbers = (float(Fraction(word)) for word in text.split())

    def points(count):
        return [(next(numbers), next(numbers)) for _ in range(count)]

    def segments():
        points(int(next(numbers)))
        return [points(2) for _ in range(int(next(numbers)))]

    return points(2)[0], segments(), segments()


CGAL_AREAS = {
    "non_simple_polygon_1": 19,
    "non_simple_polygon_2": 12,
    "simple_polygon_3": 32,
    "simple_polygon_5": 64,
    "simple_polygon_10": 20.2,
    "simple_polygon_14": 48.2,
}


@pytest.mark.parametrize(("name", "area"), CGAL_AREAS.items())
def test_a_tiny_base_sees_the_areas_that_cgal_publishes(shared_data, name, area):
    viewer, walls, outline = read_cgal(shared_data / "cgal" / f"test_{name}.dat")
    # Some viewers stand on a wall: step a hair into the region that they are meant to see.
    expected = shapely.polygonize([shapely.union_all(shapely.linestrings(outline))])
    room = shapely.union_all(expected.geoms).buffer(-2e-6)
    viewer = shapely.shortest_line(room, shapely.Point(viewer)).coords[0]

    def placed(point):
        return [1000 * (part + 20) for part in point]

    terrain = [{"id": f"w{n}", "line": list(map(placed, wall))} for n, wall in enumerate(walls)]
    file = table_file([model("eye", placed(viewer), 0.001)], terrain, size=(60000, 60000))
    assert region_of(file, "eye").area / 1000**2 == pytest.approx(area, abs=1e-3)
