"""No damage to a file gives anything but a reading or a short `BadInput`.

Set TABLEJUDGE_FUZZ_ROUNDS for a longer run.
"""

import json
import os
from pathlib import Path
from random import Random

import pytest
from support.mutations import damaged_bytes, damaged_data

import tablejudge
from tablejudge.files.documents import Document, parse_document
from tablejudge.files.maps import import_map
from tablejudge.files.packs import open_pack
from tablejudge.files.saving import table_to_yaml
from tablejudge.files.spreadsheets import import_models
from tablejudge.files.tables import open_table
from tablejudge.questions.cases import open_cases, run_case
from tablejudge.questions.phase import judge_move_list

ROUNDS = int(os.environ.get("TABLEJUDGE_FUZZ_ROUNDS", "100"))
FOLDER = Path(__file__).with_name("format-1")
TABLE = tablejudge.load(FOLDER / "table.yaml")
SHEET = b'Army\nid;side;length;width;x (cm);y;at;class\na;b;2;2;1,5;"3";;beast\nc;d;1;1;;;4 5;\n'
CORNER = {"x": 1, "y": 2}
MAP = {
    "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 8, "y": 4}},
    "line_of_sight": [[CORNER, {"x": 9, "y": 3}]],
    "portals": [{"bounds": [CORNER, {"x": 2, "y": 2}], "closed": True}],
    "image": "aGVsbG8=",
}


def table_that_saves(document):
    table = open_table(document, FOLDER)
    saved = parse_document(table_to_yaml(table), "saved", "bad-table")
    assert open_table(saved, FOLDER).to_dict()["models"] == table.to_dict()["models"]


READERS = {
    "table.yaml": table_that_saves,
    "table.json": table_that_saves,
    "pack.yaml": lambda document: open_pack(document, FOLDER),
    "cases.yaml": lambda document: [run_case(case) for case in open_cases(document, FOLDER)],
    "moves.yaml": lambda document: judge_move_list(TABLE, document),
}


def refusals(read, damage):
    count = 0
    for seed in range(ROUNDS):
        try:
            read(damage(Random(seed)))
        except tablejudge.BadInput as error:
            assert error.code
            assert len(error.message) < 500, seed
            count += 1
    return count


@pytest.mark.parametrize("name", READERS)
def test_damaged_text(name):
    content = (FOLDER / name).read_bytes()
    assert refusals(
        lambda damaged: READERS[name](parse_document(damaged, name, "bad-file")),
        lambda random: damaged_bytes(content, random),
    )


@pytest.mark.parametrize("name", READERS)
def test_damaged_values(name):
    data = parse_document((FOLDER / name).read_bytes(), name, "bad-file").data
    assert refusals(READERS[name], lambda random: Document(damaged_data(data, random), name))


def test_damaged_sheets():
    assert len(import_models(SHEET, "army.csv", TABLE).table.models) == 5
    assert refusals(
        lambda damaged: import_models(damaged, "army.csv", TABLE),
        lambda random: damaged_bytes(SHEET, random),
    )


def test_damaged_maps():
    def read(content):
        return import_map(content, "map.uvtt", "netepic", 25)

    assert refusals(read, lambda random: damaged_bytes(json.dumps(MAP).encode(), random))
    assert refusals(read, lambda random: json.dumps(damaged_data(MAP, random)).encode())


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("table.yaml", "!!set rules: armada\nsize: [9, 9]"),
        ("pack.yaml", 'options: {"\\ud800": 1}'),
        ("pack.yaml", '{"classes": {"\\ud800": 1}}'),
    ],
)
def test_what_longer_runs_have_found(name, text):
    with pytest.raises(tablejudge.BadInput):
        READERS[name](parse_document(text, name, "bad-file"))


def test_a_key_that_is_a_number():
    with pytest.raises(tablejudge.BadInput, match="'ask' is missing"):
        tablejudge.ask(TABLE, {1: 2})
