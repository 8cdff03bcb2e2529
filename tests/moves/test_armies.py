"""Terrain by class, passable friends, attackers, coherency by class, and what a move crosses."""

import random
from itertools import combinations

import pytest
import shapely
from support.route_tables import block, field, place, skirmish, stand

import tablejudge

CLASSES = ["infantry", "scout", "vehicle", "walker", "war-engine"]
KINDS = ["woods", "jungle", "building", "fortification", "river", "cliffs"]


def netea(*models, **more):
    return field(*models, rules="netea", **more)


def army_table(rng):
    file = skirmish(rng, snapped=rng.random() < 0.5)
    mover, target, *others = file["models"]
    others = [m | {"side": rng.choice(["orks", "orks", "marines"])} for m in others]
    models = [m | {"class": rng.choice(CLASSES), "moved": False} for m in (mover, target, *others)]
    if rng.random() < 0.5:
        x, y = target["at"]
        models[1] |= {"base": {"diameter": 20}}
        models += [stand(f"ork{dx}", x + dx, y, {"diameter": 20}) for dx in (-20, 20)]
    terrain = [piece | {"kind": rng.choice(KINDS)} for piece in file["terrain"]]
    options = {"zone_radius": rng.choice([10, 30]), "attackers": rng.choice([1, 2])}
    changes = {"rules": "netea", "models": models, "terrain": terrain, "options": options}
    return tablejudge.load(file | changes)


@pytest.mark.compiled
@pytest.mark.parametrize("seed", range(30))
def test_every_question_agrees_with_move(seed):
    rng = random.Random(seed)
    table = army_table(rng)
    # Several movers on one table, so that nothing kept for one class serves another.
    for mover in [m.id for m in table.models if m.side == "orks"][:3]:
        region = shapely.geometry.shape(tablejudge.reach(table, mover).region)
        for goal in (place(rng, snapped=False) for _ in range(4)):
            move = tablejudge.move(table, mover, [goal])
            route = tablejudge.route(table, mover, goal)
            if route.found:
                assert tablejudge.move(table, mover, route.path).legal
                assert region.distance(shapely.Point(goal)) < 0.05
                assert tablejudge.screen(table, mover, goal).sealed is False
            else:
                assert not region.buffer(-0.05).contains(shapely.Point(goal))
            if move.legal:
                assert route.length == pytest.approx(move.length)
        charge = tablejudge.route(table, mover, target="target")
        assert not charge.found or tablejudge.move(table, mover, charge.path, orders="engage").legal
        assert charge.found == ("target" in tablejudge.reach(table, mover, orders="engage").charges)
    goal = place(rng, snapped=False)
    plan = tablejudge.breakthrough(table, "mover", goal)
    assert plan.found or not tablejudge.route(table, "mover", goal).found
    assert not plan.found or tablejudge.phase(table, plan.to_dict()["moves"]).legal


@pytest.mark.parametrize("seed", range(30))
def test_a_clear_passage_fits_just_when_the_move_through_it_is_legal(seed):
    rng = random.Random(seed)
    half = rng.uniform(5, 15)
    sides = [block("west", 0, 300, 500 - half, 340), block("east", 500 + half, 300, 1200, 340)]
    third = rng.choice([*KINDS, *CLASSES])
    models = [stand("ork", 500, 200, {"diameter": 20}, **{"class": rng.choice(CLASSES)})]
    if third in KINDS:
        sides.append(block("third", 480, 310, 520, 330) | {"kind": third})
    else:
        models.append(stand("ork-2", 500, 320, {"diameter": 8}, **{"class": third}))
    table = netea(*models, terrain=sides)
    passage = tablejudge.passage(table, "ork", ["west", "east"])
    clear = not any("across this gap" in warning for warning in passage.warnings)
    assert tablejudge.move(table, "ork", [[500, 450]]).legal == (passage.fits and clear)


def test_a_full_target_is_refused_in_the_same_words_everywhere():
    attackers = stand("ork-1", 480, 400, moved=True), stand("ork-2", 500, 420, moved=True)
    table = netea(stand("ork", 500, 300, orders="engage"), stand("marine", 500, 400), *attackers)
    answers = [
        tablejudge.move(table, "ork", [[502, 380]]),
        tablejudge.route(table, "ork", [502, 380]),
        tablejudge.route(table, "ork", target="marine"),
        tablejudge.reach(table, "ork"),
    ]
    assert all("already has 2 attackers" in " ".join(answer.reasons) for answer in answers)
    plan = tablejudge.breakthrough(table, "ork", [502, 380])
    assert (plan.found, plan.proven) == (False, True)
    assert tablejudge.route(table, "ork", target="marine", options={"attackers": 3}).found


def test_an_attacker_does_not_count_against_itself():
    table = netea(stand("ork", 500, 380), stand("marine", 500, 400), stand("ork-1", 500, 420))
    assert tablejudge.move(table, "ork", [[505, 380]], orders="engage").legal


def test_a_move_crosses_what_it_passes_over_in_order_and_not_what_it_grazes():
    terrain = [
        block("river", 0, 300, 1200, 340) | {"kind": "river"},
        block("wood", 400, 200, 495, 250) | {"kind": "woods"},
        block("grazed", 510, 200, 600, 250) | {"kind": "woods"},
    ]
    on_foot = tablejudge.move(netea(stand("ork", 500, 100), terrain=terrain), "ork", [[500, 400]])
    assert on_foot.crosses == ("wood", "river")
    assert "crosses the wood and the river" in on_foot.fact
    driving = netea(stand("ork", 500, 100, **{"class": "walker"}), terrain=terrain)
    assert tablejudge.move(driving, "ork", [[500, 400]]).crosses == ("wood",)


@pytest.mark.parametrize(("class_", "warned"), [("infantry", False), ("titan", True)])
def test_only_a_class_that_terrain_stops_is_warned_of_standing_on_it(class_, warned):
    house = block("house", 450, 50, 550, 150) | {"kind": "building"}
    assert (
        bool(netea(stand("ork", 500, 100, **{"class": class_}), terrain=[house]).warnings) == warned
    )


@pytest.mark.parametrize(("orders", "summed"), [("advance", False), ("double", True)])
def test_several_moves_are_said_to_be_judged_as_their_sum(orders, summed):
    table = netea(stand("ork", 500, 100, move=150, orders=orders))
    for answer in (tablejudge.move(table, "ork", [[500, 200]]), tablejudge.reach(table, "ork")):
        assert ("their sum" in answer.rule) == summed


@pytest.mark.parametrize("seed", range(30))
def test_groups_follow_each_class_s_coherency(seed):
    rng = random.Random(seed)
    own = {f"ork{n}": rng.choice([50, 50, 200]) for n in range(6)}
    at = {name: shapely.Point(rng.uniform(20, 330), rng.uniform(20, 200)) for name in own}
    apart = {(a, b): at[a].distance(at[b]) - 20 for a in own for b in own if a != b}
    joined = [a for a in own if any(apart[a, b] <= own[a] for b in own if b != a)]
    groups = {name: {name} for name in own}
    for a, b in combinations(joined, 2):
        if apart[a, b] <= max(own[a], own[b]):
            merged = groups[a] | groups[b]
            groups |= dict.fromkeys(merged, merged)
    models = [
        stand(name, at[name].x, at[name].y, {"diameter": 20}, unit="mob")
        | {"class": "scout" if own[name] == 200 else "infantry"}
        for name in own
    ]
    answer = tablejudge.coherency(netea(*models), "mob")
    assert set(map(frozenset, answer.groups)) == set(map(frozenset, groups.values()))
    assert sum(" more than the " in reason for reason in answer.reasons) == len(answer.groups) - 1


def test_netepic_s_other_coherency_is_checked_until_a_pack_settles_it():
    line = stand("ork-1", 100, 100, unit="mob"), stand("ork-2", 160, 100, unit="mob")

    def others(table):
        readings = tablejudge.coherency(table, "mob", readings=True).other_readings
        return [(r.value, r.verdict) for r in readings if r.option == "coherency"]

    assert others(field(*line)) == [("3 cm", "broken")]
    assert others(field(*line, coherency=30)) == [("6 cm", "coherent")]
    assert others(netea(*line)) == []
    assert tablejudge.phase(field(*line), [], readings=True).doubt == (
        "It leaves the unit mob out of coherency if you play that coherency is 3 cm."
    )


def test_the_example_s_assault_goes_into_the_wood():
    battle = tablejudge.example("netea-battle")
    assault = tablejudge.move(battle, "boy-2", [[58.5, 48]], orders="engage")
    assert (assault.legal, assault.contacts, assault.crosses) == (True, ("marine-2",), ("wood",))
    assert not battle.warnings
    assert not tablejudge.phase(battle, []).incoherent_units
