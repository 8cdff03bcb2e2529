import os
import pickle
import sys
from dataclasses import replace
from pathlib import Path

import pytest
import yaml

import tablejudge
from tablejudge.examples import example_files

COMMENTED = """\
# Game three
Rules: netepic   # as agreed
size: [48 in, 36 in]
models:
  # The boss
  - &boy {id: 007, side: no, base: 20x20mm, at: [100, 100], move: 10 cm}  # slow
  - {<<: *boy, id: twin, at: [200, 100]}
  - id: marine
    side: imperium
    base: stand
    at: [500, 400]  # on the hill
# The end
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "game.yaml").write_text(COMMENTED)
    return tmp_path / "game.yaml"


@pytest.mark.parametrize("ending", [".yaml", ".json"])
@pytest.mark.parametrize("name", example_files())
def test_a_table_survives_saving(tmp_path, name, ending):
    table = tablejudge.load(tablejudge.example(name).to_dict())
    tablejudge.save(table, tmp_path / f"saved{ending}")
    assert tablejudge.load(tmp_path / f"saved{ending}").to_dict() == table.to_dict()
    assert pickle.loads(pickle.dumps(table)) == table


def test_an_unchanged_table_is_saved_to_the_letter(path):
    tablejudge.save(tablejudge.load(path), path)
    assert path.read_text() == COMMENTED


def test_a_phase_keeps_comments_and_spelling_and_leaves_aliases_alone(path):
    moves = [
        {"model": "007", "path": [[100, 150]], "orders": "charge"},
        {"model": "marine", "path": [[500, 450, 90]]},
    ]
    after = tablejudge.phase(tablejudge.load(path), moves).table
    tablejudge.save(after, path)
    text = path.read_text()
    for kept in (
        "# Game three",
        "# as agreed",
        "# The boss",
        "# slow",
        "# on the hill",
        "# The end",
    ):
        assert kept in text
    assert "48 in" in text
    assert "20x20mm" in text
    boss, twin, marine = tablejudge.load(path).models
    assert (boss.id, boss.at, boss.moved, boss.orders) == ("007", (100, 150), True, "charge")
    assert (twin.at, twin.moved, twin.orders) == ((200, 100), False, None)
    assert (marine.at, marine.facing, marine.orders) == ((500, 450), 90, None)


def test_models_can_be_added_and_removed(path):
    table = tablejudge.load(path)
    changed = replace(table, models=(table.models[2], replace(table.models[2], id="no: #1")))
    tablejudge.save(changed, path)
    assert tablejudge.load(path) == changed
    assert "# on the hill" in path.read_text()


def test_no_default_is_written():
    model = {"id": "a", "side": "b", "base": "stand", "at": [10, 10]}
    data = {"rules": "netepic", "size": [99, 99], "models": [model]}
    assert tablejudge.load(data).to_dict() == data


def test_a_pack_file_is_still_found_from_another_folder(tmp_path):
    (tmp_path / "house.yaml").write_text("extends: netepic\noptions: {zone_radius: 7}")
    (tmp_path / "game.yaml").write_text("rules: house.yaml # ours\nsize: [9, 9]\nmodels: []")
    (tmp_path / "later").mkdir()
    tablejudge.save(tablejudge.load(tmp_path / "game.yaml"), tmp_path / "later/game.yaml")
    assert "rules: ../house.yaml # ours" in (tmp_path / "later/game.yaml").read_text()
    assert tablejudge.load(tmp_path / "later/game.yaml").options.zone_radius == 7


def test_a_failed_write_leaves_the_old_file_and_no_litter(path, monkeypatch):
    def disk_full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "replace", disk_full)
    with pytest.raises(tablejudge.BadInput, match="no space left"):
        tablejudge.save(tablejudge.example("valley"), path)
    assert path.read_text() == COMMENTED
    assert list(path.parent.iterdir()) == [path]


def test_the_next_save_sweeps_up_after_a_killed_one(path, monkeypatch):
    with monkeypatch.context() as killed, pytest.raises(SystemExit):
        killed.setattr(os, "fsync", sys.exit)
        killed.setattr(Path, "unlink", lambda *_, **__: None)
        tablejudge.save(tablejudge.example("valley"), path)
    old, busy = (path.with_name(f".tablejudge-{name}.tmp") for name in ("old", "busy"))
    old.touch(), busy.touch(), os.utime(old, (0, 0))
    assert (len(list(path.parent.iterdir())), path.read_text()) == (4, COMMENTED)
    tablejudge.save(tablejudge.example("valley"), path)
    assert set(path.parent.iterdir()) == {path, busy}


@pytest.mark.parametrize("start", ["", "# Ours\nrules: netepic\nsize: [9, 9]\n"])
def test_both_versions_of_yaml_read_what_is_saved(path, start):
    names = ["no", "On", "OFF", "y", "1:30", "1_000", "0b1", "010", "1e3", "2026-01-01", "="]
    names += ["<<", "~", "nUll", "tRue", "why?", ":a", "a:b", "it's: here", "a\nb", "a\x85b", "île"]
    models = [{"id": n, "side": n, "base": "stand", "at": [1e-05, -2e-07]} for n in names]
    data = {"rules": "netepic", "size": [9, 9], "models": models}
    path.write_text(start)
    tablejudge.save(tablejudge.load(data), path)
    assert yaml.safe_load(path.read_bytes()) == tablejudge.load(path).to_dict() == data


@pytest.mark.parametrize("kept", [True, False])
def test_a_pack_inside_a_table_is_saved_with_its_decimals(path, kept):
    rules = "rules:\n  extends: netepic  # mostly\n  source: 3.10\n  options: {zone_radius: 4.5}\n"
    path.write_text(f"{rules}size: [9, 9]\n")
    copy = path.with_name("copy.yaml")
    table = tablejudge.load(path)
    tablejudge.save(table if kept else replace(table, text=""), copy)
    saved = tablejudge.load(copy)
    assert (saved.options.zone_radius, rules in copy.read_text()) == (4.5, kept)
    assert saved.pack.origins["options", "zone_radius"].source == "3.10"
