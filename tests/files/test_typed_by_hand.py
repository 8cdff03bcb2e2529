"""A file means the same however it was typed and saved, or else its error names the cause."""

import json

import pytest

import tablejudge
from tablejudge.files.documents import decode

CLEAN = """\
rules: armada
options: {half_in_arc: partial, zone_from: centre}
size: [1219.2, 914.4]
terrain:
  - {id: île, kind: island, polygon: [[560, 200], [580, 200], [580, 315], [560, 315]]}
models:
  - {id: monolith, side: dust, base: {length: 125, width: 30}, at: [300, 300], facing: 90}
  - id: boomboat
    side: orcs
    base: {length: 50, width: 30}
    at: [600, 125]
    moved: true
"""


@pytest.fixture
def load(tmp_path):
    def load(content, name="game.yaml"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return tablejudge.load(path)

    return load


def meaning(table):
    outlines = [(piece.id, set(piece.outline.edges)) for piece in table.terrain]
    return table.size, table.models, outlines, table.options


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_encoding_and_line_ending(load, encoding, ending):
    table = load(CLEAN.replace("\n", ending).encode(encoding))
    assert table.terrain[0].id == "île"
    assert table == load(CLEAN)


@pytest.mark.parametrize("name", ["ÀÉ", "ÄÖÜäöüß", "“½” €", "coding: utf-16"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_short_text_with_many_accents(encoding, name):
    for text in (f"\nid\tside\n{name}\t1\n", f'{{"id":"{name}"}}'):
        assert decode(text.encode(encoding), "a.csv", "bad-file") == text


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("rules: armada", "RULES: Armada"),
        ("rules: armada", "%YAML 1.2\n---\nrules: armada"),
        ("kind: island", "Kind: ISLAND"),
        ("half_in_arc: partial", "Half In Arc: Partial"),
        ("centre", "center"),
        ("[1219.2, 914.4]", '[48", 3 ft]'),
        ("[1219.2, 914.4]", "[4', 36\u201d]"),
        ("[1219.2, 914.4]", "48x36in"),
        ("[1219.2, 914.4]", "[4 feet, 36 inches]"),
        ("[1219.2, 914.4]", "4 by 3 feet"),
        ("length: 125", "length: 125 millimetres"),
        ("facing: 90", "facing: 90 degrees"),
        ("[1219.2, 914.4]", "['1 219,2', 91.44CM]"),
        ("[1219.2, 914.4]", "['1,219.2', 9.144e2]"),
        ("length: 125", "length: 12.5cm"),
        ("length: 125", "length: '12,5 cm'"),
        ("length: 125", "length: 12½ cm"),
        ("length: 125", "length: 12 1/2 cm"),
        ("{length: 50, width: 30}", "50x30mm"),
        ("{length: 50, width: 30}", "5 \u00d7 3 cm"),
        ("facing: 90", "facing: 90°"),
        ("facing: 90", "facing: 090"),
        ("moved: true", "moved: Yes"),
        ("moved: true", "moved: true\n    orders:"),
        ("    side: orcs", "\u00a0\u00a0\u00a0\u00a0side:\u00a0orcs"),
        ("[580, 200], [580, 315], [560, 315]]", "[560, 315], [580, 315], [580, 200], [560, 200]]"),
        ("[580, 200], ", "[580, 200], [580, 200], "),
    ],
)
def test_other_spellings_mean_the_same(load, clean, typed):
    assert clean in CLEAN
    assert meaning(load(CLEAN.replace(clean, typed))) == meaning(load(CLEAN))


@pytest.mark.parametrize("name", ["no", "007", "1.10", "12", "1e3", "true", "戦艦", "a:b", "0x1F"])
def test_a_name_stays_as_typed(load, name):
    model = load(CLEAN.replace("boomboat", name).replace("orcs", name)).models[1]
    assert (model.id, model.side) == (name, name)


def test_json_with_tabs_comments_and_a_trailing_comma(load):
    text = json.dumps(load(CLEAN).to_dict(), indent="\t")
    assert load(text, "game.json") == load(CLEAN)
    assert load(text.replace("{\n", "{\n\t// note\n", 1)[:-2] + ",\n}", "game.json") == load(CLEAN)


def test_text_copied_with_its_fence(load):
    assert load(f"```yaml\n{CLEAN}```\n") == load(CLEAN)


def test_anchors_and_merges(load):
    text = CLEAN.replace("- {id: monolith", "- &ship {id: monolith")
    copy = load(text + "  - {<<: *ship, id: twin, at: [100, 100]}\n").models[2]
    assert (copy.id, copy.side, copy.facing, copy.at) == ("twin", "dust", 90, (100, 100))


@pytest.mark.parametrize(
    ("clean", "typed", "line", "says"),
    [
        ("side: orcs", "side: orcs\n    side: elves", 10, "'side' is given twice"),
        ("side: orcs", "side: orcs\n    Side: elves", 10, "'side' is given twice"),
        ("at: [600, 125]", "at: [600,5, 125]", 11, "comma marks decimals"),
        ("length: 125", "length: 12,5 cm", 7, "comma marks decimals"),
        ("length: 125", "length: '1,250'", 7, "thousands or decimals"),
        ("[580, 200], [580, 315]", "[580, 315], [580, 200]", 5, "crosses or touches itself"),
        ("[580, 200], [580, 315]", "[560, 250]", 5, "on one line"),
        ("315]]}", "315]], holes: [[[0, 0], [9, 0], [0, 9]]]}", 5, "inside the polygon"),
        ("id: boomboat", "id: île", 8, "'île' is used twice"),
        ("at: [600, 125]", "at: [.nan, 125]", 11, "not a finite number"),
        ("facing: 90", "facing: 1e999", 7, "not a finite number"),
        ("rules: armada", "colour: red\nformat: 2\nrules: armada", 2, "newer"),
        ("moved: true", "mvoed: true", 12, "Did you mean 'moved'?"),
        ("moved: true", "moved: perhaps", 12, "true or false"),
        ("length: 50", "lenght: 50", 10, "Did you mean 'length'?"),
        ("length: 50", "length: -50", 10, "0 or more"),
        ("length: 50", "length: 5 furlongs", 10, "unknown unit"),
        ("length: 50", "length:50", 10, "space after the colon"),
        ("{length: 50, width: 30}", "smal", 10, "Did you mean 'small'?"),
        ("{length: 50, width: 30}", "25", 10, "what shape"),
        ("kind: island", "kind: iland", 5, "Did you mean 'island'?"),
        ("rules: armada", "rules: armarda", 1, "Did you mean 'armada'?"),
        ("half_in_arc: partial", "half_in_ark: partial", 2, "Did you mean 'half_in_arc'?"),
        ("half_in_arc: partial", "end_spread: 200", 2, "0 to 90"),
        ("    side: orcs\n", "", 8, "'side' is missing"),
        ("    side: orcs", "\tside: orcs", 9, "not tabs"),
        ("at: [600, 125]", "at: [600, 125", 12, "opens on line 11"),
        ("side: orcs", "side: !!python/name:os.system x", 9, "tag"),
        ("moved: true", "moved: true\n---\nrules: netepic", 13, "second document"),
    ],
)
def test_an_error_names_the_file_the_line_and_the_cause(load, clean, typed, line, says):
    with pytest.raises(tablejudge.BadInput) as caught:
        load(CLEAN.replace(clean, typed))
    assert f"game.yaml, line {line}" in caught.value.message
    assert says in caught.value.message
    assert caught.value.code == "bad-table"


def test_an_error_names_the_field_by_id(load):
    with pytest.raises(tablejudge.BadInput, match=r"models\[boomboat\]\.base\.width"):
        load(CLEAN.replace("50, width: 30", "50, width: wide"))


def test_a_key_twice_in_json(load):
    with pytest.raises(tablejudge.BadInput, match=r"line 3: the key 'size' is given twice"):
        load('{"rules": "armada",\n"size": [1, 1],\n"size": [2, 2]}', "game.json")


@pytest.mark.parametrize(
    ("content", "says"),
    [(b"", "empty"), (b"PK\x03\x04", "zip"), (b"{\\rtf1", "rich text"), (b"- 1", "expected keys")],
)
def test_a_file_that_is_no_table(load, content, says):
    with pytest.raises(tablejudge.BadInput, match=says):
        load(content)


def test_a_game_without_classes_or_orders_leaves_them_unused(load):
    model = load(CLEAN + "    class: infantry\n    orders: advance\n").models[1]
    assert (model.class_, model.orders) == ("infantry", "advance")


@pytest.mark.parametrize(
    ("clean", "typed", "warning"),
    [
        ("at: [600, 125]", "at: [300, 338]", "The bases of monolith and boomboat overlap by 2 mm."),
        ("at: [600, 125]", "at: [600, 20]", "The base of boomboat is not wholly on the table."),
        (
            "side: orcs",
            "side: Dust",
            "The sides dust and Dust are spelled apart, so they are enemies.",
        ),
    ],
)
def test_warnings(load, clean, typed, warning):
    assert load(CLEAN).warnings == ()
    assert load(CLEAN.replace(clean, typed)).warnings == (warning,)
