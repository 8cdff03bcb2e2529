"""The bulk entries agree with `sight`."""

import dataclasses
import itertools
import random
import re

import numpy as np
import pytest
from support import terrain_oracle
from support.sight_tables import POSITIONS, random_table

import tablejudge
from tablejudge.questions import matrix
from tablejudge.rules.cover import best_visibility
from tablejudge.rules.sight import VISIBILITIES

pytestmark = pytest.mark.compiled

OPTION_SETS = [
    {},
    {"lines_from": "whole-base"},
    {"lines_from": "whole-base", "line_in_arc": False, "half_in_arc": "partial"},
    {"unmasked_needed": 0.6, "filled_arc_counts": True, "broadside_spread": 10},
    {"seen_needed": 0.8, "arc_needed": 0.25},
    {"viewpoint": "single"},
    {"viewpoint": "single", "lines_from": "whole-base", "seen_needed": 0.3},
]


def crowd(seed, options):
    data = random_table(seed, snapped=seed % 2 == 0, blockers=7)
    return tablejudge.load(data | {"options": options})


@pytest.mark.parametrize("options", OPTION_SETS, ids=str)
@pytest.mark.parametrize("seed", range(3))
def test_the_matrix_agrees_with_sight(seed, options):
    table = crowd(seed, options)
    for position in (None, *POSITIONS):
        found = tablejudge.sight_matrix(table, position)
        assert found.visibility.dtype == np.int8
        assert (matrix.visibility_matrix(table, position) == found.visibility).all()
        for (i, model), (j, target) in itertools.product(enumerate(table.models), repeat=2):
            shares = found.seen_share[i, j], found.arc_share[i, j]
            if i == j or (position and model.base.round):
                assert found.visibility[i, j] == -1 and np.isnan(shares).all()
                continue
            answer = tablejudge.sight(table, model.id, target.id, position=position)
            assert VISIBILITIES[found.visibility[i, j]] == answer.visibility
            expected = answer.seen_share, answer.arc_share if position else np.nan
            assert shares == pytest.approx(expected, abs=1e-9, nan_ok=True)


@pytest.mark.parametrize("options", OPTION_SETS, ids=str)
@pytest.mark.parametrize("nearest", [1, 3])
def test_one_base_at_many_places(options, nearest, monkeypatch):
    monkeypatch.setattr("tablejudge.rules.cover._NEAREST", nearest)
    table = tablejudge.example("armada-battle").with_options(options)
    target, *others = table.models
    shooters = [
        (others[-1], "left"),
        (others[-1], "front"),
        (others[-2], "right"),
    ]
    places = np.random.default_rng(1).uniform((0, 0), table.size, (25, 2))
    found, _ = best_visibility(table, shooters, target, places)
    for place, level in zip(places.tolist(), found, strict=True):
        moved = table.with_piece(dataclasses.replace(target, at=tuple(place)))
        answers = [tablejudge.sight(moved, m.id, target.id, position=at) for m, at in shooters]
        assert level == max(VISIBILITIES.index(a.visibility) if a.in_range else 0 for a in answers)


@pytest.mark.parametrize("seed", range(12))
def test_cover_among_hills_and_woods_is_the_best_of_the_single_rulings(seed, monkeypatch):
    monkeypatch.setattr("tablejudge.rules.cover._NEAREST", 1)
    file = terrain_oracle.random_table(seed, models=14)
    if seed % 2:
        file["rules"] = {"extends": "netea", "classes": terrain_oracle.CLASSES}
        for model, reach in zip(file["models"], itertools.cycle([90, 150, 400]), strict=False):
            ranges = {"all-round": 150, "forward": reach}
            model["weapons"] = {at: [{"name": "gun", "range": mm}] for at, mm in ranges.items()}
    table = tablejudge.load(file)
    hider = table.model("m0")
    positions = ["all-round", "forward"] if seed % 2 else [None]
    hidden_from = "shots" if seed % 2 else "sight"
    found = tablejudge.cover(table, "m0", 16, hidden_from=hidden_from)
    cells = zip(itertools.product(found.ys, found.xs), itertools.chain(*found.grid), strict=True)
    for (y, x), cell in random.Random(seed).sample([each for each in cells if each[1]], 40):
        moved = table.with_piece(dataclasses.replace(hider, at=(x, y)))
        looks = itertools.product(table.models[1::2], positions)
        answers = [tablejudge.sight(moved, m.id, "m0", position=at) for m, at in looks]
        levels = [VISIBILITIES.index(a.visibility) for a in answers if a.in_range is not False]
        assert cell == VISIBILITIES[max(levels, default=0)], (x, y)


def test_a_map_of_too_many_looks_is_refused_with_a_step_that_will_do(monkeypatch):
    monkeypatch.setattr("tablejudge.model.limits.LOOKS", 1000)
    table = tablejudge.example("netepic-battle")
    with pytest.raises(tablejudge.BadInput, match="limit of 1,000 looks") as refusal:
        tablejudge.cover(table, "boy-4", 2)
    assert tablejudge.cover(
        table, "boy-4", re.search("Try (.*) or more", str(refusal.value))[1]
    ).grid


def test_blocks_on_many_cores_give_the_same_matrix(monkeypatch):
    table = tablejudge.example("armada-battle").with_options({"unmasked_needed": 0.5})
    whole = tablejudge.sight_matrix(table, "front")
    monkeypatch.setattr(matrix, "_PAIRS_IN_A_BLOCK", 5)
    in_blocks = tablejudge.sight_matrix(table, "front")
    for name, array in vars(whole).items():
        np.testing.assert_array_equal(getattr(in_blocks, name), array)


@pytest.mark.parametrize("count", [0, 1])
@pytest.mark.parametrize("position", [None, "left"])
@pytest.mark.parametrize("viewpoint", ["any", "single"])
def test_a_table_with_no_pair(count, position, viewpoint):
    models = [{"id": "a", "side": "a", "base": {"diameter": 20}, "at": [50, 50]}][:count]
    table = tablejudge.load({"rules": "armada", "size": [100, 100], "models": models})
    found = tablejudge.sight_matrix(table, position, options={"viewpoint": viewpoint})
    assert found.visibility.tolist() == [[-1]] * count


@pytest.mark.parametrize("position", [None, "left"])
def test_a_crowd_that_is_sorted_by_bearing_gets_the_same_rulings_as_single_pairs(position):
    chance = random.Random(3)
    models = [
        {
            "id": f"m{n}",
            "side": "red",
            "base": "32mm" if n % 5 == 0 else chance.choice(["small", "large"]),
            "at": [chance.uniform(0, 1500), chance.uniform(0, 1500)],
            "facing": chance.choice([0, 90, chance.uniform(0, 360)]),
        }
        for n in range(90)
    ]
    walls = [{"id": "wall", "line": [[700, 300], [760, 700], [700, 900]]}]
    table = tablejudge.load(
        {"rules": "armada", "size": [1500, 1500], "terrain": walls, "models": models}
    )
    shares = tablejudge.sight_matrix(table, position).seen_share
    for a, b in (chance.sample(range(90), 2) for _ in range(1500)):
        if a % 5 or not position:
            single = tablejudge.sight(table, f"m{a}", f"m{b}", position=position).seen_share
            assert shares[a, b] == pytest.approx(single, abs=1e-9), (a, b)
