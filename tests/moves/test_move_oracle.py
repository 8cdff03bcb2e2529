"""`move` against a slow referee that samples and closes in."""

import random

import numpy as np
import pytest
from support.move_oracle import Oracle, OutOfScope, apart, body
from support.move_tables import Dice

import tablejudge


def charge_at_an_enemy(dice, table):
    """A path that ends touching an enemy, since random ones seldom do."""
    mover, *others = table["models"]
    target = dice.rng.choice([model for model in others if model["side"] == "blue"] or others)
    path = dice.path(mover["at"])[:1] if dice.rng.random() < 0.4 else []
    last = [*(path[0] if path else mover["at"]), mover["facing"]][:3]
    outside, inside = np.array(last, dtype=float), np.array([*target["at"], last[2]], dtype=float)
    for _ in range(20):
        middle = (outside + inside) / 2
        clear = apart(mover, middle, body(target))[0] > 0.05
        outside, inside = (middle, inside) if clear else (outside, middle)
    return [*path, outside[:2].tolist()]


def compare(seed, snapped):
    """Raises unless both referees agree. Gives what was broken, or None if it cannot tell."""
    dice = Dice(random.Random(seed), snapped)
    table = dice.table()
    charging = seed % 2
    aimed = charging and dice.rng.random() < 0.8
    path = charge_at_an_enemy(dice, table) if aimed else dice.path(table["models"][0]["at"])
    orders = "charge" if charging else "advance"
    oracle = Oracle(table, path, orders)
    try:
        violations, shots = oracle.ruling()
    except OutOfScope:
        return None
    answer = tablejudge.move(tablejudge.load(table), "mover", path, orders=orders)
    found = {(violation.code, violation.by): violation.after for violation in answer.violations}
    assert found == pytest.approx(violations, abs=1e-3), f"seed {seed}"
    assert len(found) == len(answer.violations)
    assert answer.legal == (not violations)
    if answer.legal:
        assert set(answer.free_shots) == shots, f"seed {seed}"
        assert set(answer.contacts) == {enemy["id"] for enemy in oracle.contacts}, f"seed {seed}"
    return {code for code, _ in found} or {"charge" if answer.contacts else "legal"}


@pytest.mark.parametrize("snapped", [False, True], ids=["anywhere", "on a grid"])
def test_agrees_with_the_oracle(snapped):
    compared = [codes for seed in range(220) if (codes := compare(seed, snapped))]
    assert len(compared) > 180
    assert len(set().union(*compared)) == 9, "every violation, a plain move and a charge"
