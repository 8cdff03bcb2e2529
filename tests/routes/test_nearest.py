"""With `nearest` the path is legal, and where there is no route no other place is nearer."""

import math
import random

import pytest
from support.nearest_oracle import battle
from support.route_tables import SIDE, block, field, skirmish, stand, with_mover

import tablejudge
from tablejudge.geometry.core.distance import distance


def apart(table, goal, at):
    if "to" in goal:
        return math.dist(at, goal["to"])
    mover = table.model("mover")
    return distance(mover.base.placed(tuple(at), mover.facing), table.model(goal["target"]).shape)


def check_nearest(table, goal, orders, rng, turning=False, samples=25):
    asked = {"orders": orders, "turning": turning, **goal}
    answer = tablejudge.route(table, "mover", nearest=True, **asked)
    if not answer.found:
        assert not tablejudge.move(table, "mover", [table.model("mover").at], orders=orders).legal
        return
    assert tablejudge.move(table, "mover", answer.path, orders=orders).legal
    if turning or tablejudge.route(table, "mover", **asked).found:
        return
    end = answer.path[-1][:2]
    assert answer.short_by == pytest.approx(apart(table, goal, end), abs=1e-6)
    for _ in range(samples if answer.proven else 0):
        spread = rng.choice([0.1, 3, 30, 100])
        at = [rng.gauss(value, spread) for value in end]
        if apart(table, goal, at) < answer.short_by - 0.01:
            assert not tablejudge.route(table, "mover", at, orders=orders).within_allowance, at


def check_skirmish(seed, samples=25):
    rng = random.Random(seed)
    file = skirmish(rng, snapped=seed % 2)
    table = tablejudge.load(with_mover(file, move=rng.choice([30, 80, 150, None])))
    anywhere = [rng.uniform(-60, SIDE + 60) for _ in "xy"]
    goal = rng.choice([{"to": anywhere}, {"to": file["models"][-1]["at"]}, {"target": "target"}])
    orders = "charge" if "target" in goal or seed % 5 == 0 else "advance"
    check_nearest(table, goal, orders, rng, turning=seed % 20 == 7, samples=samples)


@pytest.mark.parametrize("seed", range(50))
def test_no_sampled_place_is_nearer(seed):
    check_skirmish(seed)


@pytest.mark.parametrize("seed", range(12))
def test_among_friends_that_may_be_passed_and_charges_that_fall_short(seed):
    rng, table = random.Random(seed), tablejudge.load(battle(seed, friends=3))
    enemy, charge = rng.choice(table.models[1:5]), seed % 2
    goal = {"target": enemy.id} if seed % 4 == 1 else {"to": rng.choice(table.models[1:]).at}
    orders = next(o.name for o in table.pack.orders.values() if o.allowance and o.charge == charge)
    check_nearest(table, goal, orders, rng)


def nearest(table, to, **more):
    return tablejudge.route(table, "ork", to, nearest=True, **more)


def test_it_ends_where_its_allowance_meets_a_wall():
    table = field(stand("ork", 100, 100, move=100), terrain=[block("wall", 0, 170, 1200, 180)])
    assert nearest(table, (400, 400)).path[-1] == pytest.approx((180, 160), abs=0.005)


def test_it_rounds_a_corner_and_heads_for_a_goal_off_the_table():
    table = field(stand("ork", 100, 100, move=100), terrain=[block("rock", 140, 0, 150, 130)])
    answer = nearest(table, (2000, 140))
    assert answer.path[-1] == pytest.approx((180, 140))
    assert (answer.arrives, answer.short_by) == (False, pytest.approx(1820))


def test_a_rim_that_runs_into_something_out_of_range_is_still_tried():
    walls = [block("wall", 0, 170, 1200, 180), block("rock", 400, 100, 900, 175)]
    table = field(stand("ork", 100, 100, move=100), terrain=walls)
    assert nearest(table, (120, 400)).path[-1] == pytest.approx((120, 160))


def test_turning_brings_a_long_base_nearer_to_a_wall():
    long = stand("ork", 100, 100, {"length": 40, "width": 20}, move=200)
    table = field(long, terrain=[block("wall", 0, 200, 1200, 210)])
    assert nearest(table, (100, 300)).short_by == pytest.approx(120)
    turned = nearest(table, (100, 300), turning=True)
    assert (turned.short_by, turned.proven) == (pytest.approx(110), True)


def test_a_model_that_has_moved_has_no_path():
    answer = nearest(field(stand("ork", 100, 100, moved=True)), (300, 300))
    assert (answer.found, answer.arrives, answer.short_by) == (False, False, None)
