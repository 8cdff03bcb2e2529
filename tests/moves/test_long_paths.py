"""Long paths and crowds: what is skipped changes nothing, and a search that stops says so."""

import random

import pytest

import tablejudge

STAND, LONG = {"length": 20, "width": 20}, {"length": 100, "width": 30}


def table_of(mover: dict, enemies: list, terrain: list | None = None) -> tablejudge.Table:
    models = [{"id": f"e{n}", "side": "b", "base": STAND} | each for n, each in enumerate(enemies)]
    models.append({"id": "long", "side": "a", "base": LONG} | mover)
    return tablejudge.load(
        {"rules": "netepic", "size": [3000, 1000], "models": models, "terrain": terrain or []}
    )


def far_crowd() -> list[dict]:
    return [{"at": [2000 + 80 * (n % 11), 60 + 80 * (n // 11)]} for n in range(110)]


@pytest.mark.parametrize("seed", range(12))
def test_halving_a_path_finds_what_each_step_would(seed, monkeypatch):
    rng = random.Random(seed)
    enemies = [
        {"at": [200 + 60 * n, 300 + rng.choice((-1, 1)) * rng.uniform(30, 110)], "facing": 20 * n}
        for n in range(10)
    ]
    base = {"diameter": 40} if seed % 4 == 0 else LONG
    facing, swing = rng.uniform(0, 360), (3, 25, 180)[seed % 3]
    table = table_of({"at": [100, 300], "facing": facing, "base": base}, enemies)
    path = [
        (100 + 12 * n, 300 + rng.uniform(-4, 4), facing + rng.uniform(-swing, swing))
        for n in range(60)
    ]
    halved = tablejudge.move(table, "long", path)
    monkeypatch.setattr("tablejudge.rules.paths._FEW", 1000)
    assert halved.to_dict() == tablejudge.move(table, "long", path).to_dict()


def test_a_charge_stops_at_the_zone_that_it_then_turns_in():
    table = table_of({"at": [100, 300], "facing": 90, "orders": "charge"}, [{"at": [300, 300]}])
    path = [(220 + n % 2, 300, 90 + n % 2) for n in range(2000)]
    answer = tablejudge.move(table, "long", path)
    assert answer.stop == (pytest.approx((300 - 10 - 30 - 50, 300)),)
    assert "too long" not in str(answer)


def test_a_stop_that_ran_out_of_work_is_legal_and_says_so(monkeypatch):
    monkeypatch.setattr("tablejudge.planning.approaches._MOST_STEPS_JUDGED", 500)
    table = table_of({"at": [100, 300], "facing": 90, "orders": "charge"}, [{"at": [300, 300]}])
    table = table.with_options({"charge_through": "nearest"})
    answer = tablejudge.move(table, "long", [(220 + n % 2, 300, 90 + n % 2) for n in range(200)])
    assert "a later stop may be legal" in str(answer)
    assert answer.stop == (pytest.approx((210, 300)),)


def test_a_search_for_a_close_call_that_ran_out_of_work_says_so(monkeypatch):
    monkeypatch.setattr("tablejudge.uncertainty.moves._MOST_STEPS_JUDGED", 500)
    path = [(100 + n, 300, n) for n in range(200)]
    answer = tablejudge.move(table_of({"at": [100, 300]}, []), "long", path, slack=1)
    assert answer.close_call is False
    assert "too long to try every nudge" in str(answer)


def test_a_far_crowd_does_not_change_a_turning_charge():
    near, mover = [{"at": [300, 300]}], {"at": [100, 300], "orders": "charge"}
    alone, crowded = (
        tablejudge.route(table_of(mover, enemies), "long", target="e0", turning=True)
        for enemies in (near, near + far_crowd())
    )
    assert crowded.proven and crowded.length == pytest.approx(alone.length)


def test_a_screen_in_a_crowd_says_what_it_could_not_afford(monkeypatch):
    walls = [
        {"id": name, "polygon": [(400, low), (410, low), (410, high), (400, high)]}
        for name, low, high in (("south", 0, 480), ("north", 500, 1000))
    ]
    table = table_of({"at": [100, 300]}, far_crowd(), walls)
    monkeypatch.setattr("tablejudge.planning.screens._TO_CUT_DOWN", 0)
    monkeypatch.setattr("tablejudge.planning.screens._FREE_TO_CHECK", 0)
    answer = tablejudge.screen(table, "long", (600, 300))
    assert answer.sealed and set(answer.chain) == {"south", "north"}
    assert "not all of these were shown to be needed" in str(answer)
