"""Errors on pieces and tracings, against closed forms and a camera that shares no method."""

import math
import random
from statistics import NormalDist

import numpy as np
import pytest
from support import disputes, terrain_oracle

import tablejudge
from tablejudge.files.drafts import trace
from tablejudge.geometry.fitting import Term, fit
from tablejudge.uncertainty.sampling import samples_near

pytestmark = pytest.mark.compiled
PHI = NormalDist().cdf


def past_a_post(clear, post_error, mover_error=None, units="mm", scale=1):
    post = {"id": "post", "circle": {"at": [f"{130 + clear} mm", "300 mm"], "diameter": "40 mm"}}
    mover = {"id": "a", "side": "red", "base": {"diameter": "20 mm"}, "at": ["100 mm", "100 mm"]}
    table = {"rules": "netepic", "units": units, "size": ["600 mm", "600 mm"]}
    table["terrain"] = [post | {"error": post_error / scale}]
    table["models"] = [mover | {"error": mover_error}]
    return tablejudge.move(tablejudge.load(table), "a", [("100 mm", "500 mm")])


@pytest.mark.parametrize("clear", [-3, -1, 0.2, 1, 2.5, 4])
def test_a_move_past_a_post_is_as_sure_as_the_normal_curve_says(clear):
    answer = past_a_post(clear, 2)
    assert answer.legal == (clear > 0)
    assert answer.confidence == pytest.approx(PHI(abs(clear) / 2), abs=0.02)
    assert past_a_post(clear, 2, units="in", scale=25.4).confidence == answer.confidence


def test_a_movers_error_counts_by_half_at_the_middle_of_its_path():
    assert past_a_post(2, 0, 4).confidence == pytest.approx(PHI(1), abs=0.03)
    assert past_a_post(2, 0).confidence == 1


def test_a_shot_at_the_limit_of_range_names_the_tape_that_would_settle_it():
    ship = {"base": "large", "side": "red"}
    far = 100 + 15 + 22 * 25.4 - 3 + 20
    models = [
        ship | {"id": "a", "at": [100, 300]},
        {"id": "b", "side": "blue", "base": {"diameter": 40}, "at": [far, 300], "error": 5},
    ]
    table = tablejudge.load({"rules": "armada", "size": [900, 600], "models": models})
    shot = tablejudge.sight(table, "a", "b", position="right")
    assert shot.confidence == pytest.approx(PHI(3 / 5), abs=0.02)
    assert shot.remedy.tape == ("a", "b")
    assert tablejudge.targets(table, "a").targets[0].confidence == shot.confidence


@pytest.mark.parametrize("seed", range(6))
def test_shots_that_share_their_trials_are_as_sure_as_if_each_table_were_judged_afresh(seed):
    file = terrain_oracle.random_table(seed, models=5)
    if seed % 2:
        file["rules"] = {"extends": "netea", "classes": terrain_oracle.CLASSES}
    for piece in file["models"][seed % 3 :] + file["terrain"][: seed % 3]:
        piece["error"] = 3
    table = tablejudge.load(file)
    likely, weighed = samples_near(table, table.top.bounds), tablejudge.targets(table, "m2")

    def outcome(table, target, position):
        shot = tablejudge.sight(table, "m2", target, position=position)
        return shot.verdict if shot.verdict in ("full", "partial") else None

    for shot, sure in weighed.evidence.weighed:
        asked = shot.target.id, shot.position
        held = [outcome(likely.table(n), *asked) == outcome(table, *asked) for n in range(256)]
        held = held if held[:128].count(False) > 2 else held[:128]
        assert sure.share == round(sum(held) / len(held), 3)
        assert sure.share == tablejudge.sight(table, "m2", asked[0], position=asked[1]).confidence


def test_least_squares_agrees_with_numpy():
    chance = np.random.default_rng(0)
    matrix, wanted = chance.normal(size=(12, 5)), chance.normal(size=12)
    found = fit([0.0] * 5, [Term(range(5), lambda values: (matrix @ values - wanted).tolist())])
    assert found.values == pytest.approx(np.linalg.lstsq(matrix, wanted, rcond=None)[0], abs=1e-6)
    steps = np.array([found.sampled(row) for row in np.eye(5).tolist()]) - found.values
    assert steps.T @ steps == pytest.approx(np.linalg.inv(matrix.T @ matrix), abs=1e-6)


def sizes_between(table):
    """What does not depend on which way up the mat was taken."""
    corners = [*table.terrain[0].outline.traced[0], *(model.at for model in table.models)]
    return [math.dist(corners[0], corner) for corner in corners[1:]]


def traced_table(seed, rectangle=disputes.MAT, **manner):
    dispute = disputes.random_dispute(seed, rectangle=rectangle, **manner)
    is_mat = rectangle == disputes.MAT
    return dispute.true, trace(dispute.named, unordered=True, is_mat=is_mat).table


@pytest.mark.parametrize("seed", range(12))
def test_steady_taps_give_back_the_table(seed):
    true, traced = traced_table(seed, shake=0)
    assert sizes_between(traced) == pytest.approx(sizes_between(tablejudge.load(true)), abs=5)


@pytest.mark.parametrize(
    "manner",
    [{}, {"shake": 2}, {"rectangle": (297, 210)}, {"rectangle": None, "assumed": True}],
    ids=str,
)
def test_likely_tables_bracket_the_true_gap_about_as_often_as_they_should(manner):
    inside = 0
    for seed in range(40):
        table, traced = traced_table(seed, **manner)
        likely = samples_near(traced, traced.top.bounds)
        apart = [math.dist(*(m.at for m in likely.table(n).models)) for n in range(64)]
        low, high = np.percentile(apart, [10, 90])
        inside += low <= math.dist(*(ship["at"] for ship in table["models"])) <= high
    assert 24 <= inside <= 39  # Of 40, where 32 are expected.


@pytest.mark.parametrize("ending", ["yaml", "json"])
def test_doubt_survives_saving_and_a_change_of_units(tmp_path, ending):
    def shot(table):
        return tablejudge.sight(table, "a", "b", position="right")

    table = next(t for _, t in map(traced_table, range(99)) if shot(t).confidence < 0.9)
    tablejudge.save(table, tmp_path / f"t.{ending}")
    in_inches = tablejudge.play(table, [{"do": "table", "keys": {"units": "in"}}]).table.to_dict()
    for again in (tmp_path / f"t.{ending}", in_inches):
        reopened = shot(tablejudge.load(again))
        assert reopened.headline.startswith("Too close to call")
        assert reopened.confidence == pytest.approx(shot(table).confidence, abs=0.005)


@pytest.mark.parametrize("gap", [0, 12])
def test_a_tape_moves_the_pieces_to_match(gap):
    hand = disputes.Hand(chance := random.Random(1), disputes.random_lens(chance), shake=2)
    ships = [
        {"id": id, "side": id, "base": "large", "at": (x, 400), "facing": 0}
        for id, x in (("a", 500), ("b", 530 + gap))
    ]
    marks = [hand.tap(at) for at in disputes.box((600, 450), disputes.MAT)]
    tapes = [{"between": ["a", "b"], "gap": gap}]
    draft = {"rules": "armada", "size": disputes.MAT}
    draft["tracing"] = {
        "photo": disputes.PHOTO,
        "rectangle": disputes.MAT,
        "marks": marks,
        "tapes": tapes,
    }
    draft["models"] = [
        s | {"marks": [[*hand.tap(at, 4), n] for n, at in enumerate(disputes.corners_of(s))]}
        for s in ships
    ]
    table = trace(draft, is_mat=True, unordered=True).table
    assert tablejudge.measure(table, "a", target="b").distance == pytest.approx(
        gap, abs=gap / 8 + 1e-6
    )
    assert table.warnings == ()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda t: t["tracing"]["marks"].pop(), "four corners"),
        (lambda t: t["tracing"]["marks"].reverse(), "four corners"),
        (lambda t: t["tracing"].update(photo=[0, 5]), "pixels"),
        (lambda t: t["models"][0]["marks"].append([0, -90_000, 1]), "sky"),
        (lambda t: t["models"][0]["marks"].append([5, 5, 0]), "miss"),
        (lambda t: t["models"][0]["marks"].append([5, 5, 1, 4]), "corner"),
        (lambda t: t["models"][0].update(error=-1), "0 or more"),
    ],
)
def test_a_damaged_tracing_is_refused(change, words):
    table = traced_table(0)[1].to_dict()
    change(table)
    with pytest.raises(tablejudge.BadInput, match=words):
        tablejudge.load(table)
