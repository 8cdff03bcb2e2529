"""Opening, replaying and saving a game."""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from ruamel.yaml import YAML
from support.browser import choose_entry, download, drop_file, press, saved_game, settle, verdict
from support.browser_games import follow, link_of, on_show, reload, reopen, shared_file
from support.server import running_server, without_numba
from support.site import ON_SITE

SAVED = Path(__file__).parents[1] / "files" / "format-1" / "game.yaml"


def test_a_game_is_replayed_and_played_on_from_its_middle(phone):
    drop_file(phone, "game.yaml", SAVED.read_bytes())
    expect(phone.get_by_text("Opened game.yaml: 7 actions.")).to_be_visible()
    record = saved_game(phone)
    marine = phone.locator("#board").get_by_role("img", name="marine")
    press(phone, "Menu", "Replay")
    expect(verdict(phone)).to_have_text("Turn 2 · 7 of 7")
    press(phone, "Step back", "Step back")
    expect(verdict(phone)).to_have_text("Turn 2 · 5 of 7")
    expect(marine).to_have_count(0)
    press(phone, "Reasons and controls")
    choose_entry(phone, "The start")
    press(phone, "Next step", "Next step")
    expect(verdict(phone)).to_have_text("Turn 1 · 2 of 7")
    expect(phone.locator("#verdict")).to_contain_text("the first charges the marine")
    expect(phone.get_by_role("region", name="Key")).to_contain_text("path")
    expect(marine).to_have_count(1)
    assert saved_game(phone) == record

    press(phone, "Play on from here")
    settle(phone)
    assert download(phone, "Menu", "Save")[1].count(b"{do: ") == 2
    press(phone, "Undo")
    settle(phone)
    saved = YAML(typ="safe").load(download(phone, "Menu", "Save")[1])
    assert saved == YAML(typ="safe").load(SAVED) | {"view": saved["view"]}
    name, report = shared_file(phone, "Battle report")
    assert (name, report.count(b"<figure>")) == ("game-report.html", 8)


def test_links_saves_and_pictures_show_the_step_on_show(laptop):
    page = laptop
    drop_file(page, "game.yaml", SAVED.read_bytes())
    expect(page.get_by_text("Opened game.yaml: 7 actions.")).to_be_visible()
    press(page, "Menu", "Replay")
    choose_entry(page, "The start")
    for steps in (0, 2):
        press(page, *["Next step"] * steps)
        settle(page)
        # The marine is removed later in the game.
        assert b"marine" in download(page, "Menu", "Share", "SVG picture")[1]
        assert b"id: marine" in download(page, "Menu", "Share", "Only the table")[1]
    shown, link, file = on_show(page), link_of(page), download(page, "Menu", "Save")
    assert shown["question"] == {"ask": "replay", "action": 2}
    for bring_back in (
        lambda: reload(page),
        lambda: follow(page, link),
        lambda: reopen(page, *file),
    ):
        bring_back()
        assert on_show(page) == shown


@pytest.mark.skipif(ON_SITE, reason="needs a server")
@pytest.mark.long
def test_serve_opens_a_game_that_is_cut_short_and_keys_step_through_it(new_page, tmp_path):
    (tmp_path / "cut.yaml").write_bytes(SAVED.read_bytes()[:-20])
    with running_server(tmp_path / "cut.yaml", env=without_numba()) as server:
        page = new_page(server.url)
        expect(page.get_by_text("cut short at action 7")).to_be_visible()
        record = saved_game(page)
        press(page, "Menu", "Replay")
        expect(verdict(page)).to_have_text("Turn 2 · 6 of 6")
        page.locator("#board").click(position={"x": 5, "y": 300})
        for key in ["ArrowDown", "ArrowLeft", "n", "Delete", "q"]:
            page.keyboard.press(key)
        expect(verdict(page)).to_have_text("Turn 1 · 4 of 6")
        assert saved_game(page) == record
        page.close()
