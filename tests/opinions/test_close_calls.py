import math
from itertools import islice

import pytest
from support.opinions import (
    all_nudges,
    bases_overlap,
    changed_by_brute_force,
    model,
    nudged,
    random_file,
    random_move,
    table_file,
)

import tablejudge

pytestmark = pytest.mark.compiled


def sight_of(position=None):
    def ask(table, **fields):
        answer = tablejudge.sight(table, "m0", "m1", position=position, **fields)
        return answer.visibility, answer.nudge

    return ask


def move_along(path, orders=None):
    def ask(table, **fields):
        answer = tablejudge.move(table, "m0", path, orders=orders, **fields)
        return "legal" if answer.legal else "illegal", answer.nudge

    return ask


def checked_nudge(file, ask, slack):
    """The nudge that is reported, if any, once it has been carried out and found true."""
    verdict, nudge = ask(tablejudge.load(file), slack=slack)
    if nudge:
        after, travel = nudged(file, nudge.id, nudge.by, nudge.turn)
        assert travel <= slack + 1e-9
        assert not bases_overlap(tablejudge.load(after))
        assert ask(tablejudge.load(after))[0] == nudge.verdict != verdict
    return nudge


def sight_case(seed):
    file = random_file(seed, models=3, terrain=2, snap=10 * (seed % 2), apart=True)
    table = tablejudge.load(file)
    if table.models[0].base.round:
        return file, sight_of()
    shots = {p: tablejudge.sight(table, "m0", "m1", position=p) for p in table.pack.positions}
    return file, sight_of(max(shots, key=lambda position: shots[position].arc_share))


def move_case(seed):
    file, path, orders = random_move(seed)
    return file, move_along(path, orders)


@pytest.mark.parametrize("case", [sight_case, move_case])
def test_every_nudge_that_is_reported_is_true(case):
    assert sum(bool(checked_nudge(*case(seed), slack=4)) for seed in range(25)) >= 5


@pytest.mark.parametrize("case", [sight_case, move_case])
def test_brute_force_finds_nothing_that_the_search_misses(case):
    firm = (each for each in map(case, range(100, 200)) if not checked_nudge(*each, slack=4))
    # Those that a little more slack would change are the ones that a search could get wrong.
    barely = list(islice((each for each in firm if checked_nudge(*each, slack=10)), 4))
    assert len(barely) == 4
    for file, ask in barely:
        nudges = all_nudges(file, 3.8, directions=10, turns=1)
        assert not changed_by_brute_force(file, lambda table, ask=ask: ask(table)[0], nudges)


@pytest.mark.parametrize("case", [sight_case, move_case])
def test_brute_force_does_find_a_close_call(case):
    file, ask = next(each for each in map(case, range(50)) if checked_nudge(*each, slack=2))
    nudges = all_nudges(file, 3.8, directions=10, turns=1)
    assert changed_by_brute_force(file, lambda table: ask(table)[0], nudges)


def needs(file, ask, slack):
    """The nudge found with 1% more than `slack`, where 1% less finds none."""
    assert checked_nudge(file, ask, slack * 0.99) is None
    nudge = checked_nudge(file, ask, slack * 1.01)
    assert nudge is not None
    return nudge


def test_a_near_target_needs_a_shift_and_a_turn_together():
    # The arc's edge must come 3 mm to the target's centre. Turned by w and shifted by d, the
    # shooter's corners move hypot(d + 15 w, 62.5 w), and the edge moves d + 80 w at the target.
    ships = [model("m0", (100, 100), (125, 30)), model("m1", (180, 165.5), 20)]
    slack = 3 / math.hypot(1, (80 - 15) / 62.5)
    nudge = needs(table_file(ships), sight_of("right"), slack)
    assert nudge.id == "m0" and nudge.turn < 0 < nudge.by[1]


def test_terrain_that_is_not_yet_in_the_way_can_be_nudged_into_it():
    rock = {"id": "rock", "circle": {"at": [200, 221], "diameter": 40}}
    points = [model("m0", (20, 200), 0.001), model("m1", (380, 200), 0.001)]
    assert needs(table_file(points, [rock]), sight_of(), 1).id == "rock"


def test_a_pinhole_opens_at_the_least_nudge():
    walls = [{"id": f"w{y}", "line": [[200, y], [200, y + 200]]} for y in (0, 200)]
    file = table_file([model("m0", (100, 200)), model("m1", (300, 200))], walls)
    assert checked_nudge(file, sight_of(), 0.01).id in ("w0", "w200")


def test_a_tiny_shooter_can_be_turned_to_face_anything():
    ships = [model("m0", (100, 100), (0.001, 0.001)), model("m1", (37, 300), 2)]
    assert checked_nudge(table_file(ships), sight_of("right"), 1).id == "m0"


def test_a_base_is_never_nudged_onto_another():
    # The target's centre is 1 mm outside the arc, and both ships are boxed in.
    ships = [model("m0", (100, 100), (125, 30)), model("m1", (125, 163.5), (50, 20))]
    pen = [
        model("m2", (125, 128.5)),
        model("m3", (100, 172.5), (20, 30)),
        model("m4", (75, 100), (125, 20)),
    ]
    assert checked_nudge(table_file(ships), sight_of("right"), 1.1)
    assert checked_nudge(table_file(ships + pen), sight_of("right"), 1.1) is None


def netepic(*models, **more):
    return table_file(list(models), rules="netepic", **more)


def test_a_move_that_clears_a_zone_by_a_millimetre():
    file = netepic(model("m0", (100, 50), 20), model("m1", (151, 200), 20, side="blue"))
    assert needs(file, move_along([(100, 350)]), 1).id == "m1"


def test_a_charge_that_stops_short_of_contact():
    file = netepic(model("m0", (100, 50), 20), model("m1", (100, 200), 20, side="blue"))
    assert needs(file, move_along([(100, 178.9)], "charge"), 1).verdict == "legal"


def test_a_friend_nudged_into_contact_takes_a_zone_away():
    enemy, friend = model("m1", (140, 200), side="blue"), model("m2", (161.1, 200), 20)
    file = netepic(model("m0", (100, 50)), enemy, friend)
    assert needs(file, move_along([(100, 350)]), 1).verdict == "legal"


def test_a_nudged_mover_keeps_its_waypoints():
    file = netepic(model("m0", (100, 50), move=100))
    assert needs(file, move_along([(160.9, 131.2)]), 1.5).id == "m0"


def test_a_nudge_is_in_the_tables_units():
    file = netepic(model("m0", (10, 5), 2), model("m1", (15.1, 20), 2, side="blue"), units="cm")
    assert needs(file, move_along([(10, 35)]), 0.1).by == pytest.approx((-0.1, 0), abs=0.002)


def test_no_slack_is_no_close_call():
    ships = [model("m0", (100, 100), (50, 30)), model("m1", (300, 100), (100, 30))]
    answer = tablejudge.sight(
        tablejudge.load(table_file(ships)), "m0", "m1", position="right", slack=0
    )
    assert answer.close_call is False
