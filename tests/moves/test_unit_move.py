"""A whole unit's move: closed forms, and seeded tables on which every plan must hold."""

import math
import random

import pytest

import tablejudge
from tablejudge import BadInput

SQUARE, ROUND = {"length": 20, "width": 20}, {"diameter": 20}


def block(unit, x, y, count, files, step=25, **keys):
    """The unit `us` has its ranks below `y`, and any other above."""
    back = -step if unit == "us" else step
    stand = {"side": unit, "unit": unit, "base": SQUARE, "move": 100}
    places = ([x + step * (n % files), y + back * (n // files)] for n in range(count))
    return [{**stand, "id": f"{unit}{n}", "at": at, **keys} for n, at in enumerate(places)]


def table_of(models, rules="netepic", terrain=(), **options):
    keys = {"rules": rules, "size": [1200, 900], "options": options}
    return tablejudge.load({**keys, "models": models, "terrain": list(terrain)})


def wall(name, left, right):
    corners = [[left, 330], [right, 330], [right, 345], [left, 345]]
    return {"id": name, "kind": "impassable", "polygon": corners}


def played(table, **fields):
    """The plan and the table that it leaves, once `phase` has found it legal and coherent."""
    plan = tablejudge.unit_move(table, "us", **fields)
    phase = tablejudge.phase(table, plan.moves)
    assert phase.legal, phase.reasons
    assert not plan.found or "us" not in phase.incoherent_units
    return plan, phase.table


def ours(table):
    return [name for name in table if name.startswith("us")]


def middle(table):
    places = [table[name]["at"] for name in ours(table)]
    return [sum(axis) / len(places) for axis in zip(*places, strict=True)]


@pytest.mark.parametrize("shift", [(0, 60), (0, -60), (30, 0), (-48, 64)])
def test_on_open_ground_the_formation_is_kept(shift):
    table = table_of(block("us", 500, 300, 10, 5, step=20))
    plan, after = played(table, to=[540 + shift[0], 290 + shift[1]])
    assert plan.proven
    for name in ours(table):
        x, y = table[name]["at"]
        assert after[name]["at"] == pytest.approx([x + shift[0], y + shift[1]])


@pytest.mark.parametrize(("orders", "far"), [(None, 100), ("charge", 200)])
def test_a_far_place_is_approached_by_the_whole_allowance(orders, far):
    plan, after = played(table_of(block("us", 500, 300, 3, 3)), to=[525, 800], orders=orders)
    assert plan.proven
    assert middle(after) == pytest.approx([525, 300 + far])


def test_a_unit_files_through_a_gap_one_stand_wide():
    walls = [wall("west", 0, 535), wall("east", 565, 1200)]
    plan, after = played(
        table_of(block("us", 500, 300, 10, 5), terrain=walls), to=[550, 400], orders="charge"
    )
    assert plan.proven
    assert middle(after) == pytest.approx([550, 400])


def test_a_stand_stops_at_the_edge_of_a_zone():
    table = table_of([*block("us", 500, 300, 1, 1), *block("them", 500, 400, 1, 1)])
    plan, after = played(table, to=[500, 380])
    assert not plan.proven
    assert after["us0"]["at"] == pytest.approx([500, 400 - 10 - 30 - 10], abs=0.5)


@pytest.mark.parametrize("key", ["moved", "pinned"])
def test_a_stand_that_must_stay_holds_the_rest_back(key):
    models = block("us", 500, 300, 2, 2)
    models[0][key] = True
    plan, after = played(table_of(models), to=[800, 300])
    assert [move.model for move in plan.moves] == ["us1"]
    assert after["us1"]["at"] == pytest.approx([500 + 20 + 60, 300], abs=0.5)


@pytest.mark.parametrize(
    ("base", "enemy", "fit"),
    [
        (SQUARE, SQUARE, 8),  # The kissing numbers of the square and the circle.
        (ROUND, ROUND, 6),
        (SQUARE, {"length": 20, "width": 40}, 10),
        (ROUND, {"diameter": 40}, math.floor(math.pi / math.asin(10 / 30))),
    ],
)
def test_as_many_charge_as_fit_round_the_target(base, enemy, fit):
    models = [*block("us", 500, 300, 12, 6, base=base), *block("them", 560, 370, 1, 1, base=enemy)]
    plan, _ = played(table_of(models), target="them")
    assert len(plan.contacts) == fit


def attackers(table):
    """By enemy: those of ours that touch it."""
    pairs = [sorted(pair) for pair in tablejudge.status(table).engaged]
    return {them: {us for other, us in pairs if other == them} for them, _ in pairs}


READINGS = [("netepic", "none"), ("netepic", "overlapping"), ("netea", "nearest")]


@pytest.mark.parametrize(("rules", "reading"), READINGS)
@pytest.mark.parametrize("seed", range(8))
def test_a_unit_of_one_makes_every_charge_that_route_finds(rules, reading, seed):
    chance = random.Random(seed)
    base = chance.choice([SQUARE, SQUARE, ROUND])
    them = block("them", 500, 400, 5, 5, step=chance.choice([22, 30, 30, 35, 45]), base=base)
    x, y = chance.uniform(470, 650), chance.uniform(300, 325)
    us = block("us", x, y, 1, 1, base=base, move=chance.choice([40, 60, 100]))
    table = table_of([*us, *them], rules, charge_through=reading)
    can = {m["id"]: tablejudge.route(table, "us0", target=m["id"]).within_allowance for m in them}
    for target, expected in {**can, "them": any(can.values())}.items():
        plan, after = played(table, target=target)
        assert plan.contacts == (("us0",) if expected else ())
        assert target == "them" or (target in attackers(after)) == bool(expected)


@pytest.mark.parametrize("step", [22, 45, 70])
@pytest.mark.parametrize("target", ["them", "them0", "them2", "them4"])
def test_a_charge_spreads_along_the_front_from_the_named_model(step, target):
    models = [*block("us", 500, 300, 7, 4, move=200), *block("them", 480, 390, 5, 5, step=step)]
    table = table_of(models, charge_through="overlapping")
    plan, after = played(table, target=target)
    assert len(plan.contacts) == 7
    assert len(attackers(after)) == 5
    assert max(map(len, attackers(after).values())) <= 3
    if target != "them":
        assert target in attackers(tablejudge.phase(table, plan.moves[:1]).table)
        assert plan.headline.endswith(f"them, {target} first.")


def test_a_few_stands_take_the_named_model_and_its_neighbours():
    models = [*block("us", 500, 300, 3, 3, move=200), *block("them", 500, 390, 7, 7, step=50)]
    _, after = played(table_of(models, charge_through="overlapping"), target="them4")
    assert set(attackers(after)) == {"them3", "them4", "them5"}


def test_the_charge_at_the_named_model_leaves_the_way_open_for_the_rest():
    """The nearest place on `tactical-1` plugs the gap that the other two wagons need."""
    table = tablejudge.example("netepic-battle")
    plan = tablejudge.unit_move(table, "wagon", target="tactical-1")
    phase = tablejudge.phase(table, plan.moves)
    assert phase.legal
    assert "wagon" not in phase.incoherent_units
    assert "tactical-1" in phase.moves[0].contacts
    assert [bool(move.contacts) for move in phase.moves] == [True] * 3


def test_it_names_the_assumed_coherency():
    plan, _ = played(table_of(block("us", 500, 300, 2, 2)), to=[500, 350])
    assert plan.verdict == "all-the-way"
    assert plan.reasons[-1].startswith("Assumed: coherency is 60 mm")


def test_no_other_model_is_charged_in_place_of_the_named_one():
    models = [*block("us", 500, 300, 2, 2, move=50), *block("them", 500, 390, 5, 5, step=70)]
    plan, after = played(table_of(models, charge_through="overlapping"), target="them4")
    assert (plan.contacts, plan.proven, attackers(after)) == ((), True, {})
    assert "name its unit, them" in " ".join(plan.reasons)


def test_a_vehicle_breaks_off_from_a_neighbour_for_the_named_model():
    us = block("us", 500, 380, 1, 1, **{"class": "vehicle"})
    table = table_of([*us, *block("them", 500, 400, 2, 2, step=70)], charge_through="overlapping")
    assert tablejudge.route(table, "us0", target="them1").within_allowance
    assert attackers(played(table, target="them1")[1]) == {"them1": {"us0"}}


def test_contacts_leave_out_other_enemies():
    models = [*block("us", 500, 300, 2, 2, step=60), *block("them", 560, 380, 1, 1)]
    table = table_of([*models, *block("other", 480, 300, 1, 1)], charge_through="overlapping")
    plan, after = played(table, target="them")
    assert attackers(after) == {"other0": {"us0"}, "them0": {"us1"}}
    assert plan.contacts == ("us1",)
    assert played(table, to=[540, 290])[0].contacts == ()


def test_netea_lets_two_attack_each_enemy():
    models = [*block("us", 500, 300, 6, 6), *block("them", 520, 370, 2, 2, step=65)]
    plan, _ = played(table_of(models, "netea"), target="them")
    assert (len(plan.contacts), plan.proven) == (4, True)


def test_followers_link_a_charger_to_a_stand_that_stays():
    # A charger ends 180 mm from the stand that stays. One stand between spans 150, and two 235.
    models = [*block("us", 500, 300, 4, 4), *block("them", 500, 520, 1, 1)]
    models[0]["moved"] = True
    plan, _ = played(table_of(models, coherency=65), target="them")
    assert len(plan.contacts) == 1


@pytest.mark.parametrize("reading", ["none", "overlapping"])
def test_a_block_in_ranks_can_be_charged_only_through_overlapping_zones(reading):
    models = [*block("us", 500, 300, 10, 5), *block("them", 500, 370, 10, 5)]
    plan, _ = played(table_of(models, charge_through=reading), target="them")
    assert len(plan.contacts) == (0 if reading == "none" else 10)
    assert any("literal reading" in reason for reason in plan.reasons) == (reading == "none")


def test_out_of_reach_a_charge_closes_in():
    models = [*block("us", 500, 300, 1, 1), *block("them", 500, 700, 1, 1)]
    plan, after = played(table_of(models), target="them0")
    assert (plan.found, plan.contacts, plan.proven) == (True, (), True)
    assert after["us0"]["at"] == pytest.approx([500, 500])


def test_orders_that_allow_no_move_leave_no_plan():
    plan, _ = played(table_of(block("us", 500, 300, 2, 2)), to=[500, 400], orders="first-fire")
    assert (plan.found, plan.moves, plan.proven) == (False, (), True)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({}, "either"),
        ({"to": [1, 1], "target": "us"}, "either"),
        ({"target": "us1"}, "own side"),
        ({"target": "nobody"}, "no unit or model"),
    ],
)
def test_bad_questions_say_what_to_mend(fields, words):
    with pytest.raises(BadInput, match=words):
        tablejudge.unit_move(table_of(block("us", 500, 300, 2, 2)), "us", **fields)


def random_table(chance, rules):
    us = block("us", 500, 280, chance.randint(2, 7), chance.randint(2, 4), step=42)
    x, y = chance.uniform(430, 600), chance.uniform(380, 430)
    them = block("them", x, y, chance.randint(1, 5), 3, step=chance.choice([42, 55]))
    for model in (*us, *them):
        model["base"] = chance.choice([SQUARE, ROUND, {"length": 28, "width": 16}])
        model["facing"] = chance.choice([0, 0, chance.uniform(0, 360)])
        model["move"] = chance.choice([80, 100, 150])
        model["moved"] = chance.random() < 0.08
        model["class"] = chance.choice(["infantry", "infantry", "vehicle"])
    left = chance.uniform(400, 620)
    return table_of([*us, *them], rules, [wall("wall", left, left + 60)])


@pytest.mark.parametrize("rules", ["netepic", "netea"])
@pytest.mark.parametrize("seed", range(8))
def test_random_plans_are_legal_coherent_and_truly_told(rules, seed):
    chance = random.Random(seed)
    table = random_table(chance, rules)
    goal = [chance.uniform(400, 700), chance.uniform(200, 500)]
    plan, after = played(table, to=goal)
    if plan.found and plan.proven:
        shift = sum(table[n]["move"] for n in ours(table) if not table[n]["moved"]) / len(
            ours(table)
        )
        assert (
            math.dist(middle(after), goal) <= max(0, math.dist(middle(table), goal) - shift) + 0.01
        )

    plan, after = played(table, target="them")
    engaged = {name for pair in tablejudge.status(after).engaged for name in pair}
    assert set(plan.contacts) == engaged.intersection(ours(table))
