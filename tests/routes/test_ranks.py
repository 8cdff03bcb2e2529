"""Charges at close ranks: the branch and bound gives what the exact search gives without it."""

import random

import pytest

import tablejudge
from tablejudge.planning import routes
from tablejudge.planning.endings import Prospect


def ranks(seed):
    """A small block, square or ragged, and a charger that starts on any side of it."""
    rng, ragged = random.Random(seed), seed % 2
    files, count = rng.choice([(2, 3), (2, 4), (3, 3)])
    pitch, turn = rng.choice([20, 22, 40, 50]), rng.choice([0, 0, 7])
    base = {"length": 20, "width": 20} if seed % 3 else {"diameter": 20}

    def place(number):
        x, y = pitch * (number % files), pitch * (number // files)
        return [200 + x * 1.1**ragged + ragged * rng.random(), 200 + y * 1.1**ragged]

    models = [
        {"id": f"m{n}", "side": "marines", "base": base, "at": place(n), "facing": turn * ragged}
        for n in range(count)
    ]
    at = rng.choice([[200, 120], [130, 150], [200, 150], [330, 340]])
    models.append({"id": "ork", "side": "orks", "base": base, "at": at})
    options = {"charge_through": "overlapping" if seed % 4 else "none"}
    if seed % 5 == 4:
        options |= rng.choice(
            [{"zone_from": "centre"}, {"zone_edge": "inside"}, {"contact_gap": 2}]
        )
    file = {"rules": "netepic", "size": [400, 400], "models": models, "options": options}
    return file, f"m{rng.randrange(count // 2, count)}"


def charge(file, target):
    return tablejudge.route(tablejudge.load(file), "ork", target=target)


def can_charge(file, target, allowance):
    *block, ork = file["models"]
    table = tablejudge.load(file | {"models": [*block, ork | {"move": allowance / 2}]})
    return routes.can_charge(
        table, table.model("ork"), table.pack.orders["charge"], table.model(target)
    )


@pytest.mark.parametrize("seed", range(12))
def test_the_branch_and_bound_changes_no_charge(seed, monkeypatch):
    file, target = ranks(seed)
    with monkeypatch.context() as patched:
        patched.setattr(Prospect, "_is_ruled_out", lambda *_: False)
        patched.setattr(Prospect, "candidates", lambda *_, **__: None)
        slow = charge(file, target)
    quick = charge(file, target)
    assert quick.found == slow.found
    if not slow.found:
        assert not can_charge(file, target, 600)
        return
    assert quick.length == pytest.approx(slow.length, abs=0.01)
    assert tablejudge.move(quick.judged, "ork", quick.path, orders="charge").legal
    for spare in (-3, -0.02, 0.02, 3):
        assert can_charge(file, target, slow.length + spare) == (spare > 0)
