import math

import pytest
from support.opinions import model, random_file, random_move, table_file

import tablejudge
from tablejudge.model.options import OPTIONS


def every_reading(table, verdict_under):
    """Try every other value of every reading, whether or not it could matter."""
    tried = {
        (name, value, verdict_under({name: value}))
        for name, option in OPTIONS.items()
        if option.reading and option.topic not in ("unit", "barrage")
        for value in option.choices
        if value not in (getattr(table.options, name), "nearest")  # That is another game's rule.
    }
    return {reading for reading in tried if reading[2] != verdict_under({})}


def as_set(readings):
    return {(reading.option, reading.value, reading.verdict) for reading in readings}


def test_skipping_readings_of_sight_loses_none():
    changed = set()
    for seed in range(24):
        rules = "armada-simplified" if seed % 3 == 0 else "armada"
        file = random_file(seed, terrain=2, snap=10 * (seed % 2), rules=rules)
        table = tablejudge.load(file)
        for position in [None] if table.models[0].base.round else ["front", "right"]:

            def verdict(options, table=table, position=position):
                return tablejudge.sight(
                    table, "m0", "m1", position=position, options=options
                ).visibility

            answer = tablejudge.sight(table, "m0", "m1", position=position, readings=True)
            assert as_set(answer.other_readings) == every_reading(table, verdict), seed
            changed |= {reading.option for reading in answer.other_readings}
    assert changed >= {"lines_from", "line_in_arc"}


def test_a_ship_that_needs_both_ends_to_see_past_a_rock_depends_on_the_viewpoint():
    rock = {"id": "rock", "line": [[290, 185], [290, 215]]}
    ships = [model("a", (100, 200), (125, 30)), model("b", (310, 200), (50, 30))]
    table = tablejudge.load(table_file(ships, [rock], options={"seen_needed": 0.55}))
    assert as_set(tablejudge.sight(table, "a", "b", readings=True).other_readings) == {
        ("viewpoint", "single", "partial")
    }


def test_skipping_readings_of_moves_loses_none():
    changed = set()
    for seed in range(25):
        file, path, orders = random_move(seed)
        table = tablejudge.load(file)

        def verdict(options, table=table, path=path, orders=orders):
            legal = tablejudge.move(table, "m0", path, orders=orders, options=options).legal
            return "legal" if legal else "illegal"

        answer = tablejudge.move(table, "m0", path, orders=orders, readings=True)
        assert as_set(answer.other_readings) == every_reading(table, verdict), seed
        changed |= {reading.option for reading in answer.other_readings}
    assert changed >= {"on_entry", "zone_from"}


def spreads(ships, terrain=(), **options):
    table = tablejudge.load(table_file(ships, terrain, size=(900, 900), options=options))
    answer = tablejudge.sight(table, "a", "b", position="right", readings=True)
    return [(each.value, each.verdict) for each in answer.other_spreads]


def about(rise, run):
    return pytest.approx(math.degrees(math.atan2(rise, run)), abs=0.0101)


def test_the_spreads_at_which_an_arc_reaches_a_corner_and_the_centre():
    # The arc's upper edge starts at (110, 110). A line through a base's centre halves it.
    ships = [model("a", (100, 100)), model("b", (310, 200))]
    corner, centre = about(80, 210), about(90, 200)
    assert spreads(ships) == [(corner, "partial"), (centre, "full")]
    assert spreads(ships, broadside_spread=60) == [(centre, "partial"), (corner, "blocked")]


def test_a_wider_arc_must_reach_a_part_that_is_seen():
    # Lines pass above the corner at (300, 205), so the edge of the arc must too.
    wall = {"id": "wall", "line": [[300, 0], [300, 205], [400, 205]]}
    ships = [model("a", (100, 100)), model("b", (310, 200), (60, 20))]
    assert spreads(ships, [wall]) == [(about(95, 190), "partial")]


def test_a_target_that_fills_a_narrow_arc_may_not_fill_a_wider_one():
    ships = [model("a", (100, 300)), model("b", (220, 390), (220, 20))]
    assert spreads(ships, filled_arc_counts=True) == [
        (about(10, 100), "partial"),
        (about(80, 110), "full"),
    ]


def test_doubts_are_left_out_unless_asked_for():
    answer = tablejudge.sight(tablejudge.example("example-a"), "monolith", "boomboat")
    assert (answer.other_readings, answer.close_call, answer.nudge) == (None, None, None)


def test_readings_that_change_a_verdict_only_together_are_told():
    rock = {"id": "rock", "polygon": [[280, 351], [320, 351], [320, 360], [280, 360]]}
    ships = [model("a", (300, 300), (100, 30)), model("b", (320, 500), (50, 30), side="blue")]
    file = table_file(ships, [rock], size=(900, 900))
    answer = tablejudge.sight(tablejudge.load(file), "a", "b", position="front", readings=True)
    simplified = tablejudge.load(file | {"rules": "armada-simplified"})
    assert tablejudge.sight(simplified, "a", "b", position="front").visibility == "partial"
    assert (answer.visibility, answer.other_readings) == ("blocked", ())
    assert "partial" in answer.doubt and "armada-simplified" in answer.doubt
    assert "No other reading" not in str(answer)


def test_a_move_that_needs_two_readings_says_so():
    models = [model("a", (100, 50)), model("b", (100, 100)), model("c", (130, 200), side="blue")]
    table = tablejudge.load(table_file(models, rules="netepic"))
    answer = tablejudge.move(table, "a", [(100, 350)], readings=True)
    assert answer.other_readings == ()
    assert "free shot and a mover may pass over friendly bases" in answer.doubt


def across(kind, **keys):
    piece = {"id": "patch", "kind": kind, "circle": {"at": [200, 200], "diameter": 120}, **keys}
    ships = [model("a", (50, 200), (50, 30)), model("b", (350, 200), side="blue")]
    return tablejudge.load(table_file(ships, [piece]))


@pytest.mark.parametrize(("kind", "claim"), [("fog", "blocks"), ("sandbank", "does not block")])
def test_assumed_terrain_that_decides_a_shot_is_named(kind, claim):
    shot = tablejudge.sight(across(kind), "a", "b", position="right")
    for answer in (shot, tablejudge.targets(across(kind), "a")):
        assert f"assumed that the patch {claim} sight" in answer.doubt
    stated = across(kind, blocks_sight=kind == "fog")
    assert tablejudge.sight(stated, "a", "b", position="right").doubt is None


def test_a_ship_between_two_assumed_arcs_is_named():
    ships = [model("a", (100, 100), (50, 30)), model("b", (300, 200), side="blue")]
    answer = tablejudge.targets(tablejudge.load(table_file(ships)), "a")
    assert not answer.targets and "assumed" in answer.doubt and " b " in answer.doubt
    known = table_file(ships, options={"broadside_spread": 0, "end_spread": 45})
    assert tablejudge.targets(tablejudge.load(known), "a").doubt is None
