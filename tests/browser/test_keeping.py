"""The game that the browser keeps: across tabs, failures and releases."""

import base64
import json
from pathlib import Path

from playwright.sync_api import expect
from support.browser import drop_file, open_table, press, saved_table, verdict, visit
from support.browser_tables import broadside

#: The database as the first release wrote it, with each Blob as its bytes. Never edit it.
FIRST_RELEASE = json.loads(Path(__file__).with_name("kept-by-first-release.json").read_text())

REPLACE_DATABASE = """async (kept) => {
  const done = (request) => new Promise((resolve) => (request.onsuccess = resolve));
  const opening = indexedDB.open("tablejudge");
  await done(opening);
  const store = opening.result.transaction("kept", "readwrite").objectStore("kept");
  store.clear();
  store.put(kept["work-1"], "work-1");
  const pictures = kept["pictures-1"].map((bytes) => new Blob([new Uint8Array(bytes)]));
  await done(store.put(pictures, "pictures-1"));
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


def reload(page):
    page.reload()
    expect(page.get_by_role("button", name="Table", exact=True)).to_be_visible()


def ids_in(page):
    return [model["id"] for model in saved_table(page)["models"]]


def picture_width(page):
    picture = page.get_by_role("img", name="The picture under the table")
    return picture.evaluate(
        "async (node) => (await createImageBitmap(await node.decode().then(() => node))).width"
    )


def test_two_tabs_lose_nothing_of_each_others_work(page):
    open_table(page, broadside())
    other = page.context.new_page()
    visit(other, page.url)
    press(page, "Models", "Add the model")
    press(other, "Measure")
    reload(page)
    assert ids_in(page) == ["galleon", "sloop", "blue-1"]

    press(other, "Models", "red", "Add the model")
    reload(page)
    reload(other)
    assert ids_in(page) == ["galleon", "sloop", "blue-1"]
    assert ids_in(other) == ["galleon", "sloop", "red-1"]


def test_a_game_kept_by_the_first_release_opens_whole(page):
    work = FIRST_RELEASE["work-1"]["work"]
    page.evaluate(REPLACE_DATABASE, FIRST_RELEASE)
    reload(page)
    assert (saved_table(page), picture_width(page)) == (work["table"], 10)
    expect(page.get_by_role("button", name="Measure")).to_have_attribute("aria-pressed", "true")
    press(page, "Undo")
    reload(page)
    assert (saved_table(page), picture_width(page)) == (work["past"][0]["table"], 10)

    page.evaluate(REPLACE_DATABASE, FIRST_RELEASE | {"pictures-1": []})
    reload(page)
    expect(page.get_by_role("alert")).to_contain_text("did not keep the table's picture")
    assert saved_table(page) == work["table"]


def test_a_photos_slack_kept_by_the_first_release_becomes_each_pieces_error(laptop):
    page = laptop
    game = FIRST_RELEASE["work-1"]
    work = game["work"] | {"slack": {"mm": 8, "fromPhoto": True}}
    page.evaluate(REPLACE_DATABASE, FIRST_RELEASE | {"work-1": game | {"work": work}})
    reload(page)
    table = saved_table(page)
    assert [piece["error"] for piece in table["terrain"] + table["models"]] == [4, 4]


def test_keeping_outlives_a_closed_database_and_says_when_it_fails(laptop):
    page = laptop
    page.evaluate(FRAIL_STORAGE)
    page.evaluate("() => { window.refuses = (value) => value.bytes; }")
    picture = base64.b64encode(bytes(FIRST_RELEASE["pictures-1"][0])).decode()
    cellar = {"resolution": {"map_size": {"x": 10, "y": 8}}, "image": picture}
    drop_file(page, "cellar.uvtt", json.dumps(cellar).encode())
    press(page, "Open the map")
    expect(page.get_by_role("alert")).to_contain_text("will not keep the table")

    page.evaluate("() => { window.refuses = null; connection.close(); }")
    press(page, "Add the model")
    expect(page.get_by_role("alert")).to_be_hidden()
    reload(page)
    expect(verdict(page)).to_have_text("1 model")
    assert picture_width(page) == 10
