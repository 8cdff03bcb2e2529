"""What must not change a ruling on a move."""

import math
import random

import pytest
from support.move_tables import SIZE, Dice, transformed

import tablejudge

SEEDS = range(60)


def example(seed):
    dice = Dice(random.Random(seed), snapped=seed % 3 > 0)
    table = dice.table()
    return table, dice.path(table["models"][0]["at"]), dice.rng.choice(["advance", "charge"])


def ruling(table, path, orders, scale=1.0):
    answer = tablejudge.move(tablejudge.load(table), "mover", path, orders=orders)
    violations = {(each.code, each.by): each.after / scale for each in answer.violations}
    return violations, {*answer.contacts}, {*answer.pins}, {*answer.free_shots}


def assert_same(before, after):
    assert after[0] == pytest.approx(before[0], abs=1e-4)
    assert after[1:] == before[1:]


def changed(table, path, point, facing, scale=1.0):
    waypoints = [[*point(each[:2]), *map(facing, each[2:])] for each in path]
    return transformed(table, point, facing, scale), waypoints


def test_the_examples_break_every_kind_of_rule():
    """Or there would be little for a change to change."""
    broken = [{code for code, _ in ruling(*example(seed))[0]} for seed in SEEDS]
    assert set() in broken
    assert set.union(*broken) >= {"collision", "zone", "off-table", "too-far"}


def test_mirroring_changes_nothing():
    for table, path, orders in map(example, SEEDS):
        mirrored = changed(table, path, lambda p: [SIZE - p[0], p[1]], lambda facing: -facing)
        assert_same(ruling(table, path, orders), ruling(*mirrored, orders))


def test_shifting_and_turning_change_nothing():
    for seed in SEEDS:
        table, path, orders = example(seed)
        table["size"] = [9000, 9000]
        degrees = random.Random(seed).uniform(0, 360)
        sin, cos = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))

        def spin(p, sin=sin, cos=cos):
            return [5000.1 + p[0] * cos + p[1] * sin, 4000.7 - p[0] * sin + p[1] * cos]

        shifted = changed(table, path, lambda p: [p[0] + 1000, p[1] + 1000], lambda facing: facing)
        turned = changed(table, path, spin, lambda facing, by=degrees: facing + by)
        assert_same(ruling(*shifted, orders), ruling(*turned, orders))


def test_units_and_file_order_change_nothing():
    for table, path, orders in map(example, SEEDS):
        inch = 1 / 25.4
        other, waypoints = changed(table, path, lambda p: [p[0] / 25.4, p[1] / 25.4], float, inch)
        other |= {"units": "in", "size": [SIZE * inch] * 2}
        other |= {key: other[key][::-1] for key in ("models", "terrain")}
        assert_same(ruling(table, path, orders), ruling(other, waypoints, orders, inch))


def test_a_waypoint_in_the_middle_of_a_leg_changes_nothing():
    for table, path, orders in map(example, SEEDS):
        (x, y), (to_x, to_y, *_) = table["models"][0]["at"], path[0]
        halfway = [(x + to_x) / 2, (y + to_y) / 2]
        assert_same(ruling(table, path, orders), ruling(table, [halfway, *path], orders))


def test_staying_put_never_collides_however_it_overlaps():
    for table, _, orders in map(example, SEEDS):
        x, y = table["models"][0]["at"]
        violations, *_ = ruling(table, [[x + 1e-9, y], [x, y]], orders)
        assert not {"collision", "off-table"} & {code for code, _ in violations}
