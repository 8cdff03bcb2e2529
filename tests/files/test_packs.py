import json

import pytest
from support.command import run

import tablejudge
from tablejudge.files.packs import load_pack


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_pack_is_sought_beside_the_file_that_names_it(tmp_path):
    (tmp_path / "club").mkdir()
    (tmp_path / "club/base.yaml").write_text("extends: netepic\noptions: {zone_radius: 4 cm}")
    (tmp_path / "club/house.yaml").write_text("Extends: base.yaml\nOptions: {Zone_From: Center}")
    (tmp_path / "club/game.yaml").write_text("rules: house.yaml\nsize: [9, 9]")
    table = tablejudge.load("club/game.yaml")
    assert (table.options.zone_radius, table.options.zone_from) == (40, "centre")
    assert table.pack.ancestors == ("base", "netepic")
    assert load_pack(table.pack.inline, None) == table.pack


def test_rules_shows_each_value_with_its_origin(tmp_path):
    (tmp_path / "house.yaml").write_text("extends: armada\noptions: {arc_needed: 40%}")
    rows = [" ".join(line.split()) for line in run("rules", "house.yaml").out.splitlines()]
    assert "arc_needed 0.4 house" in rows
    assert "heavy 20 in armada a 2021 players' guide" in rows
    assert any(row.startswith("end_spread 45° armada assumed") for row in rows)
    values = json.loads(run("rules", "house.yaml", "--json").out)["values"]
    assert {"end_spread", "medium"} <= {v["name"] for v in values if v["origin"]["assumed"]}


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("extends: other.yaml", "cycle: house.yaml extends other.yaml extends house.yaml"),
        ("extends: armada\noptions:\n  arc_neded: 1", "line 3, options.arc_neded: unknown option"),
        ("extends: armada\noptions: {arc_needed: 2}", "a share from 0 to 1"),
        ("extends: armada\nwepons: {}", "Did you mean 'weapons'?"),
        ("extends: missing.yaml", "nor a file"),
        ("orders: {run: -1}", "from 0 to 1000"),
        ("classes: {Beast: 1, beast: 2}", "given twice"),
        ("format: 3", "newer"),
    ],
)
def test_a_bad_pack(tmp_path, text, says):
    (tmp_path / "house.yaml").write_text(text)
    (tmp_path / "other.yaml").write_text("extends: house.yaml")
    code, out, err = run("rules", "house.yaml")
    assert (code, out) == (2, "")
    assert says in err


def test_without_a_folder_no_file_is_read(tmp_path):
    (tmp_path / "house.yaml").write_text("extends: armada")
    for reference in ("house.yaml", {"extends": {"extends": str(tmp_path / "house.yaml")}}):
        with pytest.raises(tablejudge.BadInput, match="no file is read here"):
            load_pack(reference, None)


def test_a_pack_is_plain_data_in_its_own_units(tmp_path):
    (tmp_path / "house.yaml").write_text("extends: armada\nweapons: {mortar: 254 mm}")
    pack = tablejudge.pack(tmp_path / "house.yaml")
    assert (pack["units"], pack["weapons"]["mortar"], pack["extends"]) == ("in", 10, ["armada"])
    assert (pack["die"], pack["usual_turn"]) == ({"sides": 10, "hits_on": 6}, 45)
    assert pack["bases"]["medium"]["length"] == pytest.approx(75 / 25.4)
    assert pack["modifiers"]["point-blank"]["up_to"] == 3
    assert pack["sources"]["weapons"]["mortar"]["pack"] == "house"
    assert pack["sources"]["usual_turn"]["assumed"]
    printed = json.loads(run("rules", "house.yaml", "--json").out)
    assert printed == pack | {"values": printed["values"]}
    assert tablejudge.pack("netea")["sources"]["terrain"]["hill"]["assumed_keys"] == ["height"]


def test_a_tables_pack_is_in_its_units_with_its_options():
    options = {"end_spread": 30, "partial_to_hit": -2}
    table = tablejudge.load(
        {"rules": "armada", "size": [90, 90], "units": "cm", "options": options}
    )
    pack = tablejudge.pack(table)
    assert pack["options"].items() >= options.items()
    assert (pack["weapons"]["heavy"], pack["modifiers"]["partial"]["value"]) == (50.8, -2)
    assert not pack["sources"]["options"]["end_spread"]["assumed"]


def test_rules_lists_the_die_and_the_modifiers():
    listing = " ".join(run("rules", "armada").out.split())
    assert "die sides: 10, hits_on: 6 armada" in listing
    assert "long-range by: range, value: -1, over: 10 in, not_with: [indirect] armada" in listing
