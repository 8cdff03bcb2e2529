"""A request's reply does not depend on what was asked before it."""

import copy
import json

import pytest
from support.command import run

import tablejudge
from tablejudge.model import limits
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
