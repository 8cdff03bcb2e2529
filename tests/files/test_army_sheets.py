"""Heights and weapons in sheets, new values in listings, and packs that contradict themselves."""

import pytest
from support.command import run

import tablejudge
from tablejudge.files.spreadsheets import import_models

SEA = tablejudge.load({"rules": "armada", "size": [900, 900]})
MORTAR = {"name": "mortar", "range": 125}


def imported(headings, cells, table=SEA):
    sheet = f"id,side,base,x,y,{headings}\nship,blue,32mm,100,100,{cells}\n"
    found = import_models(sheet.encode(), "fleet.csv", table)
    return found.table.to_dict()["models"][0], found.notes[1:]


@pytest.mark.parametrize(
    ("headings", "cells", "expected"),
    [
        ("Height,Blocks sight?", '"2,5",No', {"height": 2.5, "blocks_sight": False}),
        ("HEIGHT,blocks_LOS", "3,TRUE", {"height": 3, "blocks_sight": True}),
        ("Height,Weapons", "-,", {}),
        ("Weapons", "None", {"weapons": {}}),
        (
            "Guns",
            '"Bow: Light; port/starboard: 2 x heavy"',
            {"weapons": {"front": ["light"], "left": ["heavy"] * 2, "right": ["heavy"] * 2}},
        ),
        ("Weapons", '"front: light, mortar (12,5 cm)"', {"weapons": {"front": ["light", MORTAR]}}),
        ("Weapons (cm)", "front: mortar 12.5", {"weapons": {"front": [MORTAR]}}),
        (
            "Port guns,Weapons (rear)",
            "heavy + light,light",
            {"weapons": {"left": ["heavy", "light"], "rear": ["light"]}},
        ),
    ],
)
def test_a_sheet_gives_heights_and_weapons_as_people_type_them(headings, cells, expected):
    plain = {"id": "ship", "side": "blue", "base": {"diameter": 32}, "at": [100, 100]}
    assert imported(headings, cells) == (plain | expected, ())


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Weapons", "Bolters"),
        ("Height (mm)", "28"),
        ("Height", "28 mm"),
        ("Weight", "3"),
        ("Melee weapons", "axe"),
    ],
)
def test_a_column_that_means_something_else_is_still_skipped(heading, cell):
    model, (note,) = imported(heading, cell)
    assert model.keys() == {"id", "side", "base", "at"}
    assert note.startswith(f"Skipped the column {heading!r}")


@pytest.mark.parametrize(
    ("cell", "mend"),
    [("front: hevy", "'heavy'"), ("frnt: heavy", "'front'"), ("heavy; front: light", "say where")],
)
def test_a_bad_weapon_names_its_cell(cell, mend):
    with pytest.raises(tablejudge.BadInput, match=f"fleet.csv, line 2, column weapons: .*{mend}"):
        imported("weapons", cell)


@pytest.mark.parametrize(
    ("text", "line", "mend"),
    [
        ("classes: {tank: 1}\nterrain:\n  bog:\n    blocks_movement: [tnak]", 4, "'tank'"),
        ("terrain:\n  bog: {blocks_movement: [tank]}", 2, "classes"),
        ("arcs:\n  wide:\n    width: 270", 3, "Make two arcs"),
        ("terrain:\n  knoll:\n    hill: true", 3, "height: 2"),
        ("classes:\n  a: {same_as: b}\n  b: {same_as: a}", 2, "values of its own"),
        ("orders:\n  walk: 1\n  run: {same_as: run}", 3, "values of its own"),
        ("orders:\n  walk: 1\n  run: {same_as: wlak}", 3, "'walk'"),
    ],
)
def test_a_pack_that_contradicts_itself_is_refused(tmp_path, text, line, mend):
    (tmp_path / "game.yaml").write_text(text)
    code, _, err = run("rules", str(tmp_path / "game.yaml"))
    assert code == 2
    assert f"game.yaml, line {line}" in err
    assert mend in err


def test_a_weapon_needs_a_position_that_exists(tmp_path):
    (tmp_path / "table.yaml").write_text(
        "rules: {arcs: {ahead: {width: 90}}, weapons: {bow: 300}}\nsize: [900, 900]\nmodels:\n"
        "- id: a\n  side: red\n  base: 32mm\n  at: [50, 50]\n  weapons:\n    behind: bow\n"
    )
    with pytest.raises(tablejudge.BadInput, match=r"line 9.*'behind'.*ahead"):
        tablejudge.load(tmp_path / "table.yaml")


def test_a_listing_has_arcs_other_names_and_what_terrain_does():
    listing = " ".join(run("rules", "netea")[1].split())
    for row in (
        "fixed-forward direction: 0, width: 90, from: centre",
        "scout rank: 1, zone: 10 cm, passable: true, coherency: 20 cm, open_to_charges: true",
        "cover_beside: [vehicle, war-engine], cover_on: [overwatch]",
        "charge same as engage",
        "march allowance: 3, shoots: false",
        "blocks_movement: [vehicle, war-engine], see_into: 10 cm, cover: true",
    ):
        assert row in listing


def test_a_headings_unit_may_be_in_wide_brackets_or_said_again_below():
    assert imported("Move\uff08cm\uff09", "10")[0]["move"] == 100
    sheet = b"id,side,base,x,y,Move (cm)\n,,,mm,mm,cm\nship,blue,32mm,100,100,10\n"
    assert import_models(sheet, "fleet.csv", SEA).table["ship"]["move"] == 100
