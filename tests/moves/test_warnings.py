"""What a ruling on a move warns of, and who is yet to move."""

import pytest
from support.move_tables import netepic, stand

import tablejudge

MARINE = stand("marine", "imperium", 500, 400)
ASKED = {
    "move": {"model": "ork", "path": [[500, 330]], "orders": "charge"},
    "phase": {"moves": [{"model": "ork", "path": [[500, 330]], "orders": "charge"}]},
    "route": {"model": "ork", "target": "marine"},
    "reach": {"model": "ork", "orders": "charge"},
}


def table_of(*models, terrain=()):
    return tablejudge.load(netepic([*models, MARINE], list(terrain)))


@pytest.mark.parametrize("question", ASKED)
@pytest.mark.parametrize("stored", [None, "charge", "first-fire"])
def test_every_question_warns_alike_of_overridden_orders(question, stored):
    table = table_of(stand("ork", "orks", 500, 320, move=100, orders=stored))
    warning = "This is judged on charge orders, but the ork has first-fire orders."
    answer = tablejudge.ask(table, {"ask": question, **ASKED[question]})
    assert answer.warnings == (warning,) * (stored == "first-fire")


def test_orders_of_no_allowance_hold_a_model_without_a_move():
    table = table_of(stand("ork", "orks", 500, 320, orders="first-fire"))
    assert tablejudge.reach(table, "ork").area == 0
    assert tablejudge.route(table, "ork", (500, 200)).within_allowance is False
    assert not tablejudge.breakthrough(table, "ork", (500, 200)).found


@pytest.mark.parametrize(
    ("to", "orders", "warnings"),
    [
        ([180, 100], "advance", ()),
        ([181, 100], "advance", ("This leaves the unit mob out of coherency.",)),
        ([180, 100], "charge", ("The unit mob has mixed orders: advance and charge.",)),
    ],
)
def test_a_move_warns_of_what_it_does_to_the_unit(to, orders, warnings):
    first = stand("first", "orks", 100, 100, unit="mob", orders="advance")
    table = table_of(first, stand("ork", "orks", 130, 100, unit="mob"))
    assert tablejudge.move(table, "ork", [to], orders=orders).warnings == warnings


def test_the_moved_the_pinned_and_the_held_are_not_yet_to_move():
    table = table_of(
        stand("free", "orks", 100, 100),
        stand("moved", "orks", 200, 100, moved=True),
        stand("held", "orks", 300, 100, orders="first-fire"),
        stand("pinned", "orks", 500, 380),
    )
    assert tablejudge.phase(table, []).yet_to_move == ("free",)


@pytest.mark.parametrize(
    ("x", "kind", "warned"),
    [
        (90, "building", False),
        (91, "building", True),
        (150, "building", True),
        (150, "woods", False),
    ],
)
def test_a_base_on_impassable_terrain_is_warned_of(x, kind, warned):
    piece = {"id": "it", "kind": kind, "polygon": [[100, 0], [200, 0], [200, 200], [100, 200]]}
    table = table_of(stand("ork", "orks", x, 100), terrain=[piece])
    assert table.warnings == ("The base of ork is on it, which blocks movement.",) * warned
