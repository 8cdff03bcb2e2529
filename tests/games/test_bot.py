"""The example bot plays both battles through the public names alone."""

import re
import runpy
from collections import Counter
from pathlib import Path

import pytest

import tablejudge

BOT = Path(__file__).parents[2] / "docs/bot.py"


def test_it_is_short_and_public_and_opens_the_readme():
    source = BOT.read_text(encoding="utf-8")
    assert len(source.splitlines()) < 80
    assert set(re.findall(r"tablejudge\.(\w+)", source)) <= set(tablejudge.__all__)
    readme = (BOT.parents[1] / "README.md").read_text(encoding="utf-8")
    assert re.search(r"```python\n(.*?)```", readme, re.DOTALL)[1] in source


@pytest.mark.compiled
@pytest.mark.parametrize(
    ("name", "moving"), [("armada-battle", "sail"), ("netepic-battle", "move")]
)
@pytest.mark.long
def test_it_plays_five_turns_and_nothing_that_it_plans_is_refused(
    name, moving, monkeypatch, tmp_path
):
    def must_be_legal(game, action):
        now = tablejudge.status(game.table)
        if action["do"] == "sail":
            assert action["model"] == next(id for id in now.wind_order if id in now.yet_to_move)
        if action["do"] == "next-turn" and moving == "sail":
            assert not now.yet_to_move and not game.table.warnings
        assert (answer := play(game, action)).legal, str(answer)

    play = tablejudge.Game.play
    monkeypatch.setattr(tablejudge.Game, "play", must_be_legal)
    game = runpy.run_path(str(BOT))["play"](name)
    done = Counter(action["do"] for action in game.actions)
    assert game.table.turn == 6 and done[moving] >= 40 and done["remove"] >= 3
    tablejudge.save(game, tmp_path / "game.json")
    assert tablejudge.load_game(tmp_path / "game.json").table == game.table
