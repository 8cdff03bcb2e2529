"""An illegal move's stop is legal, and no longer first part of its path is."""

import math
import random

import pytest
from support.move_tables import Dice, block, netepic, stand
from support.nearest_oracle import battle, sampled_charge

import tablejudge


def first_parts(mover, path, rng):
    """Samples, each with how far it goes and how far it turns."""
    at, facing, gone, turned = mover["at"], mover.get("facing", 0), 0, 0
    for number, (x, y, *ends) in enumerate(path):
        length = math.dist(at, (x, y))
        for share in [1, *(rng.random() for _ in range(14))]:
            point = [at[0] + (x - at[0]) * share, at[1] + (y - at[1]) * share]
            yield [*path[:number], point], gone + length * share, turned
        at, gone = (x, y), gone + length
        for end in ends:
            turn = 180 - (facing - end + 180) % 360
            for share in [*(rng.random() for _ in range(6)), 1]:
                point = [x, y, facing + turn * share]
                yield [*path[:number], point], gone, turned + abs(turn) * share
            facing, turned = end, turned + abs(turn)


def check_stop(file, path, orders, rng):
    table, mover = tablejudge.load(file), next(m for m in file["models"] if m["id"] == "mover")
    answer = tablejudge.move(table, "mover", path, orders=orders)
    if answer.legal:
        assert answer.stop is None
        return
    gone = turned = -1
    if answer.stop:
        assert tablejudge.move(table, "mover", answer.stop, orders=orders).legal
        *_, (_, _, turned) = parts = list(first_parts(mover, answer.stop, rng))
        gone = max(length for _, length, _ in parts)
    for part, length, turn in first_parts(mover, path, rng):
        if length > gone + 0.01 or turn > turned + 0.05:
            assert not tablejudge.move(table, "mover", part, orders=orders).legal, part


@pytest.mark.parametrize("seed", range(60))
def test_no_longer_part_is_legal(seed):
    rng = random.Random(seed)
    dice = Dice(rng, snapped=seed % 2)
    file = dice.table()
    path = dice.path(file["models"][0]["at"])
    if seed % 3 == 0:
        path.append(rng.choice(file["models"][1:])["at"])
    check_stop(file, path, rng.choice(["advance", "charge"]), rng)


@pytest.mark.parametrize("seed", range(20))
def test_no_longer_part_of_an_overshot_charge_is_legal(seed):
    rng, file = random.Random(seed), battle(seed, friends=2)
    *path, (x, y, *_) = sampled_charge(rng, file)
    orders = next(o.name for o in tablejudge.load(file).pack.orders.values() if o.charge)
    check_stop(file, [*path, [x, y], [x + rng.uniform(-20, 20), y + 60]], orders, rng)


def stop_among(others, path, terrain=(), orders=None, **options):
    file = netepic([stand("a", "red", 100, 100, move=100), *others], terrain, **options)
    return tablejudge.move(tablejudge.load(file), "a", path, orders=orders).stop


def test_it_stops_before_a_friend_that_its_move_would_end_on():
    stop = stop_among([stand("b", "red", 205, 100)], [[300, 100]], pass_friends=True)
    assert stop == (pytest.approx((185, 100)),)


def test_a_charge_stops_in_contact_or_else_before_the_zone():
    near, far = ([stand("b", "blue", x, 100)] for x in (200, 330))
    assert stop_among(near, [[400, 100]], orders="charge") == (pytest.approx((180, 100)),)
    assert stop_among(far, [[400, 100]], orders="charge") == (pytest.approx((280, 100)),)


def test_a_turn_stops_where_a_corner_meets_the_wall():
    stop = stop_among([], [[100, 100, 80]], [block("wall", 112, 0, 130, 200)])
    turn = 45 - math.degrees(math.acos(12 / math.hypot(10, 10)))
    assert stop == (pytest.approx((100, 100, turn), abs=0.02),)


def test_a_model_against_a_wall_may_only_stay():
    assert stop_among([], [[150, 100]], [block("wall", 110, 0, 130, 200)]) == ((100, 100),)
