"""Wedge arcs and a model's own weapons, against closed forms and the oracle."""

import dataclasses
import itertools
import math
import random

import pytest
from support.sight_oracle import Ruling
from support.sight_tables import random_table, turned

import tablejudge
from tablejudge.rules.sight import VISIBILITIES

ARCS = {
    "ahead": {"width": 90},
    "flank": {"direction": 90, "width": 180},
    "turret": {"width": 360},
    "leader": {"width": 120, "from": "front", "eye": "apex"},
}
RULES = {"extends": "armada", "units": "mm", "arcs": ARCS}


def pair(at, shooter=None, target=None, **more):
    models = [
        {"id": "a", "side": "red", "base": "40mm", "at": [500, 500], **(shooter or {})},
        {"id": "b", "side": "blue", "base": "40mm", "at": at, **(target or {})},
    ]
    return {"rules": RULES, "size": [1000, 1000], "terrain": [], "models": models} | more


def shot(data, position, **more):
    return tablejudge.sight(tablejudge.load(data), "a", "b", position=position, **more)


@pytest.mark.parametrize("seed", range(80))
def test_a_wedge_agrees_with_the_oracle(seed):
    chance, by_apex = random.Random(seed), seed % 4 == 0
    data = random_table(seed, snapped=seed % 2 == 1)
    shooter = data["models"][0]
    arc = {
        "direction": 90 - shooter.get("facing", 0) + chance.choice([0, 30, -45, 90, 180]),
        "width": chance.choice([10, 90, 135, 180, 360]),
        "from": chance.choice(["centre", "front"]),
        "eye": "apex" if by_apex else "base",
    }
    data["rules"] = RULES | {"arcs": {"gun": arc}}
    oracle = Ruling(data, "a", "b").aim(shooter, arc)
    seen, in_arc, both = oracle.shares()
    for table in (data, turned(data, chance.uniform(0, 360), (300.1, 77.7))):
        answer = shot(table, "gun")
        assert answer.arc_share == pytest.approx(in_arc, abs=1e-6)
        if by_apex:
            assert answer.seen_share == pytest.approx(oracle.seen_from(oracle.apex), abs=5e-3)
        else:
            assert answer.seen_share == pytest.approx(seen, abs=1e-6)
            assert (answer.visibility == "blocked") == (both < 1e-9)
        nearest = oracle.part_in_arc().distance(oracle.base.geometry())
        assert answer.range == (pytest.approx(nearest, abs=0.01) if in_arc else None)


def test_range_runs_to_the_part_in_the_arc():
    """The centre line cuts a chord of 32 mm from the target, 12 mm from its centre."""
    answer = shot(pair([488, 700]), "flank")
    assert answer.range == pytest.approx(200 - 16 - 20)
    assert answer.arc_share == pytest.approx((math.acos(0.6) - 0.6 * 0.8) / math.pi)


@pytest.mark.parametrize("facing", [0, 90, 180, 270, 33])
def test_a_wall_against_the_front_blinds_its_apex(facing):
    wall = {"id": "wall", "line": [[0, 520], [1000, 520]]}
    data = turned(pair([500, 700], {"base": {"diameter": 40}}, {"base": {"diameter": 40}}), facing)
    ends = turned({"models": [], "terrain": [wall]}, facing)["terrain"]
    table = tablejudge.load(data | {"terrain": ends})
    assert tablejudge.sight(table, "a", "b", position="leader").visibility == "blocked"
    assert tablejudge.view(table, "a", position="leader").area == pytest.approx(0, abs=1e-3)


@pytest.mark.parametrize(("position", "share"), [("ahead", 0.25), ("flank", 0.5), ("turret", 1)])
def test_a_view_is_its_wedge(position, share):
    table = tablejudge.load(pair([0, 0], target={"base": "0.01mm"}))
    assert tablejudge.view(table, "a", position=position).area == pytest.approx(share * 1e6)


def test_options_for_edges_leave_a_wedge_alone():
    data = pair([500, 700], terrain=[{"id": "post", "line": [[470, 530], [515, 530]]}])
    options = {"lines_from": "whole-base", "unmasked_needed": 1, "end_spread": 0}
    plain, other = (shot(data, "leader", readings=True, options=each) for each in ({}, options))
    assert (other.visibility, other.reasons) == ("blocked", plain.reasons)
    assert other.other_spreads == other.other_readings == ()
    assert other.unmasked_share is None
    assert "edge" not in " ".join([*other.reasons, other.rule])


def test_a_round_shooter_may_be_turned():
    """1 mm at the rim is 2.9°, which swings the arc's side 15 mm; the target is 10 mm outside."""
    assert shot(pair([470, 800]), "flank", slack=1).nudge.turn < 0
    assert shot(pair([460, 800]), "flank", slack=1).close_call is False
    unsure = shot(pair([470, 800], {"error": 1}), "flank")
    assert unsure.confidence == pytest.approx(0.747, abs=0.05)


def test_a_model_has_only_its_own_weapons():
    guns = {"ahead": ["close-quarters", {"name": "sling", "range": 258}], "turret": ["light"]}
    data = pair([500, 800], {"weapons": guns})
    near_miss, unarmed = shot(data, "ahead"), shot(data, "leader")
    assert near_miss.headline.startswith("Out of range")
    assert "sling range: out by 2 mm" in near_miss.doubt
    assert unarmed.headline.startswith("No weapon")
    for answer in (near_miss, unarmed):
        assert (answer.weapons, answer.in_range, answer.better_position) == ((), False, "turret")
    rows = tablejudge.targets(tablejudge.load(data), "a").targets
    assert [(row.position, row.weapons) for row in rows] == [("ahead", ()), ("turret", ("light",))]


def test_range_is_judged_only_if_a_weapon_is_named():
    rules = {"extends": "netepic", "units": "mm", "arcs": ARCS}
    armed = {"weapons": {"ahead": [{"name": "bow", "range": 260}]}}
    assert shot(pair([500, 800], rules=rules), "ahead").in_range is None
    assert shot(pair([500, 800], armed, rules=rules), "ahead").in_range is True
    assert shot(pair([500, 800], armed, rules=rules), "turret").in_range is False


@pytest.mark.parametrize(
    ("position", "mend"), [("turet", "Did you mean 'turret'"), ("port", "no left edge.*ahead")]
)
def test_a_position_that_is_not_there(position, mend):
    with pytest.raises(tablejudge.BadInput, match=mend):
        shot(pair([500, 800]), position)


def army(seed):
    chance, data = random.Random(seed), random_table(seed, snapped=seed % 2 == 0, blockers=7)
    for model in data["models"][1:]:
        positions = chance.sample([*ARCS, "left", "right"], 3)
        model["weapons"] = {
            p: [{"name": "gun", "range": chance.randint(5, 200)}] for p in positions
        }
    options = [{}, {"lines_from": "whole-base", "unmasked_needed": 0.6}, {"viewpoint": "single"}]
    return tablejudge.load(data | {"rules": RULES, "options": options[seed % 3]})


@pytest.mark.compiled
@pytest.mark.parametrize("seed", range(6))
def test_bulk_questions_agree_with_sight(seed):
    table = army(seed)
    for position in ARCS:
        levels = tablejudge.sight_matrix(table, position.upper()).visibility
        for (i, model), (j, target) in itertools.permutations(enumerate(table.models), 2):
            answer = tablejudge.sight(table, model.id, target.id, position=position)
            assert VISIBILITIES[levels[i, j]] == answer.visibility
    hider, *enemies = table.models
    for at in itertools.product((420, 560, 700), (430, 560)):
        moved = table.with_piece(dataclasses.replace(hider, at=at))
        rows = [row for enemy in enemies for row in tablejudge.targets(moved, enemy.id).targets]
        found = [row.visibility for row in rows if row.target == hider.id and row.in_range]
        best = max(found, key=VISIBILITIES.index, default="blocked")
        assert tablejudge.cover(moved, hider.id, 2000).here == best
