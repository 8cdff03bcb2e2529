"""What `route` says, and its awkward cases."""

import math
import random
import subprocess
import sys

import pytest
from support.route_tables import block, field, path_length, skirmish, stand

import tablejudge
from tablejudge.geometry.compiling import set_mode
from tablejudge.planning.cspace import ConfigurationSpace, body_of
from tablejudge.planning.routes import charge_routes

ROUND = {"diameter": 20}
TANK = {"length": 60, "width": 30}


@pytest.mark.parametrize(
    ("fields", "mend"),
    [
        ({}, "needs a point"),
        ({"to": (1, 1), "target": "marine"}, "not both"),
        ({"target": "ork2"}, "Name an enemy"),
        ({"target": "ork"}, "Name an enemy"),
        ({"target": "marine", "orders": "advance"}, "needs charge orders"),
    ],
)
def test_a_bad_question_names_the_mend(fields, mend):
    table = field(stand("ork", 100, 100), stand("ork2", 200, 100), stand("marine", 500, 400))
    with pytest.raises(tablejudge.BadInput, match=mend):
        tablejudge.route(table, "ork", **fields)


def test_a_pack_without_orders_has_routes_but_no_charges():
    table = field(stand("ork", 100, 100), stand("ship", 200, 100), rules="armada")
    assert tablejudge.route(table, "ork", (180, 100)).length == 80
    assert tablejudge.reach(table, "ork").charges == ()


@pytest.mark.parametrize(
    ("goal", "said", "shut_by"),
    [
        ((500, 360), "end in the zone of the marine", ("marine",)),
        ((205, 100), "end on top of ork2", ("ork2",)),
        ((5, 100), "not be wholly on the table", ()),
        ((-5000, 100), "not be wholly on the table", ()),
        ((800, 380), "end in contact with the runner on advance orders", ("runner",)),
        ((1000, 700), "the way is shut by the pen", ("pen",)),
    ],
)
def test_it_says_what_shuts_the_way(goal, said, shut_by):
    pen = {"id": "pen", "line": [[950, 650], [1050, 650], [1050, 750], [950, 750], [950, 650]]}
    others = (
        stand("ork2", 200, 100),
        stand("marine", 500, 400),
        stand("runner", 800, 400, moving=True),
    )
    answer = tablejudge.route(field(stand("ork", 100, 100), *others, terrain=[pen]), "ork", goal)
    assert (answer.found, answer.length, answer.path, answer.within_allowance) == (
        False,
        *[None] * 3,
    )
    assert said in answer.fact.lower()
    assert answer.shut_by == shut_by


@pytest.mark.parametrize(("state", "said"), [("pinned", "is pinned"), ("moved", "has moved")])
def test_a_model_that_may_not_move_has_no_route(state, said):
    answer = tablejudge.route(field(stand("ork", 100, 100, **{state: True})), "ork", (200, 100))
    assert not answer.found and said in answer.reasons[0]


def test_a_route_to_where_it_stands_is_a_legal_move():
    table = field(stand("ork", 100, 100, move=50))
    answer = tablejudge.route(table, "ork", (100, 100))
    assert (answer.length, answer.within_allowance) == (0, True)
    assert tablejudge.move(table, "ork", answer.path).legal


def test_the_polyline_keeps_to_an_allowance_that_the_curve_barely_keeps_to():
    curve = 2 * math.sqrt(100**2 - 50**2) + 50 * math.pi / 3
    table = field(
        stand("ork", 400, 400, ROUND, move=curve + 0.001), stand("marine", 500, 400, ROUND)
    )
    answer = tablejudge.route(table, "ork", (600, 400))
    assert answer.within_allowance and tablejudge.move(table, "ork", answer.path).legal


@pytest.mark.parametrize("angle", [0, 17, 45, 133])
def test_the_polyline_threads_a_pinch_in_the_middle_of_an_arc(angle):
    """The path wraps one post, and another stands exactly a base's width from it."""

    def at(x, y):
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        return [600 + x * cos - y * sin, 450 + x * sin + y * cos]

    posts = [{"id": f"post{y}", "circle": {"at": at(0, y), "diameter": 80}} for y in (0, 100)]
    table = field(stand("ork", *at(-100, 3), ROUND), terrain=posts)
    answer = tablejudge.route(table, "ork", at(100, 0))
    far = math.hypot(100, 3)
    wrap = math.pi - math.atan2(3, 100) - math.acos(50 / far) - math.pi / 3
    assert answer.length == pytest.approx(math.sqrt(far**2 - 2500) + math.sqrt(7500) + 50 * wrap)
    assert tablejudge.move(table, "ork", answer.path).legal
    assert path_length(at(-100, 3), answer.path) < answer.length + 0.05


@pytest.mark.parametrize("overlap", [0, 5e-7, 9.95e-7, 2e-6, 0.2, 12])
def test_it_can_set_out_from_any_overlap(overlap):
    table = field(stand("ork", 390 + overlap, 400), terrain=[block("rock", 400, 300, 500, 500)])
    answer = tablejudge.route(table, "ork", (600, 400))
    assert tablejudge.move(table, "ork", answer.path).legal


def test_it_names_the_option_that_alone_stops_a_charge():
    line = [stand(f"m{n}", 440 + 30 * n, 400) for n in range(5)]
    table = field(stand("ork", 500, 320, move=100), *line, charge_through="none")
    for fields in ({"target": "m2"}, {"to": (500, 380), "orders": "charge"}):
        answer = tablejudge.route(table, "ork", **fields)
        assert not answer.found and "charge_through: overlapping" in str(answer)
        assert tablejudge.route(
            table, "ork", **fields, options={"charge_through": "overlapping"}
        ).found


def test_it_does_not_blame_the_option_for_a_wall():
    wall = {"id": "wall", "line": [[0, 340], [1200, 340]]}
    table = field(stand("ork", 500, 300), stand("marine", 500, 400), terrain=[wall])
    answer = tablejudge.route(table, "ork", target="marine", options={"charge_through": "none"})
    assert answer.shut_by == ("wall",) and "charge_through" not in str(answer)


def test_charges_end_on_every_side_of_a_lone_stand():
    table = field(stand("ork", 500, 320), stand("marine", 500, 400))
    ork, marine = table.models
    ways = list(charge_routes(body_of(table, ork), marine, table.pack.orders["charge"]))
    assert ways[0].length == pytest.approx(59.9)
    ends = {(round(way.end.at[0]), round(way.end.at[1])) for way in ways}
    assert ends >= {(500, 380), (480, 400), (520, 400), (500, 420)}


def test_turning_says_when_it_is_only_the_best_found():
    """The tank must come through one slot lengthwise, and through another at right angles."""
    walls = [block("a", 0, 300, 485, 340), block("b", 515, 300, 700, 340)]
    walls += [
        block("c", 660, 340, 700, 485),
        block("d", 660, 515, 700, 900),
        block("e", 700, 300, 1200, 340),
    ]
    table = field(stand("ork", 420, 200, TANK, facing=33), terrain=walls)
    answer = tablejudge.route(table, "ork", (800, 500), turning=True)
    assert tablejudge.move(table, "ork", answer.path).legal
    assert not answer.proven and "best way found" in answer.fact


def test_turning_proves_a_gate_narrower_than_the_base_shut():
    walls = [block("west", 0, 300, 486, 320), block("east", 514, 300, 1200, 320)]
    table = field(stand("ork", 500, 200, TANK), terrain=walls)
    answer = tablejudge.route(table, "ork", (500, 420), turning=True)
    assert not answer.found and answer.proven and "at any facing" in str(answer)


def test_a_short_route_looks_only_at_the_stands_near_it(monkeypatch):
    prepared, prepare = [], ConfigurationSpace.__init__

    def counted(cspace, *fields):
        prepare(cspace, *fields)
        prepared.append(len(cspace.obstacles))

    monkeypatch.setattr(ConfigurationSpace, "__init__", counted)
    crowd = [stand(f"m{n}", 60 + 120 * (n % 32), 180 + 120 * (n // 32)) for n in range(1000)]
    table = field(stand("ork", 120, 60), *crowd, size=(4000, 4100))
    answer = tablejudge.route(table, "ork", (150, 240))
    assert tablejudge.move(table, "ork", answer.path).legal
    assert 0 < sum(prepared) < 100


@pytest.mark.compiled
def test_a_map_of_300_pieces_and_4800_corners():
    """Squares with ragged sides keep the centre out of 80 mm squares, 40 mm apart. The shortest
    way up the diagonal zigzags from corner to corner, by legs of 40 by 80."""
    rng = random.Random(1)

    def ragged_square(x, y):
        sides = [[30 - 30j, *(rng.uniform(20, 29) + n * 1j for n in (-15, 0, 15))] for _ in "nesw"]
        corners = [corner * 1j**turn for turn, side in enumerate(sides) for corner in side]
        return {"id": f"t{x}-{y}", "polygon": [[x + c.real, y + c.imag] for c in corners]}

    terrain = [ragged_square(100 + 120 * x, 100 + 120 * y) for x in range(20) for y in range(15)]
    table = field(stand("ork", 20, 20), terrain=terrain, size=(2500, 1900))
    answer = tablejudge.route(table, "ork", (1860, 1860))
    assert answer.length == pytest.approx(2 * math.hypot(120, 40) + 28 * math.hypot(40, 80))
    assert tablejudge.move(table, "ork", answer.path).legal


@pytest.mark.compiled
def test_plain_and_compiled_agree():
    def answers():
        for seed in range(6):
            file = skirmish(random.Random(seed), seed % 2)
            file["models"][0]["move"] = 90
            table = tablejudge.load(file)
            yield tablejudge.route(table, "mover", (150, 150)).length or -1
            yield tablejudge.route(table, "mover", target="target").length or -1
            yield tablejudge.reach(table, "mover").area

    if not tablejudge.warm_up():
        pytest.skip("Numba is not installed")
    compiled = list(answers())
    assert sum(figure > 0 for figure in compiled) > 12
    set_mode("plain")
    assert list(answers()) == pytest.approx(compiled, rel=1e-6)


def test_one_route_does_not_load_the_compiler():
    script = (
        "import sys, tablejudge; table = tablejudge.example('netepic-battle');"
        "tablejudge.route(table, table.models[0].id, [side / 2 for side in table.size]);"
        "sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@pytest.mark.parametrize(
    ("goal", "nearest", "verdict", "headline"),
    [
        ((150, 100), False, "found", "Yes: the ork can get there."),
        ((350, 100), False, "too-far", "Too far: the ork cannot get there in one move."),
        (
            (350, 100),
            True,
            "part-way",
            "Part of the way: the ork stops 150 mm short of that point.",
        ),
        ((-50, 100), False, "no-route", "No route: the ork cannot get there."),
    ],
)
def test_each_verdict_has_its_headline_and_leaves_the_point_to_the_long_form(
    goal, nearest, verdict, headline
):
    answer = tablejudge.route(field(stand("ork", 100, 100, move=100)), "ork", goal, nearest=nearest)
    assert (answer.verdict, answer.headline) == (verdict, headline)
    assert f"{goal}" in str(answer) and f"{goal}" not in " ".join(answer.short_form())
