"""A mover that starts on terrain, on tables that rounding has turned and rescaled."""

import math
import random

import pytest
import shapely

import tablejudge

pytestmark = pytest.mark.compiled

OUTER = [[350, 300], [650, 300], [650, 600], [350, 600]]
HOLE = [[400, 350], [600, 350], [600, 550], [400, 550]]
STARTS = [[500, 350], [400, 350], [405, 350], [500, 340], [500, 345], [500, 360], [410, 360]]
BASES = [{"diameter": 20}, {"length": 20, "width": 20}, {"length": 40, "width": 20}]


@pytest.mark.parametrize("seed", range(6))
def test_route_reach_and_screen_find_every_straight_move_that_is_legal(seed):
    rng, legal = random.Random(seed), 0
    degrees = rng.choice([45, 30, rng.uniform(0, 360)])
    units, mm = [("mm", 1), ("cm", 10), ("in", 25.4)][seed % 3]
    sin, cos = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))

    def placed(*points):
        about = [(x - 500, y - 450) for x, y in points]
        return [[(600 + x * cos + y * sin) / mm, (600 - x * sin + y * cos) / mm] for x, y in about]

    pieces = [
        {"polygon": placed(*OUTER), "holes": [placed(*HOLE)]},
        {"polygon": placed(*OUTER[:2], [650, 350], HOLE[0], [400, 600], OUTER[3])},
        {"line": placed(HOLE[3], *HOLE[:2])},
    ]
    for start in STARTS:
        at, goal = placed(start, rng.choice([[500, 450], [start[0] + 50, start[1]]]))
        base = {name: size / mm for name, size in rng.choice(BASES).items()}
        mover = {"id": "a", "side": "red", "base": base, "at": at, "facing": degrees}
        file = {"rules": "netepic", "units": units, "size": [1200 / mm] * 2, "models": [mover]}
        table = tablejudge.load(file | {"terrain": [{"id": "t", **rng.choice(pieces)}]})
        move, route = tablejudge.move(table, "a", [goal]), tablejudge.route(table, "a", goal)
        assert not route.found or tablejudge.move(table, "a", route.path).legal
        if move.legal:
            legal += 1
            assert route.length == pytest.approx(move.length)
            assert tablejudge.screen(table, "a", goal).sealed is False
            region = shapely.geometry.shape(tablejudge.reach(table, "a").region)
            assert region.distance(shapely.Point(goal)) * mm < 0.05
    assert legal >= 3


def test_a_search_with_turns_stops_at_its_budget_and_says_so(monkeypatch):
    monkeypatch.setattr("tablejudge.planning.turning.TURNING_BUDGET", 400)
    base = {"length": 40, "width": 20}
    models = [
        {"id": "a", "side": "red", "base": base, "at": [500, 345], "facing": 30},
        {"id": "b", "side": "blue", "base": "stand", "at": [500, 700]},
    ]
    terrain = [{"id": "court", "polygon": OUTER, "holes": [HOLE]}]
    file = {"rules": "netepic", "size": [1200, 900], "terrain": terrain, "models": models}
    answer = tablejudge.route(tablejudge.load(file), "a", target="b", turning=True)
    assert (answer.found, answer.proven, answer.shut_by) == (False, False, ("court",))
