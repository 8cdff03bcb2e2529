"""Each question has the same fields and the same answer in Python, the stream and the command."""

import dataclasses
import json
import subprocess

import jsonschema
import pytest
from support.command import COMMAND, run

import tablejudge
from tablejudge.examples import example_file
from tablejudge.model.units import UNITS
from tablejudge.questions import QUESTIONS
from tablejudge.questions.cases import Matcher, case_to_yaml
from tablejudge.questions.schemas import answer_schema, request_schema

ASKED = {
    "sight": (
        "example-a",
        {"model": "monolith", "target": "boomboat"},
        "monolith boomboat --brief",
    ),
    "targets": ("example-a", {"model": "monolith"}, "monolith"),
    "view": ("example-a", {"model": "monolith", "position": "right"}, "monolith --position right"),
    "cover": ("example-a", {"model": "boomboat", "step": 225}, "boomboat --step 225"),
    "measure": (
        "example-a",
        {"model": "monolith", "target": "isle", "within": 200},
        "monolith --target isle --within 200",
    ),
    "passage": (
        "example-a",
        {"model": "boomboat", "between": ["isle", None]},
        "boomboat isle edge",
    ),
    "move": ("valley", {"model": "second", "path": [[530, 440]]}, "second 530,440 --brief"),
    "phase": ("valley", {"moves": [{"model": "tank", "path": [[470, 500]]}]}, "-"),
    "route": ("valley", {"model": "first", "target": "marine"}, "first --target marine"),
    "reach": ("valley", {"model": "first", "orders": "charge"}, "first --orders charge"),
    "screen": ("skirmish-line", {"model": "runner", "to": [160, 470]}, "runner --to 160,470"),
    "breakthrough": ("skirmish-line", {"model": "runner", "to": [160, 470]}, "runner --to 160,470"),
    "unit_move": ("skirmish-line", {"unit": "line", "target": "boy"}, "line --target boy"),
    "coherency": ("skirmish-line", {"unit": "line"}, "line"),
    "barrage": ("skirmish-line", {"side": "imperium"}, "imperium"),
    "sail": (
        "armada-battle",
        {"model": "hulk", "speed": "battle", "turns": [-20, 30], "target": "asp"},
        "hulk --speed battle --turns -20,30 --target asp",
    ),
    "status": ("valley", {}, ""),
    "play": ("valley", {"actions": [{"do": "move", "model": "tank", "path": [[470, 500]]}]}, ""),
}


def stream(*lines):
    sent = b"\n".join(
        line if isinstance(line, bytes) else json.dumps(line).encode() for line in lines
    )
    return [json.loads(line) for line in run("ask", stdin=sent).out.splitlines()]


@pytest.mark.parametrize("name", QUESTIONS)
def test_every_door_agrees(name, tmp_path):
    example, fields, words = ASKED[name]
    table = tablejudge.example(example)
    answer = getattr(tablejudge, name)(table, **fields)
    request = {"table": table.to_dict(), "ask": name, **fields}
    if name == "play":  # Its command takes a game file.
        (tmp_path / "game.json").write_text(json.dumps({"table": example, **fields}))
        example = tmp_path / "game.json"
    printed = run(name, example, *words.split(), "--json", stdin=json.dumps(fields).encode()).out
    assert stream(request) == [answer.to_dict()] == [json.loads(printed)]
    jsonschema.validate(request, request_schema(name))
    jsonschema.validate(answer.to_dict(), answer_schema(name))
    assert answer.reasons
    assert answer._repr_svg_().lstrip().startswith("<svg")
    with pytest.raises(dataclasses.FrozenInstanceError):
        answer.reasons = ()
    case = tmp_path / "case.yaml"
    case.write_text(case_to_yaml(table, {"ask": name, **fields}, "saved"), encoding="utf-8")
    assert run("check", case).code == 0


#: The power of a length that each numeric field holds. The others hold none.
LENGTHS = {"area": 2} | dict.fromkeys(
    [
        "after",
        "allowance",
        "at",
        "close_by",
        "coordinates",
        "distance",
        "length",
        "line",
        "path",
        "range",
        "short_by",
        "step",
        "stop",
        "to",
        "width",
        "centres",
        "within",
        "spare",
        "xs",
        "ys",
    ],
    1,
)


def in_inches(value, power=0):
    if isinstance(value, dict):
        skipped = ("headline", "fact", "doubt", "rule", "reasons", "table")
        # A passage needs a width, and a shot needs a number on a die.
        lengths = LENGTHS | {"needs": 1 if "spare" in value else 0}
        return {k: in_inches(v, lengths.get(k, 0)) for k, v in value.items() if k not in skipped}
    if isinstance(value, list):
        # The third number of a waypoint is a facing.
        is_waypoint = len(value) == 3 and all(isinstance(part, int | float) for part in value)
        return [in_inches(v, 0 if is_waypoint and n == 2 else power) for n, v in enumerate(value)]
    return value / 25.4**power if power and type(value) in (int, float) else value


@pytest.mark.parametrize("name", QUESTIONS)
def test_questions_and_answers_are_in_the_tables_units(name):
    example, fields, _ = ASKED[name]
    table = dataclasses.replace(tablejudge.example(example), units=UNITS["mm"])
    inches = tablejudge.load(dataclasses.replace(table, units=UNITS["in"]).to_dict())
    expected = in_inches(tablejudge.ask(table, {"ask": name, **fields}).to_dict())
    got = tablejudge.ask(inches, {"ask": name, **in_inches(fields)})
    # Where a region's ring starts, and which of many best places is chosen, are not fixed.
    for free in ("region", "at"):
        expected.pop(free, None)
    assert list(Matcher(1e-3, UNITS["in"], type(got)).differences(expected, got.to_dict())) == []


def test_every_public_name_is_there():
    assert set(QUESTIONS) < set(tablejudge.__all__)
    assert all(callable(getattr(tablejudge, name)) for name in tablejudge.__all__)


def test_optional_fields_are_keyword_only():
    with pytest.raises(TypeError):
        tablejudge.sight(tablejudge.example("example-a"), "monolith", "boomboat", "right")


def test_the_stream_goes_on_after_bad_lines():
    stay = {"ask": "move", "model": "tank", "path": []}
    replies = stream(
        stay,
        {"id": 7, "table": str(example_file("valley")), **stay},
        b"",
        b"{not json",
        b"[" * 100_000,
        b'{"id": NaN}',
        b"[]",
        {**stay, "id": "x", "model": "tnak"},
        {**stay, "colour": "red"},
        {**stay, "ask": "mvoe"},
        stay,
        {**stay, "table": {"rules": "netepic"}},
        stay,
    )
    assert [reply.get("error", {}).get("code") for reply in replies] == [
        *("bad-question", None, "bad-question", "too-large", "bad-question", "bad-question"),
        *("unknown-id", "bad-question", "bad-question", None, "bad-table", "bad-question"),
    ]
    assert (replies[1]["id"], replies[6]["id"]) == (7, "x")


def test_the_stream_answers_before_its_input_ends():
    request = {"table": str(example_file("skirmish-line")), "ask": "coherency", "unit": "line"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, "ask"], **pipes) as bot:
        print(json.dumps(request), file=bot.stdin, flush=True)
        assert json.loads(bot.stdout.readline())["coherent"] is True
