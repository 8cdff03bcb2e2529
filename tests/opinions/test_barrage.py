import itertools
import math
import random

import numpy
import pytest
import shapely
from support.opinions import base_of, model, random_file, table_file

import tablejudge


def shell(models, rule="touched", template=60, **fields):
    table = tablejudge.load(table_file(models, rules="netepic", size=(2000, 2000)))
    options = {"under_template": rule, "template": template}
    return tablejudge.barrage(table, "red", options=options, **fields)


def most_touched(shapes, radius):
    """The deepest cell among the grown shapes, which Shapely draws a little too small."""
    grown = [shape.buffer(radius, quad_segs=32) for shape in shapes]
    cells = shapely.get_parts(shapely.polygonize([shapely.union_all(shapely.boundary(grown))]))
    points = shapely.point_on_surface(cells)
    return sum(shapely.contains(patch, points).astype(int) for patch in grown).max()


def crowd(seed, snap=0):
    models = random_file(seed, models=9, terrain=0, span=260, snap=snap)["models"]
    return [{**each, "side": "red"} for each in models]


@pytest.mark.parametrize("rule", ["touched", "centre"])
@pytest.mark.parametrize("snap", [0, 20])
def test_the_best_centre_matches_the_deepest_cell_of_an_overlay(rule, snap):
    for seed in range(8):
        models = crowd(seed, snap)
        shapes = [
            base_of(m).simplify(0.002) if rule == "touched" else shapely.Point(m["at"])
            for m in models
        ]
        answer = shell(models, rule)
        # A touch more radius makes exact ties into cells.
        assert answer.count == most_touched(shapes, 30.02 if snap else 30), seed
        centre = shapely.Point(answer.at)
        under = [
            m["id"] for m, s in zip(models, shapes, strict=True) if s.distance(centre) < 30.005
        ]
        assert list(answer.models) == under
        assert shell(models, rule, at=answer.at).models == answer.models


def covered_shares(models, centres):
    templates = shapely.buffer(shapely.points(centres), 30, quad_segs=32)
    bases = [base_of(each).simplify(0.002) for each in models]
    return numpy.array([shapely.area(templates & base) / base.area for base in bases])


def test_by_half_no_point_of_a_grid_catches_more():
    for seed in range(3):
        models = crowd(seed)
        answer = shell(models, "half")
        shares = covered_shares(models, [answer.at])[:, 0]
        assert answer.models == tuple(m["id"] for m in itertools.compress(models, shares > 0.498))
        grid = list(itertools.product(range(40, 221, 7), repeat=2))
        assert answer.count >= (covered_shares(models, grid) >= 0.5).sum(axis=0).max()


@pytest.mark.parametrize("base", [(20, 20), (50, 12), 20, 70, (0.001, 0.001), 0.001])
def test_half_is_measured_by_area(base):
    stand = model("a", (500, 500), base, facing=25)
    whole = base_of(stand)
    inside, outside = 0.0, 40.0
    for _ in range(18):
        middle = (inside + outside) / 2
        template = shapely.Point(500 + middle, 500).buffer(30, quad_segs=512)
        covered = (template & whole).area >= whole.area / 2
        inside, outside = (middle, outside) if covered else (inside, middle)
    assert shell([stand], "half", at=(500 + inside - 0.001, 500)).count == 1
    assert shell([stand], "half", at=(500 + outside + 0.001, 500)).count == 0


@pytest.mark.parametrize("base", [(20, 20), 20])
@pytest.mark.parametrize(("beyond", "count"), [(0, 3), (1e-5, 2)])
def test_three_bases_that_just_touch_one_circle_are_caught(base, beyond, count):
    rng = random.Random(1)
    for _ in range(10):
        bearings = [start + rng.uniform(0, 40) for start in (0, 120, 240)]
        spokes = [(math.sin(math.radians(b)), math.cos(math.radians(b)), b) for b in bearings]
        away = 40 + beyond
        models = [model(f"m{b}", (700 + x * away, 700 + y * away), base, b) for x, y, b in spokes]
        assert shell(models).count == count


@pytest.mark.parametrize(("pitch", "count"), [(80, 2), (80.00001, 1)])
def test_a_thousand_stands_in_ranks(pitch, count):
    places = itertools.product(range(25), range(40))
    models = [model(f"m{x}-{y}", (20 + x * pitch, 20 + y * 100)) for x, y in places]
    assert shell(models).count == count


def test_the_order_of_the_file_does_not_move_the_template():
    models = crowd(4, snap=20)
    assert shell(models).at == shell(models[::-1]).at


def test_other_sides_under_the_template_are_named_but_not_counted():
    answer = shell([model("a", (50, 50)), model("b", (80, 50), side="blue")], at=(60, 50))
    assert (answer.side, answer.models, answer.others) == ("red", ("a",), ("b",))
    assert answer.headline == "The barrage catches 1 model of red, and 1 of another side."
    assert {"Of red, it catches a.", "Of blue, it catches b."} <= set(answer.reasons)
    assert "caught, of another side" in tablejudge.picture(answer)


def test_an_unknown_side_and_a_game_without_a_template_are_refused():
    table = tablejudge.load(table_file([model("a", (50, 50))]))
    with pytest.raises(tablejudge.BadInput, match="Did you mean 'red'") as refusal:
        tablejudge.barrage(table, "rde")
    assert refusal.value.code == "unknown-id"
    with pytest.raises(tablejudge.BadInput, match="no barrage template"):
        tablejudge.barrage(table, "red")
