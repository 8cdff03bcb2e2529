"""Game files in the command and the page's routes, and the battle report."""

import base64
import json
import re
from pathlib import Path

import pytest
from support.command import run

import tablejudge
from tablejudge import progress
from tablejudge.files.games import game_content
from tablejudge.questions.games import open_game
from tablejudge.web.routes import respond

SAVED = Path(__file__).parents[1] / "files" / "format-1" / "game.yaml"


def post(route, **body):
    return respond("POST", f"/app/{route}", {}, json.dumps(body).encode())


def upload(name, content):
    return json.loads(post("open", name=name, data=base64.b64encode(content).decode()).content)


@pytest.fixture(scope="module")
def record():
    return upload("game.yaml", SAVED.read_bytes())["game"]


def test_the_report_goes_turn_by_turn_and_groups_edits(tmp_path):
    assert run("play", SAVED, "--report", tmp_path / "report.html").code == 0
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert re.findall(r"<h[23][^>]*>([^<]*)", page) == [
        *("Turn 1", "At the start", "1. Decided by the players", "2. first (orks)"),
        *("3 to 4. Decided by the players", "At the end of turn 1"),
        *("Turn 2", "6. Decided by the players", "7. first (orks)", "As the game stands"),
    ]
    assert page.count("<figure><svg") == 8
    assert all(
        words in page
        for words in ("the first charges the marine", "wounds: 1", "Removed: the marine")
    )
    ids = re.findall(r' id="([^"]*)"', page)
    assert len(ids) == len(set(ids))


def test_the_pages_report_keeps_text_as_text_and_tells_its_progress(record):
    marked = json.loads(json.dumps(record).replace('"first"', '"<b>&"'))
    marked["start"]["title"] = "<i>war</i>"
    heard = []
    with progress.watching(lambda *told: heard.append(told)):
        page = post("report", **marked).content.decode()
    assert "&lt;b&gt;&amp; charges" in page
    assert not re.search("<[bi]>", page)
    assert heard == [(done, 7) for done in range(8)]


def test_the_positions_are_those_that_undo_goes_through(record):
    reply, game = json.loads(post("replay", **record).content), tablejudge.load_game(SAVED)
    for table in (step["table"] for step in reply["steps"][:0:-1]):
        pieces = {key: [reply["shared"][n] for n in table[key]] for key in ("models", "terrain")}
        assert table | pieces | {"rules": "netepic"} == game.table.to_dict()
        game.undo()
    assert game.actions == []


def test_the_page_saves_what_it_opened(record):
    assert post("game", **record).content == SAVED.read_bytes()
    assert upload("game.yaml.txt", SAVED.read_bytes())["game"] == record


@pytest.mark.parametrize("route", ["replay", "report"])
def test_a_record_that_does_not_replay_names_the_action(record, route):
    reply = post(route, start=record["start"], actions=[record["actions"][3]] * 2)
    assert reply.status == 422
    assert re.search(r"actions\[#2\].*no model or terrain", reply.content.decode())


@pytest.mark.parametrize("name", ["game.yaml", "game.json"])
def test_a_file_cut_anywhere_is_refused_or_names_the_first_action_lost(name):
    whole = tablejudge.load_game(SAVED)
    content = game_content(whole.start, whole.actions, None, name)
    lengths = set()
    for end in range(0, len(content) - 8, 23):
        try:
            game = open_game(content[:end], "cut", None)
        except tablejudge.BadInput:
            assert end < content.index(b"actions") + len('actions": [')
            continue
        lengths.add(done := len(game.actions))
        assert (game.start, game.actions) == (whole.start, whole.actions[:done])
        assert re.search(rf"action {done + 1}\b|actions\[{done}\]", game.warnings[0])
    assert len(lengths) > 4


def test_a_game_and_a_table_are_told_apart(tmp_path):
    assert "tablejudge play GAME --output TABLE" in run("status", SAVED).err
    tablejudge.save(tablejudge.example("valley"), tmp_path / "table.yaml")
    assert "this is a table, not a game" in run("play", tmp_path / "table.yaml").err
