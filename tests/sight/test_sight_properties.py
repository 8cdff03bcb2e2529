"""What must not change a ruling, and what may only lower it."""

import copy
import random
from itertools import pairwise

import pytest
from support.sight_tables import (
    in_units,
    mirrored,
    random_question,
    random_table,
    reordered,
    turned,
)

import tablejudge

OTHER_HAND = {"left": "right", "right": "left"}


def ask(data, **question):
    return tablejudge.sight(tablejudge.load(data), "a", "b", **question)


def assert_same(answer, other, millimetres=1.0):
    assert other.visibility == answer.visibility
    assert set(other.blockers) == set(answer.blockers)
    assert other.weapons == answer.weapons
    for share in ("seen_share", "arc_share", "unmasked_share"):
        assert getattr(other, share) == pytest.approx(getattr(answer, share), abs=1e-8)
    assert other.distance * millimetres == pytest.approx(answer.distance, abs=1e-6)
    assert (other.range or 0) * millimetres == pytest.approx(answer.range or 0, abs=1e-6)


@pytest.mark.parametrize("seed", range(4000, 4060))
def test_moving_the_whole_table_changes_nothing(seed):
    data, chance = random_table(seed, snapped=seed % 4 != 0, blockers=6), random.Random(seed)
    question = random_question(seed, data)
    if question:
        question["options"] |= {"unmasked_needed": 0.5, "filled_arc_counts": seed % 2 == 0}
    answer = ask(data, **question)
    assert_same(answer, ask(turned(data, 0, (chance.uniform(0, 900), 0.1)), **question))
    assert_same(answer, ask(turned(data, chance.uniform(0, 360)), **question))
    assert_same(answer, ask(reordered(data), **question))
    assert_same(answer, ask(in_units(data, "in", 25.4), **question), 25.4)
    assert_same(answer, ask(in_units(data, "cm", 10), **question), 10)
    if question:
        question["position"] = OTHER_HAND.get(question["position"], question["position"])
    assert_same(answer, ask(mirrored(data), **question))


@pytest.mark.parametrize("seed", range(5000, 5080))
def test_adding_a_blocker_never_raises_a_share(seed):
    data = random_table(seed, snapped=seed % 4 != 0, blockers=8)
    question = random_question(seed, data)
    counts = range(len(data["terrain"]) + 1)
    shares = [ask(data | {"terrain": data["terrain"][:n]}, **question).seen_share for n in counts]
    assert all(after <= before + 1e-9 for before, after in pairwise(shares))


@pytest.mark.parametrize("seed", range(6000, 6075))
def test_things_within_the_tolerance_still_touch(seed):
    """Each model of a grid table moves a fifth of the tolerance: no pinhole or seam may open."""
    data, chance = random_table(seed, snapped=True, blockers=6), random.Random(seed)
    question, shaken = random_question(seed, data), copy.deepcopy(data)
    for model in shaken["models"]:
        model["at"] = [value + chance.uniform(-2e-7, 2e-7) for value in model["at"]]
    smallest = min(size for model in data["models"] for size in model["base"].values())
    answer, other = ask(data, **question), ask(shaken, **question)
    assert (other.visibility == "blocked") == (answer.visibility == "blocked")
    assert other.seen_share == pytest.approx(answer.seen_share, abs=max(1e-4, 1e-6 / smallest))
    assert other.blockers == answer.blockers


@pytest.mark.parametrize("degrees", [0, 17, 133])
@pytest.mark.parametrize(("gap", "visibility"), [(4e-7, "blocked"), (1e-5, "partial")])
@pytest.mark.parametrize("base", [{"diameter": 40}, {"length": 40, "width": 40}], ids=str)
def test_a_gap_between_two_bases_opens_only_beyond_the_tolerance(base, gap, visibility, degrees):
    small = {"length": 20, "width": 20}
    bases = {"a": (small, 400, 500), "b": (small, 600, 500)}
    bases |= {"low": (base, 500, 480), "high": (base, 500, 520 + gap)}
    models = [{"id": id, "side": id, "base": b, "at": at} for id, (b, *at) in bases.items()]
    data = {"rules": "armada", "size": [1000, 1000], "terrain": [], "models": models}
    assert ask(turned(data, degrees)).visibility == visibility
