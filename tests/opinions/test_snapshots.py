"""Close photos, in which the bases are the only rulers. The truth comes from rays in space."""

import math
import random

import numpy as np
import pytest
from support import disputes

import tablejudge


def shot(table):
    return tablejudge.sight(tablejudge.load(table), "a", "b", position="right")


def photographed(models, points, tracing=(), rules="armada"):
    """Each model's `points`, in a perfect photo that is 30° or so from overhead."""
    lens = disputes.close_lens(random.Random(3), [at[:2] for each in points for at in each])
    lens.bend, lens.focal_length = 0.0, 26 / 43.27 * math.hypot(*disputes.PHOTO)
    marks = [[[*lens.pixel((*at[:2], 1.5)), 1, *at[2:]] for at in each] for each in points]
    return {
        "rules": rules,
        "size": [1200, 900],
        "tracing": {"photo": disputes.PHOTO, **dict(tracing)},
        "models": [model | {"marks": each} for model, each in zip(models, marks, strict=True)],
    }


def two_ships(base, sizes, corners=range(4), **more):
    """They lie side by side, with 200 mm between their centres."""
    models = [{"id": id, "side": id, "base": base} for id in "ab"]
    rims = [disputes.box((x, 0), size) for x, size in zip((0, 200), sizes, strict=True)]
    return photographed(models, [[(*rim[n], n) for n in corners] for rim in rims], **more)


@pytest.mark.parametrize("assumed", [False, True])
def test_a_firm_verdict_is_right_and_most_are_firm(assumed):
    pairs = [map(shot, disputes.random_snapshot(seed, assumed=assumed)) for seed in range(6)]
    firm = [(true, ruling) for true, ruling in pairs if ruling.confidence >= 0.95]
    assert len(firm) >= 3
    assert all(ruling.visibility == true.visibility for true, ruling in firm)


def test_stated_sizes_give_the_distance_and_the_pieces_go_to_the_middle():
    table = tablejudge.load(two_ships("75x30mm", [(30, 75)] * 2, corners=(0, 2, 3)))
    assert tablejudge.measure(table, "a", "b").distance == pytest.approx(170, abs=1)
    assert np.mean([table[id]["at"] for id in "ab"], axis=0) == pytest.approx([600, 450], abs=1)


def test_marks_refine_an_assumed_size_and_a_save_keeps_both_and_the_doubt(tmp_path):
    table = tablejudge.load(two_ships("medium", [(30, 75), (30, 90)], tracing={"lens": 26}))
    a, b = (table[id]["base"] for id in "ab")
    assert b["length"] / a["length"] == pytest.approx(90 / 75, abs=0.01)
    tablejudge.save(table, tmp_path / "table.yaml")
    again = tablejudge.load(tmp_path / "table.yaml")
    assert (again, len(again["b"]["marks"]), again["b"]["nominal"]) == (table, 4, "medium")
    assert "target-size" not in tablejudge.sight(again, "a", "b", position="right").uncounted
    # Four lengths that are each 15% off leave the scale 7.5% off, which is 12 mm in 160.
    gap = tablejudge.measure(again, "a", "b").distance
    sure = tablejudge.measure(again, "a", "b", within=gap * 0.925).confidence
    assert sure == pytest.approx(0.84, abs=0.07)


def test_a_tape_gives_the_scale_that_assumed_sizes_lack():
    tapes = {"tapes": [{"between": ["a", "b"], "gap": 164}]}
    table = tablejudge.load(two_ships("medium", [(36, 90)] * 2, tracing=tapes))
    assert table["a"]["base"] == pytest.approx({"length": 90, "width": 36}, abs=1)
    assert tablejudge.measure(table, "a", "b", within=168).confidence >= 0.95


def test_two_stern_corners_say_nothing_of_an_assumed_length():
    """The arc holds 40.5 mm of b, which is over half of it unless it is 8% longer than is said."""
    models = [
        {"id": "a", "side": "a", "base": "100x30mm"},
        {"id": "b", "side": "b", "base": "medium"},
    ]
    a, b = disputes.box((0, 0), (30, 100)), disputes.box((150, 47), (30, 75))
    table = photographed(models, [[(*a[n], n) for n in range(4)], [(*b[n], n) for n in (2, 3)]])
    assert 0.5 < shot(table).confidence < 0.9


def test_round_bases_are_fitted_from_any_points_of_their_rims():
    models = [{"id": id, "side": id, "base": "40mm"} for id in "abc"]
    centres, angles = [(0, 0), (120, 0), (40, 90)], (0.3, 1.2, 2.9, 4.0, 5.5)
    rims = [[(x + 20 * math.cos(t), y + 20 * math.sin(t)) for t in angles] for x, y in centres]
    table = tablejudge.load(photographed(models, rims, rules="netepic"))
    assert tablejudge.measure(table, "a", "b").distance == pytest.approx(80, abs=1.5)


@pytest.mark.parametrize(
    ("marks", "says"),
    [
        ([[900, 900, 2, 0]], "two or more marks"),
        ([[900, 900, 2, 0], [900, 900, 2, 1]], "each in its own place"),
        ([[900, 900, 2], [990, 900, 2]], "a corner of its own"),
        ([[900, 900, 2, 1], [990, 900, 2, 1]], "a corner of its own"),
        ([], "'at' is missing"),
    ],
)
def test_marks_that_cannot_place_a_base_are_refused(marks, says):
    table = two_ships("medium", [(30, 75)] * 2)
    table["models"][1]["marks"] = marks
    with pytest.raises(tablejudge.BadInput, match=rf"models\[b\].*{says}"):
        tablejudge.load(table)


def test_terrain_alone_has_no_ruler():
    isle = {"id": "isle", "marks": [[900, 900, 2], [990, 900, 2], [900, 990, 2]]}
    with pytest.raises(tablejudge.BadInput, match="Mark a base"):
        tablejudge.load(two_ships("medium", [(30, 75)] * 2) | {"models": [], "terrain": [isle]})
