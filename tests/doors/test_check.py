import json

import pytest
from support.command import run

import tablejudge
from tablejudge.model.units import UNITS
from tablejudge.questions.cases import Matcher

ZONES = [{"code": "zone", "by": "a"}, {"code": "zone", "by": "b"}]


@pytest.mark.parametrize(
    ("expected", "got", "holds"),
    [
        ({"length": 1.0005}, {"length": 1, "legal": True}, True),
        ({"length": 1.002}, {"length": 1}, False),
        ({"length": "1 cm"}, {"length": 10}, True),
        ({"length": None}, {"length": 0}, False),
        ({"length": 0}, {"length": None}, False),
        ({"length": True}, {"length": 1}, False),
        ({"lenght": 1}, {"length": 1}, False),
        ({"Visibility": "FULL"}, {"visibility": "full"}, True),
        ({"pins": ["b", 7]}, {"pins": ["7", "b"]}, True),
        ({"pins": ["a", "a"]}, {"pins": ["a", "b"]}, False),
        ({"pins": []}, {"pins": ["a"]}, False),
        ({"at": [1, 2]}, {"at": [2, 1]}, False),
        ({"groups": [["b"], ["a"]]}, {"groups": [["a"], ["b"]]}, False),
        ({"violations": [{"code": "zone"}, {"by": "a"}]}, {"violations": ZONES}, True),
        ({"violations": [{"by": "a"}, {"by": "a"}]}, {"violations": ZONES}, False),
        ({"moves": ZONES[::-1]}, {"moves": ZONES}, False),
    ],
)
def test_what_matches(expected, got, holds):
    kind = tablejudge.SightAnswer if "visibility" in got else tablejudge.PhaseAnswer
    assert (not list(Matcher(0.001, UNITS["mm"], kind).differences(expected, got))) == holds


def check(tmp_path, **changes):
    model = {"id": "a", "side": "b", "base": "stand", "at": [20, 20]}
    case = {
        "name": "stride",
        "table": {"rules": "netepic", "size": [99, 99], "models": [model]},
        "question": {"ask": "move", "model": "a", "path": [[50, 60]]},
        "expect": {"length": 50},
    }
    (tmp_path / "cases.json").write_text(json.dumps({"cases": [case | changes]}))
    return run("check", tmp_path / "cases.json")


def test_a_case_that_differs_exits_1_and_says_how(tmp_path):
    assert check(tmp_path).code == 0
    code, out, _ = check(tmp_path, expect={"length": 49})
    assert code == 1
    assert "stride does not hold.\n  length: expected 49, got 50.0" in out


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        ({"expect": {}}, "proves nothing"),
        ({"question": {"ask": "move", "model": "b", "path": []}}, "cases[stride].question"),
        ({"tolerence": 1}, "Did you mean 'tolerance'?"),
    ],
)
def test_a_case_that_cannot_be_run_exits_2(tmp_path, changes, says):
    code, _, err = check(tmp_path, **changes)
    assert code == 2
    assert says in err


def test_a_case_may_name_a_bundled_example(tmp_path):
    case = "{name: a, table: valley, question: {ask: status}, expect: {turn: 1}}"
    (tmp_path / "cases.yaml").write_text(f"cases: [{case}]")
    assert run("check", tmp_path / "cases.yaml").out == "1 case: 1 passed, 0 failed.\n"
