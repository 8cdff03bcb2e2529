import pytest
from support.move_tables import netepic, stand

import tablejudge

MODELS = [
    stand("marine", "imperium", 500, 400),
    stand("first", "orks", 500, 320, move=100, unit="mob"),
    stand("second", "orks", 530, 340, move=100, unit="mob", moving=True),
]
TABLE = tablejudge.load(netepic(MODELS))
CHARGE = {"model": "first", "path": [[500, 380]], "orders": "charge"}
FOLLOW = {"model": "second", "path": [[530, 440, 90]]}


def test_the_table_afterwards_holds_the_moves_and_nothing_derived():
    answer = tablejudge.phase(TABLE, [CHARGE, FOLLOW], options={"pass_friends": True})
    saved = answer.to_dict()["table"]
    assert saved["models"] == [
        MODELS[0],
        MODELS[1] | {"at": [500, 380], "orders": "charge", "moved": True},
        MODELS[2] | {"at": [530, 440], "facing": 90, "moving": False, "moved": True},
    ]
    assert not saved.get("options")
    assert tablejudge.phase(tablejudge.load(saved), []).pinned == ("marine", "first")


def test_an_illegal_move_is_not_made_and_may_be_tried_again():
    answer = tablejudge.phase(TABLE, [FOLLOW, CHARGE, FOLLOW])
    assert [move.legal for move in answer.moves] == [False, True, True]
    assert answer.reasons[0] == "Illegal: move 1 breaks the rules, and is not made."


def test_orders_are_mixed_only_once_a_model_has_some_or_has_moved():
    assert tablejudge.phase(TABLE, [CHARGE]).mixed_orders == ()
    answer = tablejudge.phase(TABLE, [CHARGE, FOLLOW])
    assert answer.mixed_orders == ("mob",)
    assert answer.warnings == ("The unit mob has mixed orders: advance and charge.",)


def test_coherency_says_how_far_to_close_up():
    table = tablejudge.phase(TABLE, [{"model": "second", "path": [[595, 320]]}]).table
    assert "75 mm between bases, 15 mm more" in tablejudge.coherency(table, "mob").reasons[1]


def test_an_unknown_unit_suggests_the_nearest():
    with pytest.raises(tablejudge.BadInput, match="Did you mean 'mob'") as error:
        tablejudge.coherency(TABLE, "mobb")
    assert error.value.code == "unknown-id"
