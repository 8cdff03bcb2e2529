"""Shots that cannot be taken, thresholds of all, and who is really in the way."""

import copy
import dataclasses
import pickle

import pytest
from support.opinions import model, table_file

import tablejudge

LARGE, SMALL = (100, 30), (50, 30)


def sea(*others, target=(330, 300), terrain=(), **options):
    ships = [model("a", (100, 300), base=LARGE), model("b", target, base=SMALL, side="blue")]
    file = table_file([*ships, *others], list(terrain), size=(1200, 900))
    return tablejudge.load(file | {"options": options})


def test_targets_counts_no_shot_that_is_out_of_range():
    table = sea(model("c", (100, 500), base=SMALL, side="blue"), target=(800, 300))
    answer = tablejudge.targets(table, "a")
    assert [(shot.target, shot.in_range) for shot in answer.targets] == [("c", True), ("b", False)]
    assert answer.reasons[0] == "In range: a has 1 shot, and 1 more out of range."
    assert tablejudge.targets(sea(target=(800, 300)), "a").reasons[0].startswith("Out of range")


@pytest.mark.parametrize(("position", "in_range"), [(None, None), ("left", None), ("right", True)])
def test_range_applies_only_inside_an_arc(position, in_range):
    assert tablejudge.sight(sea(), "a", "b", position=position).in_range is in_range


@pytest.mark.parametrize(("target", "better"), [((330, 300), "right"), ((800, 300), None)])
def test_a_blocked_shot_names_a_position_that_has_it_in_range(target, better):
    answer = tablejudge.sight(sea(target=target), "a", "b", position="left")
    assert (answer.visibility, answer.better_position) == ("blocked", better)
    assert ("The right position has a shot." in answer.reasons) == bool(better)


@pytest.mark.parametrize(
    "options", [{"seen_needed": "100%"}, {"arc_needed": 1, "half_in_arc": "partial"}]
)
def test_a_threshold_of_all_is_met_by_all_and_by_no_less(options):
    assert tablejudge.sight(sea(**options), "a", "b", position="right").visibility == "full"
    assert tablejudge.sight_matrix(sea(**options), "right").visibility[0, 1] == 2
    rock = {"id": "rock", "circle": {"at": [315, 305], "diameter": 1}}
    less = sea(target=(330, 326), terrain=[rock], **options)
    answer = tablejudge.sight(less, "a", "b", position="right")
    assert answer.visibility == "partial" and "all of it is needed" in answer.fact


def test_only_what_hides_something_is_in_the_way():
    buoy = model("buoy", (150, 270), base=2)
    wall = {"id": "wall", "line": [[314, 310], [314, 400]]}
    answer = tablejudge.sight(sea(buoy, terrain=[wall]), "a", "b", position="right")
    assert set(answer.blockers) == {"buoy", "wall"}
    assert "can be seen past the wall, and" in answer.fact and "buoy" not in str(answer)
    alone = tablejudge.sight(sea(buoy), "a", "b", position="right")
    assert alone.blockers == ("buoy",) and "in the way" not in tablejudge.picture(alone)


def test_two_that_hide_only_together_are_both_in_the_way():
    halves = [{"id": id, "line": [[120, 300], [120, y]]} for id, y in [("up", 500), ("low", 100)]]
    answer = tablejudge.sight(sea(terrain=halves), "a", "b", position="right")
    assert answer.fact == "Every line within the arc is stopped by up and the low."


def test_cover_from_shots_ends_at_the_range_and_cover_from_sight_does_not():
    table = sea(target=(900, 300))
    shots = tablejudge.cover(table, "b", 24)
    sight = tablejudge.cover(table, "b", 24, hidden_from="sight")
    assert (shots.here, sight.here, sight.shares["blocked"]) == ("blocked", "full", 0)
    assert shots.reasons[0] == "Where it stands, b cannot be shot."
    row = shots.grid[shots.ys.index(300)]
    # The firing edge is at 115, the longest weapon reaches 558.8 mm, and half of b is 15 mm.
    for x, cell in zip(shots.xs, row, strict=True):
        assert not 130 < x < 1185 or cell == ("full" if x <= 115 + 558.8 + 15 else "blocked")


def test_a_new_side_leaves_the_colours_of_the_others():
    from tablejudge.draw.scene import liveries

    before, after = liveries(sea()), liveries(sea(model("c", (600, 600), side="amber")))
    assert before.items() <= after.items()


def test_an_answer_whose_words_were_put_off_is_like_any_other():
    def shot():
        return tablejudge.sight(
            tablejudge.example("example-a"), "monolith", "boomboat", position="right"
        )

    whole = shot()
    assert whole.headline.startswith("Partial") and whole.doubt is None
    for copied in (
        pickle.loads(pickle.dumps(shot())),
        copy.copy(shot()),
        dataclasses.replace(shot()),
    ):
        assert copied == whole == shot() and copied.to_dict() == shot().to_dict()
    with pytest.raises(AttributeError, match="headlien"):
        _ = shot().headlien
