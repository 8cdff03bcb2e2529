import pytest
from support.move_tables import netepic, stand

import tablejudge

MARINE = stand("marine", "imperium", 500, 400)
ORK = stand("ork", "orks", 500, 320, move=100)
NEIGHBOURS = [stand("left", "imperium", 470, 400), stand("right", "imperium", 530, 400)]


def reasons(path, *others, orders=None, ork=ORK, **table):
    loaded = tablejudge.load(netepic([MARINE, ork, *others]) | table)
    return tablejudge.move(loaded, "ork", path, orders=orders).reasons


@pytest.mark.parametrize(
    ("path", "orders", "words"),
    [
        ([[500, 360]], None, "enters the 30 mm zone of the marine after 30 mm, on advance orders"),
        ([[500, 370]], "charge", "ends 10 mm from it instead of in contact"),
        ([[500, 379.88]], "charge", "ends 0.12 mm from it"),
        ([[480, 365], [500, 380]], "charge", "in one straight line"),
        ([[500, 348, 90]], None, "as it turns after 28 mm"),
        ([[500, 219.99]], None, "goes 100.01 mm, but is allowed 100 mm"),
        ([[500, 310]], "first-fire", "may not move on first-fire orders"),
    ],
)
def test_the_verdict_names_the_rule_the_zone_and_the_distance(path, orders, words):
    verdict, fact, *_ = reasons(path, orders=orders)
    assert verdict == "Illegal: the ork may not make this move."
    assert words in fact


def test_lengths_are_in_the_tables_units():
    base = {"length": 2, "width": 2}
    models = [MARINE | {"at": [50, 40], "base": base}, ORK | {"at": [50, 32], "base": base}]
    fact = reasons([[50, 36]], units="cm", size=[120, 90], models=models)[1]
    assert "3 cm zone of the marine after 3 cm" in fact


def test_the_option_is_named_only_when_it_alone_stops_a_charge():
    def names_it(**more):
        said = reasons([[500, 380]], *NEIGHBOURS, options={"charge_through": "none"}, **more)
        return "charge_through" in " ".join(said)

    assert names_it(orders="charge")
    assert not names_it(orders="advance")
    assert not names_it(orders="charge", ork=ORK | {"move": 20})


def test_it_says_why_a_zone_does_not_count():
    tank = ORK | {"class": "vehicle"}
    assert "marine, which cannot pin the ork" in " ".join(reasons([[500, 370]], ork=tank))
    boy = stand("boy", "orks", 500, 420)
    assert "marine, which is pinned" in " ".join(reasons([[500, 370]], boy))


def test_an_assumption_is_told_only_when_leaned_on():
    assert not reasons([[500, 360]])[-1].startswith("Assumed")
    inside = ORK | {"at": [500, 365]}
    assert "starts inside a zone" in reasons([[500, 340]], ork=inside)[-1]
    assert not reasons([[500, 100]], rules="netea")[-1].startswith("Assumed")
