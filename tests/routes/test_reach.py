import math
import random

import pytest
import shapely
from support.route_tables import block, field, place, skirmish, stand, with_mover

import tablejudge

pytestmark = pytest.mark.compiled

ROUND = {"diameter": 20}


def region_of(answer):
    region = shapely.geometry.shape(answer.region)
    assert region.is_valid
    assert region.area == pytest.approx(answer.area)
    return region


@pytest.mark.parametrize("snapped", [False, True], ids=["loose", "snapped"])
def test_points_inside_have_a_route_and_points_outside_have_none(snapped):
    verdicts = []
    for seed in range(15):
        rng = random.Random(seed)
        file = skirmish(rng, snapped)
        table = tablejudge.load(with_mover(file, move=rng.choice([40, 150])) if seed % 4 else file)
        region = region_of(tablejudge.reach(table, "mover"))
        points = [place(rng, False, 0) for _ in range(4)]
        for _ in range(0 if region.is_empty else 12):
            on_rim = region.boundary.interpolate(rng.random(), normalized=True)
            points.append([on_rim.x + rng.gauss(0, 0.3), on_rim.y + rng.gauss(0, 0.3)])
        for point in points:
            if not region.boundary.dwithin(shapely.Point(point), 0.03) if region else True:
                verdicts.append(region.contains(shapely.Point(point)))
                assert verdicts[-1] == bool(
                    tablejudge.route(table, "mover", point).within_allowance
                )
    assert 50 < sum(verdicts) < len(verdicts) - 50


def test_the_area_round_a_post_is_that_of_a_tethered_goat():
    """Tied to a round silo of radius r, on a rope of L, a goat grazes pi L²/2 + L³/(3r)."""
    silo = {"id": "silo", "circle": {"at": [500, 400], "diameter": 80}}
    table = field(stand("ork", 450, 400, ROUND, move=150), terrain=[silo])
    expected = math.pi * 150**2 / 2 + 150**3 / (3 * 50)
    assert tablejudge.reach(table, "ork").area == pytest.approx(expected, rel=5e-4)


def test_a_tiny_allowance_keeps_its_precision():
    table = field(stand("ork", 450, 400, move=0.5))
    assert tablejudge.reach(table, "ork").area == pytest.approx(math.pi / 4, rel=5e-4)


def test_no_limit_reaches_through_an_exact_fit_but_not_into_a_pen():
    walls = [block("west", 0, 300, 490, 320), block("east", 510, 300, 1200, 320)]
    pen = {"id": "pen", "line": [[100, 600], [200, 600], [200, 700], [100, 700], [100, 600]]}
    answer = tablejudge.reach(field(stand("ork", 100, 100), terrain=[*walls, pen]), "ork")
    assert answer.area == pytest.approx(1180 * (280 + 560) - 120**2)
    assert answer.allowance is None


@pytest.mark.parametrize("snapped", [False, True], ids=["loose", "snapped"])
def test_a_move_that_is_long_enough_reaches_all_the_free_ground(snapped):
    """The one is drawn by rays from corners, and the other by taking obstacles from the table."""
    for seed in (*range(10), 1094, 1194):  # The last two have a nook behind an exact fit.
        file = skirmish(random.Random(seed), snapped)
        far, free = (
            region_of(tablejudge.reach(tablejudge.load(each), "mover"))
            for each in (with_mover(file, move=5000), file)
        )
        assert far.symmetric_difference(free).buffer(-0.02).is_empty, seed


def test_a_pen_that_no_ray_grazes_is_left_out():
    pen = {"id": "pen", "line": [[150, 900], [250, 830], [350, 900]]}
    region = region_of(
        tablejudge.reach(field(stand("ork", 100, 500, move=900), terrain=[pen]), "ork")
    )
    assert region.contains(shapely.Point(250, 815)) and not region.contains(shapely.Point(250, 880))


def test_a_stand_in_a_corner_reaches_a_quarter_circle():
    walls = [block("west", 300, 300, 390, 500), block("south", 390, 300, 500, 390)]
    table = field(stand("ork", 400, 400, move=3), terrain=walls)
    assert tablejudge.reach(table, "ork").area == pytest.approx(math.pi * 9 / 4, rel=1e-3)


def test_a_friend_may_be_passed_but_not_stood_on():
    table = field(stand("ork", 400, 400, move=100), stand("ork2", 450, 400), pass_friends=True)
    assert tablejudge.reach(table, "ork").area == pytest.approx(math.pi * 1e4 - 40**2, rel=5e-4)


@pytest.mark.parametrize("state", [{"pinned": True}, {"moved": True}, {"orders": "first-fire"}])
def test_a_model_that_may_not_move_reaches_nothing(state):
    table = field(stand("ork", 400, 400, move=100, **state), stand("marine", 500, 400))
    answer = tablejudge.reach(table, "ork")
    assert (answer.area, answer.charges, answer.region["coordinates"]) == (0, (), [])
    assert answer.verdict == "cannot-move" and answer.headline.startswith("Nowhere")


def test_charges_are_those_within_the_allowance_by_path():
    enemies = [stand("near", 400, 620.1), stand("far", 620.2, 400), stand("hidden", 300, 400)]
    wall = {"id": "wall", "line": [[350, 200], [350, 600]]}
    table = field(stand("ork", 400, 400, move=100), *enemies, terrain=[wall])
    assert tablejudge.reach(table, "ork", orders="charge").charges == ("near",)
    assert tablejudge.reach(table, "ork").charges == ()


def test_it_says_which_charges_only_the_literal_reading_stops():
    line = [stand(f"m{n}", 440 + 30 * n, 400) for n in range(5)]
    answer = tablejudge.reach(
        field(stand("ork", 500, 320, move=100), *line, charge_through="none"),
        "ork",
        orders="charge",
    )
    assert "m2" not in answer.charges
    assert any("charge_through" in reason and "m2" in reason for reason in answer.reasons)


def test_turning_reaches_through_a_gate_and_up_to_a_wall():
    walls = [block("west", 0, 300, 480, 320), block("east", 520, 300, 1200, 320)]
    tank = stand("ork", 500, 200, {"length": 60, "width": 30}, facing=90, move=200)
    table = field(tank, terrain=walls)
    fixed = region_of(tablejudge.reach(table, "ork"))
    turning = region_of(tablejudge.reach(table, "ork", turning=True))
    assert turning.buffer(0.02).contains(fixed)
    assert turning.contains(shapely.Point(500, 399)) and not fixed.contains(shapely.Point(500, 399))
