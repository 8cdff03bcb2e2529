"""One game on the offline site, in Firefox and in WebKit. See docs/browser.md for how to run it."""

import io
import json

import pytest
from engines.driving import Page, firefox, webkit
from PIL import Image
from support.browser_tables import broadside, open_ground
from support.photographs import FLEET, ISLE, close_camera
from support.site import built_site, hosting
from support.tracing import worst_miss

#: Notes each worker that is given a job, and how each job ends.
WATCH_WORKERS = """
const { postMessage } = Worker.prototype;
Object.assign(window, { workers: new Set(), words: new Set() });
const note = ({ data }) => words.add(data.kind);
Worker.prototype.postMessage = function (job) {
  workers.add(this);
  this.addEventListener("message", note);
  postMessage.call(this, job);
};"""
#: WebKit's test browser would ask where to save, in a window that no driver can reach.
CATCH_DOWNLOAD = """
HTMLAnchorElement.prototype.click = function () {
  window.saved = fetch(this.href).then((file) => file.arrayBuffer());
};"""


@pytest.fixture(scope="module", params=[firefox, webkit])
def engine(request):
    return request.param


@pytest.fixture(scope="module")
def host(engine, tmp_path_factory):
    with hosting(built_site(tmp_path_factory)) as host:
        yield host


@pytest.fixture(scope="module")
def page(engine, host):
    with engine() as driver:
        driver.get(host.url)
        yield Page(driver)


@pytest.fixture(autouse=True)
def screenshot(page, tmp_path):
    yield
    page.driver.save_screenshot(tmp_path / "page.png")


def test_the_first_visit_ends_in_a_verdict(page):
    assert page.value("innerWidth") <= 450
    page.rules("Full", "Partial")


def test_the_site_is_kept_for_offline_use(page):
    page.until(lambda: "Ready for offline use." in page.text("offline"))


def test_a_long_search_is_stopped_and_the_same_worker_carries_on(page):
    page.driver.execute_script(WATCH_WORKERS)
    monolith = page.table()["models"][0]["at"]
    page.drag(monolith, monolith)
    page.press("Plan", "Cover", "Reasons and controls", "Fine", "Reasons and controls")
    page.until(lambda: page.value("document.querySelector('#acts progress')?.value"))
    page.value("words.clear()")
    page.press("Stop")
    page.shows("You stopped this search.")
    page.until(lambda: page.value("words.has('stopped') || words.has('reply')"))
    assert page.value("[...words]")[-1] == "stopped"
    page.press("Shoot")
    page.rules("In range")
    assert page.value("workers.size") == 1


def test_a_stand_goes_round_a_zone(page):
    page.open_table(open_ground())
    page.drag((200, 200), (400, 200))
    page.rules("Legal")
    page.press("Make the move")
    page.shows("It has moved.")
    assert page.table()["models"][0]["at"] == pytest.approx([400, 200], abs=4)


def test_the_verdict_follows_a_dragged_ship(page):
    page.open_table(broadside())
    page.press("Placing by hand")
    page.rules("Full")
    page.drag((500, 300), (500, 365))
    page.rules("Partial")


def test_a_png_is_exported(page, tmp_path):
    page.driver.execute_script(CATCH_DOWNLOAD)
    page.press("Menu", "Share", "Picture")
    page.shows("Saved table.png.")
    content = bytes(page.value("saved.then((buffer) => [...new Uint8Array(buffer)])"))
    (tmp_path / "table.png").write_bytes(content)
    picture = Image.open(io.BytesIO(content))
    assert picture.format == "PNG" and len(picture.getcolors(1 << 24)) > 100


def test_a_reload_keeps_the_game(page):
    before = page.table()
    page.reload()
    page.rules("Partial")
    assert page.table() == before


def test_a_photo_becomes_a_verdict_and_is_saved_with_the_game(page):
    ships = FLEET[:2]
    camera = close_camera(*ISLE, *(at for ship in ships for at in ship.corners))

    def tap(*points):
        for point in points:
            page.slide(*[page.on_photo(camera.pixel(point))] * 2)

    page.drop_photo(camera.photograph(ships, ISLE))
    page.press("Use this photo")
    for ship, size in zip(ships, ("Extra large", "Large"), strict=True):
        page.slide(*(page.on_photo(camera.pixel(ship.point(0, ahead))) for ahead in (-1, 1)))
        tap(*map(ship.corner, ship.shown))
        page.press(size)
    tap(*ISLE)
    page.press("Verdict")
    page.until(lambda: "The shooter hits the target" in page.text("verdict"))
    page.rules("Partial")
    assert page.table()["tracing"]["lens"] == 26
    page.driver.execute_script(CATCH_DOWNLOAD)
    page.press("Menu", "Save")
    page.shows("Saved")
    saved = json.loads(page.value("saved.then((buffer) => new TextDecoder().decode(buffer))"))
    assert worst_miss(saved["table"], ships, ISLE) < 8
    assert saved["view"]["picture"]["url"].startswith(("data:image/webp", "data:image/jpeg"))


def test_a_ship_sails(page):
    table = broadside(question={"ask": "status"})
    table["models"][0]["move"] = 100
    page.open_table(table)
    page.drag((200, 300), (200, 400))
    page.rules("Legal")
    page.press("Make the move")
    page.shows("It has moved.")
    assert page.table()["models"][0]["at"] == pytest.approx([200, 400], abs=4)


def test_the_game_goes_on_with_the_host_down(page, host):
    page.open_table(broadside(365))
    page.press("Placing by hand")
    host.down = True
    page.reload()
    assert page.value("navigator.serviceWorker.controller !== null")
    page.rules("Partial")
    page.press("Show the whole table")
    page.drag((500, 365), (500, 300))
    page.rules("Full")
    page.open_table(open_ground())
    page.drag((200, 200), (400, 200))
    page.rules("Legal")
