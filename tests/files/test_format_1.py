"""Files that format 1 wrote must open whole for ever."""

import json
from pathlib import Path

import jsonschema
import pytest
from support.command import run

import tablejudge
from tablejudge.examples import example_files
from tablejudge.files.documents import read_document
from tablejudge.model.pieces import TerrainKind
from tablejudge.questions.schemas import SCHEMAS

FOLDER = Path(__file__).with_name("format-1")
ROOT = Path(__file__).parents[2]


def test_the_table_opens_whole():
    data = tablejudge.load(FOLDER / "table.yaml").to_dict()
    written = read_document(FOLDER / "table.yaml", "bad-table").data
    written["size"] = [121.92, 90]
    written["models"][2]["base"] = {"diameter": 2}
    written["rules"] = str((FOLDER / "pack.yaml").resolve())
    assert data == written


def test_the_json_table_opens_whole():
    path = FOLDER / "table.json"
    assert tablejudge.load(path).to_dict() == json.loads(path.read_text())


def test_a_netea_table_keeps_its_old_orders_classes_and_kinds(tmp_path):
    table = tablejudge.load(FOLDER / "netea.yaml")
    written = read_document(FOLDER / "netea.yaml", "bad-table").data
    assert table.to_dict() == written
    tablejudge.save(table, tmp_path / "again.yaml")
    assert read_document(tmp_path / "again.yaml", "bad-table").data == written
    assert tablejudge.reach(table, "cavalry").allowance == 100


def test_the_pack_opens_whole():
    pack = tablejudge.load(FOLDER / "table.yaml").pack
    assert (pack.name, pack.title, pack.ancestors) == (
        "club-rules",
        "The club's rules",
        ("netepic",),
    )
    assert (pack.options["coherency"], pack.options["template"]) == (50, 70)
    assert pack.is_assumed("options", "template")
    assert pack.origins["options", "coherency"] == ("club-rules", "the club's vote", False)
    assert pack.positions == ("front", "left")
    assert (pack.classes["skirmisher"][:2], pack.classes["beast"][:2]) == ((1, 60), (2, None))
    assert pack.orders["assault"] == ("assault", 1.5, True, True)
    assert (pack.bases["strip"].length, pack.bases["strip"].width) == (10, 40)
    assert pack.weapons == {"rifle": 500, "cannon": 762}
    assert pack.terrain["marsh"] == TerrainKind(blocks_sight=False, blocks_movement=True)
    assert pack.assumptions["turning"] == "turning costs nothing"


def test_the_cases_hold():
    assert run("check", FOLDER / "cases.yaml") == (0, "2 cases: 2 passed, 0 failed.\n", "")


def test_the_moves_are_made():
    answer = json.loads(run("phase", FOLDER / "table.yaml", FOLDER / "moves.yaml", "--json").out)
    assert answer["moves"][0]["length"] == pytest.approx(7)
    assert answer["table"]["models"][0]["at"] == [34, 33]


def test_the_game_opens_whole():
    game = tablejudge.load_game(FOLDER / "game.yaml")
    assert game.actions == read_document(FOLDER / "game.yaml", "bad-file").data["actions"]
    assert (game.warnings, game.table.turn, "marine" in game.table) == ((), 2, False)
    assert game.table["first"]["at"] == [510, 450]
    assert game.table["first"]["data"] == {"wounds": 1, "note": "Ragnár's"}


@pytest.mark.parametrize("kind", ["table", "pack", "cases"])
def test_published_schemas_are_current(kind):
    published = json.loads((ROOT / "schemas" / f"{kind}.json").read_text())
    assert published == SCHEMAS[kind](), f"run: tablejudge schema {kind} > schemas/{kind}.json"


@pytest.mark.parametrize(
    ("kind", "path"),
    [
        *(("table", path) for path in [*example_files().values(), *FOLDER.glob("table.*")]),
        *(("pack", path) for path in sorted(ROOT.glob("src/tablejudge/packs/*.yaml"))),
        ("pack", FOLDER / "pack.yaml"),
        ("cases", FOLDER / "cases.yaml"),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_schemas_accept_our_files_and_refuse_an_unknown_key(kind, path):
    data = read_document(path, "bad-file").data
    validator = jsonschema.Draft202012Validator(SCHEMAS[kind]())
    validator.validate(data)
    assert not validator.is_valid(data | {"colour": "red"})
