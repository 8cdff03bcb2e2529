"""The limits in closed form: two zones and the mover; the link; the template."""

import json

import pytest
from support.command import run

pytestmark = pytest.mark.compiled


def study(*words):
    data = json.loads(run("skirmish", *words, "--json").out)
    widest = {
        (r["line_is"], *r["measured"].values()): (r["gap"], r["included"]) for r in data["widest"]
    }
    claims = {
        (c["claim"], *c["measured"].values()): (c["holds"], c["margin"]) for c in data["claims"]
    }
    return widest, claims


def test_the_proposals_three_claims():
    widest, claims = study()
    assert widest["sealed", "edge"] == (30 + 20 + 30, False)
    assert widest["sealed", "centre"] == (30 + 20 + 30 - 20, False)
    assert widest["coherent", "edge"] == widest["two caught", "touched"] == (60, True)
    assert widest["coherent", "centre"] == widest["two caught", "centre"] == (40, True)
    assert 38 < widest["two caught", "half"][0] < 40  # The rim curves away from the centre line.
    assert claims[1, "edge", "edge"] == (True, 20)
    assert claims[1, "edge", "centre"] == (False, 0)
    assert claims[2, "edge", "touched"] == (True, 0)
    assert claims[2, "edge", "centre"] == (False, -20)
    assert claims[3, "edge", "edge"] == (False, -20)
    assert claims[3, "edge", "centre"] == (True, 0)


@pytest.mark.parametrize(
    ("words", "sealed"),
    [
        ("--stand 25mm --mover 15x40mm --option zone_edge=inside", (30 + 15 + 30, True)),
        ("--mover 4x3 --mover-class vehicle --stand 2x2 --units cm", (3, False)),
    ],
)
def test_other_stands_and_movers(words, sealed):
    assert study(*words.split())[0]["sealed", "edge"] == sealed
