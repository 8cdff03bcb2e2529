"""Close photos, in which the bases are the only rulers. The truth comes from rays in space."""

import json
import math
import random

import numpy as np
import pytest
from support import disputes

import tablejudge
from tablejudge.files.bundle import bundle_of
from tablejudge.files.drafts import trace
from tablejudge.web.playing import play
from tablejudge.web.tracing import trace_draft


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
    found = (disputes.random_dispute(seed, assumed=assumed) for seed in range(8))
    pairs = [(shot(each.true), shot(each.named)) for each in found]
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
    # A length and a width that are each 15% off leave the scale 10.6% off.
    gap = tablejudge.measure(again, "a", "b").distance
    sure = tablejudge.measure(again, "a", "b", within=gap * 0.894).confidence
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


def test_bases_of_one_assumed_name_are_no_surer_of_the_scale_for_being_many():
    models = [{"id": id, "side": id, "base": "stand"} for id in "abcdef"]
    rims = [disputes.box((60 * (n % 3), 70 * (n // 3)), (20, 20)) for n in range(6)]
    points = [[(*at, n) for n, at in enumerate(rim)] for rim in rims]
    found = tablejudge.measure(
        tablejudge.load(photographed(models, points, rules="netepic")), "a", "c"
    )
    # A square's side is 15% off, however many there are.
    assert found.error / found.distance == pytest.approx(0.15, rel=0.2)
    assert found.doubt.startswith("Give or take")


@pytest.mark.parametrize("least", [2, 3])
def test_a_swipe_names_the_corners_or_else_the_player_is_asked(least):
    asked = 0
    for seed in range(60):
        dispute = disputes.random_dispute(seed, assumed=True, least=least)
        table, open_ways = trace(dispute.draft)
        for model in table.models:
            ways = [way.corners for way in open_ways.get(model.id, ())]
            taken = tuple(mark.corner for mark in model.marks)
            assert tuple(dispute.corners[model.id]) in (ways or [taken]), seed
        asked += bool(open_ways)
    assert 0 < asked <= 12


def test_a_round_base_faces_the_way_that_it_was_swiped():
    disc, square = (
        {"id": "a", "side": "a", "base": "40mm"},
        {"id": "b", "side": "b", "base": "20x20"},
    )
    rim = [(20 * math.cos(t), 20 * math.sin(t)) for t in (0.3, 1.9, 3.4, 5.0)]
    corners = [(*at, n) for n, at in enumerate(disputes.box((90, 0), (20, 20)))]
    for degrees, ends in ((90, [(-20, 0), (20, 0)]), (180, [(0, 20), (0, -20)])):
        draft = photographed([disc, square, disc], [rim, corners, ends], rules="netea")
        draft["models"][0]["swipe"] = draft["models"].pop()["marks"]
        a, b = trace(draft).table.models
        assert (a.facing - b.facing) % 360 == pytest.approx(degrees, abs=3)


def test_a_strip_may_be_swiped_along_or_across():
    strip = {"id": "a", "side": "a", "base": {"length": 12, "width": 40}}
    rim = disputes.box((0, 0), (40, 12))
    for ends in ([(0, -6), (0, 6)], [(-20, 0), (20, 0)]):
        draft = photographed([strip, strip], [rim, ends], rules="netepic")
        marked, swiped = draft["models"]
        draft["models"] = [marked | {"swipe": swiped["marks"]}]
        assert bundle_of(trace(draft).table).misfit("a") < 4


def test_an_islands_corners_may_come_in_any_order():
    dispute = disputes.random_dispute(0)
    marks = dispute.draft["terrain"][0]["marks"]
    corners = set(trace(dispute.draft).table.terrain[0].outline.chains[0])
    marks[1], marks[2] = marks[2], marks[1]
    crossed = trace(dispute.draft).table.terrain[0].outline.chains[0]
    assert all(min(math.dist(at, to) for to in corners) < 0.01 for at in crossed)


def test_a_mat_of_the_wrong_size_is_named_and_its_ranges_are_not_firm():
    dispute = disputes.random_dispute(1, rectangle=disputes.MAT)
    gap = tablejudge.measure(tablejudge.load(dispute.true), "a", "b").distance
    draft = dispute.named
    draft["models"] = [model | {"base": model["size"]} for model in draft["models"]]
    for scale, is_right in ((1, True), (2 / 3, False)):
        draft["tracing"]["rectangle"] = [side * scale for side in disputes.MAT]
        table = trace(draft, is_mat=True, unordered=True).table
        found = tablejudge.measure(table, "a", "b", within=0.85 * gap)
        assert (found.confidence >= 0.95, found.within) == (is_right, not is_right)
    assert found.remedy.mat and "Check the size of the mat" in found.doubt


def guessed(*actions):
    """Two ships that are truly 164 mm apart, on bases a fifth larger than the pack assumes."""
    game = tablejudge.Game(tablejudge.load(two_ships("medium", [(36, 90)] * 2)))
    for action in actions:
        game.play(action)
    return game


def setting(id, **keys):
    return {"do": "set", "id": id, "keys": keys}


def tape(one, other, gap):
    return {"do": "tape", "between": [one, other], "gap": gap}


def test_stating_a_base_fits_the_photo_again_and_the_game_replays(tmp_path):
    game = guessed(setting("a", base="90x36mm"))
    assert tablejudge.measure(game.table, "a", "b").distance == pytest.approx(164, abs=1)
    tablejudge.save(game, tmp_path / "game.yaml")
    assert tablejudge.load_game(tmp_path / "game.yaml").table == game.table


def test_a_piece_that_stays_while_the_fit_changes_is_in_doubt_by_as_much():
    x, y = guessed().table["b"]["at"]
    table = guessed(setting("b", at=[x + 5, y]), setting("a", base="90x36mm")).table
    found = tablejudge.measure(table, "a", "b")
    assert table["b"]["at"] == [x + 5, y]
    assert 8 < abs(found.distance - 164) < 2 * found.error


def test_a_tape_does_not_undo_a_half_turn():
    facing = guessed().table["a"]["facing"] + 180
    table = guessed(setting("a", facing=facing), tape("a", "b", 140)).table
    assert table["a"]["facing"] == facing


def test_a_tape_moves_the_piece_that_has_left_its_place_in_the_photo():
    start = guessed().table
    x, y = start["b"]["at"]
    table = guessed(setting("b", at=[x, y - 20]), tape("a", "b", 180)).table
    assert table["a"]["at"] == pytest.approx(start["a"]["at"], abs=0.1)


def test_a_tape_to_an_edge_does_not_tear_a_piece_out_of_a_close_photo():
    with pytest.raises(tablejudge.BadInput, match="which way that edge lies"):
        guessed(tape("a", "left", 100))


def test_a_refined_size_stays_a_guess_when_the_pack_is_measured():
    rules = {"extends": "armada", "bases": {"medium": {"length": 90, "width": 36}}}
    found = tablejudge.measure(guessed({"do": "table", "keys": {"rules": rules}}).table, "a", "b")
    assert abs(found.distance - 164) < 3 * found.error


def test_mending_a_mark_on_the_page_keeps_a_guess_a_guess_and_every_tape():
    buoy = {"id": "buoy", "side": "a", "base": "20mm", "at": [600, 700]}
    before = guessed({"do": "add", "model": buoy}, tape("buoy", "a", 140)).table
    mended = before.to_dict()
    mended["models"][0] |= {"base": "90x36mm", "nominal": None}
    reply = play(json.dumps({"table": before.to_dict(), "fitted": mended}).encode())
    after = tablejudge.load(json.loads(reply.content)["position"]["table"])
    assert (after["b"]["nominal"], after.tapes) == ("medium", before.tapes)
    assert tablejudge.measure(after, "buoy", "a").distance == pytest.approx(140, abs=1)


def test_traced_terrain_is_not_exact_once_every_ruler_has_gone():
    game = tablejudge.Game(trace(disputes.random_dispute(2, assumed=True).draft).table)
    game.play({"do": "add", "model": {**game.table["a"], "id": "c", "marks": None}})
    for id in "ab":
        game.play({"do": "remove", "id": id})
    assert tablejudge.measure(game.table, "c", "isle").error == pytest.approx(10, rel=0.2)


def test_a_tape_leaves_the_holes_in_traced_terrain():
    game = tablejudge.Game(trace(disputes.random_dispute(2, assumed=True).draft).table)
    x, y = np.mean(game.table["isle"]["polygon"], axis=0).round().tolist()
    game.play(setting("isle", holes=(holes := [[[x, y], [x + 3, y], [x, y + 3]]])))
    game.play(tape("a", "b", tablejudge.measure(game.table, "a", "b").distance))
    assert game.table["isle"]["holes"] == holes


@pytest.mark.parametrize("pairs", ["ab cb", "bc ab", "ba bc"])
def test_a_row_of_bases_in_a_photo_all_touch_in_any_order(pairs):
    rims = [disputes.box(at, (20, 20)) for at in [(0, 0), (20.3, 0), (40.6, 2)]]
    models = [{"id": id, "side": id, "base": "stand"} for id in "abc"]
    points = [[(*at, n) for n, at in enumerate(rim)] for rim in rims]
    tapes = {"tapes": [{"between": list(pair), "gap": 0} for pair in pairs.split()]}
    table = tablejudge.load(photographed(models, points, tapes, "netepic"))
    assert [tablejudge.measure(table, "b", end, within=0).within for end in "ac"] == [True] * 2


def test_a_tape_joins_the_fit_of_a_tracing_whose_bases_were_never_refined():
    """Earlier releases placed each base at the size that the pack assumes."""
    table = tablejudge.load(two_ships("75x30mm", [(30, 75), (36, 95)], corners=(2, 3, 0))).to_dict()
    table["models"] = [model | {"base": "medium"} for model in table["models"]]
    game = tablejudge.Game(table)
    game.play(tape("a", "b", 167))
    assert (game.table.tapes, len(game.table.tracing.tapes)) == ((), 1)


@pytest.mark.parametrize(
    ("change", "says"),
    [
        (lambda draft: draft["tracing"].update(rectangle=[85.6, 54]), "four corners"),
        (lambda draft: draft["models"].append(3), "a piece's keys"),
        (lambda draft: draft["models"][1].update(base="huge"), r"^models\[b\]\.base: unknown"),
        (lambda draft: draft["models"][0].update(marks=[[900, 900, 2]] * 2), "in one place"),
    ],
)
def test_a_draft_that_is_half_done_is_refused_in_words(change, says):
    change(draft := disputes.random_dispute(2, assumed=True).draft)
    with pytest.raises(tablejudge.BadInput, match=says):
        trace_draft(json.dumps({"table": draft, "unordered": True}).encode())
