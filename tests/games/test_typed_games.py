"""Game files as people type them."""

import pytest

import tablejudge


def opened(tmp_path, *actions, head="table: valley"):
    path = tmp_path / "typed.yaml"
    path.write_text("\n".join([head, "actions:", *actions]), encoding="utf-8")
    return tablejudge.load_game(path)


def test_any_spelling_of_an_action_is_played(tmp_path):
    move = "- Do: Move  # at last\n  Model: First\n  Path: [[50 cm, 34 cm]]"
    game = opened(tmp_path, move, "- do: next turn")
    assert (game.table["first"]["at"], game.table.turn, game.warnings) == ([500, 340], 2, ())


@pytest.mark.parametrize("saved", ["saved.yaml", "saved.json"])
def test_names_that_look_like_numbers_stay_as_typed(tmp_path, saved):
    game = opened(
        tmp_path,
        "- {do: add, model: {ID: 007, side: 01, unit: 1.10, base: stand, at: [100, 100]}}",
        "- {do: add, model: {id: 1.10, side: a, base: stand, at: {from: 007, gap: 5, bearing: 0}}}",
        "- {do: move, model: 007, path: [[110.50, 100]]}",
        "- {do: set, id: 1.10, keys: {data: {id: 1.50}}}",
    )
    assert game.actions[2] == {"do": "move", "model": "007", "path": [[110.5, 100]]}
    tablejudge.save(game, tmp_path / saved)
    table = tablejudge.load_game(tmp_path / saved).table
    assert (table["007"]["side"], table["007"]["unit"]) == ("01", "1.10")
    assert (table["1.10"]["at"], table["1.10"]["data"]) == ([100, 125], {"id": 1.5})


@pytest.mark.parametrize(
    ("slip", "mend"),
    [
        ("- do: mvoe", "Did you mean 'move'?"),
        ("- {do:next-turn}", "Put a space after the colon."),
        ("- {do: next-turn, note: tea}", "unknown key 'note'. Remove it."),
        ("- {do: move, model: first, path: [500, 340]}", "[[x, y]]"),
        ("- {do: sail, model: first, speed: steady, turns: 20}", "Put it in [brackets]"),
        ("\t- do: next-turn", "not tabs. The file is mistyped"),
    ],
)
def test_a_slip_stops_the_game_with_its_line_and_its_mend(tmp_path, slip, mend):
    game = opened(tmp_path, "- {do: next-turn}", slip, "- {do: next-turn}")
    (warning,) = game.warnings
    assert len(game.actions) == 1
    assert "line 4" in warning
    assert mend in warning


def test_deleting_an_action_says_to_lower_the_count(tmp_path):
    game = opened(tmp_path, "- do: next-turn", head="count: 2\ntable: valley")
    assert "lower its count" in game.warnings[0]
