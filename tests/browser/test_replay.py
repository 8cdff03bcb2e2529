"""Opening, replaying and saving a game."""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.browser import download, drop_file, press, saved_table, verdict
from support.server import running_server, without_numba
from support.site import ON_SITE

SAVED = Path(__file__).parents[1] / "files" / "format-1" / "game.yaml"


def test_a_game_is_replayed_and_played_on_from_its_middle(phone):
    drop_file(phone, "game.yaml", SAVED.read_bytes())
    expect(phone.get_by_text("Opened game.yaml: 7 actions.")).to_be_visible()
    ended = saved_table(phone)
    marine = phone.locator("#board").get_by_role("img", name="marine")
    press(phone, "Table", "Replay")
    expect(verdict(phone)).to_have_text("Turn 2 · 7 of 7")
    press(phone, "Turn back")
    expect(verdict(phone)).to_have_text("Turn 2 · 5 of 7")
    expect(marine).to_have_count(0)
    press(phone, "Turn back", "Next step", "Next step")
    expect(verdict(phone)).to_have_text("Turn 1 · 2 of 7")
    expect(phone.locator("#verdict")).to_contain_text("the first charges the marine")
    expect(phone.get_by_role("region", name="Key")).to_contain_text("path")
    expect(marine).to_have_count(1)
    assert saved_table(phone) == ended

    press(phone, "Play on from here")
    assert download(phone, "Table", "Save the game")[1].count(b"{do: ") == 2
    press(phone, "Undo")
    assert download(phone, "Table", "Save the game")[1] == SAVED.read_bytes()
    name, report = download(phone, "Table", "Battle report")
    assert (name, report.count(b"<figure>")) == ("game-report.html", 8)


@pytest.mark.skipif(ON_SITE, reason="needs a server")
def test_serve_opens_a_game_that_is_cut_short_and_keys_step_through_it(new_page, tmp_path):
    (tmp_path / "cut.yaml").write_bytes(SAVED.read_bytes()[:-20])
    with running_server(tmp_path / "cut.yaml", env=without_numba()) as server:
        page = new_page(server.url)
        expect(page.get_by_text("cut short at action 7")).to_be_visible()
        ended = saved_table(page)
        press(page, "Table", "Replay")
        expect(verdict(page)).to_have_text("Turn 2 · 6 of 6")
        page.locator("#board").click(position={"x": 5, "y": 300})
        for key in ["ArrowDown", "ArrowLeft", "n", "Delete", "q"]:
            page.keyboard.press(key)
        expect(verdict(page)).to_have_text("Turn 1 · 4 of 6")
        assert saved_table(page) == ended
        page.close()
