"""Actions, the record, and game files."""

import json
import random

import pytest
from support.command import run
from support.games import random_action, random_game

import tablejudge
from tablejudge import BadInput, Game


@pytest.fixture
def game():
    return Game(tablejudge.example("valley"))


def test_a_piece_reads_as_its_files_keys_and_cannot_be_changed():
    ship = {"id": "a", "side": "red", "base": "small", "at": ["1 ft", 2], "data": {"crew": [1]}}
    table = tablejudge.load({"rules": "armada", "units": "in", "size": [48, 48], "models": [ship]})
    assert dict(table["A"]) == ship | {"at": [12, 2]}
    assert (table["a"]["facing"], list(table), "b" in table) == (0, ["a"], False)
    table["a"]["data"]["crew"].clear()
    assert table["a"]["data"] == {"crew": [1]}
    with pytest.raises(TypeError):
        table["a"]["facing"] = 5
    with pytest.raises(KeyError, match="no model or terrain"):
        table["b"]


@pytest.mark.parametrize("ending", ["yaml", "json"])
@pytest.mark.parametrize(
    "data",
    [
        0,
        False,
        "",
        "no",
        "1e3",
        [],
        {},
        {"A b": None, "a-B": [1.5, {"at": "1 in"}], "é": 1e-7},
        10**19 + 1,
        {"<<": {"a": 1}},
        "Feu,\u00a0tir:\u3000é",
    ],
)
def test_data_comes_back_untouched(game, data, ending, tmp_path):
    for id in ("marine", "west"):
        game.play({"do": "set", "id": id, "keys": {"data": data}})
    tablejudge.save(game, tmp_path / f"game.{ending}")
    tablejudge.save(game.table, tmp_path / f"table.{ending}")
    for table in (
        tablejudge.load_game(tmp_path / f"game.{ending}").table,
        tablejudge.load(tmp_path / f"table.{ending}"),
    ):
        assert json.dumps([table["marine"]["data"], table["west"]["data"]]) == json.dumps(
            [data] * 2
        )


@pytest.mark.parametrize(
    ("action", "words"),
    [
        ("move", "Expected an action"),
        ({"model": "first"}, "'do' is missing"),
        ({"do": "mvoe"}, "Did you mean 'move'"),
        ({"do": "move", "model": "nobody", "path": []}, "no model called"),
        ({"do": "orders", "model": "first"}, "null clears"),
        ({"do": "orders", "model": "first", "orders": "dance"}, "no orders called"),
        ({"do": "orders", "unit": "nobody", "orders": None}, "no unit called"),
        ({"do": "set", "id": "first", "keys": {"at": None}}, "'at' is missing"),
        ({"do": "set", "id": "first", "keys": {"id": "second"}}, "is taken"),
        ({"do": "set", "id": "first", "keys": {"data": float("nan")}}, "finite numbers"),
        ({"do": "set", "id": "first", "keys": {"wounds": 1}}, "unknown key"),
        ({"do": "add", "terrain": {"id": "marine", "line": [[0, 0], [1, 1]]}}, "is taken"),
        ({"do": "add"}, "either a model or terrain"),
        ({"do": "next-turn", "turns": 2}, "unknown key"),
    ],
)
def test_a_malformed_action_is_refused_and_changes_nothing(game, action, words):
    before = game.table
    with pytest.raises(BadInput, match=words):
        game.play(action)
    assert (game.table, game.actions) == (before, [])
    with pytest.raises(BadInput, match=r"actions\[#2\]"):
        tablejudge.play(before, [{"do": "next-turn"}, action])


def test_set_changes_keys_in_any_spelling_and_a_null_removes_one(game):
    place = {"from": "marine", "gap": "1 cm", "bearing": 180}
    game.play({"do": "set", "id": "FIRST", "keys": {"At": place, "Move": None, "id": "nob"}})
    assert game.table["nob"]["at"] == pytest.approx([500, 370])
    assert "move" not in game.table["nob"] and "first" not in game.table


@pytest.mark.parametrize("seeds", [range(100), range(100, 200)], ids=str)
def test_random_games_replay_to_the_same_table_and_undo_to_the_first(seeds, tmp_path):
    for seed in seeds:
        game, tables = random_game(seed)
        file = tmp_path / ("game.json" if seed % 8 else "game.yaml")
        tablejudge.save(game, file)
        again = tablejudge.load_game(file)
        assert (again.warnings, again.actions) == ((), game.actions)
        assert (again.start, again.table) == (game.start, game.table)
        assert tablejudge.play(game.start, game.actions).table == game.table
        for table in reversed(tables[:-1]):
            game.undo()
            assert game.table == table and game.table.to_dict() == table.to_dict()
        with pytest.raises(BadInput, match="no action to undo"):
            game.undo()


def test_what_a_moved_table_inherits_is_what_a_fresh_one_works_out():
    chance, game = random.Random(0), Game(tablejudge.example("netepic-battle"))
    for _ in range(60):
        if game.actions and chance.random() < 0.2:
            game.undo()
        game.play(random_action(chance, game.table))
        table, fresh = game.table, tablejudge.load(game.table.to_dict())
        assert table.warnings == fresh.warnings
        box = chance.choice(table.models).bounds
        assert [m.id for m in table.models_near(box)] == [m.id for m in fresh.models_near(box)]
    assert tablejudge.status(table) == tablejudge.status(fresh)


@pytest.mark.parametrize("ending", ["yaml", "json"])
def test_a_file_cut_anywhere_among_its_actions_opens_up_to_there(game, ending, tmp_path):
    game.play({"do": "set", "id": "marine", "keys": {"data": {"do": "- x"}}})
    game.play({"do": "move", "model": "first", "path": [[500, 380]], "orders": "charge"})
    game.play({"do": "next-turn"})
    tablejudge.save(game, file := tmp_path / f"game.{ending}")
    text = file.read_text()
    ends = [text.index("}}}") + 2, *(text.index("}", text.rindex(w)) for w in ("charge", "next-"))]
    for length in range(text.rindex("actions") + 12, ends[-1] + 1):
        file.write_text(text[:length])
        opened, whole = tablejudge.load_game(file), sum(end < length for end in ends)
        assert opened.actions == game.actions[:whole], text[:length]
        assert f"#{whole + 1}" in opened.warnings[0] or f"action {whole + 1}" in opened.warnings[0]


def test_a_game_that_no_longer_replays_names_the_line_and_opens_up_to_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game.yaml").write_text(
        "table: valley\nactions:\n- {do: next-turn}\n"
        "- {do: move, model: second, path: [[530, 440]]}\n- {do: next-turn}\n"
    )
    code, out, _ = run("play", "game.yaml", "--output", "after.yaml")
    assert code == 1 and "game.yaml, line 4, actions[#2]" in out and "zone" in out
    assert tablejudge.load("after.yaml").turn == 2
    assert run("play", "game.yaml", "--output", "game.yaml")[0] == 2


def test_the_stream_carries_a_game_on_only_when_told_to_keep_it():
    turn = {"ask": "play", "actions": [{"do": "next-turn"}]}
    lines = [
        turn | {"table": "valley"},
        turn | {"keep": True},
        {"ask": "status", "keep": True},
        turn,
    ]
    out = run("ask", stdin="\n".join(map(json.dumps, lines)).encode())[1]
    answers = [json.loads(line) for line in out.splitlines()]
    assert [answer.get("table", answer)["turn"] for answer in answers] == [2, 2, 2, 3]
