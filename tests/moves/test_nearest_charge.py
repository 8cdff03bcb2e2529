"""NetEA's charge: `move` against the slow referee, and every search against `move`."""

import math
import random
from collections import Counter

import pytest
from support.move_tables import netepic, stand
from support.nearest_oracle import NearestOracle, battle, sampled_charge

import tablejudge

pytestmark = pytest.mark.compiled

LINE = [
    stand(name, "blue", x, 400, unit="line") for name, x in [("l", 460), ("m", 500), ("r", 540)]
]


def line(*others, move=150, **more):
    models = [stand("a", "red", 500, 300, move=move, **more), *LINE, *others]
    return tablejudge.load({"rules": "netea", "size": [1200, 900], "models": models})


def engage(table, path, model="mover", **more):
    return tablejudge.move(table, model, path, orders="engage", **more)


def is_a_way(table, path):
    return {violation.code for violation in engage(table, path).violations} <= {"too-far"}


def test_move_agrees_with_the_oracle():
    seen = Counter()
    for seed in range(40):
        data, rng = battle(seed), random.Random(seed)
        table = tablejudge.load(data)
        for path in (sampled_charge(rng, data) for _ in range(5)):
            outcome = NearestOracle(data, path).outcome()
            barred = any(each.code == "zone" for each in engage(table, path).violations)
            assert barred == (outcome == "barred"), (seed, path)
            seen[outcome] += 1
    assert min(seen[outcome] for outcome in ("contact", "short", "barred")) > 5, seen


def test_routes_are_legal_and_no_sampled_charge_is_missed_or_shorter(seeds=range(14)):
    seen = Counter()
    for seed in seeds:
        data, rng = battle(seed), random.Random(seed)
        table = tablejudge.load(data)
        enemies = [model.id for model in table.models if model.side == "blue"]
        routes = {name: tablejudge.route(table, "mover", target=name) for name in enemies}
        for name, route in routes.items():
            if route.found:
                assert is_a_way(table, route.path), (seed, name)
                assert not route.within_allowance or name in engage(table, route.path).contacts
        charges = tablejudge.reach(table, "mover", orders="engage").charges
        assert set(charges) == {name for name in enemies if routes[name].within_allowance}, seed
        for path in (sampled_charge(rng, data) for _ in range(12)):
            if not (move := engage(table, path)).legal:
                continue
            for name in move.contacts:
                assert routes[name].length <= move.length + 1e-6, (seed, path)
            there = tablejudge.route(table, "mover", path[-1], orders="engage")
            assert not there.found or is_a_way(table, there.path), (seed, path)
            if move.contacts or len(path) == 1 or there.proven:
                assert there.found and there.length <= move.length + 1e-6, (seed, path)
            seen["contact" if move.contacts else "short"] += 1
    assert min(seen["contact"], seen["short"]) > 5, seen


def test_routes_that_turn_are_legal_and_no_longer(seeds=range(3)):
    for seed in seeds:
        table = tablejudge.load(battle(seed))
        name = min(table.models[1:], key=lambda m: math.dist(m.at, table.models[0].at)).id
        fixed, turned = (
            tablejudge.route(table, "mover", target=name, turning=t) for t in (False, True)
        )
        assert not turned.found or is_a_way(table, turned.path), seed
        assert not fixed.found or turned.length <= fixed.length + 1e-6, seed


def test_a_screen_is_open_to_every_sampled_charge(seeds=range(12)):
    opened = 0
    for seed in seeds:
        data, rng = battle(seed), random.Random(seed)
        data["models"][0] |= {"orders": "engage", "move": 250}
        table = tablejudge.load(data)
        paths = (sampled_charge(rng, data) for _ in range(4))
        for path in (path for path in paths if engage(table, path).contacts):
            answer = tablejudge.screen(table, "mover", path[-1])
            assert answer.sealed is False and answer.to == pytest.approx(path[-1]), (seed, path)
            assert is_a_way(table, answer.path), (seed, path)
            opened += 1
    assert opened > 5


def test_plans_pass_phase_and_no_sampled_charge_beats_a_proof(seeds=range(16)):
    counts, goal = [], [150, 390]
    for seed in seeds:
        data, rng = battle(seed, friends=2), random.Random(seed)
        data["models"][0] |= {"move": 600, "base": {"diameter": 40}, "at": [150, 21]}
        table = tablejudge.load(data)
        answer = tablejudge.breakthrough(table, "mover", goal)
        counts.append(len(answer.moves) - 1 if answer.found else 99)
        assert not answer.found or tablejudge.phase(table, answer.to_dict()["moves"]).legal, seed
        for name in ["f0", "f1"] * 10 if answer.proven and counts[-1] > 1 else ():
            charge = {"model": name, "path": sampled_charge(rng, data, name), "orders": "engage"}
            if (played := tablejudge.phase(table, [charge])).legal and played.moves[0].contacts:
                assert not tablejudge.route(played.table, "mover", goal).within_allowance, seed
    assert 1 in counts and max(counts) > 1, counts


def test_a_farther_enemy_is_charged_only_by_touching_the_nearest_too():
    table = line(stand("rear", "blue", 500, 445, unit="line"))
    assert engage(table, tablejudge.route(table, "a", target="r").path, "a").contacts == ("m", "r")
    rear = tablejudge.route(table, "a", target="rear")
    assert (
        not rear.found
        and "The zone of m is shut to this charge, since it is nearer." in rear.reasons
    )


@pytest.mark.parametrize(
    ("table", "path", "words"),
    [
        (
            line(),
            [[540, 380]],
            "charges r, which is farther: 82.5 mm from its start against 80 mm",
        ),
        (line(), [[500, 360]], "stops short of contact with 90 mm unspent"),
        (line(move=60), [[500, 350], [510, 350]], "without heading straight for an enemy"),
        (line(move=60), [[500, 360]], "falls 20 mm short"),
        (line(stand("o", "blue", 500, 440)), [[500, 380]], "charges m, which is of another unit"),
        (line(), [[500, 380]], "Assumed: which enemy is nearest is measured between bases"),
    ],
)
def test_a_ruling_says_why(table, path, words):
    assert words in " ".join(engage(table, path, "a").reasons)


def test_reach_says_that_its_region_keeps_out_of_zones():
    answer = tablejudge.reach(line(), "a", orders="engage")
    assert "keeps out of enemy zones" in str(answer) and answer.doubt is None


def test_a_nudge_can_change_who_is_nearest():
    table = line(stand("eye", "blue", 599.8, 300, **{"class": "scout"}))
    answer = engage(table, [[500, 380]], "a", slack=1)
    assert not answer.legal and answer.close_call


def test_searches_own_up_to_a_detour_that_falls_short():
    table = line(orders="engage")
    assert engage(table, [[545, 300], [500, 300], [500, 360]], "a").legal
    route = tablejudge.route(table, "a", [500, 360])
    assert not route.found and not route.proven and "detour" in route.doubt
    assert not tablejudge.breakthrough(table, "a", [500, 360]).proven


def test_neither_game_is_offered_the_others_charge():
    epic = tablejudge.load(netepic([stand("a", "red", 500, 300, move=150), *LINE]))
    bent = [[490, 360], [500, 380]]
    assert engage(line(), bent, "a").legal
    assert tablejudge.move(
        epic, "a", bent, orders="charge", options={"charge_through": "nearest"}
    ).legal
    for table in (epic, line()):
        answer = tablejudge.move(table, "a", bent, orders="charge", readings=True)
        assert "charge_through" not in [reading.option for reading in answer.other_readings]
