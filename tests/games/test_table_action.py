"""The action that changes the table's own keys."""

import pytest
from support.command import run

import tablejudge

PASS = {"do": "move", "model": "second", "path": [[530, 440]]}


def change(**keys):
    return {"do": "table", "keys": keys}


@pytest.fixture
def game():
    return tablejudge.Game(tablejudge.example("valley"))


def test_an_option_holds_from_its_action_on_and_through_a_save(game, tmp_path):
    assert not game.play(PASS).legal
    assert game.play(change(options={"on_entry": "free-shot"})).legal
    assert game.play(PASS).legal
    tablejudge.save(game, tmp_path / "game.yaml")
    again = tablejudge.load_game(tmp_path / "game.yaml")
    assert (again.table, again.warnings, len(again.actions)) == (game.table, (), 2)
    game.undo(), game.undo()
    assert game.table == game.start


def test_options_are_merged_and_a_null_takes_one_away(game):
    game.play(change(options={"zone_radius": "2 cm", "on_entry": "free-shot"}))
    game.play(change(options={"Zone Radius": None, "pass_friends": False}))
    assert game.table.to_dict()["options"] == {"on_entry": "free-shot", "pass_friends": False}
    game.play(change(options=None))
    assert "options" not in game.table.to_dict()


def test_a_change_of_units_moves_nothing_and_later_numbers_are_in_them(game):
    game.play(change(options={"zone_radius": 25.4}))
    game.play(change(units="in", size=[50, 40]))
    assert game.table.models == game.start.models
    plain = game.table.to_dict()
    assert (plain["size"], plain["options"]) == ([50, 40], {"zone_radius": 1})
    assert game.table["marine"]["at"] == pytest.approx([500 / 25.4, 400 / 25.4])


def test_title_wind_and_rules_are_set_and_taken_away(game):
    game.play(change(title="Friday", wind=0, rules="netea"))
    assert (game.table.title, game.table.wind, game.table.pack.name) == ("Friday", 0, "netea")
    game.play(change(title=None, wind=None))
    assert game.table.to_dict().keys().isdisjoint({"title", "wind"})


@pytest.mark.parametrize(
    ("keys", "says"),
    [
        ({"models": []}, "keys.models"),
        ({"titel": "x"}, "Did you mean 'title'"),
        ({"size": None}, "cannot do without its size"),
        ({"size": [0, 5]}, "keys.size"),
        ({"units": "furlong"}, "keys.units"),
        ({"options": {"zone_raduis": None}}, "Did you mean 'zone_radius'"),
        ({"rules": "armada"}, "impassable"),
        ({"rules": "house.yaml"}, "house.yaml"),
    ],
)
def test_bad_keys_are_refused_and_change_nothing(game, keys, says, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "house.yaml").write_text("extends: netepic")
    with pytest.raises(tablejudge.BadInput, match=says):
        game.play(change(**keys))
    assert (game.table, game.actions) == (game.start, [])


def test_a_report_shows_the_change(game, tmp_path):
    game.play(change(options={"on_entry": "free-shot"}, units="cm"))
    tablejudge.save(game, tmp_path / "game.yaml")
    assert run("play", tmp_path / "game.yaml", "--report", tmp_path / "report.html").code == 0
    assert "It sets on entry to free-shot." in (tmp_path / "report.html").read_text("utf-8")


def test_play_leaves_the_options_of_an_action_but_not_those_of_the_question():
    table = tablejudge.load({"rules": "netepic", "size": [600, 400], "options": {"coherency": 50}})
    action = {"do": "table", "keys": {"options": {"zone_radius": 35}}}
    after = tablejudge.play(table, [action], options={"coherency": 70, "template": 90}).table
    assert after.to_dict()["options"] == {"coherency": 50, "zone_radius": 35}
