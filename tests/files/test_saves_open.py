"""Whatever is saved opens, and is the same. Otherwise the old file stays."""

import json
import random

import pytest
from support.games import random_action

import tablejudge
from tablejudge import BadInput, Game
from tablejudge.model import limits
from tablejudge.questions.declaring import DeclaredMove
from tablejudge.questions.phase import save_move_list
from tablejudge.web.routes import respond

VALLEY = tablejudge.example("valley")


def random_table(chance):
    """Its lengths have every digit of a double, and many come in other units than its own."""

    def length(least, most):
        word, mm = chance.choice([("", scale), ("", scale), ("mm", 1), ("cm", 10), ("in", 25.4)])
        number = round(chance.uniform(least, most) / mm, chance.choice([2, 20]))
        return f"{number} {word}" if word else number

    def place():
        return [length(200, 800), length(200, 800)]

    def model(number):
        taped = {"from": f"m{number - 1}", "gap": length(5, 60), "bearing": chance.uniform(0, 360)}
        return {
            "id": f"m{number}",
            "side": "ab"[number % 2],
            "base": {"length": length(20, 50), "width": length(20, 30)},
            "at": taped if number % 2 else place(),
            "facing": chance.uniform(-400, 400),
            "height": chance.random(),
            "turn": chance.uniform(30, 60),
            **{key: length(40, 90) for key in ("move", "coherency")},
            "zone": length(1, 9),
        }

    units, scale = chance.choice([("mm", 1), ("cm", 10), ("in", 25.4)])
    hill = {"hill": True, "height": chance.random(), "see_into": length(5, 50)}
    keys = {
        "rules": chance.choice(["armada", "netepic", {"extends": "netea", "title": "Ours"}]),
        "units": units,
        "size": [length(1000, 1200), length(1000, 1200)],
        "options": {"zone_radius": length(5, 50), "arc_needed": chance.random()},
        "terrain": [
            {"id": "hill", "polygon": [place(), place(), place()], **hill},
            {"id": "rock", "circle": {"at": place(), "diameter": length(5, 50)}},
        ],
        "models": [model(number) for number in range(4)],
    }
    return tablejudge.load(keys)


def any_action(chance, table):
    one, other = (model.id for model in chance.sample(table.models, 2))
    taped = {"from": other, "gap": chance.random(), "bearing": chance.uniform(0, 360)}
    sail = {"do": "sail", "model": one, "speed": "steady", "turns": [chance.uniform(-30, 30)]}
    return chance.choice(
        [
            *[random_action(chance, table)] * 3,
            {"do": "set", "id": one, "keys": {"at": taped}},
            *[sail] * (2 if table.pack.speeds else 0),
        ]
    )


def test_random_games_and_their_tables_open_equal(tmp_path):
    made = set()
    for seed in range(90):
        chance = random.Random(seed)
        game = Game(random_table(chance))
        for _ in range(8):
            game.play(any_action(chance, game.table))
        made |= {(game.table.units.name, action["do"]) for action in game.actions}
        file = tmp_path / f"{seed}.{'json' if seed % 5 else 'yaml'}"
        tablejudge.save(game, file)
        again = tablejudge.load_game(file)
        assert (again.start, again.table, again.warnings) == (game.start, game.table, ()), seed
        for table in (game.start, game.table):  # The second is saved over the first.
            tablejudge.save(table, other := file.with_stem(f"table-{seed}"))
            assert tablejudge.load(other) == table, seed
    assert made >= {(units, do) for units in ("mm", "cm", "in") for do in ("move", "sail", "set")}


def test_short_numbers_stay_short():
    for units in ("mm", "cm", "in"):
        sizes = [[n / 100, n / 1000] for n in range(1, 5000, 7)]
        tables = ({"rules": "armada", "units": units, "size": size} for size in sizes)
        assert [tablejudge.load(table).to_dict()["size"] for table in tables] == sizes


def nested(levels):
    return [nested(levels - 1)] if levels else 0


def with_data(data):
    game = Game(VALLEY)
    game.play({"do": "set", "id": "marine", "keys": {"data": data}})
    return game


def refused(write, file, words):
    file.write_text("# the last good save")
    with pytest.raises(BadInput, match=rf"{file.name}.*{words}.*Nothing is saved") as error:
        write(file)
    assert error.value.code == "too-large"
    assert [each.read_text() for each in file.parent.iterdir()] == ["# the last good save"]


@pytest.mark.parametrize(
    ("ending", "data", "words"),
    [
        ("json", lambda: "é" * (limits.FILE_BYTES // 2), "5 MB"),
        ("json", lambda: nested(limits.NESTING - 3), "nesting"),
        ("yaml", lambda: nested(limits.NESTING - 3), "nesting"),
        ("yaml", lambda: {"moves": [0] * (limits.MOVES + 1)}, "more entries"),
    ],
)
def test_a_game_or_a_table_over_a_limit_leaves_the_old_file(ending, data, words, tmp_path):
    game = with_data(data())
    for saved in (game, game.table):
        refused(lambda file: tablejudge.save(saved, file), tmp_path / f"a.{ending}", words)  # noqa: B023


def test_a_game_with_an_action_too_many_leaves_the_old_file(tmp_path, monkeypatch):
    monkeypatch.setattr(Game, "actions", [{"do": "next-turn"}] * (limits.ACTIONS + 1))
    refused(lambda file: tablejudge.save(Game(VALLEY), file), tmp_path / "a.json", "50,000")


def test_too_many_moves_leave_the_old_file(tmp_path):
    moves = [DeclaredMove("first", [(1, 1)])] * (limits.MOVES + 1)
    refused(lambda file: save_move_list(moves, file), tmp_path / "a.json", "5,000")


def test_the_page_is_given_no_file_that_would_not_open():
    table = VALLEY.to_dict() | {"data": {"moves": [0] * (limits.MOVES + 1)}}
    question = {"ask": "status", "table": table}
    for route, body in {
        "save": {"table": table},
        "game": {"start": table},
        "case": {"question": question, "name": "ours"},
    }.items():
        reply = respond("POST", f"/app/{route}", {}, json.dumps(body).encode())
        assert reply.status == 413
        assert b"Nothing is saved" in reply.content


def test_a_table_whose_pack_file_has_gone_takes_its_rules_along(tmp_path):
    (pack := tmp_path / "club.yaml").write_text("extends: netepic\noptions: {zone_radius: 7}")
    table = tablejudge.load({"rules": str(pack), "size": [9, 9]})
    pack.unlink()
    tablejudge.save(table, tmp_path / "table.yaml")
    assert tablejudge.load(tmp_path / "table.yaml") == table
