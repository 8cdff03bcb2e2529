"""A request's reply does not depend on what was asked before it."""

import copy
import itertools
import json

import pytest
from support.command import run

import tablejudge
from tablejudge.model import limits
from tablejudge.rules.arcs import positions_of
from tablejudge.web.messages import load_table
from tablejudge.web.positions import best_position
from tablejudge.web.routes import respond

CORNERS = [[100, 900, 1], [900, 900, 1], [900, 100, 1], [100, 100, 1]]
TRACED = tablejudge.example("valley").to_dict() | {
    "tracing": {"photo": [1000, 1000], "rectangle": [1200, 900], "marks": CORNERS}
}


def request(table):
    return json.dumps({"ask": "status", "table": table}).encode()


@pytest.mark.parametrize(
    ("keys", "status"),
    [
        ({"marks": [[500, 500, 1]] * (limits.MARKS // 2 + 1)}, 413),
        ({"id": "west"}, 422),
        ({"at": {"from": "tank", "gap": 5, "bearing": 0}}, 422),
        ({"class": "dragon"}, 422),
    ],
    ids=lambda value: next(iter(value)) if isinstance(value, dict) else "",
)
def test_a_table_is_checked_whole_after_one_that_is_nearly_the_same(keys, status):
    changed = copy.deepcopy(TRACED)
    for model in changed["models"][:2]:
        model.update(keys)
    other = tablejudge.example("example-a").to_dict()
    lines = [request(table) for table in (other, changed, TRACED, changed, changed)]
    replies = [respond("POST", "/api/ask", {}, line) for line in lines]
    assert [reply.status for reply in replies] == [200, status, 200, status, status]
    assert replies[1] == replies[3] == replies[4]
    streamed = run("ask", stdin=b"\n".join(lines)).out.splitlines()
    assert list(map(json.loads, streamed)) == [json.loads(reply.content) for reply in replies]


@pytest.mark.parametrize(
    "change",
    [
        {"units": "cm"},
        {"rules": {"extends": "netepic", "terrain": {"woods": {"blocks_sight": False}}}},
        {"rules": "armada"},
        {"terrain": [{"id": "tank", "base": "20mm", "side": "red", "at": [50, 50]}], "models": []},
    ],
    ids=["units", "pack", "game", "section"],
)
def test_the_same_pieces_are_read_anew_where_they_mean_something_else(change):
    tank = {"id": "tank", "base": "20mm", "side": "red", "at": [50, 50]}
    wood = {"id": "wood", "kind": "woods", "circle": {"at": [90, 90], "diameter": 30}}
    first = {"rules": "netepic", "size": [600, 400], "terrain": [wood], "models": [tank]}

    def read(load, data):
        try:
            table = load(data)
        except tablejudge.BadInput as error:
            return error.message
        return table.models, table.terrain

    before = read(load_table, first)
    assert read(load_table, first | change) == read(tablejudge.load, first | change) != before


def test_a_drag_reads_only_the_piece_that_moved():
    data = tablejudge.example("armada-battle").to_dict()
    before = load_table(data)
    data["models"][0]["at"][0] += 1
    after = load_table(data)
    assert all(one is other for one, other in zip(before.terrain, after.terrain, strict=True))
    assert after.models == tablejudge.load(data).models != before.models


@pytest.mark.parametrize("options", [{}, {"line_in_arc": False}, {"broadside_spread": 60}])
def test_the_best_position_has_as_good_a_shot_as_any(options):
    table = tablejudge.example("armada-battle").with_options(options)
    for model, target in itertools.product(table.models[:5], table.models[-6:]):
        asked = {"ask": "sight", "model": model.id, "target": target.id}
        shots = {
            position: tablejudge.ask(table, asked | {"position": position})
            for position in positions_of(table, model)
        }
        best = shots[best_position(table, asked)]
        order = ["blocked", "partial", "full"].index
        assert bool(best.arc_share) == any(shot.arc_share for shot in shots.values())
        if usable := [s for s in shots.values() if s.visibility != "blocked" and s.in_range]:
            assert order(best.visibility) == max(order(shot.visibility) for shot in usable)
