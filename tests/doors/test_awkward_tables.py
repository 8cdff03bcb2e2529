"""Every question gets an answer or a refusal on tables that make no sense as a game."""

import json
from random import Random

import pytest

import tablejudge

BASES = [{"diameter": 20}, {"diameter": 0.001}, {"diameter": 100}, "20x20", "40x20", "120x0.001"]
OPTIONS = [
    *(("contact_gap", 0), ("contact_gap", 40), ("zone_radius", 0), ("template", 10_000)),
    *(("end_spread", 90), ("broadside_spread", 90), ("seen_needed", 1), ("arc_needed", 0)),
    *(("unmasked_needed", 1), ("viewpoint", "single"), ("pass_friends", True)),
    *(("zone_edge", "inside"), ("zone_from", "centre"), ("on_entry", "free-shot")),
]


def place(random):
    return [20 * random.randrange(-1, 16) for _ in "xy"]


def terrain(random):
    x, y = place(random)
    return random.choice(
        [
            {"circle": {"at": [x, y], "diameter": random.choice([0.001, 40, 1000])}},
            {"line": [[x, y], [x + 40, y], [x, y], place(random)]},
            {"polygon": [[x, y], [x + 60, y], [x + 20, y + 20], [x, y + 60]]},
        ]
    )


def awkward_table(random):
    models = [
        {"id": f"m{n}", "side": "ab"[n % 2], "base": random.choice(BASES), "at": place(random)}
        | {
            "facing": random.choice([0, 45, 1e9]),
            "move": random.choice([None, 0, 100]),
            "unit": "u",
        }
        for n in range(random.randint(2, 5))
    ]
    return {
        "rules": random.choice(["netepic", "netea", "armada"]),
        "options": dict(random.sample(OPTIONS, 2)),
        "size": random.choice([[300, 300], [300, 300], [300, 20], [1, 1]]),
        "terrain": [{"id": f"t{n}", **terrain(random)} for n in range(random.randint(0, 3))],
        "models": models,
    }


@pytest.mark.parametrize("seed", range(25))
def test_every_question(seed):
    random = Random(seed)
    table, goal = tablejudge.load(awkward_table(random)), place(random)
    doubts, answered = {"readings": True, "slack": 2}, 0
    for question in [
        {"ask": "sight", "target": "m1", "position": random.choice([None, "left"]), **doubts},
        {"ask": "move", "path": [[*goal, 90]], **doubts},
        {"ask": "route", "target": "m1"},
        {"ask": "reach", "orders": "charge"},
        {"ask": "cover", "step": 100},
        *({"ask": name} for name in ("targets", "view")),
        *({"ask": name, "to": goal} for name in ("route", "screen", "breakthrough")),
    ]:
        try:
            answer = tablejudge.ask(table, {"model": "m0", **question})
        except tablejudge.BadInput:
            continue
        answered += bool(json.dumps(answer.to_dict(), allow_nan=False))
    assert answered >= 6


def test_reach_from_deep_inside_round_terrain():
    """It may come no nearer the middle, so its region starts as a fan of slivers."""
    ship = {"id": "a", "side": "a", "base": "40x20", "at": [180, 260], "facing": -30, "move": 100}
    ring = [[40, 180], [140, 180], [140, 280], [40, 280]]
    pieces = [
        {"id": "reef", "circle": {"at": [220, 0], "diameter": 1000}},
        {"id": "fort", "polygon": ring, "holes": [[[60, 200], [120, 200], [120, 260], [60, 260]]]},
        {"id": "boom", "line": [[300, -20], [340, -20], [300, -20], [281, 120]]},
    ]
    table = tablejudge.load(
        {"rules": "armada", "size": [300, 300], "terrain": pieces, "models": [ship]}
    )
    assert 0 < tablejudge.reach(table, "a").area < 200 * 40
