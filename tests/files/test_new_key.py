"""One line in pieces.py gives a model a key, and one gives terrain and a pack's kinds a trait."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import tablejudge

NEW_LINES = {
    "    pinned: Flag = False\n": '    mast_top: Annotated[Millimetres | None, "Tall."] = None\n',
    "    blocks_sight: Flag = True\n": "    depth: Millimetres | None = None\n",
}
USE = """
from dataclasses import replace
import pytest, tablejudge
from tablejudge.files.spreadsheets import import_models
from tablejudge.model.units import UNITS
from tablejudge.questions.schemas import file_schema

rules = {"extends": "armada", "terrain": {"reef": {"depth": "1 in"}}}
ship = {"id": "a", "side": "red", "base": "small", "at": [9, 9], "Mast top": 2}
reef = {"id": "reef", "kind": "reef", "line": [[0, 0], [1, 1]]}
terrain = [reef, reef | {"id": "bar", "depth": 4}]
data = {"rules": rules, "units": "cm", "size": [99, 99], "models": [ship], "terrain": terrain}
table = tablejudge.load(data)
assert (table.model("a").mast_top, table["a"]["mast_top"]) == (20, 2)
assert [piece.depth for piece in table.terrain] == [25.4, 40]

tablejudge.save(replace(table, units=UNITS["mm"]), "saved.yaml")
saved = tablejudge.load("saved.yaml")
assert (saved["a"]["mast_top"], saved["bar"]["depth"], "depth" in saved["reef"]) == (20, 40, False)

with pytest.raises(tablejudge.BadInput, match=r"odels.a..mast_top: expected a length of 0 or"):
    tablejudge.load(data | {"models": [ship | {"Mast top": -1}]})
keys = file_schema("table")["properties"]["models"]["items"]["properties"]
assert keys["mast_top"]["description"] == "Tall."
sheet = b"id,side,base,x,y,Mast top (in)\\nb,red,small,30,30,2\\n"
assert import_models(sheet, "fleet.csv", table).table.model("b").mast_top == 50.8
"""


def test_a_new_field_is_read_checked_converted_saved_described_and_imported(tmp_path):
    package = shutil.copytree(
        Path(tablejudge.__file__).parent,
        tmp_path / "tablejudge",
        ignore=shutil.ignore_patterns("page", "*.nb?"),
    )
    text = (package / "model/pieces.py").read_text("utf-8")
    for line, new in NEW_LINES.items():
        text = text.replace(line, line + new)
    (package / "model/pieces.py").write_text(text, "utf-8")
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    subprocess.run([sys.executable, "-c", USE], cwd=tmp_path, env=environment, check=True)
