"""Courses, against closed forms, a fine sweep by Shapely, and sampled courses."""

import math
from itertools import product
from random import Random

import pytest
from shapely import Point, affinity, box

import tablejudge
from tablejudge import BadInput

SHIP = {"id": "a", "side": "red", "base": "100x30mm", "at": [600, 300], "move": 100}
ENEMY = {"id": "b", "side": "blue", "base": "50x30mm"}


def sea(*others, terrain=(), rules="armada", **keys):
    models = [{**SHIP, **keys}, *others]
    return tablejudge.load(
        {"rules": rules, "size": [1200, 900], "models": models, "terrain": list(terrain)}
    )


def codes(answer):
    return [violation.code for violation in answer.violations]


def test_equal_turns_follow_a_regular_polygon():
    answer = tablejudge.sail(sea(), "a", speed="full", turns=[30, 30, 30])
    chord = 100 * math.sin(math.radians(45)) / math.sin(math.radians(15))
    assert answer.legal
    assert answer.at == pytest.approx((600 + chord / 2, 300 + chord * math.sqrt(3) / 2))
    assert answer.facing == pytest.approx(90)


@pytest.mark.parametrize(
    ("keys", "speed", "turns", "broken", "ahead"),
    [
        ({}, "anchored", [-45], [], 0),
        ({"speed": "anchored"}, "anchored", [10, 10], ["turn"], 0),
        ({"speed": "steady"}, "anchored", [45], [], 100),
        ({"speed": "full"}, "steady", [], ["speed"], 100),
        ({"turn": 30}, "steady", [-30], [], 100),
        ({"turn": 0}, "steady", [1], ["turn"], 100),
        ({}, "steady", [360], ["turn"], 100),
        ({"moved": True}, "steady", [], ["already-moved"], 100),
        ({"move": 200}, "full", [], ["off-table"], 600),
    ],
)
def test_the_rules_of_a_course(keys, speed, turns, broken, ahead):
    answer = tablejudge.sail(sea(**keys), "a", speed=speed, turns=turns)
    assert (codes(answer), answer.legal) == (broken, not broken)
    assert answer.at == pytest.approx((600, 300 + ahead))
    assert "<svg" in tablejudge.picture(answer)


@pytest.mark.parametrize(
    ("table", "fields", "said"),
    [
        (sea(rules="netepic"), {"speed": "steady"}, "have no speeds"),
        (sea(move=None), {"speed": "steady"}, "a has no move"),
        (sea(), {"speed": "stedy"}, "steady"),
        (sea(), {"turns": [10]}, "Give the speed"),
        (sea(), {}, "Give a target"),
        (sea(), {"target": "a"}, "both the model and the target"),
    ],
)
def test_what_cannot_be_asked(table, fields, said):
    with pytest.raises(BadInput, match=said):
        tablejudge.sail(table, "a", **fields)


def test_a_pack_may_have_other_speeds():
    rules = {"extends": "armada", "speeds": {"ramming": 4}, "usual_turn": 10}
    answer = tablejudge.sail(
        sea(rules=rules, speed="full"), "a", speed="ramming", turns=[0, 0, 0, 11]
    )
    assert (codes(answer), answer.at) == (["turn"], (600, 700))


def hulls(turns):
    """The base every 2 mm and every degree or less, by other means than the product's."""
    x, y, facing = 600, 300, 0
    for turn in turns:
        dx, dy = math.sin(math.radians(facing)), math.cos(math.radians(facing))
        poses = [(x + dx * far, y + dy * far, facing) for far in range(0, 101, 2)]
        x, y, _ = poses[-1]
        poses += [(x, y, facing + turn * part / 45) for part in range(46)]
        facing += turn
        for px, py, angle in poses:
            yield affinity.rotate(box(px - 15, py - 50, px + 15, py + 50), -angle)


def test_collisions_agree_with_a_fine_sweep():
    random, verdicts = Random(1), []
    for _ in range(40):
        turns = [random.uniform(-45, 45) for _ in range(2)]
        at = [random.uniform(510, 690), random.uniform(380, 540)]
        rock = {"id": "rock", "kind": "rocks", "circle": {"at": at, "diameter": 20}}
        clear = min(Point(at).distance(list(hulls(turns)))) - 10
        if not 0 < clear < 1:
            answer = tablejudge.sail(sea(terrain=[rock]), "a", speed="battle", turns=turns)
            assert codes(answer) == ([] if clear > 0 else ["collision"])
            verdicts.append(answer.legal)
    assert 10 < sum(verdicts) < len(verdicts) - 10


def test_the_action_stores_the_speed_and_is_undone():
    game = tablejudge.Game(sea(speed="steady", turn=30))
    assert not game.play({"do": "sail", "model": "a", "speed": "full"}).legal
    assert game.play({"do": "sail", "model": "a", "speed": "Battle", "turns": [0, 30]}).legal
    (ship,) = tablejudge.load(game.table.to_dict()).to_dict()["models"]
    assert ship.items() >= {"at": [600, 500], "facing": 30, "speed": "battle", "turn": 30}.items()
    assert codes(game.play({"do": "sail", "model": "a", "speed": "battle"})) == ["already-moved"]
    assert "<svg" in tablejudge.picture(tablejudge.play(game.start, game.actions))
    game.undo()
    assert game.table == game.start
    with pytest.raises(BadInput, match="'speed' is missing"):
        game.play({"do": "sail", "model": "a", "target": "b"})


def worth(table, ship, target, speed, turns):
    """Of the best shot after a course, by `play` and `sight`. None if it is illegal."""
    played = tablejudge.play(table, [{"do": "sail", "model": ship, "speed": speed, "turns": turns}])
    if not played.legal:
        return None
    shots = [tablejudge.sight(played.table, ship, target, position=p) for p in table.pack.positions]
    return max(
        (
            (1 + (shot.visibility == "full"), len(shot.weapons), shot.seen_share)
            for shot in shots
            if shot.in_range and shot.visibility != "blocked"
        ),
        default=(0, 0, 0),
    )


@pytest.mark.parametrize(
    ("ship", "target"), [("ibis", "smasher"), ("jackal", "hulk"), ("runt", "monolith")]
)
def test_no_sampled_course_has_a_clearly_better_shot(ship, target):
    table, random = tablejudge.example("armada-battle"), Random(2)
    best = tablejudge.sail(table, ship, target=target)
    level, weapons, seen = worth(table, ship, target, best.speed, best.turns)
    assert (best.visibility, len(best.weapons)) == (["partial", "full"][level - 1], weapons)
    assert "<svg" in tablejudge.picture(best)
    for _ in range(60):
        speed, count = random.choice([("anchored", 1), ("steady", 1), ("battle", 2), ("full", 3)])
        turns = [random.uniform(-45, 45) for _ in range(count)]
        assert (worth(table, ship, target, speed, turns) or ()) <= (level, weapons, seen + 0.05)


def crowded_sea(random):
    """The ship lies against a friend, the table's edge or both, and may have a friend astern."""
    x = random.choice([15, 600, 600, 1185])
    sides = [side for side in (-30, 30) if 0 < x + side < 1200]
    beside = random.sample(sides, random.randint(x == 600, len(sides)))
    places = [[x + side, 300 + random.choice([0, 0, -60, 40])] for side in beside]
    places += [[x, 200]] * random.randint(0, 1)
    friends = [{**SHIP, "id": f"f{n}", "at": at} for n, at in enumerate(places)]
    off = random.choice(sides) / 30 * random.uniform(90, 300)
    enemy = {**ENEMY, "at": [x + off, random.uniform(150, 550)], "facing": random.uniform(0, 360)}
    speed = random.choice(["anchored", "steady", "battle", None])
    return sea(enemy, *friends, at=[x, 300], move=random.choice([30, 50, 100]), speed=speed)


def grid_of_courses(table):
    """Every legal course with turns of none, half or all. Any last ones of none are left out."""
    for speed, count in product(table.pack.speeds, range(4)):
        for turns in product([0, 22.5, -22.5, 45, -45], repeat=count):
            wanted = count <= max(table.pack.speeds[speed].steps, 1) and turns[-1:] != (0,)
            if wanted and tablejudge.sail(table, "a", speed=speed, turns=turns).legal:
                yield speed, turns


@pytest.mark.parametrize("seed", range(9, 18))
def test_no_course_of_a_coarse_grid_is_better_for_a_ship_that_touches_something(seed):
    table = crowded_sea(Random(seed))
    best = tablejudge.sail(table, "a", target="b")
    level, weapons, seen = worth(table, "a", "b", best.speed, best.turns)
    rival = max(worth(table, "a", "b", *course) for course in grid_of_courses(table))
    assert rival <= (level, weapons, seen + 0.001)


def test_the_search_keeps_to_the_ships_own_weapons():
    enemy = {**ENEMY, "at": [800, 450]}
    assert (
        tablejudge.sail(sea(enemy, weapons={"rear": ["heavy"]}), "a", target="b").position == "rear"
    )
    unarmed = tablejudge.sail(sea(enemy, weapons={}), "a", target="b")
    assert (unarmed.legal, unarmed.position, unarmed.visibility) == (True, None, None)


def test_with_no_shot_it_closes_in():
    table = sea({**ENEMY, "at": [600, 870]}, speed="steady", weapons={"front": ["close-quarters"]})
    answer = tablejudge.sail(table, "a", target="b")
    assert (answer.speed, answer.at, answer.visibility) == ("battle", (600, 500), None)


def test_a_ship_with_no_legal_course_says_so():
    answer = tablejudge.sail(sea({**ENEMY, "at": [600, 400]}, speed="full"), "a", target="b")
    assert (answer.legal, codes(answer), answer.position) == (False, ["collision"], None)
