"""`route` against `move`, against slower methods, and against itself on a changed table."""

import copy
import math
import random
from contextlib import suppress

import pytest
from support.move_oracle import OutOfScope
from support.route_oracle import Oracle
from support.route_tables import SIDE, block, place, skirmish, turned_table, with_mover

import tablejudge
from tablejudge.planning.cspace import body_of
from tablejudge.planning.routes import barrier_before, obstruction_at

pytestmark = pytest.mark.compiled

both_kinds = pytest.mark.parametrize("snapped", [False, True], ids=["loose", "snapped"])


def tables(snapped, count, first=0):
    for seed in range(first, first + count):
        rng = random.Random(seed)
        file = skirmish(rng, snapped)
        yield rng, file, tablejudge.load(file)


def assert_accepted(table, answer, orders=None):
    move = tablejudge.move(table, "mover", answer.path, orders=orders)
    assert move.legal, (move.reasons, table.to_dict())
    assert -1e-6 <= move.length - answer.length <= 0.05
    return move


@both_kinds
def test_move_accepts_every_route_and_a_barrier_shuts_every_other(snapped):
    found = shut = 0
    for rng, _, table in tables(snapped, 60):
        body = body_of(table, table.model("mover"))
        for orders in ("advance", "advance", "charge"):
            goal = place(rng, snapped)
            answer = tablejudge.route(table, "mover", goal, orders=orders)
            if answer.found:
                found += 1
                if not assert_accepted(table, answer, orders).contacts:
                    assert not barrier_before(body, tuple(goal))
            elif orders == "advance" and "is pinned" not in answer.reasons[0]:
                shut += 1
                assert obstruction_at(body, tuple(goal), charging=False)
    assert found > 100 and shut > 10


def with_oracles(snapped, count, first):
    for rng, file, table in tables(snapped, count, first):
        with suppress(OutOfScope):
            yield rng, table, Oracle(file)


def assert_just_under(pairs, slack):
    """Sampling may miss a narrow way, so the oracle is held only to come close nearly always."""
    lengths = [(answer.length if answer.found else math.inf, other) for answer, other in pairs]
    assert [(length, other) for length, other in lengths if length > other + 1e-5] == []
    close = [other <= length + slack for length, other in lengths if length < math.inf]
    assert 10 < len(close) < len(lengths)
    assert close.count(False) <= 1


@both_kinds
def test_a_route_is_just_shorter_than_the_oracles(snapped):
    pairs = []
    for rng, table, oracle in with_oracles(snapped, 40, first=100):
        for goal in (place(rng, snapped), place(rng, snapped)):
            pairs.append((tablejudge.route(table, "mover", goal), oracle.route(goal)))
    assert_just_under(pairs, slack=1.5)


@both_kinds
def test_no_random_legal_path_beats_a_route(snapped):
    legal = 0
    for rng, _, table in tables(snapped, 25, first=200):
        goal = place(rng, snapped)
        answer = tablejudge.route(table, "mover", goal)
        for _ in range(12):
            near = (answer.path or [])[:-1]
            nudged = [
                [x + rng.gauss(0, 1), y + rng.gauss(0, 1)] for x, y in near[:: rng.randint(2, 9)]
            ]
            path = rng.choice([nudged, [place(rng, snapped)]])
            move = tablejudge.move(table, "mover", [*path, goal])
            if move.legal:
                legal += 1
                assert answer.found and answer.length <= move.length + 1e-5
    assert legal > 30


@both_kinds
def test_a_route_costs_the_same_both_ways(snapped):
    compared = 0
    for rng, file, table in tables(snapped, 60, first=300):
        start, goal = file["models"][0]["at"], place(rng, snapped)
        # From far off the table, the same zones bind it and none of its overlaps is allowed for.
        away = tablejudge.load(with_mover(file, at=[-500, -500]))
        if any("would" in (tablejudge.route(away, "mover", at).fact or "") for at in (start, goal)):
            continue
        turned_round = tablejudge.load(with_mover(file, at=goal))
        if table.warnings or turned_round.warnings:
            continue
        there = tablejudge.route(table, "mover", goal)
        back = tablejudge.route(turned_round, "mover", start)
        assert there.found == back.found
        if there.found:
            compared += 1
            assert there.length == pytest.approx(back.length, abs=1e-6)
    assert compared > 10


@both_kinds
def test_a_charge_is_just_shorter_than_the_oracles(snapped):
    pairs = []
    for _, table, oracle in with_oracles(snapped, 40, first=410):
        answer = tablejudge.route(table, "mover", target="target")
        if answer.found:
            assert "target" in assert_accepted(table, answer, "charge").contacts
        pairs.append((answer, oracle.charge("target")))
    assert_just_under(pairs, slack=4)


@both_kinds
def test_turning_never_lengthens_a_route(snapped):
    shorter = 0
    for rng, file, _ in tables(snapped, 12, first=500):
        table = tablejudge.load(with_mover(file, base={"length": 40, "width": 20}))
        goal = place(rng, snapped)
        fixed = tablejudge.route(table, "mover", goal)
        turning = tablejudge.route(table, "mover", goal, turning=True)
        assert turning.found or not fixed.found
        if turning.found:
            assert_accepted(table, turning)
            assert turning.length <= (fixed.length if fixed.found else math.inf)
            shorter += turning.length != fixed.length
    assert shorter


#: Each as a map of points, a map of facings, and the millimetres in a unit.
CHANGES = {
    "turned": (lambda x, y: [y, SIDE - x], lambda facing: facing + 90, 1),
    "mirrored": (lambda x, y: [SIDE - x, y], lambda facing: -facing, 1),
    "in inches": (lambda x, y: [x / 25.4, y / 25.4], lambda facing: facing, 25.4),
}


def changed(file, point, facing, unit):
    file = copy.deepcopy(file) | {"units": "mm" if unit == 1 else "in", "size": [SIDE / unit] * 2}
    for name in ("contact_gap", "zone_radius"):
        file["options"][name] /= unit
    for model in file["models"]:
        base = {name: size / unit for name, size in model["base"].items()}
        if "diameter" in base:
            base = {"diameter": f"{model['base']['diameter']} mm"}
        model.update(at=point(*model["at"]), facing=facing(model["facing"]), base=base)
    for piece in file["terrain"]:
        if circle := piece.get("circle"):
            circle.update(at=point(*circle["at"]), diameter=circle["diameter"] / unit)
        for kind in piece.keys() & {"polygon", "line"}:
            piece[kind] = [point(*corner) for corner in piece[kind]]
    file["models"].reverse()
    file["terrain"].reverse()
    return tablejudge.load(file)


@pytest.mark.parametrize("change", CHANGES)
def test_a_changed_table_gives_the_same_lengths(change):
    (point, _, unit), found = CHANGES[change], 0
    for rng, file, table in tables(True, 20, first=600):
        other, goal = changed(file, *CHANGES[change]), place(rng, True)
        asked = [({"to": goal}, {"to": point(*goal)}, 1e-5), ({"target": "target"},) * 2 + (0.01,)]
        for fields, other_fields, tolerance in asked:
            before = tablejudge.route(table, "mover", **fields)
            after = tablejudge.route(other, "mover", **other_fields)
            assert before.found == after.found
            if before.found:
                found += 1
                assert after.length * unit == pytest.approx(before.length, abs=tolerance)
                assert tablejudge.move(other, "mover", after.path, orders="charge").legal
    assert found > 15


def test_exact_fits_survive_any_angle():
    """Turned by an odd angle, things that touch exactly touch only to within rounding."""
    found = 0
    for rng, file, _ in tables(True, 12, first=700):
        corners = [[rng.randrange(0, SIDE, 20) for _ in "xy"] for _ in range(10)]
        file["terrain"] += [
            block(f"b{n}", x, y, x + 20, y + 40) for n, (x, y) in enumerate(corners)
        ]
        square, plain = turned_table(file, 0)
        slanted, turn = turned_table(file, rng.uniform(0, 360))
        for goal in (place(rng, True) for _ in range(3)):
            before = tablejudge.route(square, "mover", plain(goal))
            after = tablejudge.route(slanted, "mover", turn(goal))
            assert before.found == after.found
            if after.found:
                found += 1
                assert after.length == pytest.approx(before.length, abs=1e-5)
                assert_accepted(slanted, after)
    assert found > 10
