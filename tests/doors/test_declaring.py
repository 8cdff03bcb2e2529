"""A new question needs its module, its scene and a line in each list, and nothing else."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
import yaml
from support.command import run_apart
from support.server import running_server, without_numba

import tablejudge

MODULE = '''
import math
from functools import cached_property
from typing import Annotated, Literal

from tablejudge.explain.findings import Headline
from tablejudge.questions.answers import Answer, answer_class
from tablejudge.questions.declaring import question
from tablejudge.questions.declaring import Goal, Length, ModelId, OptionValues
from tablejudge.model.annotations import InCases, Usage, hidden
from tablejudge.questions.declaring import at_sea
from tablejudge.model.pieces import Model
from tablejudge.model.table import Table


@answer_class
class StoneThrowAnswer(Answer):
    falls: Literal["short", "home"]
    distance: float
    cry: Annotated[str, InCases.LEFT_OUT]
    thrower: Model = hidden()

    @cached_property
    def verdict(self) -> str:
        return self.falls

    def explain(self):
        yield Headline(f"It falls {self.falls}.")


@question("Does a stone get there?", at_sea(model="frigate", to=[130, 240]))
def stone_throw(
    table: Table,
    model: ModelId,
    to: Goal,
    *,
    arm_reach: Annotated[Length, Usage("How far it throws.")] = 100,
    loudly: bool = False,
    options: OptionValues | None = None,
) -> StoneThrowAnswer:
    """Throw a stone from a model's centre."""
    table = table.with_options(options)
    thrower = table.model(model)
    distance = math.dist(thrower.at, table.units.read_point(to))
    falls = "home" if distance <= table.units.read(arm_reach) else "short"
    return StoneThrowAnswer(
        falls=falls,
        distance=table.units.length(distance),
        cry="HO" if loudly else "ho",
        thrower=thrower,
        judged=table,
    )
'''
SCENE = """
def stone_scene(answer):
    scene = Scene(answer.judged, f"A stone from {answer.thrower.id}")
    scene.involve(answer.thrower)
    return scene

_SCENES["StoneThrowAnswer"] = stone_scene
"""
LINE = """\
from .questions.stone_throw import stone_throw as stone_throw, StoneThrowAnswer as StoneThrowAnswer
"""
IN_PYTHON = """
import json, sys
from tablejudge import *
from tablejudge.questions.cases import case_to_yaml
from tablejudge.study.compare import judge_both

table, asked = load("table.json"), json.loads(sys.argv[1])
answer = stone_throw(table, "ship", (130, 240), arm_reach="4 cm", loudly=True)
assert isinstance(answer, StoneThrowAnswer) and answer == ask(table, asked)
change, _ = judge_both((table, table), asked)
print(json.dumps([answer.to_dict(), answer._repr_svg_(), case_to_yaml(table, asked, "a"), change]))
"""
SHIP = {"id": "ship", "side": "red", "base": "small", "at": [100, 200]}
TABLE = {"rules": "armada", "size": [300, 300], "models": [SHIP]}
ASKED = {
    "ask": "stone_throw",
    "model": "ship",
    "to": [130, 240],
    "arm_reach": "4 cm",
    "loudly": True,
}
# 30 across and 40 up.
ANSWER = {
    "headline": "It falls short.",
    "fact": None,
    "doubt": None,
    "rule": "",
    "verdict": "short",
    "falls": "short",
    "distance": 50,
    "cry": "HO",
    "reasons": ["It falls short."],
    "warnings": [],
}


@pytest.fixture(scope="module")
def there(tmp_path_factory):
    """How to start a process on a copy of the package that has the new question."""
    folder = tmp_path_factory.mktemp("declaring")
    package = shutil.copytree(Path(tablejudge.__file__).parent, folder / "tablejudge")
    for file, more in {
        "questions/stone_throw.py": MODULE,
        "questions/__init__.py": 'QUESTIONS += ("stone_throw",)',
        "draw/scenes/__init__.py": SCENE,
        "__init__.pyi": LINE,
    }.items():
        with (package / file).open("a") as source:
            source.write(more)
    (folder / "table.json").write_text(json.dumps(TABLE))
    places = {"PYTHONPATH": str(folder), "XDG_CACHE_HOME": str(folder / "cache")}
    return {"cwd": folder, "env": without_numba(os.environ | places)}


def test_python_notebooks_comparisons_and_cases(there):
    printed = subprocess.check_output([sys.executable, "-c", IN_PYTHON, json.dumps(ASKED)], **there)
    answer, svg, saved, change = json.loads(printed)
    assert answer == ANSWER
    assert "A stone from ship" in svg
    assert change == ["stone_throw", "short", "short"]
    assert yaml.safe_load(saved)["cases"][0]["expect"] == {
        "verdict": "short",
        "falls": "short",
        "distance": 50,
    }
    (there["cwd"] / "case.yaml").write_text(saved.replace("falls: short", "falls: SHORT"))
    assert run_apart("check", "case.yaml", **there)[:2] == (0, "1 case: 1 passed, 0 failed.\n")


def test_the_command_and_the_stream(there):
    words = "stone-throw table.json ship --to 13cm,240 --arm-reach 4cm --loudly --json"
    assert json.loads(run_apart(*words.split(), **there).out) == ANSWER
    assert "How far it throws." in run_apart("stone_throw", "--help", **there).out
    line = json.dumps(ASKED | {"table": TABLE})
    assert json.loads(run_apart("ask", input=line, **there).out) == ANSWER


def test_http_with_its_schemas_and_its_sample(there):
    with running_server(**there) as server:
        api = server.client.get("/openapi.json").json()
        body = api["paths"]["/api/ask"]["post"]["requestBody"]["content"]["application/json"]
        sample = body["examples"]["stone_throw"]["value"]
        answer = server.client.post("/api/ask", json=sample).json()
    assert (answer["falls"], answer["distance"]) == ("home", 50)
    schemas = api["components"]["schemas"]
    jsonschema.validate(sample, schemas["StoneThrowQuestion"] | {"components": api["components"]})
    jsonschema.validate(answer, schemas["StoneThrowAnswer"])
    assert set(schemas["StoneThrowAnswer"]["required"]) == set(ANSWER)
    assert schemas["StoneThrowAnswer"]["properties"]["falls"]["enum"] == ["short", "home"]
