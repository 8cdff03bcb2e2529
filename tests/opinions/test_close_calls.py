import math
from itertools import islice
from random import Random

import pytest
import shapely
from support.opinions import (
    all_nudges,
    base_of,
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
    """A move that ends against a model does not keep its end, so none of these does."""
    file, path, orders = random_move(seed)
    others = [base_of(other) for other in file["models"][1:]]
    if min(shapely.distance(others, base_of(file["models"][0] | {"at": path[-1]}))) <= 0.1:
        return move_case(seed + 1000)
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


def lone_charge(seed, spare):
    """A stand charges another from any side, with `spare` millimetres of its move left over."""
    random, bases = Random(seed), [(20, 20), (40, 20), 25]
    way = 1j ** random.uniform(0, 4) * random.uniform(80, 150)
    mover = model("m0", (200 + way.real, 200 + way.imag), random.choice(bases), seed * 37)
    enemy = model("m1", (200, 200), random.choice(bases), seed * 53, side="blue")
    route = tablejudge.route(tablejudge.load(netepic(mover, enemy)), "m0", target="m1")
    return [mover | {"move": (route.length + spare) / 2}, enemy], route.path


@pytest.mark.parametrize("seed", range(12))
def test_a_charge_into_contact_is_a_close_call_only_if_it_barely_reaches(seed):
    for spare, close in ((10, False), (1, True)):
        models, path = lone_charge(seed, spare)
        answer = tablejudge.move(
            tablejudge.load(netepic(*models)), "m0", path, orders="charge", slack=2
        )
        assert (answer.legal, answer.close_call) == (True, close)


@pytest.mark.parametrize("seed", range(4))
def test_a_charge_with_move_to_spare_is_firm_whatever_the_errors(seed):
    models, path = lone_charge(seed, 40)
    table = tablejudge.load(netepic(*(each | {"error": 2} for each in models)))
    assert tablejudge.move(table, "m0", path, orders="charge").confidence == 1


@pytest.mark.parametrize("path", [[(100, 180)], [(100, 160), (100, 170), (100, 180), (100, 180)]])
def test_a_charge_at_close_order_is_no_close_call(path):
    line = [model(f"e{x}", (x, 200), side="blue") for x in (80, 100, 120)]
    table = tablejudge.load(netepic(model("m0", (100, 50)), *line))
    answer = tablejudge.move(table, "m0", path, orders="charge", slack=0.05)
    assert (answer.legal, answer.close_call) == (True, False)


def test_a_move_up_to_a_friend_is_no_close_call():
    file = netepic(model("m0", (100, 50)), model("m1", (100, 200)))
    assert checked_nudge(file, move_along([(100, 180)]), 2) is None


def test_a_charge_is_a_close_call_if_following_its_target_meets_something_solid():
    rock = {"id": "rock", "polygon": [[110.5, 150], [140, 150], [140, 185], [110.5, 185]]}
    file = netepic(model("m0", (100, 50)), model("m1", (100, 200), side="blue"), terrain=[rock])
    answer = tablejudge.move(tablejudge.load(file), "m0", [(100, 180)], orders="charge", slack=2)
    assert (answer.legal, answer.close_call) == (True, True)


def test_a_charge_that_is_a_little_too_long_is_a_close_call():
    file = netepic(model("m0", (100, 50), move=64.5), model("m1", (100, 200), side="blue"))
    answer = tablejudge.move(tablejudge.load(file), "m0", [(100, 180)], orders="charge", slack=2)
    assert (answer.legal, answer.nudge.verdict) == (False, "legal")


def broadside_at(range, aside, **keys):
    """A target whose centre is `aside` beyond the edge of the right arc. Weapons reach 558.8 mm."""
    ships = [model("m0", (100, 100), (100, 30), **keys), model("m1", (125 + range, 150 + aside))]
    table = tablejudge.load(table_file([each | {"error": 1} for each in ships], size=(1500, 400)))
    return tablejudge.sight(table, "m0", "m1", position="right", slack=2, readings=True)


@pytest.mark.parametrize(
    ("range", "aside", "keys"),
    [(635, 0, {}), (635, 10, {}), (1200, 10.5, {}), (300, 0, {"weapons": {"left": "heavy"}})],
)
def test_no_shot_is_one_outcome(range, aside, keys):
    answer = broadside_at(range, aside, **keys)
    assert (answer.close_call, answer.confidence, answer.doubt) == (False, 1, None)


@pytest.mark.parametrize(("range", "then"), [(558, "out-of-range"), (559.5, "full")])
def test_the_end_of_the_longest_range_is_a_close_call(range, then):
    assert broadside_at(range, -50).nudge.verdict == then
