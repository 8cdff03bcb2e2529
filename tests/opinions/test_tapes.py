"""The action `tape`, with a photo and without, against closed forms and Shapely."""

import math
import random
from statistics import NormalDist

import pytest
import shapely
from pytest import approx
from support import disputes

import tablejudge
from tablejudge.files.drafts import trace


def model(id, at, **more):
    return {"id": id, "side": id, "base": "20x20", "at": at, **more}


def table_of(*models, **more):
    return tablejudge.load({"rules": "armada", "size": [900, 900], "models": models, **more})


def taped(table, *tapes):
    """The game after some tapes, and the answer to the last."""
    game = tablejudge.Game(table)
    answers = [game.play({"do": "tape", "between": ends, "gap": gap}) for *ends, gap in tapes]
    return game.table, answers[-1]


def test_each_piece_gives_way_by_the_square_of_its_error():
    table = table_of(model("a", [100, 100], error=3), model("b", [200, 100], error=6))
    after, _ = taped(table, ("a", "b", 70))
    assert [after[id]["at"][0] for id in "ab"] == approx([102, 192], abs=0.01)
    assert tablejudge.load(after.to_dict()).to_dict()["tapes"] == [
        {"between": ["a", "b"], "gap": 70}
    ]


@pytest.mark.parametrize("spare", [-1, 0.5, 2])
def test_a_taped_gap_is_as_sure_as_a_tape(spare):
    after, answer = taped(table_of(model("a", [100, 100]), model("b", [200, 130])), ("a", "b", 60))
    found = tablejudge.measure(after, "a", "b", within=60 + spare)
    assert found.confidence == approx(NormalDist().cdf(abs(spare)), abs=0.04)
    assert found.remedy is None, "the same tape is not asked for again"
    assert "do not fix the place" in answer.warnings[0]


def test_tapes_in_two_directions_fix_a_place():
    table = table_of(model("a", [100, 100]))
    after, answer = taped(table, ("a", "left", 40), ("bottom", "a", "3 cm"))
    assert (after["a"]["at"], answer.warnings) == (approx([50, 40], abs=0.05), ())


@pytest.mark.parametrize("gap", [13, 14, 15])
def test_a_millimetre_of_tape_neither_throws_a_ship_nor_makes_it_firm(gap):
    table = tablejudge.example("example-a")
    after, _ = taped(table, ("monolith", "boomboat", 279), ("boomboat", "isle", gap))
    assert math.dist(after["boomboat"]["at"], table["boomboat"]["at"]) < 12
    assert tablejudge.sight(after, "monolith", "boomboat", position="right").confidence < 0.95


def test_true_tapes_all_hold_between_any_pieces():
    def drawn(piece):
        return shapely.Polygon(
            piece.shape.corners if hasattr(piece, "base") else piece.outline.chains[0]
        )

    for seed in range(30):
        chance = random.Random(seed)
        true = disputes.random_shot(chance)
        pieces = {piece.id: drawn(piece) for piece in tablejudge.load(true).pieces}
        pairs = chance.sample([("a", "b"), ("a", "isle"), ("isle", "b")], 3)
        gaps = [pieces[one].distance(pieces[other]) for one, other in pairs]
        for ship in true["models"]:
            ship["at"] = [part + chance.uniform(-8, 8) for part in ship["at"]]
        start = tablejudge.load(true | {"size": [2000, 2000]})
        after, _ = taped(start, *((*pair, gap) for pair, gap in zip(pairs, gaps, strict=True)))
        found = [drawn(after.piece(one)).distance(drawn(after.piece(to))) for one, to in pairs]
        assert found == approx(gaps, abs=1.5), seed


@pytest.mark.parametrize(
    ("tapes", "says"),
    [
        ([("a", "left", 10), ("a", "right", 10)], "keeps the other tapes"),
        ([("a", "b", "272 in")], "No place on the table"),
        ([("a", "a", 5)], "two pieces"),
        ([("left", "top", 5)], "two pieces"),
        ([("a", "c", 5)], "unknown piece or edge"),
    ],
)
def test_a_tape_that_cannot_hold_is_refused(tapes, says):
    with pytest.raises(tablejudge.BadInput, match=says):
        taped(table_of(model("a", [100, 100]), model("b", [200, 100])), *tapes)


def test_a_tape_follows_a_new_name_and_lapses_when_its_piece_moves():
    after, _ = taped(table_of(model("a", [100, 100]), model("b", [200, 100])), ("a", "b", 80))
    game = tablejudge.Game(after)
    game.play({"do": "set", "id": "b", "keys": {"id": "c"}})
    assert game.table.to_dict()["tapes"] == [{"between": ["a", "c"], "gap": 80}]
    game.play({"do": "set", "id": "c", "keys": {"at": [300, 100]}})
    assert "tapes" not in game.table.to_dict()
    typed = table_of(*game.table.to_dict()["models"], tapes=[{"between": ["a", "c"], "gap": 80}])
    assert "is not counted" in typed.warnings[0] and typed["c"]["at"] == [300, 100]


@pytest.mark.parametrize(
    "action",
    [
        {"do": "move", "model": "first", "path": [[500, 300]]},
        {"do": "set", "id": "first", "keys": {"at": [500, 300]}},
    ],
)
def test_a_tape_lapses_with_no_warning_and_undo_brings_it_back(action):
    before, _ = taped(tablejudge.example("valley"), ("first", "marine", 60))
    game = tablejudge.Game(before)
    assert game.play(action).warnings == () and "tapes" not in game.table.to_dict()
    game.undo()
    assert game.table.to_dict()["tapes"] == [{"between": ["first", "marine"], "gap": 60}]


def test_a_phase_leaves_no_lapsed_tape():
    before, _ = taped(tablejudge.example("valley"), ("first", "marine", 60))
    after = tablejudge.phase(before, [{"model": "first", "path": [[500, 300]]}]).table
    assert "tapes" not in after.to_dict() and after.warnings == ()


def test_a_tape_joins_a_photos_fit_unless_the_photo_rules_it_out():
    dispute = disputes.random_dispute(2, assumed=True)
    table, true = trace(dispute.draft).table, tablejudge.load(dispute.true)
    gap, other = (tablejudge.measure(true, "a", to).distance for to in ("isle", "b"))
    before = tablejudge.measure(table, "a", "b")
    after, _ = taped(table, ("a", "isle", gap))
    found = tablejudge.measure(after, "a", "b")
    assert found.error < before.error / 2 and found.distance == approx(other, abs=3 * found.error)
    assert after.to_dict()["tracing"]["tapes"] == [{"between": ["a", "isle"], "gap": approx(gap)}]
    with pytest.raises(tablejudge.BadInput, match="its unit"):
        taped(table, ("a", "b", 25.4 * other))


def test_what_stands_at_the_edge_does_not_give_way():
    shore = {"id": "shore", "polygon": [[0, 0], [900, 0], [900, 50], [0, 50]]}
    after, _ = taped(table_of(model("a", [100, 100]), terrain=[shore]), ("a", "shore", 46))
    assert (after["a"]["at"], after["shore"]["polygon"]) == (approx([100, 106]), shore["polygon"])


def test_a_row_of_bases_that_are_taped_together_all_touch():
    row = table_of(model("a", [100, 100]), model("b", [123, 100]), model("c", [146, 103]))
    after, _ = taped(row, ("a", "b", 0), ("b", "c", 0))
    for end in "ac":
        found = tablejudge.measure(after, "b", end, within=0)
        assert (found.within, found.confidence) == (True, 1)
