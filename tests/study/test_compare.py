import json
from pathlib import Path
from random import Random

import pytest
from support.command import run

import tablejudge
from tablejudge.examples import example_file
from tablejudge.files.packs import load_pack
from tablejudge.study import compare as compare_module
from tablejudge.study.compare import play_sight
from tablejudge.study.samples import RandomSamples, Rivals, land_battle, sea_battle
from tablejudge.study.tally import TableTally

pytestmark = pytest.mark.compiled

CASEBOOK = Path(__file__).parents[2] / "casebook"


def compare(*words):
    code, out, err = run("compare", *words, "--json")
    assert code == 0, err
    return json.loads(out)


@pytest.fixture
def house(tmp_path):
    (tmp_path / "house.yaml").write_text("extends: armada\noptions: {filled_arc_counts: true}")
    return tmp_path / "house.yaml"


@pytest.mark.parametrize(("lay_out", "pack"), [(sea_battle, "armada"), (land_battle, "netepic")])
def test_random_tables_are_sound(lay_out, pack):
    for seed in range(25):
        table = tablejudge.load(lay_out([load_pack(pack)], Random(seed)).to_dict())
        assert table.warnings == ()
        assert {model.side for model in table.models} == {"red", "blue"}


def test_a_pack_agrees_with_itself():
    result = compare("armada", "armada", "--tables", 3)
    assert (result["rulings"], result["changed"]) == (3 * 16 * 8 * 5, 0)
    assert result["positions"] == []


def test_a_narrower_arc_loses_the_shots_of_those_armed_for_it(tmp_path):
    """Each has the other 40° off its facing, but only one carries a weapon."""
    (tmp_path / "narrow.yaml").write_text("extends: netea\narcs: {fixed-forward: {width: 30}}")
    stand = {"base": "20mm", "facing": 40}
    models = [
        stand | {"id": "a", "side": "red", "at": [100, 100]},
        stand | {"id": "b", "side": "blue", "at": [100, 400], "facing": 220, "weapons": {}},
    ]
    table = tmp_path / "table.json"
    table.write_text(json.dumps({"rules": "netea", "size": [600, 600], "models": models}))
    assert compare("netea", tmp_path / "narrow.yaml", table)["changed"] == 1


def test_one_table_whose_rulings_can_be_counted(house):
    """Two ships, each with a look and four shots. Only the boomboat's broadside gains."""
    result = compare("armada", house, example_file("example-d"))
    assert (result["rulings"], result["changed"], result["interval"]) == (10, 1, None)
    (change,) = result["changes"]
    assert (change["kind"], change["before"], change["after"]) == ("shot", "partial", "full")
    assert sorted(gain["net_gain"] for gain in result["gains"] if gain["net_gain"]) == [-1, 1]


def test_packs_that_differ_only_in_the_depth_of_woods_differ_on_random_tables(tmp_path):
    (shallow := tmp_path / "shallow.yaml").write_text(
        "extends: netepic\nterrain: {woods: {see_into: 1mm, blocks_movement: false}}"
    )
    looks = TableTally(0)
    samples = RandomSamples(Rivals(load_pack("netepic"), load_pack(str(shallow))), 12, seed=1)
    assert samples.rivals.look
    for number in range(len(samples)):
        play_sight(samples[number].tables, looks)
    assert {ruling.gain for ruling in looks.rulings} == {0, -1}


def test_cases_are_asked_their_own_question():
    result = compare("netepic", "netepic-no-zones", CASEBOOK / "netepic.yaml")
    assert result["rulings"] == 33
    assert {(c["before"], c["after"]) for c in result["changes"]} == {("illegal", "legal")}


def test_the_result_does_not_depend_on_jobs_or_the_order_of_the_packs(monkeypatch):
    monkeypatch.setattr(compare_module, "_SIGHT_CHUNK", 2)
    packs, tables = ("armada", "armada-simplified"), ("--tables", 10, "--seed", 5)
    alone = compare(*packs, *tables, "--jobs", 1)
    assert alone["changed"] > 0
    assert compare(*packs, *tables, "--jobs", 2) == alone
    assert compare(*packs[::-1], *tables, "--jobs", 1)["changed"] == alone["changed"]


def test_the_simplest_positions_really_differ(house, tmp_path):
    report, folder = tmp_path / "report.html", tmp_path / "positions"
    result = compare("armada", house, "--tables", 10, "--report", report, "--positions", folder)
    assert result["positions"]
    for number, position in enumerate(result["positions"], 1):
        data = tablejudge.load(folder / f"position-{number}.yaml").to_dict()
        assert data == position["table"]
        assert len(data["models"]) == 2
        for rules, verdict in (("armada", "partial"), (str(house), "full")):
            table = tablejudge.load(data | {"rules": rules})
            assert tablejudge.ask(table, position["question"]).visibility == verdict
    assert report.read_text(encoding="utf-8").count("<figure>") == 2 * len(result["positions"])


def test_without_zones_a_mover_never_loses():
    result = compare("netepic", "netepic-no-zones", "--tables", 1, "--jobs", 1)
    assert {"reach", "charge", "screen"} <= {kind["kind"] for kind in result["kinds"]}
    assert result["changed"] > 0
    better = {"more", "can be charged", "open", "legal", "undecided"}
    assert {change["after"] for change in result["changes"]} <= better


def test_different_games_are_refused():
    code, _, err = run("compare", "armada", "netepic")
    assert code == 2
    assert "different games" in err
