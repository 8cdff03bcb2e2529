"""A table that was reached by changes answers as the same table does when it is newly loaded."""

import pickle
from dataclasses import fields, replace

import pytest

import tablejudge
from tablejudge.model.caching import cached
from tablejudge.model.pieces import Base, Model

STAND = {"base": "stand", "move": 100, "class": "infantry"}
FIELD = {
    "rules": "netepic",
    "size": [600, 600],
    "terrain": [{"id": "rock", "circle": {"at": [400, 400], "diameter": 60}}],
    "models": [
        STAND | {"id": "a", "side": "red", "at": [100, 100], "unit": "one"},
        STAND | {"id": "b", "side": "blue", "at": [100, 300], "unit": "two"},
        STAND | {"id": "c", "side": "blue", "at": [100, 500], "unit": "two"},
    ],
}
QUESTIONS = [
    {"ask": "move", "model": "a", "path": [[100, 180]]},
    {"ask": "route", "model": "a", "to": [100, 400]},
    {"ask": "sight", "model": "a", "target": "c"},
    {"ask": "coherency", "unit": "two"},
]
CHANGES = [
    {"at": (100, 110)},
    {"at": (400, 400)},
    {"base": Base(250, 250)},
    {"side": "Red"},
    {"zone": 190.0},
    {"unit": "one"},
    {"blocks_sight": False},
    {"error": 40.0},
    {"pinned": True},
]


def answers(table):
    return [table.warnings, *(tablejudge.ask(table, each).to_dict() for each in QUESTIONS)]


@pytest.mark.parametrize("change", CHANGES, ids=str)
def test_a_changed_model_is_judged_as_on_a_new_table(change):
    table = tablejudge.load(FIELD)
    before = answers(table)
    changed = table.with_piece(replace(table.model("b"), **change))
    assert answers(changed) == answers(tablejudge.load(changed.to_dict())) != before
    assert answers(table) == before


def test_other_options_are_judged_as_on_a_new_table():
    table, options = tablejudge.load(FIELD), {"zone_radius": 190, "models_block": "none"}
    before = answers(table)
    after = answers(table.with_options(options))
    assert after == answers(tablejudge.load(FIELD | {"options": options})) != before
    assert answers(pickle.loads(pickle.dumps(table))) == before


@pytest.mark.parametrize("name", [field.name for field in fields(Model) if field.name != "id"])
def test_a_result_lasts_exactly_as_long_as_the_field_that_it_came_from(name):
    listed = cached(lambda column: list(column))
    table, new = tablejudge.load(FIELD), object()
    ids, _ = listed(table.column("id")), listed(table.column(name))
    changed = table.with_piece(replace(table.model("b"), **{name: new}))
    assert listed(changed.column(name))[1] is new
    assert listed(changed.column("id")) is ids
