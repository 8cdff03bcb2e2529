"""The offline site's page, on a phone: never frozen, whatever the referee is doing."""

import io
import json
import re
import zlib
from base64 import urlsafe_b64encode

import pytest
from PIL import Image
from playwright.sync_api import expect
from support.browser import (
    PHONE,
    choose_entry,
    download,
    launch_options,
    on_screen,
    open_table,
    press,
    saved_game,
    saved_model,
    saved_table,
    settle,
    swipe,
    verdict,
    visit,
)
from support.browser_games import share, shared_file

import tablejudge

pytestmark = pytest.mark.long

STARTING_MS = 180_000


@pytest.fixture(scope="module")
def phone(browser):
    """It reaches the site by a name, over plain HTTP, and so has no service worker."""
    local = launch_options("--host-resolver-rules=MAP club.test 127.0.0.1", "--no-proxy-server")
    with browser.browser_type.launch(**local) as own:
        page, errors = own.new_page(**PHONE, reduced_motion="reduce"), []
        page.on("pageerror", lambda error: errors.append(error.message))
        yield page
    assert [error for error in errors if "out of memory" not in error] == []


def test_the_table_can_be_dragged_while_the_referee_is_fetched(phone, site):
    held = []
    phone.context.route("**/core.bin", lambda request: held.append(request))
    visit(phone, site.url.replace("127.0.0.1", "club.test"))
    assert not phone.evaluate("isSecureContext")
    expect(verdict(phone)).to_have_text("Fetching the referee…")
    expect(phone.get_by_role("progressbar")).to_be_visible()
    press(phone, "Placing by hand")
    x, y = saved_model(phone, "smasher")["at"]
    swipe(phone, on_screen(phone, (x, y), (x + 3, y)))
    assert saved_model(phone, "smasher")["at"] == pytest.approx([x + 3, y], abs=0.3)
    while not held:
        phone.wait_for_timeout(20)
    held[0].continue_()
    phone.context.unroute_all()
    expect(phone.locator("#verdict")).to_have_attribute("aria-busy", "false", timeout=STARTING_MS)
    expect(verdict(phone)).to_contain_text(re.compile("Full|Partial|Blocked"))
    expect(phone.get_by_role("progressbar")).to_be_hidden()
    assert [action["id"] for action in saved_game(phone)["actions"]] == ["smasher"]


def test_a_long_search_shows_progress_and_can_be_stopped(phone):
    press(phone, "Plan")
    choose_entry(phone, "Cover")
    press(phone, "Reasons and controls", "Fine", "Reasons and controls")
    expect(phone.get_by_role("progressbar")).to_be_visible()
    press(phone, "Stop")
    expect(phone.get_by_text("You stopped this search.")).to_be_visible()
    press(phone, "Ask again")
    expect(phone.get_by_role("button", name="Stop")).to_be_visible()
    press(phone, "Measure")
    settle(phone)


def test_a_dead_worker_is_replaced_and_nothing_is_lost(phone):
    before = saved_table(phone)
    phone.workers[0].evaluate("setTimeout(() => { throw new RangeError('out of memory'); })")
    expect(phone.get_by_text("has been started again")).to_be_visible()
    assert saved_table(phone) == before
    press(phone, "Shoot")
    expect(phone.locator("#verdict")).to_have_attribute("aria-busy", "false", timeout=STARTING_MS)
    expect(phone.locator("#verdict")).to_contain_text("shot")


def test_files_and_pictures_come_and_go(phone, tmp_path):
    open_table(phone, tablejudge.example("example-a").to_dict())
    expect(verdict(phone)).to_contain_text("Partial")
    (tmp_path / "saved.yaml").write_bytes(download(phone, "Menu", "Share", "Only the table")[1])
    saved = tablejudge.load(tmp_path / "saved.yaml")
    assert tablejudge.sight(saved, "monolith", "boomboat", position="right").seen_share == (
        pytest.approx(72 / 265)
    )
    assert b"27%" in download(phone, "Menu", "Share", "SVG picture")[1]
    picture = Image.open(io.BytesIO(shared_file(phone, "Picture")[1]))
    assert picture.format == "PNG" and len(picture.getcolors(1 << 24)) > 100
    share(phone, "QR code")
    expect(phone.get_by_role("img", name="QR code")).to_be_visible()


def test_a_link_is_opened_before_anything_is_asked(browser, site):
    spy = """const { postMessage } = Worker.prototype;
        window.asked = [];
        Worker.prototype.postMessage = function (job) {
          asked.push(job.address + job.body);
          postMessage.call(this, job);
        };"""
    shot = {"ask": "sight", "model": "monolith", "target": "boomboat", "position": "right"}
    game = {"start": tablejudge.example("example-a").to_dict(), "view": {"question": shot}}
    link = urlsafe_b64encode(zlib.compress(json.dumps(game | {"actions": []}).encode())).decode()
    with browser.new_context(**PHONE, service_workers="block") as context:
        context.add_init_script(spy)
        visit(page := context.new_page(), f"{site.url}#position={link}")
        expect(verdict(page)).to_contain_text("Partial", timeout=STARTING_MS)
        asked = page.evaluate("asked")
    # The smasher is on the table that shows meanwhile.
    assert asked[0].startswith("/app/link") and not any("smasher" in job for job in asked)


@pytest.mark.parametrize("flag", ["--wasm-max-mem-pages=300", "--jitless"])
def test_a_browser_that_cannot_run_webassembly_is_told_so_once(browser, site, flag):
    with browser.browser_type.launch(**launch_options(f"--js-flags={flag}")) as own:
        page, workers = own.new_page(**PHONE), []
        page.on("worker", lambda worker: workers.append(worker))
        page.clock.install()
        visit(page, site.url)
        expect(page.get_by_role("alert")).to_contain_text("cannot run", timeout=STARTING_MS)
        expect(verdict(page)).to_have_text("No ruling")
        page.clock.run_for(60_000)
        ask = "import('./tablejudge.js').then(({ ask }) => ask({ ask: 'status' }))"
        assert "cannot run" in page.evaluate(ask)["error"]["message"]
        assert len(workers) == 1


@pytest.mark.parametrize(("touch_points", "is_used"), [(5, False), (0, True)], ids=["iPad", "Mac"])
def test_an_ipad_is_spared_webassemblys_garbage_collection(browser, site, touch_points, is_used):
    """Both say that they are Macs. Pyodide calls `compile` only for a module that needs it."""
    spy = """Object.defineProperty(navigator, "platform", { value: "MacIntel" });
        const { compile } = WebAssembly;
        WebAssembly.compile = (bytes) => ((self.isUsed = true), compile(bytes));"""

    def add_spy(route):
        route.fulfill(response=(real := route.fetch()), body=spy + real.text())

    with browser.new_context(**PHONE, service_workers="block") as context:
        context.route("**/runtime/downloads.js", add_spy)
        context.add_init_script(
            f"Object.defineProperty(navigator, 'maxTouchPoints', {{ value: {touch_points} }})"
        )
        visit(page := context.new_page(), site.url)
        expect(verdict(page)).to_contain_text(re.compile("Full|Partial"), timeout=STARTING_MS)
        assert page.workers[0].evaluate("self.isUsed === true") == is_used
