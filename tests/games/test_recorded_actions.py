"""A recorded action is a fact, even if the rules have since been corrected."""

import base64
import json
from pathlib import Path

import pytest
from support.command import run

import tablejudge
from tablejudge.cli.app import _open_for_page
from tablejudge.web.routes import respond

#: Saved when NetEA's cavalry could still cross a building, which they do in action 2 of 4.
SAVED = Path(__file__).parents[1] / "files" / "cavalry-through-a-building.yaml"
WARNING = (
    "The rules now refuse action 2, but it stands as played. "
    "Illegal: the riders may not make this move. It runs into the barn"
)


def post(route, **body):
    return respond("POST", f"/app/{route}", {}, json.dumps(body).encode()).content


@pytest.mark.parametrize("ending", ["yaml", "json"])
def test_the_game_opens_whole_saves_again_and_undoes(ending, tmp_path):
    game = tablejudge.load_game(SAVED)
    (warning,) = game.warnings
    assert warning.startswith(WARNING)
    tablejudge.save(game, file := tmp_path / f"again.{ending}")
    again = tablejudge.load_game(file)
    assert (again.table, again.actions, again.warnings) == (game.table, game.actions, (warning,))
    for y in (48, 32, 32):
        assert game.table["riders"]["at"] == [25, y]
        action = game.undo()
    assert game.table["riders"]["at"] == [25, 15]
    assert not game.play(action).legal
    assert len(game.actions) == 1


def test_the_command_and_its_report_go_to_the_end(tmp_path):
    after, report = tmp_path / "after.yaml", tmp_path / "report.html"
    code, out, _ = run("play", SAVED, "--output", after, "--report", report)
    assert (code, out.splitlines()[0]) == (0, "As played: 4 actions made, 1 now illegal.")
    assert WARNING in out
    assert tablejudge.load(after)["riders"]["at"] == [25, 48]
    page = report.read_text(encoding="utf-8")
    assert (page.count(WARNING), page.count("4. riders")) == (1, 1)


def test_the_page_opens_replays_reports_and_saves_it():
    data = base64.b64encode(SAVED.read_bytes()).decode()
    opened = json.loads(post("open", name=SAVED.name, data=data))
    assert opened == json.loads(json.dumps(_open_for_page(str(SAVED))))
    assert opened["notes"][0].startswith(WARNING)
    record = opened["game"]
    replay = json.loads(post("replay", **record))
    places = [replay["shared"][step["table"]["models"][0]]["at"] for step in replay["steps"][1:]]
    assert places == [[25, 15], [25, 32], [25, 32], [25, 48]]
    assert replay["warnings"] == opened["notes"]
    assert WARNING in post("report", **record).decode()
    assert post("game", **record) == SAVED.read_bytes()


def test_the_same_actions_typed_without_a_count_stop(tmp_path):
    (typed := tmp_path / "typed.yaml").write_text(SAVED.read_text().replace("count: 4\n", ""))
    game = tablejudge.load_game(typed)
    assert (len(game.actions), game.table["riders"]["at"]) == (1, [25, 15])
    assert run("play", typed).code == 1


def test_a_course_stands_too_and_a_slip_after_it_still_stops_the_game(tmp_path):
    ship = {"id": "a", "side": "red", "base": "small", "at": [100, 100], "move": 50, "turn": 30}
    actions = [{"do": "sail", "model": "a", "speed": "steady", "turns": [45]}, {"do": "mvoe"}]
    table = {"rules": "armada", "size": [600, 600], "models": [ship]}
    (file := tmp_path / "game.json").write_text(
        json.dumps({"count": 2, "table": table, "actions": actions})
    )
    game = tablejudge.load_game(file)
    assert (game.table["a"]["at"], game.table["a"]["facing"]) == ([100, 150], 45)
    assert ["action 1" in game.warnings[0], "actions[#2]" in game.warnings[1]] == [True, True]
    assert run("play", file).code == 1
