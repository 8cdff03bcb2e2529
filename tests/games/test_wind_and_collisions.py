"""Armada's turn: the wind's order and a collision's stop against Shapely, and equal shots."""

import math
from itertools import product
from random import Random

import pytest
from shapely import LineString, Point, Polygon, affinity, box, union_all

import tablejudge
from tablejudge import BadInput

SHIP = {"id": "a", "side": "red", "base": "100x30mm", "at": [600, 300], "move": 100}
ENEMY = {"id": "b", "side": "blue", "base": "50x30mm"}
NEXT_TURN = {"do": "next-turn"}


def sea(*models, **keys):
    return tablejudge.load({"rules": "armada", "size": [1200, 900], "models": [*models], **keys})


def hull(x, y, facing, length=100):
    return affinity.rotate(box(x - 15, y - length / 2, x + 15, y + length / 2), -facing)


def collide(speed, turns=()):
    return {"do": "sail", "model": "a", "speed": speed, "turns": turns, "collide": True}


@pytest.mark.parametrize("seed", range(20))
def test_the_wind_meets_ships_by_their_distance_from_a_line_far_upwind(seed):
    random, models, shapes = Random(seed), [], {}
    for id in "abcdefghij":
        x, y, facing = random.uniform(500, 700), random.uniform(350, 550), random.uniform(0, 360)
        length = random.choice([0, 50, 125])
        base = f"{length}x30mm" if length else "60mm"
        models.append({**SHIP, "id": id, "base": base, "at": [x, y], "facing": facing})
        shapes[id] = hull(x, y, facing, length) if length else Point(x, y).buffer(30, 256)
    wind = random.uniform(-360, 720)
    line = affinity.rotate(LineString([(-9000, 5000), (9000, 5000)]), -wind, origin=(0, 0))
    order = tablejudge.status(sea(*models, wind=wind)).wind_order
    assert list(order) == sorted(shapes, key=lambda id: line.distance(shapes[id]))


@pytest.mark.parametrize("ids", ["abc", "cab"])
def test_ties_go_by_the_file_and_the_words_skip_ships_that_have_moved(ids):
    models = [{**SHIP, "id": id, "at": [600, ord(id) * 200 - 19200]} for id in ids]
    models[0]["moved"] = True
    now = tablejudge.status(sea(*models, wind=270))
    assert now.wind_order == tuple(ids)
    assert now.fact == f"By the wind, {ids[1]} is next, then {ids[2]}."
    assert "order by the wind" in tablejudge.picture(now)


def test_a_wind_from_the_top_is_kept_and_drawn(tmp_path):
    tablejudge.save(sea(SHIP, wind=0), tmp_path / "sea.yaml")
    table = tablejudge.load(tmp_path / "sea.yaml")
    assert table.to_dict()["wind"] == 0 and ">wind<" in tablejudge.picture(table)
    assert "wind" not in sea(SHIP).to_dict() and ">wind<" not in tablejudge.picture(sea(SHIP))
    assert tablejudge.status(sea(SHIP)).wind_order is None
    with pytest.raises(BadInput, match="wind"):
        sea(SHIP, wind="strong")


def pose_at(start, turns, time):
    """Each step and each turn takes one unit of time."""
    x, y, facing = start
    for number, turn in enumerate(turns):
        gone, turned = (min(max(time - 2 * number - part, 0), 1) for part in (0, 1))
        x += 100 * gone * math.sin(math.radians(facing))
        y += 100 * gone * math.cos(math.radians(facing))
        facing += turn * turned
    return x, y, facing


def first_meeting(start, turns, solid):
    """Find the time by small steps and then by halving, or None."""

    def meets(time):
        return hull(*pose_at(start, turns, time)).intersects(solid)

    late = next((n / 60 for n in range(120 * len(turns) + 1) if meets(n / 60)), None)
    if not late:
        return late
    early = late - 1 / 60
    for _ in range(30):
        middle = (early + late) / 2
        early, late = (early, middle) if meets(middle) else (middle, late)
    return late


def test_the_stop_is_where_shapely_first_finds_a_touch_and_the_game_goes_on(tmp_path):
    random, kinds = Random(3), []
    for _ in range(70):
        start = random.choice([70, 600]), 300, random.uniform(-20, 20)
        turns = [random.choice([-1, 1]) * random.uniform(25, 45) for _ in range(2)]
        x, y, _ = pose_at(start, turns, random.choice([1, 3]))
        (bx, by), (cx, cy), (rx, ry) = (
            (x + random.choice([-1, 1]) * random.uniform(*off), y + random.uniform(-30, 70))
            for off in ((45, 90), (35, 90), (30, 60))
        )
        facing = random.uniform(0, 360)
        bay = [(cx, cy), (cx + 40, cy), (cx + 10, cy + 10), (cx, cy + 40)]
        table = sea(
            {**SHIP, "at": start[:2], "facing": start[2]},
            {**ENEMY, "at": [bx, by], "facing": facing},
            terrain=[
                {"id": "bay", "kind": "island", "polygon": bay},
                {"id": "rock", "kind": "rocks", "circle": {"at": [rx, ry], "diameter": 16}},
            ],
        )
        rock, edge = Point(rx, ry).buffer(8, 256), box(-99, 0, 0, 900)
        solid = union_all([hull(bx, by, facing, 50), Polygon(bay), rock, edge])
        if (time := first_meeting(start, turns, solid)) == 0:
            continue
        stop = tablejudge.sail(table, "a", speed="battle", turns=turns).stop
        kinds.append(time and ("step", "turn")[int(time) % 2])
        if time is None:
            assert stop is None
            continue
        x, y, facing = pose_at(start, turns, time)
        assert (*stop.at, stop.facing) == pytest.approx((x, y, facing % 360), abs=0.01)
        game = tablejudge.Game(table)
        assert game.play(collide("battle", turns)).legal
        ship = game.table["a"]
        assert (*ship["at"], ship["facing"] % 360) == pytest.approx((*stop.at, stop.facing))
        assert (ship["moved"], ship["speed"]) == (True, "battle")
        for speed in ("steady", "anchored", "anchored"):
            assert set(game.table.warnings) <= set(table.warnings)
            game.play(NEXT_TURN)
            assert game.play(collide(speed, turns[1:])).legal
        if len(kinds) % 8 == 0:
            tablejudge.save(game, tmp_path / "game.yaml")
            assert tablejudge.load_game(tmp_path / "game.yaml").table == game.table
    assert min(kinds.count("step"), kinds.count("turn")) >= 12


def test_a_collision_is_said_to_be_assumed_and_excuses_nothing_else():
    table = sea({**SHIP, "speed": "steady"}, {**ENEMY, "at": [600, 450]})
    game = tablejudge.Game(table)
    for action, codes in [
        (collide("full"), ["speed"]),
        (collide("battle", [0, 50]), ["turn"]),
        ({**collide("steady"), "collide": False}, ["collision"]),
    ]:
        assert [each.code for each in game.play(action).violations] == codes
    with pytest.raises(BadInput, match="collide"):
        game.play({**collide("steady"), "collide": "perhaps"})
    answer = game.play(collide("battle", [10, 10]))
    assert answer.headline == "Collision: a stops against b after 75 mm."
    assert "assumed" in answer.doubt and "collision" in tablejudge.picture(answer)
    assert (answer.at, answer.path) == ((600, 375), ((600, 375, 0),))
    assert not game.play(collide("battle")).legal
    game.undo()
    assert game.table == table


def test_a_ship_that_may_pass_friends_does_not_stop_on_one():
    friend = {**SHIP, "id": "friend", "at": [600, 450]}
    table = sea(SHIP, friend, {**ENEMY, "at": [600, 540]}, options={"pass_friends": True})
    assert tablejudge.play(table, [collide("battle")]).table["a"]["at"] == [600, 350]


def test_ships_that_do_not_sail_are_warned_of():
    table, shove = sea(SHIP, {**ENEMY, "at": [100, 100]}), {"model": "a", "path": [[600, 320]]}
    played = tablejudge.play(table, [{"do": "move", **shove}, NEXT_TURN])
    moved, ended = played.actions
    assert played.legal and "not sailing" in moved.warnings[0]
    assert ended.warnings == ("In turn 1, b did not sail.",)
    assert played.warnings == (f"Action 1: {moved.warnings[0]}", *ended.warnings)
    assert not tablejudge.move(table, **shove).warnings
    assert not tablejudge.play(tablejudge.example("valley"), [NEXT_TURN]).warnings


def rank(table, speed, turns):
    """Rank a course as the rules do, by `play`, `sight` and `sail` with a speed."""
    played = tablejudge.play(table, [{**collide(speed, turns), "collide": False}, NEXT_TURN])
    shots = {
        at: tablejudge.sight(played.table, "a", "b", position=at) for at in table.pack.positions
    }
    way_out = any(
        tablejudge.sail(played.table, "a", speed=then, turns=[turn]).legal
        for then, turn in product(table.pack.speeds, (0, 45, -45))
    )
    ranks = (
        (
            s.visibility == "full",
            len(s.weapons),
            round(s.seen_share, 6),
            at in ("left", "right"),
            way_out,
        )
        for at, s in shots.items()
        if played.legal and s.in_range and s.visibility != "blocked"
    )
    return max(ranks, default=())


@pytest.mark.parametrize("seed", range(6))
def test_no_plain_course_has_an_equal_shot_with_a_broadside_or_a_way_out(seed):
    random = Random(seed)
    enemy = {**ENEMY, "at": [random.uniform(450, 750), random.uniform(780, 860)]}
    table = sea({**SHIP, "at": [600, 660], "speed": "steady"}, enemy)
    best, turns = tablejudge.sail(table, "a", target="b"), (0, 22.5, -22.5, 45, -45)
    courses = [
        *product(["steady", "anchored"], product(turns)),
        *product(["battle"], product(turns, turns)),
    ]
    assert rank(table, best.speed, best.turns) >= max(rank(table, *course) for course in courses)


def test_with_no_shot_it_does_not_park_against_an_island():
    isle = {"id": "isle", "kind": "island", "polygon": [[0, 570], [1200, 570], [600, 640]]}
    table = sea({**SHIP, "speed": "battle"}, {**ENEMY, "at": [600, 800]}, terrain=[isle])
    best = tablejudge.sail(table, "a", target="b")
    after = tablejudge.play(table, [collide(best.speed, best.turns), NEXT_TURN]).table
    assert best.legal and best.position is None
    assert tablejudge.sail(after, "a", target="b").legal


def test_a_ship_that_must_collide_slows_until_it_is_free():
    game = tablejudge.Game(sea({**SHIP, "speed": "full"}, {**ENEMY, "at": [600, 400]}))
    for speed in ("battle", "steady", "anchored"):
        best = tablejudge.sail(game.table, "a", target="b")
        assert (best.legal, best.speed, best.stop.at) == (False, speed, (600, 325))
        assert game.play(collide(speed)).legal and game.play(NEXT_TURN).legal
    assert tablejudge.sail(game.table, "a", target="b").legal


def test_a_position_is_kept_to_and_named():
    table = sea(SHIP, {**ENEMY, "at": [750, 560]})
    for position, guns in [("front", "front guns"), ("right", "right broadside")]:
        best = tablejudge.sail(table, "a", target="b", position=position)
        assert best.position == position and best.headline.endswith(f"with its {guns}.")
    assert not tablejudge.sail(table, "a", speed="steady", target="b", position="left").position
    with pytest.raises(BadInput, match="Give a target"):
        tablejudge.sail(table, "a", speed="steady", position="left")


def test_a_broadside_is_taken_though_the_bow_bears_already():
    table = sea({**SHIP, "speed": "steady"}, {**ENEMY, "at": [640, 560]})
    ahead = tablejudge.sail(table, "a", speed="steady", target="b")
    best = tablejudge.sail(table, "a", target="b")
    assert (ahead.position, ahead.visibility, len(ahead.weapons)) == ("front", "full", 4)
    assert best.position in ("left", "right")
    assert (best.visibility, best.weapons) == ("full", ahead.weapons)
