"""Rulings on movement name what decides them: an assumed value, a turn, a zone, a broken unit."""

import re

import pytest
from support.command import run
from support.move_tables import block, netepic, stand

import tablejudge

ORK = stand("ork", "red", 100, 100, move=300)
GUARD = stand("guard", "blue", 100, 200)
PAST = {"model": "ork", "to": [100, 300]}
DOORWAY = [block("west", 0, 190, 80, 210), block("east", 120, 190, 200, 210)]
#: Only the zone of the guard shuts it.
PASS = [block("west", 0, 190, 50, 210), block("east", 150, 190, 200, 210)]
WAYS_PAST = [
    {"ask": "move", "model": "ork", "path": [[100, 300]]},
    {"ask": "phase", "moves": [{"model": "ork", "path": [[100, 300]]}]},
    {"ask": "reach", "model": "ork"},
    *({"ask": ask, **PAST} for ask in ("route", "screen", "breakthrough")),
]


def lane(models, terrain=(), width=200, rules="netepic", **options):
    return tablejudge.load(netepic(models, terrain, (width, 400), **options) | {"rules": rules})


def across(kind, **keys):
    return [block("it", 0, 190, 200, 210) | {"kind": kind} | keys]


def assumed(table, question):
    return " ".join(re.findall(r"Assumed: .*", "\n".join(tablejudge.ask(table, question).reasons)))


def all_words(answer):
    return " ".join([*answer.short_form(), *answer.reasons, answer.rule])


@pytest.mark.parametrize("question", WAYS_PAST, ids=lambda question: question["ask"])
def test_an_assumed_value_is_named_where_it_decides(question):
    def says(*more, **keys):
        return assumed(lane(*more, **keys), question)

    assert "building stops it" in says([ORK], across("building"))
    assert "woods does not stop it" in says([ORK], across("woods"))
    assert "building" not in says([ORK], across("building", blocks_movement=True))
    assert "sandbank stops it" in says([ORK], across("sandbank"), rules="armada")
    # The tournament pack says whom a river stops, and not whether it blocks sight.
    assert "river" not in says([ORK | {"class": "vehicle"}], across("river"), rules="netea")
    knight = ORK | {"class": "knight"}
    assert "knight counts as war-engine" in says([knight], across("building"), rules="netea")

    shut = [ORK, GUARD | {"moved": True}]
    assert "has moved keeps its zone" in says(shut, PASS)
    assert "has moved" not in says(shut, PASS, moved_keeps_zone=True)
    assert "has moved" not in says([ORK, GUARD], PASS)
    assert "friendly bases are solid" in says([ORK, GUARD | {"side": "red"}], DOORWAY)
    trial = {"extends": "netepic", "options": {"zone_radius": {"value": 40, "assumed": True}}}
    assert "zone radius is 40 mm" in says([ORK, GUARD], PASS, rules=trial)


def test_a_course_names_the_sandbank_that_is_assumed_to_stop_it():
    table = lane([ORK | {"move": 150}], across("sandbank"), rules="armada")
    assert "sandbank stops it" in assumed(table, {"ask": "sail", "model": "ork", "speed": "steady"})


def test_contact_across_a_gap_is_named_as_assumed():
    charge = {"ask": "move", "model": "ork", "orders": "charge"}
    table = lane([ORK, GUARD])
    assert "contact gap is 0.1 mm" in assumed(table, charge | {"path": [[100, 179.95]]})
    assert "contact gap" not in assumed(table, charge | {"path": [[100, 180]]})


@pytest.mark.parametrize(
    "question",
    [{"ask": "coherency", "unit": "u"}, {"ask": "status"}, {"ask": "phase", "moves": []}],
    ids=lambda question: question["ask"],
)
def test_an_assumed_coherency_is_named(question):
    pair = [stand(f"m{y}", "red", 100, y, unit="u") for y in (50, 350)]
    assert "coherency is 60 mm; links are measured between bases" in assumed(lane(pair), question)
    assert not assumed(lane(pair, coherency=60, coherency_from="edge"), question)
    engines = [model | {"class": "titan"} for model in pair]
    assert "150 mm for the class war-engine" in assumed(lane(engines, rules="netea"), question)
    own = [model | {"coherency": 200} for model in engines]
    assert "coherency is" not in assumed(lane(own, rules="netea"), question)


def test_a_pack_may_assume_some_keys_of_an_entry():
    rows = [" ".join(line.split()) for line in run("rules", "netea").out.splitlines()]
    assert (
        "cover: [infantry, scout] netea assumed: only `blocks_sight`; the rest is from the"
        in " ".join(rows)
    )
    with pytest.raises(tablejudge.BadInput, match=r"bog\.assumed.*Did you mean 'height'"):
        lane([], rules={"terrain": {"bog": {"assumed": ["hieght"]}}})


@pytest.mark.parametrize(("facing", "must_turn"), [(0, False), (90, True), (180, False)])
def test_a_passage_says_when_the_base_must_turn(facing, must_turn):
    # The base is 50 by 30 mm, and the gap is 40 mm.
    ship = {"id": "ship", "side": "red", "base": "small", "at": [100, 100], "facing": facing}
    table = lane([ship], DOORWAY, rules="armada")
    answer = tablejudge.passage(table, "ship", ["west", "east"])
    assert (answer.fits, answer.spare) == (True, pytest.approx(10))
    assert tablejudge.move(table, "ship", [[100, 300]]).legal != must_turn
    assert ("must turn" in answer.headline) == ("50 mm at this facing" in answer.fact) == must_turn
    assert "small is 50 mm by 30 mm" in answer.reasons[-1]


@pytest.mark.parametrize("gap", [60, 70])
def test_a_screen_says_when_its_line_is_out_of_coherency(gap):
    # Zones leave 10 mm between stands that are 70 mm apart.
    line = [stand(f"m{x}", "blue", x, 200, unit="picket") for x in (55, 75 + gap)]
    answer = tablejudge.screen(lane([ORK, *line], width=190), **PAST)
    assert answer.sealed
    assert ("out of coherency: picket" in " ".join(answer.short_form())) == (gap > 60)


@pytest.mark.parametrize(("goal", "breaks"), [([100, 150], False), ([100, 390], True)])
@pytest.mark.parametrize("guards", [[], [GUARD | {"at": [60, 200]}]])
def test_a_breakthrough_says_when_its_plan_breaks_coherency(goal, breaks, guards):
    mob = [model | {"unit": "mob"} for model in (ORK, stand("boy", "red", 60, 120, move=100))]
    strays = [stand(f"s{y}", "blue", 10, y, unit="strays", zone=0) for y in (20, 380)]
    answer = tablejudge.breakthrough(lane([*mob, *guards, *strays], width=115), "ork", goal)
    assert len(answer.moves) == 1 + bool(guards and breaks)
    assert answer.doubt == ("This leaves the unit mob out of coherency." if breaks else None)


@pytest.mark.parametrize(
    ("goal", "certain"),
    [({"to": [100, 300]}, True), ({"to": [100, 170]}, True), ({"target": "rear"}, False)],
)
def test_a_route_that_a_zone_shuts_blames_the_zone(goal, certain):
    table = lane([ORK, GUARD, stand("rear", "blue", 100, 370)], PASS)
    answer = tablejudge.route(table, "ork", **goal)
    assert "the zone of the guard" in answer.fact
    assert "present facing" not in all_words(answer)
    assert (answer.doubt is None) == certain


def test_a_route_still_blames_the_facing_that_alone_shuts_it():
    wide = ORK | {"base": {"length": 20, "width": 60}}
    assert "present facing" in tablejudge.route(lane([wide], DOORWAY), **PAST).headline


@pytest.mark.parametrize("rules", ["netepic", "netea"])
def test_only_a_stand_that_is_held_is_called_pinned(rules):
    boy, runner = stand("boy", "red", 60, 100, move=100), ORK | {"at": [85, 100]}
    table = lane([boy, runner, GUARD | {"at": [55, 200]}], width=110, rules=rules)
    plan = tablejudge.breakthrough(table, "ork", [85, 300])
    phase = tablejudge.phase(table, plan.moves)
    marked = lane([runner, GUARD | {"at": [60, 200], "pinned": True}], rules=rules)
    past = tablejudge.move(marked, "ork", [[85, 300]])
    answers = (plan, phase, *phase.moves, tablejudge.status(phase.table), past)
    for told in (all_words, tablejudge.picture):
        said = " ".join(map(told, answers))
        assert bool(re.search(r"\bpin(s|ned|ning)\b", said, re.IGNORECASE)) == (rules == "netepic")
