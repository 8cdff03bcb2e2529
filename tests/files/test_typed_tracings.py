"""Tapes and tracings that were typed mean what they say, or else the cause is named."""

import pytest
from ruamel.yaml import YAML

import tablejudge

TRACED = """\
rules: armada
units: cm
size: [120, 90]
tracing:
  photo: [3000, 4000]
  lens: 26
  tapes: [{between: [frigate, sloop], gap: 21.5}]
terrain:
  - id: isle  # The big one.
    marks: [[1400, 1800, 2], [1650, 1790, 2], [1640, 2400, 2], [1390, 2380, 2]]
models:
  - {id: frigate, side: red, base: large, marks: [[900, 1600, 1, 0], [720, 2200, 1, 2]]}
  - {id: sloop, side: blue, base: small, marks: [[2370, 1700, 1, 0], [2190, 2000, 1, 2]]}
  - {id: brig, side: blue, base: 8x3cm, at: [10.5, 20]}
tapes: [{between: [brig, left], gap: 9}]
"""


@pytest.fixture
def load(tmp_path):
    def load(old="", new=""):
        assert old in TRACED
        (tmp_path / "game.yaml").write_text(TRACED.replace(old, new, 1))
        return tablejudge.load(tmp_path / "game.yaml")

    return load


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("[brig, left]", "[Brig, LEFT]"),
        ("[frigate, sloop]", "[Frigate, Sloop.]"),
        ("lens: 26", "lens: 26mm"),
        ("[3000, 4000]", "3000 x 4000"),
    ],
)
def test_another_spelling_means_the_same(load, old, new):
    table = load(old, new)
    assert (table, table.warnings) == (load(), ())


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("[brig, left]", "[brg, left]", "no piece called 'brg'. Did you mean 'brig'?"),
        ("[frigate, sloop]", "[frigate, slop]", "no piece called 'slop'. Did you mean 'sloop'?"),
        ("[frigate, sloop]", "[frigate, brig]", "both ends need marks"),
        ("[frigate, sloop]", "[frigate, left]", "both ends need marks"),
        ("gap: 9", "gap: 19", "it says 19 cm, but they are 9 cm apart"),
    ],
)
def test_a_tape_that_is_not_counted_says_why(load, old, new, words):
    (warning,) = load(old, new).warnings
    assert words in warning


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("[brig, left]", "[brig]", r"line 15, tapes\[#1\].between: a tape has two ends"),
        ("[brig, left]", "[brig, left, top]", "between: a tape has two ends"),
        ("gap: 21.5", "gap: 215", "line 7, tracing.tapes: the marks rule these out"),
        ("lens: 26", "rectangle: [29.7, 21]", "line 6, tracing.rectangle: this needs its four"),
        ("1400, 1800, 2], [1650", "1650, 1800, 2], [1400", r"line 10, terrain\[isle\].marks"),
        (", [1650, 1790, 2], [1640, 2400, 2], [1390, 2380, 2]", "", r"terrain\[isle\].marks"),
        (TRACED[TRACED.index("tracing") : TRACED.index("terrain")], "", "add the photo's size"),
    ],
)
def test_a_slip_is_refused_at_its_place(load, old, new, words):
    with pytest.raises(tablejudge.BadInput, match=words):
        load(old, new)


def test_a_piece_with_only_marks_is_saved_with_its_place(load, tmp_path):
    table, path = load(), tmp_path / "saved.yaml"
    tablejudge.save(table, path)
    saved = YAML(typ="safe").load(path)
    assert {"polygon", "marks"} <= saved["terrain"][0].keys()
    assert {"at", "marks"} <= saved["models"][0].keys()
    assert "id: isle  # The big one." in path.read_text()
    assert tablejudge.load(path) == table
