import random
from dataclasses import replace
from itertools import product

import pytest
from support.move_tables import Dice, netepic, stand

import tablejudge
from tablejudge.planning.breakthroughs import TO_FIND

pytestmark = pytest.mark.compiled


def skirmish(seed):
    rng = random.Random(seed)
    pitch = rng.choice([55, 60, 80])
    classes = ["infantry"] * 9 + ["vehicle"]
    line = [
        stand(f"m{n}", "blue", pitch * (n + 0.5), 200 + rng.choice([0, 0, 30]))
        | {"class": rng.choice(classes)}
        for n in range(3)
    ]
    friends = [
        stand(f"f{n}", "red", x, 110, move=rng.choice([35, 100, 100]))
        for n, x in enumerate(rng.sample(range(15, 3 * pitch - 10, 25), 2))
    ]
    runner = stand("runner", "red", 1.5 * pitch, 70, move=rng.choice([270, 400]))
    options = {"charge_through": rng.choice(["none", "overlapping"])}
    table = netepic([*line, *friends, runner], size=(3 * pitch, 400), **options)
    return tablejudge.load(table), [1.5 * pitch, 320]


def gets_there(table, goal):
    return bool(tablejudge.route(table, "runner", goal).within_allowance)


def after_one_charge(table):
    """By brute force: every legal charge, straight or with one bend, to a ring of places."""
    for friend, target in product(("f0", "f1"), ("m0", "m1", "m2")):
        x, y = table.model(target).at
        for dx, dy in [(-20, -20), (-10, -20), (0, -20), (10, -20), (20, -20), (-20, 0), (20, 0)]:
            for path in ([[x + dx, y + dy]], [[x + dx, y - 55], [x + dx, y + dy]]):
                charge = {"model": friend, "path": path, "orders": "charge"}
                if (answer := tablejudge.phase(table, [charge])).legal:
                    yield answer.table
                    break


def test_plans_pass_phase_and_brute_force_finds_none_shorter():
    charges = []
    for seed in (0, 3, 5, 12):
        table, goal = skirmish(seed)
        answer = tablejudge.breakthrough(table, "runner", goal)
        count = len(answer.moves) - 1 if answer.found else 99
        charges.append(count if answer.proven else None)
        if answer.found:
            played = tablejudge.phase(table, answer.to_dict()["moves"])
            assert played.legal and all(move.contacts for move in played.moves[:-1])
            assert played.table.model("runner").at == pytest.approx(goal)
        assert count == 0 or not gets_there(table, goal), f"seed {seed}"
        if count > 1:
            assert not any(gets_there(after, goal) for after in after_one_charge(table)), seed
    assert {1, 2, 99} <= set(charges)


def after_turning(table, name, facing, orders, **goal):
    """The table once a model has turned and then taken its shortest route, and how far it went."""
    mover = table.model(name)
    turned = table.with_piece(replace(mover, facing=facing))
    route = tablejudge.route(turned, name, orders=orders, **goal)
    if not route.found:
        return None
    move = {"model": name, "path": [(*mover.at, facing), *route.path], "orders": orders}
    played = tablejudge.phase(table, [move])
    legal = played.legal and not played.moves[0].free_shots
    return (played.table, played.moves[0].length) if legal else None


def planted(seed):
    """A table on which some charges are known to work, each with no distance to spare."""
    dice = Dice(random.Random(seed), snapped=seed % 2)
    data = dice.table(models=0, terrain=1)
    line = [dice.model(f"m{n}", "blue") | {"at": [50 + 100 * n, 160]} for n in range(3)]
    names = ["f0", "f1", "runner"]
    orks = [dice.model(name, "red") | {"at": [50 + 100 * n, 60]} for n, name in enumerate(names)]
    goal = [dice.length(30, 270), dice.length(190, 270)]
    table = tablejudge.load(data | {"models": line + orks})
    charges = 0
    for ork in orks[:2]:
        target = dice.rng.choice(line)["id"]
        if done := after_turning(table, ork["id"], dice.facing(), "charge", target=target):
            table, ork["move"], charges = done[0], done[1] / 2 + 0.05, charges + 1
    if not (done := after_turning(table, "runner", dice.facing(), "advance", to=goal)):
        return None
    orks[2]["move"] = done[1] + 0.05
    return tablejudge.load(data | {"models": line + orks}), goal, charges


def check_planted(table, goal, charges):
    answer = tablejudge.breakthrough(table, "runner", goal)
    assert not answer.proven or (answer.found and len(answer.moves) - 1 <= charges)
    assert tablejudge.phase(table, answer.moves).legal
    return answer


def test_a_known_plan_is_never_proved_impossible_or_too_short():
    answers = [check_planted(*known) for seed in range(12) if (known := planted(seed))]
    assert sum(len(answer.moves) > 1 for answer in answers) >= 2


def two_lines(**more):
    lines = [stand(f"m{x}-{y}", "blue", x, y) for x in (40, 120) for y in (400, 520)]
    friends = [stand(f"f{x}", "red", x, 320, move=150, unit="mob") for x in (40, 120)]
    runner = stand("runner", "red", 80, 330, move=400) | more
    return tablejudge.load(netepic([*lines, *friends, runner], size=(160, 900)))


def test_it_says_which_units_the_plan_breaks_up():
    answer = tablejudge.breakthrough(two_lines(), "runner", [80, 600])
    assert (len(answer.moves), answer.proven, answer.incoherent_units) == (3, True, ("mob",))


@pytest.mark.parametrize(("to_find", "found"), [(TO_FIND, True), (5, False)])
def test_running_out_proves_nothing(monkeypatch, to_find, found):
    monkeypatch.setattr("tablejudge.planning.breakthroughs.TO_FIND", to_find)
    monkeypatch.setattr("tablejudge.planning.breakthroughs.TO_PROVE", 2)
    answer = tablejudge.breakthrough(two_lines(), "runner", [80, 600])
    assert (answer.found, answer.proven) == (found, False)
    assert "budget" in str(answer)


@pytest.mark.parametrize(("more", "why"), [({"pinned": True}, "pinned"), ({"move": 99}, "allowed")])
def test_what_no_charge_could_mend(more, why):
    answer = tablejudge.breakthrough(two_lines(**more), "runner", [80, 600])
    assert (answer.found, answer.proven) == (False, True)
    assert why in answer.fact


def test_it_names_the_option_when_only_the_literal_reading_stops_a_plan():
    """Touching the front stand leaves the charger in the zone of the one behind."""
    pair = [stand("front", "blue", 60, 200), stand("back", "blue", 60, 235, zone=40)]
    orks = [stand("boy", "red", 60, 120, move=40), stand("runner", "red", 20, 140, move=100)]
    table = tablejudge.load(netepic(pair + orks, size=(120, 400), charge_through="none"))
    answer = tablejudge.breakthrough(table, "runner", [20, 180])
    assert (answer.found, answer.proven) == (False, True)
    assert "charge_through: none" in str(answer)


def test_a_charger_may_turn_to_reach():
    """Square on it is 2 mm short. A corner reaches 4.1 mm further."""
    orks = [stand("boy", "red", 40, 118, move=30), stand("runner", "red", 40, 60)]
    table = tablejudge.load(netepic([stand("marine", "blue", 40, 200), *orks], size=(85, 400)))
    answer = tablejudge.breakthrough(table, "runner", [40, 320])
    assert (len(answer.moves), answer.proven) == (2, True)
    assert tablejudge.phase(table, answer.moves).legal


def test_forty_against_forty():
    lines = [stand(f"m{n}", "blue", 40 + 80 * (n % 20), 400 + 80 * (n // 20)) for n in range(40)]
    mob = [
        stand(f"f{n}", "red", 40 + 80 * (n % 20), 320 - 45 * (n // 20), move=150) for n in range(40)
    ]
    mob[30] |= {"id": "runner", "move": 500}
    table = tablejudge.load(netepic(lines + mob, size=(1600, 900)))
    answer = tablejudge.breakthrough(table, "runner", [840, 560])
    assert (len(answer.moves), answer.proven) == (3, True)
    assert tablejudge.phase(table, answer.moves).legal
