"""The number to roll, cover and formations, against the tables in the manual worked by hand."""

import itertools
from random import Random

import pytest
from support.command import run

import tablejudge

SIZES = {"tiny": -2, "small": -1, "medium": 0, "large": 1, "extra-large": 1}
SPEEDS = {"anchored": 1, "steady": 0, "battle": 0, "full": -1}
FACTORS = {"veteran": 1, "as-she-bears": -2, "evaded": -1}


def sea(inches, rules="armada", me=None, **foe):
    """A broadside at a target that lies `inches` away, wholly in the arc."""
    ships = [
        {"id": "me", "side": "red", "base": "125x30mm", "at": [100, 300], **(me or {})},
        {"id": "foe", "side": "blue", "base": "50x30mm", "at": [130 + inches * 25.4, 300], **foe},
    ]
    return tablejudge.load({"rules": rules, "size": [900, 600], "models": ships})


def shot(table, **fields):
    return tablejudge.sight(table, "me", "foe", position="right", **fields)


@pytest.mark.parametrize("seed", range(40))
def test_the_sum_is_that_of_the_printed_table(seed):
    random = Random(seed)
    inches = random.choice([1, 3, 3.01, 8, 10, 10.01, 14, 20, 20.01, 22])
    size, mine, its = random.choice([*SIZES]), random.choice([*SPEEDS]), random.choice([*SPEEDS])
    factors = random.sample([*FACTORS], random.randint(0, 3))
    table = sea(inches, me={"speed": mine}, size=size, speed=its)
    by_range = -2 if inches > 20 else 2 if inches <= 3 else -1 if inches > 10 else 0
    total = by_range + SIZES[size] + SPEEDS[mine] + SPEEDS[its] + sum(map(FACTORS.get, factors))
    answer = shot(table, factors=factors)
    assert (answer.modifier, answer.needs, answer.uncounted) == (total, 6 - total, ())
    assert sum(answer.modifiers.values()) == total and all(answer.modifiers.values())
    assert f"on {6 - total} or more" in answer.headline
    (row,) = tablejudge.targets(table, "me", factors=factors).targets
    assert (row.weapon, row.modifiers, row.needs) == (answer.weapon, answer.modifiers, answer.needs)


def test_what_the_table_does_not_say_is_named():
    assert "Not counted: target size and speeds." in shot(sea(5)).fact
    assert "Not counted: target speed." in shot(sea(5, me={"speed": "full"}, base="small")).fact


def test_a_named_weapon_must_be_carried_and_must_reach():
    short = shot(sea(15), weapon="light")
    assert (short.verdict, short.in_range, short.needs) == ("out-of-range", False, None)
    assert short.weapons == ("heavy", "indirect")
    lacking = shot(sea(5, me={"weapons": {"right": "light"}}), weapon="heavy")
    assert (lacking.verdict, lacking.needs) == ("no-weapon", None)
    assert "no heavy weapon" in lacking.fact


@pytest.mark.parametrize(
    ("inches", "said"),
    [
        (2.95, "6 or more if it is over 76.2"),
        (10.05, "6 or more if it is no more than 254"),
        (6, None),
    ],
)
def test_a_range_near_a_limit_is_a_doubt_about_the_number(inches, said):
    answer = shot(sea(inches), slack=2)
    assert not answer.close_call
    assert said in answer.doubt if said else answer.doubt is None


def test_a_firm_verdict_may_have_an_unsure_number():
    answer = shot(sea(10.2, error=6))
    assert answer.confidence > 0.95
    assert "The number is only" in answer.doubt


@pytest.mark.parametrize(
    ("changes", "modifiers"),
    [
        ({"point-blank": 3}, {"point-blank": 3, "target-size": -1}),
        ({"point-blank": {"up_to": 1}}, {"target-size": -1}),
        ({"point-blank": 0, "target-size": 0}, {}),
        ({"target-size": {"values": {"small": -3}}}, {"point-blank": 2, "target-size": -3}),
        ({"indirect": 4}, {"indirect": 4, "target-size": -1}),
    ],
)
def test_a_house_rule_changes_any_modifier(changes, modifiers):
    rules = {"extends": "armada", "units": "in", "modifiers": changes}
    assert shot(sea(2, rules, size="small")).modifiers == modifiers


@pytest.mark.parametrize(
    "change", [{"modifiers": {"partial": -3}}, {"options": {"partial_to_hit": -3}}]
)
def test_the_modifier_for_a_partial_shot_is_the_option(change):
    answer = shot(sea(5, {"extends": "armada", **change}, at=[300, 370]))
    assert (answer.to_hit, answer.modifiers, answer.needs) == (-3, {"partial": -3}, 9)


def test_a_pack_without_modifiers_claims_none():
    answer = shot(sea(5, {"positions": ["right"]}))
    assert (answer.modifier, answer.needs, answer.modifiers) == (None, None, {})
    assert answer.headline == "Full: me can shoot at the foe."


@pytest.mark.parametrize(
    ("pack", "message"),
    [
        (
            {"modifiers": {"point-blank": {"up_to": "12 in"}}},
            "point-blank: some ranges.*long-range",
        ),
        ({"modifiers": {"x": {"by": "range", "over": 9, "up_to": 3, "value": 1}}}, "Raise up_to"),
        ({"modifiers": {"x": 1}}, "x: a new modifier needs `by`"),
        ({"modifiers": {"x": {"by": "player", "value": 1, "over": 3}}}, "x.over: this is only"),
        ({"modifiers": {"x": {"by": "partial"}}}, "partial counts a partial shot already"),
        ({"modifiers": {"target-size": 2}}, "a value for each size"),
        ({"modifiers": {"target-speed": {"values": {"fll": 1}}}}, "Did you mean 'full'"),
        (
            {"modifiers": {"indirect": {"not_with": "indirect", "values": {"indirect": 1}}}},
            "not_with",
        ),
        ({"modifiers": {"veteran": {"excludes": ["green"]}}}, "veteran.excludes: unknown factor"),
        ({"modifiers": {"veteran": 0.5}}, "whole number"),
        ({"modifiers": {"partial": -2}, "options": {"partial_to_hit": -3}}, "says otherwise"),
        ({"die": {"sides": 6, "hits_on": 7}}, "die.hits_on: the die has no such face"),
    ],
)
def test_a_pack_that_contradicts_itself_is_refused(pack, message):
    with pytest.raises(tablejudge.BadInput, match=message):
        sea(5, {"extends": "armada", **pack})


def test_unknown_names_are_refused_with_the_mend():
    with pytest.raises(tablejudge.BadInput, match=r"size.*Did you mean 'large'"):
        sea(5, size="larg")
    for fields, message in (
        ({"weapon": "heavey"}, "weapon: .*Did you mean 'heavy'"),
        ({"factors": ["vetran"]}, "factors: .*Did you mean 'veteran'"),
        ({"factors": ["inexperienced", "veteran"]}, "cannot be both"),
    ):
        with pytest.raises(tablejudge.BadInput, match=message):
            shot(sea(5), **fields)


def test_a_closer_enemy_is_named_unless_it_cannot_be_shot():
    keys = sea(10).to_dict()
    near = {"id": "near", "side": "blue", "base": "tiny", "at": [200, 350]}
    answer = shot(tablejudge.load(keys | {"models": [*keys["models"], near]}))
    assert (answer.closest, answer.verdict) == ("near", "full")
    assert "(assumed) is the near" in answer.doubt
    fog = {"id": "fog", "kind": "fog", "circle": {"at": [200, 350], "diameter": 44}}
    hidden = tablejudge.load(keys | {"models": [*keys["models"], near], "terrain": [fog]})
    assert shot(hidden).closest == "foe"


def land(kind=None, beside=None, me=None, **foe):
    models = [
        {"id": "me", "side": "red", "base": "stand", "at": [200, 450], **(me or {})},
        {"id": "foe", "side": "blue", "base": "stand", "at": [440, 450], **foe},
        {"id": "other", "side": "blue", "base": "stand", "at": [460, 450], "class": beside},
    ]
    patch = {"id": "patch", "kind": kind or "open", "circle": {"at": [440, 450], "diameter": 60}}
    keys = {"rules": "netea", "size": [900, 900], "models": models, "terrain": [patch]}
    return tablejudge.sight(tablejudge.load(keys), "me", "foe", position="all-round")


@pytest.mark.parametrize("class_", ["infantry", "scout", "cavalry", "vehicle", "titan"])
def test_cover_goes_by_class(class_):
    on_foot, foe = class_ in ("infantry", "scout"), {"class": class_}
    for kind in ("woods", "ruins", "jungle", "building", "fortification"):
        answer = land(kind, **foe)
        assert (answer.cover, answer.modifier) == (("patch",), -1)
        assert ("can cover the class" in (answer.doubt or "")) != on_foot
    for kind in ("marsh", "river", "scrub"):
        assert land(kind, **foe).modifier == -on_foot
    crouches = on_foot or class_ == "cavalry"
    assert land(beside="walker", **foe).cover == ("other",) * crouches
    assert land(orders="overwatch", **foe).modifier == -crouches
    assert land(beside="infantry", **foe).modifier == 0


def test_orders_change_the_sum_or_forbid_the_shot():
    assert land(me={"orders": "first-fire"}).modifiers == {"orders": 1}
    assert land().uncounted == ("orders",)
    for orders in ("march", "charge"):
        assert "no shooting" in land(me={"orders": orders}).warnings[0]


@pytest.mark.parametrize("name", ["netea-battle", "armada-battle"])
def test_a_formation_is_the_sum_of_its_shots(name):
    table = tablejudge.example(name)
    side = table.models[0].side
    friends = [model.id for model in table.models if model.side == side]
    enemies = [model.id for model in table.models if model.side != side]
    positions = ["all-round"] if name == "netea-battle" else ["front", "right", "rear", "left"]
    taken = [
        (friend, enemy, "cover" in answer.modifiers)
        for friend, enemy, position in itertools.product(friends, enemies, positions)
        if (answer := tablejudge.sight(table, friend, enemy, position=position)).modifier
        is not None
    ]
    found = tablejudge.targets(table, side=side)
    assert found.shooters == tuple(id for id in friends if id in {each[0] for each in taken})
    assert found.exposed == tuple(id for id in enemies if id in {each[1] for each in taken})
    in_the_open = {enemy for _, enemy, covered in taken if not covered}
    assert found.in_cover == tuple(id for id in found.exposed if id not in in_the_open)


def test_a_formation_on_the_command_line():
    code, out, _ = run("targets", "netea-battle", "--unit", "marine", "--target", "boy")
    assert code == 0 and "of the unit marine can shoot" in out
    assert "or else a unit or a side" in run("targets", "netea-battle").err
    assert "own side" in run("targets", "netea-battle", "marine-1", "--target", "marine").err


def test_a_formation_says_each_pair_and_each_assumed_piece_once():
    table = tablejudge.example("netea-battle")
    found = tablejudge.targets(table, unit="boy", target="marine")
    said = [each.partition(":")[0] for each in found.reasons if each.startswith("From ")]
    pairs = {f"From {shot.shooter.id} to {shot.target.id}" for shot in found.evidence.shots}
    assert len(found.targets) > len(pairs)
    assert sorted(said) == sorted(pairs)
    reasons = tablejudge.targets(table, side="imperium").reasons
    assert sum("assumed that lower-river does not block" in each for each in reasons) == 1


def test_a_shot_into_cover_says_so_in_its_verdict_and_its_sum_alone():
    table = tablejudge.example("netea-battle")
    answer = tablejudge.sight(table, "boy-1", "marine-1", position="all-round")
    assert answer.fact.startswith("The target stands in the wood.")
    assert f"{answer.headline} {answer.fact}".count("cover") == 2
