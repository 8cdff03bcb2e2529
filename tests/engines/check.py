"""One game on the offline site, in Firefox and in WebKit. See docs/browser.md for how to run it."""

import io

import pytest
from engines.driving import Page, firefox, webkit
from PIL import Image
from support.browser_tables import broadside, open_ground
from support.site import built_site, hosting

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
    page.until(lambda: page.value("words.has('stopped')"))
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


def test_the_game_goes_on_with_the_host_down(page, host):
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
