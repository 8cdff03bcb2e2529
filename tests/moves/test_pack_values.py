"""What the Epic packs say of close order, hills, riders and war engines."""

import pytest
from support.route_tables import field, stand

import tablejudge

ACROSS = {"id": "it", "polygon": [[200, 350], [400, 350], [400, 390], [200, 390]]}


def gets_across(rules, keys, class_="infantry"):
    mover = stand("a", 300, 300, {"diameter": 20}) | {"class": class_}
    table = field(mover, terrain=[ACROSS | keys], rules=rules)
    assert tablejudge.load(table.to_dict()) == table
    return tablejudge.move(table, "a", [[300, 450]]).legal


@pytest.mark.parametrize("gap", [1, 5, 9.9])
def test_every_stand_in_close_order_can_be_charged_unless_the_rule_is_read_literally(gap):
    line = [stand(f"m{n}", 440 + (20 + gap) * n, 400) for n in range(3)]
    table = field(stand("ork", 440, 300, move=100), *line)
    assert tablejudge.reach(table, "ork", orders="charge").charges == ("m0", "m1", "m2")
    literal = table.with_options({"charge_through": "none"})
    assert not tablejudge.move(literal, "ork", [[440, 380]], orders="charge").legal


@pytest.mark.parametrize("rules", ["netepic", "netea"])
@pytest.mark.parametrize(
    ("keys", "legal"),
    [
        ({"kind": "hill"}, True),
        ({"hill": True, "height": 2}, True),
        ({"hill": True, "height": 2, "blocks_movement": True}, False),
        ({"kind": "hill", "blocks_movement": ["infantry"]}, False),
        ({"kind": "impassable", "hill": True, "height": 2}, False),
        ({"height": 2}, False),
    ],
)
def test_a_hill_stops_no_one_unless_its_keys_or_its_kind_say_so(rules, keys, legal):
    assert gets_across(rules, keys) == legal


def test_a_packs_own_hill_stops_no_one():
    assert gets_across({"terrain": {"knoll": {"hill": True, "height": 2}}}, {"kind": "knoll"})


@pytest.mark.parametrize(
    ("keys", "stopped"),
    [
        ({"kind": "building"}, {"cavalry", "vehicle"}),
        ({"kind": "river"}, {"cavalry", "vehicle"}),
        ({"kind": "woods"}, set()),
        ({"blocks_movement": ["infantry"]}, {"infantry"}),
        ({"blocks_movement": ["cavalry"]}, {"cavalry"}),
    ],
)
def test_cavalry_count_as_vehicles_for_terrain(keys, stopped):
    classes = ("infantry", "cavalry", "vehicle")
    assert {name for name in classes if not gets_across("netea", keys, name)} == stopped


def test_friends_pass_over_cavalry_as_over_infantry():
    riders = stand("ork2", 300, 350) | {"class": "cavalry"}
    table = field(stand("ork1", 300, 300), riders, rules="netea")
    assert tablejudge.move(table, "ork1", [[300, 400]]).legal


def test_a_class_counts_for_terrain_only_as_one_that_exists():
    with pytest.raises(tablejudge.BadInput, match=r"bike\.terrain_as.*Did you mean 'vehicle'"):
        field(rules={"extends": "netea", "classes": {"bike": {"rank": 1, "terrain_as": "vehicel"}}})


@pytest.mark.parametrize(
    ("rules", "keys", "limit"),
    [
        ("netea", {"class": "war-engine"}, 150),
        ("netea", {"class": "titan", "coherency": "40 cm"}, 400),
        ("netea", {"class": "war-engine", "coherency": 100}, 100),
        ("armada", {"coherency": 70}, 70),
    ],
)
def test_a_model_keeps_its_own_coherency_or_else_its_classs(rules, keys, limit):
    for gap in (limit, limit + 1):
        pair = [stand(f"m{x}", x, 400, {"diameter": 20}, unit="u") | keys for x in (100, 120 + gap)]
        table = tablejudge.load(field(*pair, rules=rules).to_dict())
        assert tablejudge.coherency(table, "u").coherent == (gap == limit)
        assert tablejudge.status(table).incoherent_units == (() if gap == limit else ("u",))
