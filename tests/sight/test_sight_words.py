"""What the judge says, and what is refused."""

import pytest

import tablejudge


def ask(at=(600, 300), terrain=(), position="right", units="mm", target="boomboat", **options):
    ships = (("monolith", 125, (300, 300)), (target, 50, at))
    models = [
        {
            "id": id,
            "side": id,
            "base": {"length": f"{length} mm", "width": "30 mm"},
            "at": [f"{x} mm", f"{y} mm"],
        }
        for id, length, (x, y) in ships
    ]
    data = {"rules": "armada", "units": units, "size": ["1200 mm", "900 mm"], "models": models}
    table = tablejudge.load(data | {"terrain": list(terrain)})
    return tablejudge.sight(table, "monolith", target, position=position, options=options)


def isle(top):
    return [{"id": "isle", "polygon": [[560, 200], [580, 200], [580, top], [560, top]]}]


def test_a_partial_shot_says_how_much_and_what_is_in_the_way():
    assert ask(terrain=isle(315)).reasons[:2] == (
        "Partial, -1: the monolith hits the boomboat on 8 or more.",
        "27% of the boomboat's base can be seen past the isle, and more than half is needed.",
    )


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ({"at": (600, 362.51)}, "49.98% of the boomboat's base is in the right arc, and at least"),
        (
            {"at": (600, 362.49)},
            "Full: the monolith hits the boomboat on 7 or more. "
            "All of the boomboat's base can be seen, and 50.02%",
        ),
        ({"at": (600, 362.5)}, "exactly 50% of it is in the right arc, which is enough"),
        ({"at": (600, 362.5), "half_in_arc": "partial"}, "and more than half is needed"),
        ({"at": (600, 372.5), "arc_needed": 0.75}, "and at least 75% is needed"),
        (
            {"position": "left"},
            "Blocked: the monolith has no shot at the boomboat from its left. "
            "No part of the boomboat's base is in the monolith's left arc.",
        ),
        ({"terrain": isle(400)}, "Every line within the arc is stopped by the isle."),
        (
            {"terrain": isle(400), "line_in_arc": False, "lines_from": "position"},
            "Every line from the monolith's right edge is stopped by the isle.",
        ),
        (
            {"terrain": isle(400), "position": None},
            "the monolith cannot see the boomboat. Every line is stopped by the isle.",
        ),
        (
            {"at": (600, 372.5), "terrain": isle(366)},
            "no line from the monolith's right edge gets to a part that is in the arc",
        ),
        (
            {"terrain": isle(315), "viewpoint": "single"},
            "can be seen past the isle from the best single point",
        ),
        ({"target": "Orc 2"}, "All of Orc 2's base can be seen"),
    ],
)
def test_the_first_reasons_give_the_verdict_and_its_ground(question, words):
    assert words in " ".join(ask(**question).reasons[:3])


def test_a_shot_that_no_weapon_reaches_says_so_in_the_tables_units():
    answer = ask(at=(965, 300), units="in")
    assert (answer.visibility, answer.weapons, answer.in_range) == ("full", (), False)
    assert answer.reasons[:2] == (
        "Out of range: the monolith cannot reach the boomboat.",
        "The range is 25 in, and the longest weapon reaches 22 in.",
    )


def test_assumptions_are_named_only_where_the_ruling_leans_on_them():
    fog = [{"id": "fog", "circle": {"at": [615, 325], "diameter": 40}}]
    assert "spreads by 0°" in ask().reasons[-1]
    assert "spreads by" not in ask(broadside_spread=5).reasons[-1]
    assert "neither sees nor is seen" in ask(terrain=fog).reasons[-1]
    assert "neither sees nor is seen" not in ask(terrain=isle(315)).reasons[-1]
    assert ask(position=None).reasons == (
        "Full: the monolith sees the boomboat.",
        "All of the boomboat's base can be seen.",
    )


@pytest.mark.parametrize(
    ("rules", "target", "position", "words"),
    [
        ("armada", "a", None, "both the model and the target"),
        ("armada", "b", "front", "round base"),
        ("netepic", "b", "front", "no weapon positions"),
    ],
)
def test_a_question_without_an_answer_is_refused(rules, target, position, words):
    models = [
        {"id": id, "side": id, "base": {"diameter": 20}, "at": [x, 50]}
        for id, x in (("a", 20), ("b", 80))
    ]
    table = tablejudge.load({"rules": rules, "size": [100, 100], "models": models})
    with pytest.raises(tablejudge.BadInput, match=words) as refusal:
        tablejudge.sight(table, "a", target, position=position)
    assert refusal.value.code == "bad-question"
