"""The games that the browser keeps: across tabs, failures and releases."""

import base64
import json
import re
import zlib
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pytest import approx
from support.browser import (
    choose_entry,
    click_at,
    drop_file,
    open_table,
    press,
    saved_game,
    saved_model,
    saved_question,
    saved_table,
    settle,
    verdict,
    visit,
)
from support.browser_games import follow, on_show, picture_width, place, reload
from support.browser_tables import broadside

#: Each release's own page made these, with each picture as its bytes. Never edit them.
FIRST_RELEASE, SECOND_RELEASE = (
    json.loads(Path(__file__).with_name(f"kept-by-{which}-release.json").read_text("utf-8"))
    for which in ("first", "second")
)
#: Each link of the second release asked this.
LINKED = {
    "sight": {"ask": "sight", "model": "galleon", "target": "sloop", "position": "right"},
    "targets": {"ask": "targets", "model": "galleon"},
    "view": {"ask": "view", "model": "galleon", "position": "right"},
    "sail": {"ask": "sail", "model": "galleon", "target": "sloop"},
    "course": {
        "ask": "sail",
        "model": "galleon",
        "target": "sloop",
        "speed": "steady",
        "turns": [],
    },
    "cover": {"ask": "cover", "model": "galleon", "hidden_from": "sight", "step": approx(800 / 24)},
    "route": {"ask": "route", "model": "ork", "to": [400, 200]},
    "waypoints": {"ask": "move", "model": "ork", "path": [[330, 200]]},
    "charge": {"ask": "route", "model": "ork", "target": "marine"},
    "screen": {"ask": "screen", "model": "runner", "to": [80, 250]},
    "breakthrough": {"ask": "breakthrough", "model": "runner", "to": [80, 250]},
    "barrage": {"ask": "barrage", "side": "orks", "at": [120, 100]},
    "coherency": {"ask": "coherency", "unit": "boyz"},
    "unit": {"ask": "unit_move", "unit": "boyz", "to": [140, 250]},
}
#: These rulings are put in other words now. The view is still 12% of the table.
REWORDED = {
    "targets": "1 shot",
    "view": "58,030 mm²",
    "breakthrough": "after 1 charge",
    "unit": "All the way",
}

#: It puts back what JSON cannot hold: bytes, Blobs, and the one `file` that a game's steps share.
REPLACE_DATABASE = """async ([text, tab]) => {
  const files = {};
  const rows = JSON.parse(text, (key, value) => {
    if (key === "file") return (files[value.name] ??= value);
    return key === "bytes" ? new Uint8Array(value).buffer : value;
  });
  const opening = indexedDB.open("tablejudge");
  await new Promise((resolve) => (opening.onsuccess = resolve));
  const transaction = opening.result.transaction("kept", "readwrite");
  const store = transaction.objectStore("kept");
  store.clear();
  const blob = (bytes) => new Blob([new Uint8Array(bytes)]);
  for (const [key, value] of rows) store.put(key === "pictures-1" ? value.map(blob) : value, key);
  await new Promise((resolve) => (transaction.oncomplete = resolve));
  sessionStorage.setItem("tablejudge-tab", tab);
}"""
#: Storage that refuses whatever `window.refuses` picks, and connections that a test can close.
FRAIL_STORAGE = """() => {
  const { put } = IDBObjectStore.prototype, { transaction } = IDBDatabase.prototype;
  IDBObjectStore.prototype.put = function (value, key) {
    if (window.refuses?.(value)) throw new DOMException("full", "QuotaExceededError");
    return put.call(this, value, key);
  };
  IDBDatabase.prototype.transaction = function (...asked) {
    window.connection = this;
    return transaction.apply(this, asked);
  };
}"""


def come_back_to(page, rows, tab="{}"):
    settle(page)
    page.evaluate(REPLACE_DATABASE, [json.dumps(list(rows)), tab])
    reload(page)


def my_games(page):
    """Open My games, and give its entries."""
    press(page, "Menu", "My games")
    return page.get_by_role("list", name="Games").locator("button.entry")


def another_tab(page):
    other = page.context.new_page()
    visit(other, page.url)
    settle(other)
    return other


def test_two_tabs_on_one_game_lose_nothing_of_each_others_work(page):
    open_table(page, broadside())
    other = another_tab(page)
    press(other, "Show the whole table")
    place(page, (500, 300), (500, 400))
    place(other, (200, 300), (100, 300))
    first, second = on_show(page), on_show(other)
    assert [game["game"]["actions"][0]["id"] for game in (first, second)] == ["sloop", "galleon"]
    reload(page)
    reload(other)
    assert (on_show(page), on_show(other)) == (first, second)
    expect(my_games(page)).to_contain_text(["1 action", "1 action"])


def test_the_eleventh_game_and_a_closed_tabs_are_kept_until_they_are_deleted(page):
    closed = another_tab(page)
    open_table(closed, broadside(title="Oldest"))
    place(closed, (500, 300), (500, 365))
    left = on_show(closed)
    closed.close()
    for number in range(10):
        drop_file(page, f"{number}.json", json.dumps(broadside(title=f"Game {number}")).encode())
        expect(page.get_by_text(f"Opened {number}.json.")).to_be_visible()
    reload(page)
    games = my_games(page)
    expect(games).to_have_count(11)
    expect(page.get_by_role("button", name="Delete Game 9")).to_be_disabled()
    choose_entry(page, "Oldest")
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert on_show(page) == left
    press(page, "Undo")
    settle(page)
    assert saved_model(page, "sloop")["at"] == [500, 300]

    my_games(page)
    press(page, "Delete Game 3", "Keep it", "Delete Game 4", "Delete it")
    expect(games).to_have_count(10)
    reload(page)
    expect(my_games(page)).to_contain_text(["Oldest", *(f"Game {n}" for n in "987653210")])


@pytest.mark.long
def test_a_game_that_another_tab_deletes_is_kept_again_by_playing_on(page):
    open_table(page, broadside(title="Shared"))
    other = another_tab(page)
    open_table(other, broadside(title="Other"))
    my_games(other)
    press(other, "Delete Shared", "Delete it")
    expect(other.get_by_role("list", name="Games").get_by_role("listitem")).to_have_count(1)
    place(page, (500, 300), (500, 365))
    played = on_show(page)
    reload(page)
    assert on_show(page) == played


def test_a_game_kept_by_the_first_release_opens_whole(laptop):
    page, work = laptop, FIRST_RELEASE["work-1"]["work"]
    come_back_to(page, FIRST_RELEASE.items())
    assert (saved_table(page), picture_width(page)) == (work["table"], 10)
    expect(verdict(page)).to_have_text("Measure")
    press(page, "Undo")
    reload(page)
    assert (saved_table(page), picture_width(page)) == (work["past"][0]["table"], 10)

    come_back_to(page, (FIRST_RELEASE | {"pictures-1": []}).items())
    expect(page.get_by_role("alert")).to_contain_text("did not keep the table's picture")
    assert saved_table(page) == work["table"]


def test_a_photos_slack_kept_by_the_first_release_becomes_each_pieces_error(laptop):
    game = FIRST_RELEASE["work-1"]
    work = game["work"] | {"slack": {"mm": 8, "fromPhoto": True}}
    come_back_to(laptop, (FIRST_RELEASE | {"work-1": game | {"work": work}}).items())
    table = saved_table(laptop)
    assert [piece["error"] for piece in table["terrain"] + table["models"]] == [4, 4]


def test_a_game_kept_by_the_second_release_opens_whole_with_every_undo_step(laptop):
    page, kept = laptop, SECOND_RELEASE["kept"]
    [work] = [row["work"] for (sort, _), row in kept["rows"] if sort == "game"]

    def assert_shows(step):
        settle(page)
        assert (saved_table(page), saved_game(page)) == (step["table"], step["game"])
        if step["underlay"]:
            assert picture_width(page) == 10
        expect(page.get_by_role("alert")).to_be_hidden()

    come_back_to(page, kept["rows"], kept["tab"])
    for _ in range(2):
        assert_shows(work)
        assert {"ask": "sight", "model": "ork", "target": "marine"}.items() <= saved_question(
            page
        ).items()
        expect(verdict(page)).to_have_text(kept["verdict"])
        reload(page)
    press(page, "Menu", "Replay")
    expect(verdict(page)).to_have_text("Turn 2 · 4 of 4")
    assert saved_table(page)["models"] == work["table"]["models"]
    press(page, "Back to the game", "Redo")
    assert_shows(work["future"][0])
    reload(page)
    for step in [work, *reversed(work["past"])]:
        press(page, "Undo")
        assert_shows(step)
    expect(verdict(page)).to_contain_text(re.compile("Full|Partial"))
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


def test_each_link_made_by_the_second_release_opens_on_its_ruling(lay, server):
    page = lay(broadside())
    for tool, question in LINKED.items():
        link, word = (SECOND_RELEASE["links"][tool][key] for key in ("link", "verdict"))
        follow(page, server.url + link)
        packed = base64.urlsafe_b64decode(link.partition("=")[2] + "==")
        table = json.loads(zlib.decompress(packed))["table"]
        assert (saved_table(page), saved_question(page)) == (table, question)
        settle(page)
        expect(page.locator("#verdict")).to_contain_text(REWORDED.get(tool, word))


def test_keeping_outlives_a_closed_database_and_says_when_it_fails(lay):
    page = lay(broadside())
    page.evaluate(FRAIL_STORAGE)
    page.evaluate("() => { window.refuses = (value) => value.bytes; }")
    picture = base64.b64encode(bytes(FIRST_RELEASE["pictures-1"][0])).decode()
    cellar = {"resolution": {"map_size": {"x": 10, "y": 8}}, "image": picture}
    drop_file(page, "cellar.uvtt", json.dumps(cellar).encode())
    press(page, "Open the map")
    expect(page.get_by_role("alert")).to_contain_text("will not keep the game")

    page.evaluate("() => { window.refuses = null; connection.close(); }")
    click_at(page, (100, 100))
    expect(page.get_by_role("alert")).to_be_hidden()
    reload(page)
    assert (len(saved_table(page)["models"]), picture_width(page)) == (1, 10)
