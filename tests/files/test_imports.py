import base64
import json

import pytest
from support.command import run

import tablejudge
from tablejudge.files.maps import import_map
from tablejudge.files.spreadsheets import import_models
from tablejudge.web.routes import respond

EMPTY = tablejudge.load({"rules": "netepic", "size": [1500, 900]})
SHEET = "id,side,base,x,y,facing,move\nGörg,orks,stand,12.5,40,90,10 cm\n007,no,40x30mm,1250,80,,\n"


def corners(*points):
    return [{"x": x, "y": y} for x, y in points]


MAP = {
    "format": 0.3,
    "resolution": {
        "map_origin": {"x": 10, "y": 20},
        "map_size": {"x": 8, "y": 4},
        "pixels_per_grid": 70,
    },
    "line_of_sight": [corners((11, 21), (11, 21), (13, 21), (13, 30)), corners((0, 0), (1, 1))],
    "objects_line_of_sight": [corners((15, 22), (16, 22))],
    "portals": [
        {"bounds": corners((17, 20), (17, 21)), "closed": True},
        {"bounds": corners((17, 22), (17, 23)), "closed": False},
    ],
    "lights": [{}],
    "image": "aGVsbG8=",
}


def test_a_map_is_shifted_flipped_and_cropped():
    imported = import_map(json.dumps(MAP).encode(), "map.uvtt", "netepic", "1cm")
    data = imported.table.to_dict()
    assert data["size"] == [80, 40]
    assert data["terrain"] == [
        {"id": "wall-1", "line": [[10, 30], [30, 30], [30, 0]]},
        {"id": "object-1", "line": [[50, 20], [60, 20]]},
        {"id": "door-1", "line": [[70, 40], [70, 30]]},
        {
            "id": "opening-1",
            "line": [[70, 20], [70, 10]],
            "blocks_sight": False,
            "blocks_movement": False,
        },
    ]
    assert imported.picture == b"hello"
    skipped = ["Segments of no length", "Segments outside the map", "Lights"]
    assert imported.notes[-3:] == tuple(f"{what} skipped: 1." for what in skipped)


def test_real_maps(shared_data, tmp_path):
    maps = sorted((shared_data / "uvtt").glob("*.dd2vtt"))
    assert maps
    for path in maps:
        output = tmp_path / f"{path.stem}.yaml"
        ran = run("import", path, "--rules", "netepic", "--square", "25mm", "--output", output)
        assert ran.code == 0
        table, size = (
            tablejudge.load(output),
            json.loads(path.read_text())["resolution"]["map_size"],
        )
        assert table.size == (25 * size["x"], 25 * size["y"])
        for left, bottom, right, top in (piece.bounds for piece in table.terrain):
            assert min(left, bottom, table.size[0] - right, table.size[1] - top) >= 0


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (json.dumps(MAP)[:-40], "not a whole Universal VTT map"),
        ("{}", "not a Universal VTT map. tablejudge reads"),
        ("Orks, 2000 points", "tablejudge reads"),
        ('{"line_of_sight": []}', "'resolution' is missing"),
        (json.dumps(MAP).replace('"x": 15', '"x": NaN'), "not a finite number"),
        (json.dumps(MAP).replace('"x": 8', '"x": 0'), "more than 0"),
    ],
)
def test_a_bad_map(text, says):
    with pytest.raises(tablejudge.BadInput, match=f"map.uvtt.*{says}"):
        import_map(text.encode(), "map.uvtt", "netepic", 25)


@pytest.mark.parametrize(
    "content",
    [
        SHEET.encode(),
        SHEET.replace("\n", "\r\n").encode("utf-8-sig"),
        SHEET.replace(",", ";").replace("12.5", "12,5").encode("cp1252"),
        SHEET.replace(",", "\t").encode("utf-16"),
        ("sep=;\n" + SHEET.replace(",", ";")).encode(),
        ("My army, 2,000 points,,,\n\n,,,\n" + SHEET.replace("\n007", "\n,,,,,,\n\n007")).encode(),
        (SHEET + SHEET.splitlines()[0] + "\nPrinted on Friday\n").encode(),
        SHEET.replace("12.5", '"12,5"').replace("007", '"=""007"""').encode(),
        SHEET.replace("1250", '"1,250.0"').replace(",,", ",-,n/a").encode(),
        SHEET.replace("id,side", "Name , SIDE")
        .replace("move", "Move (cm)")
        .replace(" cm,", ",")
        .encode(),
        SHEET.replace("\n", ",notes\n").encode(),
        (SHEET + '="",="",=" "\n').encode(),
        (SHEET + "Total,,,1262.5,120,,\n").encode(),
        SHEET.replace("move\n", "move\n,,,mm,(mm),deg,cm\n").replace("10 cm", "10").encode(),
    ],
)
def test_a_sheet_however_it_was_saved(content):
    assert import_models(content, "army.csv", EMPTY).table.to_dict()["models"] == [
        {
            "id": "Görg",
            "side": "orks",
            "base": "stand",
            "at": [12.5, 40],
            "facing": 90,
            "move": 100,
        },
        {"id": "007", "side": "no", "base": {"length": 40, "width": 30}, "at": [1250, 80]},
    ]


@pytest.mark.parametrize("typed", ["Ork's", "ork's.", "ork\u2019s"])
def test_a_stray_capital_or_mark_starts_no_new_side(typed):
    sheet = SHEET.replace("orks", "ork's").replace(",no,", f",{typed},")
    imported = import_models(sheet.encode(), "army.csv", EMPTY)
    assert [model.side for model in imported.table.models] == ["ork's", "ork's"]
    assert f"""Read the side {typed!r} as "ork's".""" in imported.notes


def test_a_sheet_says_what_it_skipped():
    notes = import_models(
        b"Army\n" + SHEET.replace("\n", ",paint\n").encode(), "a.csv", EMPTY
    ).notes
    assert notes[1:] == (
        "Skipped the column 'paint'.",
        "Skipped line 1, which is no model: 'Army'.",
    )


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (SHEET.replace("12.5", "12,5"), "line 2: this row has more cells"),
        (SHEET.replace("1250", '"1,250"'), "line 3, column x: .* thousands or decimals"),
        (SHEET.replace(",", ";").replace("12.5", "12,5").replace("1250", "1.250"), "thousands"),
        (SHEET.replace(",80", ",far"), "line 3, column y: expected a length"),
        (SHEET.replace(",80", ","), "line 3, column y: this cell is empty"),
        (SHEET.replace("007", "Görg"), "line 3, column id: .* used twice"),
        (SHEET.replace("facing", "facng"), "Did you mean 'facing'"),
        (SHEET.replace("facing", "X"), "given twice"),
        (SHEET.replace("side,", "colour,"), "no column 'side'"),
        (SHEET.replace("Görg", '"Görg'), "line 2: .* quote"),
        ("1,2,3\n", "no row names the columns"),
    ],
)
def test_a_bad_sheet(text, says):
    with pytest.raises(tablejudge.BadInput, match=f"army.csv.*{says}"):
        import_models(text.encode(), "army.csv", EMPTY)


def test_models_are_added_to_a_table_with_its_comments_or_not_at_all(tmp_path):
    sheet, game = tmp_path / "army.csv", tmp_path / "game.yaml"
    sheet.write_text(SHEET, encoding="utf-8")
    game.write_text("# Friday\nrules: netepic\nsize: [60 in, 900]\n")
    assert run("import", sheet, "--rules", "netepic", "--output", game).code == 0
    once = game.read_bytes()
    assert once.startswith(b"# Friday\nrules: netepic\nsize: [60 in, 900]\nmodels:\n  - {id: G")
    assert run("import", sheet, "--output", game).code == 2
    assert game.read_bytes() == once


def test_an_import_replaces_nothing_unasked(tmp_path):
    source, game = tmp_path / "map.uvtt", tmp_path / "game.yaml"
    source.write_text(json.dumps(MAP))
    game.write_text("# mine")
    for output in (source, game):
        assert run("import", source, "--rules", "netepic", "--output", output).code == 2
    assert (json.loads(source.read_text()), game.read_text()) == (MAP, "# mine")
    assert run("import", source, "--rules", "netepic", "--output", game, "--force").code == 0


def walled(windows=False, **parts):
    """A map 10 squares across, with a model on either side of the line x = 5."""
    content = json.dumps({"resolution": {"map_size": {"x": 10, "y": 10}}, **parts}).encode()
    data = import_map(content, "map.uvtt", "netepic", 25, windows=windows).table.to_dict()
    models = [
        {"id": id, "side": id, "base": "stand", "at": [x, 125]} for id, x in (("a", 75), ("b", 175))
    ]
    return tablejudge.load(data | {"models": models})


def doorway(**door):
    walls = [corners((5, 0), (5, 4)), corners((5, 6), (5, 10))]
    return {"line_of_sight": walls, "portals": [{"bounds": corners((5, 4.01), (5, 6)), **door}]}


def walls(*chains):
    return {"line_of_sight": [corners(*chain) for chain in chains]}


SHUT = {
    "door without closed": doorway(),
    "closed in a list": doorway(closed=[True]),
    "object left open": {"objects_line_of_sight": [corners((6, 4), (8, 4), (8, 6), (6, 6))]},
    "ends miss": walls([(5, 0), (5, 4.998)], [(5, 5.002), (5, 10)]),
    "end misses a slanted side": walls([(5, 0), (5, 4.98)], [(5.3, 4.9), (4.7, 5.1), (5, 10)]),
    "room misses itself": walls([(6, 4.99), (6, 4), (8, 4), (8, 6), (6, 6), (6, 5.01)]),
}


@pytest.mark.parametrize("flaw", SHUT)
def test_a_converters_slips_leak_no_sight(flaw):
    assert tablejudge.sight(walled(**SHUT[flaw]), "a", "b").seen_share == 0


def test_an_arrow_slit_stays_open():
    slit = walled(**walls([(5, 0), (5, 4.95)], [(5, 5.05), (5, 10)]))
    assert tablejudge.sight(slit, "a", "b").seen_share > 0.5


@pytest.mark.parametrize("windows", [False, True])
def test_a_window_stops_a_move_and_an_open_door_does_not(windows):
    table = walled(windows, **doorway(closed=[False]))
    assert tablejudge.sight(table, "a", "b").seen_share == pytest.approx(1)
    assert tablejudge.move(table, "a", [[120, 125]]).legal is not windows


def test_windows_on_the_command_line(tmp_path):
    source, game = tmp_path / "map.uvtt", tmp_path / "game.yaml"
    source.write_text(json.dumps(MAP))
    run("import", source, "--rules", "netepic", "--output", game, "--windows")
    window = tablejudge.load(game).terrain[-1]
    assert (window.id, window.blocks_sight, window.blocks_movement) == ("window-1", False, True)


def test_a_workbook_is_to_be_saved_as_csv():
    assert "as CSV" in run("import", "army.xlsx", "--output", "game.yaml").err
    with pytest.raises(tablejudge.BadInput, match="as CSV"):
        import_models(b"PK\x03\x04", "army.csv", EMPTY)


def test_whatever_a_map_holds_and_is_not_read_is_named():
    wall = {"points": corners((11, 22), (12, 22))}
    door = MAP["portals"][0] | {"position": {"x": 17, "y": 20.5}, "secret": True}
    more = {"foundry_invisible_walls": [wall] * 3, "foundry_terrain_walls": [wall] * 2, "roofs": []}
    text = json.dumps(MAP | more | {"portals": [door]})
    notes = import_map(text.encode(), "map.uvtt", "netepic", 25).notes
    assert [note for note in notes if "the key" in note] == [
        "Skipped the key 'foundry_invisible_walls' (3 in all).",
        "Skipped the key 'foundry_terrain_walls' (2 in all).",
        "Skipped the key 'portals.secret' (1 in all).",
    ]


def test_a_column_without_a_heading_is_named():
    sheet = b"id,side,,base,x,y,\na,orks,boss,stand,10,10,\n"
    notes = import_models(sheet, "army.csv", EMPTY).notes
    assert notes[1:] == ("Skipped column 3, which has no heading.",)


@pytest.mark.parametrize(
    ("data", "what"),
    [
        ({"roster": {"name": "Orks", "forces": []}}, "an army roster"),
        ({"name": "Cave", "width": 4000, "grid": {"size": 100}, "walls": []}, "a Foundry scene"),
        ({"SaveName": "Friday", "Table": "Table_RPG", "ObjectStates": []}, "a Tabletop Simulator"),
    ],
)
def test_another_programs_file_is_told_what_can_be_read(data, what, tmp_path):
    (file := tmp_path / "theirs.json").write_text(json.dumps(data))
    upload = {"name": file.name, "data": base64.b64encode(file.read_bytes()).decode()}
    for said in (
        run("import", file, "--output", tmp_path / "table.yaml").err,
        run("status", file).err,
        run("play", file).err,
        respond("POST", "/app/open", {}, json.dumps(upload).encode()).content.decode(),
    ):
        assert all(words in said for words in ("theirs.json", what, ".dd2vtt", ".csv")), said


def test_a_map_opened_as_a_table_is_told_to_be_imported():
    with pytest.raises(tablejudge.BadInput, match="Universal VTT map, not a table"):
        tablejudge.load(MAP)


@pytest.mark.parametrize(
    "base",
    ["120x92mm oval", "Oval 60 x 35", "75x42 (oval)", {"length": 9, "width": 5, "shape": "oval"}],
    ids=str,
)
def test_an_oval_is_told_that_ovals_are_not_judged(base):
    model = {"id": "a", "side": "red", "base": base, "at": [100, 100]}
    for keys in ({"models": [model]}, {"rules": {"bases": {"big": base}}}):
        with pytest.raises(tablejudge.BadInput, match="ovals are not judged"):
            tablejudge.load(EMPTY.to_dict() | keys)
    if isinstance(base, str):
        with pytest.raises(tablejudge.BadInput, match="column base: ovals are not judged"):
            import_models(f"id,side,base,x,y\na,red,{base},9,9".encode(), "army.csv", EMPTY)


def test_a_pack_may_call_its_own_rectangle_an_oval():
    model = {"id": "a", "side": "red", "base": "oval", "at": [100, 100]}
    keys = {"rules": {"bases": {"oval": "60x35mm"}}, "models": [model]}
    assert tablejudge.load(EMPTY.to_dict() | keys).model("a").base.length == 60
