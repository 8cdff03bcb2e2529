"""`at: {from, gap, bearing}` as people type it, and as it is saved."""

import json
import re
from pathlib import Path

import jsonschema
import pytest

import tablejudge

TEXT = """\
rules: armada
units: cm
size: [120, 90]
models:
  - {id: Old Sloop, side: red, base: 2x2, at: [10, 10]}  # one
  - {id: b, side: blue, base: 2x2, at: {FROM: old-sloop, Gap: 1 in, bearing: 90°}}  # two
  - id: c
    side: blue
    at:  # three
      # four
      from: b  # five
      gap: 5
      bearing: 0  # six
    # seven
    base: 2x2
  - id: d
    side: blue
    base: 2x2
    at:
      from: c
      gap: 0
      bearing: -90

  # eight
  - {id: e, side: blue, base: 2x2, at: [50, 50]}
"""


def test_it_is_saved_as_coordinates_with_every_comment(tmp_path):
    path = tmp_path / "table.yaml"
    path.write_text(TEXT, encoding="utf-8")
    tablejudge.save(tablejudge.load(path), path)
    saved = path.read_text(encoding="utf-8")
    assert re.findall(r"at: (\[.*?\])", saved) == [
        "[10, 10]",
        "[14.54, 10]",
        "[14.54, 17]",
        "[12.54, 17]",
        "[50, 50]",
    ]
    assert re.findall(r"# \w+", saved) == re.findall(r"# \w+", TEXT)
    assert saved.startswith("rules: armada")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("from: b ", "from: bb ", r"line 11, models\[c\].at.from: there is no model called 'bb'"),
        ("from: b ", "from: c ", "cannot be placed from itself"),
        ("from: b ", "from: e ", "'e' comes later in the file"),
        ("gap: 5", "gap: -5", r"line 12, models\[c\].at.gap: expected a length of 0 or more"),
        ("bearing: 0 ", "", "'bearing' is missing"),
    ],
)
def test_a_bad_one_is_refused_with_its_place(tmp_path, old, new, words):
    path = tmp_path / "table.yaml"
    path.write_text(TEXT.replace(old, new), encoding="utf-8")
    with pytest.raises(tablejudge.BadInput, match=words):
        tablejudge.load(path)


def test_the_schema_knows_it():
    schema = json.loads((Path(__file__).parents[2] / "schemas/table.json").read_text("utf-8"))
    model = {
        "id": "b",
        "side": "red",
        "base": "small",
        "at": {"from": "a", "gap": "2 in", "bearing": 0},
    }
    table = {"rules": "armada", "size": [900, 900], "models": [model]}
    jsonschema.validate(table, schema)
    del model["at"]["gap"]
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(table, schema)
